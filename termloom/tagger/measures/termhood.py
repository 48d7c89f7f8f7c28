"""Termhood from counts: against general language, over the documents, and among nested terms."""

import numpy as np

from termloom.arrays import Floats
from termloom.tagger.measures.evidence import Evidence

CONTAINING_WEIGHT, CONTAINED_WEIGHT = 0.75, 0.1


def relative_frequency_ratio(evidence: Evidence) -> Floats:
    """(f / N) / the general relative frequency. Damerau 1993; "weirdness" in Ahmad et al. 1999."""
    return evidence.frequency / evidence.total / evidence.term_probability


def relevance(evidence: Evidence) -> Floats:
    """1 - 1 / log2(2 + weirdness · df / D). Peñas et al. 2001."""
    spread = evidence.document_frequency / evidence.documents
    return 1 - 1 / np.log2(2 + relative_frequency_ratio(evidence) * spread)


def total_tf_idf(evidence: Evidence) -> Floats:
    """f · ln(D / df). Evans and Lefferts 1995."""
    return evidence.frequency * np.log(evidence.documents / evidence.document_frequency)


def residual_idf(evidence: Evidence) -> Floats:
    """f · (log2(1 - exp(-f / D)) - log2(df / D)). Church and Gale 1995; the factor f is Saffron's."""
    by_chance = -np.expm1(-evidence.frequency / evidence.documents)
    return evidence.frequency * np.log2(by_chance * evidence.documents / evidence.document_frequency)


def c_value(evidence: Evidence) -> Floats:
    """log2(length + 0.1) · (f - the mean f of the candidates that contain it). Frantzi et al. 2000."""
    outer, inner = evidence.nesting
    size = len(evidence.candidates)
    containing = np.maximum(np.bincount(inner, minlength=size), 1)
    nested = np.bincount(inner, evidence.frequency[outer], size) / containing
    return np.log2(evidence.candidates.length.astype(np.float64) + 0.1) * (evidence.frequency - nested)


def combo_basic(evidence: Evidence) -> Floats:
    """length · ln f + 0.75 · containing candidates + 0.1 · contained ones. Astrakhantsev 2015."""
    outer, inner = evidence.nesting
    size = len(evidence.candidates)
    return (
        evidence.candidates.length * np.log(evidence.frequency)
        + CONTAINING_WEIGHT * np.bincount(inner, minlength=size)
        + CONTAINED_WEIGHT * np.bincount(outer, minlength=size)
    )
