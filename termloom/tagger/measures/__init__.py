"""Measures of unithood and termhood. A new one is a function of `Evidence` and a line in `MEASURES`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Floats
from termloom.errors import unknown
from termloom.tagger.measures import association, coherence, ngrams, termhood, topics
from termloom.tagger.measures.evidence import Evidence

__all__ = ["MEASURES", "Evidence", "Measure", "measure"]


@dataclass(frozen=True)
class Measure:
    label: str
    description: str
    compute: Callable[[Evidence], Floats]
    unithood: bool = False  # says nothing of single words, which get 0
    costly: bool = False  # computed only when asked for


def _with_both_margins(
    name: str, label: str, meaning: str, of: association.Association
) -> dict[str, Measure]:
    return {
        name: Measure(label, f"{meaning}.", lambda e: of(association.observed_table(e)), unithood=True),
        f"{name}_general": Measure(
            f"{label} (general)",
            f"{meaning}, going by their frequencies in general language.",
            lambda e: of(association.general_table(e)),
            unithood=True,
        ),
    }


MEASURES: dict[str, Measure] = {
    "cvalue": Measure("C-value", "How often it occurs outside longer terms.", termhood.c_value),
    "combobasic": Measure("ComboBasic", "Its frequency, length and related terms.", termhood.combo_basic),
    "weirdness": Measure(
        "Relative frequency ratio",
        "How many times commoner it is here than in general language.",
        termhood.relative_frequency_ratio,
    ),
    "relevance": Measure("Relevance", "Rare in general language, widespread here.", termhood.relevance),
    "tfidf": Measure("Total TF-IDF", "Frequent, but in few documents.", termhood.total_tf_idf),
    "ridf": Measure("Residual IDF", "In fewer documents than chance would put it.", termhood.residual_idf),
    **_with_both_margins(
        "llr", "Log-likelihood", "How sure it is that its words go together", association.log_likelihood
    ),
    **_with_both_margins(
        "mi", "Mutual information", "How far above chance its words meet", association.mutual_information
    ),
    **_with_both_margins(
        "mi3",
        "MI³",
        "How often and how far above chance its words meet",
        association.cubic_mutual_information,
    ),
    **_with_both_margins("tscore", "t-score", "How reliably its words meet", association.t_score),
    **_with_both_margins(
        "chi2", "Chi-square", "How much its words depend on each other", association.chi_square
    ),
    "me": Measure(
        "Mutual Expectation",
        "How well the rest of the term predicts each of its words.",
        ngrams.mutual_expectation,
        unithood=True,
        costly=True,
    ),
    "loglinear": Measure(
        "Log-linear", "How strongly all its words interact.", ngrams.log_linear, unithood=True, costly=True
    ),
    "postrankdc": Measure(
        "Domain coherence",
        "How near it stays to the domain's words.",
        coherence.domain_coherence,
        costly=True,
    ),
    "topic": Measure(
        "Topic score", "How prominent its words are in a topic.", topics.topic_score, costly=True
    ),
}


def measure(evidence: Evidence, name: str) -> Floats:
    """One measure's values, higher for better terms. [candidates] float32"""
    if name not in MEASURES:
        raise unknown("measure", name, MEASURES)
    if name not in evidence.measured:
        values = np.zeros(len(evidence.candidates), np.float32)
        if len(values):
            values[:] = MEASURES[name].compute(evidence)
            if MEASURES[name].unithood:
                values[evidence.candidates.length < 2] = 0
        evidence.measured[name] = values
    return evidence.measured[name]
