"""Which pairs of the phrase table go on to the classifier, and which are translations in their own right."""

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.bilingual.features import Features
from termloom.tagger.bilingual.nesting import Nesting

LEAST_PROBABILITY = 0.4  # as a share of the direct probability of the bait's likeliest chunk


def is_partial(features: Features, nesting: Nesting) -> Bools:
    """A chunk that nearly always stands inside a longer one translates only a part of the bait. [pairs]"""
    one, other, inside = nesting
    count = np.expm1(features["count, all"])
    swallowed = (inside > 0) & (count[other] > 2.5) & (count[other] > 0.9 * count[one])
    swallowed &= features["candidate"][other] > 0.5
    return (np.bincount(one[swallowed], minlength=len(count)) > 0) & (features["inside a longer chunk"] > 0.8)


def passes(features: Features, bait: Ints, partial: Bools) -> Bools:
    """The probability filter, on all of a bait's occurrences, on those that stand alone, or on the topical. [pairs]"""
    kept = np.zeros(len(bait), bool)
    for among in ("weighted", "alone", "topical"):
        share, best = features[f"share, {among}"] * ~partial, np.zeros(bait.max(initial=0) + 1)
        np.maximum.at(best, bait, share)
        kept |= share > LEAST_PROBABILITY * best[bait]
    return kept


def is_rendering(features: Features, nesting: Nesting, partial: Bools) -> Bools:
    """A noun phrase that translators did use for the bait, however seldom, and no piece of a commoner one. [pairs]

    A bait with two of these is translated inconsistently.
    """
    count = np.expm1(features["count, all"]) * features["tight"]
    sound = ~partial & (features["coverage"] > 0.75) & (features["purity"] > 0.6) & (features["tight"] > 0.5)
    sound &= (features["has a noun"] > 0.5) & (features["bait nominal"] > 0.5) & (features["exact"] > 0.5)
    sound &= (features["bait is code"] < 0.5) & (features["cuts a compound"] < 0.5)
    # One occurrence of a common word is more often a slip of the aligner than a choice of the translator.
    sound &= (count > 1.5) | ((features["inverse probability"] > 0.3) & (features["share, all"] > 0.1))
    sound &= (features["share, weighted"] > 0.02) & (features["count, alone"] > 0)
    one, other, inside = nesting
    share = features["share, weighted"]
    overshadowed = (inside != 0) & sound[other] & (share[other] > share[one])
    return sound & (np.bincount(one[overshadowed], minlength=len(count)) == 0)
