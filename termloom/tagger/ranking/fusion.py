"""Rankers that need no training: one measure, several fused, or the set-up of a paper."""

from collections.abc import Sequence

import numpy as np

from termloom.arrays import Bools, Floats
from termloom.tagger.measures import MEASURES, Evidence, measure

SAFFRON = ("combobasic", "weirdness", "tfidf", "cvalue", "ridf")
LIKELY_SHARE = 0.1  # these rankers have no cut-off of their own, so their best tenth counts as likely


def fuse(evidence: Evidence, names: Sequence[str]) -> Floats:
    """The mean reciprocal rank under the measures that apply to each candidate. [candidates]"""
    total, votes = np.zeros((2, len(evidence.candidates)))
    for name in names:
        judged = (evidence.candidates.length > 1) | (not MEASURES[name].unithood)
        total[judged] += 1 / ranks(measure(evidence, name)[judged])
        votes += judged
    return total / np.maximum(votes, 1)


def saffron(evidence: Evidence) -> Floats:
    """McCrae and Doyle 2019: five measures of termhood, by reciprocal rank."""
    return fuse(evidence, SAFFRON)


def basque(evidence: Evidence) -> Floats:
    """Alegria et al. 2004: weirdness for words, log-likelihood with general margins for the rest.

    The paper keeps two lists. They are interleaved here, rank by rank.
    """
    single: Bools = evidence.candidates.length == 1
    result = np.zeros(len(single))
    result[single] = 1 / ranks(measure(evidence, "weirdness")[single])
    result[~single] = 1 / ranks(measure(evidence, "llr_general")[~single])
    return result


def ranks(values: Floats) -> Floats:
    """1 for the largest value. Equal values share the mean of their ranks."""
    _, group, sizes = np.unique(-values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def percentiles(values: Floats) -> tuple[Floats, float]:
    """Scores from 0 to 1 in the same order, and the cut-off for `LIKELY_SHARE`."""
    score = (1 - (ranks(values) - 1) / max(len(values), 1)).astype(np.float32)
    return score, min(float(np.float32(1 - LIKELY_SHARE)), float(score.max(initial=0)))
