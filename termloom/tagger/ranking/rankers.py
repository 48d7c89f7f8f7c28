"""Rankers by name."""

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.errors import unknown
from termloom.tagger.measures import MEASURES, Evidence, measure
from termloom.tagger.ranking import fusion
from termloom.tagger.ranking.learned import CUTOFF, LearnedRanker, load_ranker
from termloom.tagger.ranking.reasons import find_reasons
from termloom.tagger.ranking.result import Ranking
from termloom.tagger.ranking.setting import find_settings
from termloom.tagger.ranking.sheet import Sheet
from termloom.tagger.ranking.survey import Survey
from termloom.tagger.ranking.variants import link_variants

RANKERS = {
    "default": "Learned from annotated corpora; its score is a probability",
    "basque": "Relative frequency ratio for words, log-likelihood for longer terms",
    "saffron": "Five measures of termhood, fused",
}
NEAR_BEST = 0.8
PAPERS = {"basque": fusion.basque, "saffron": fusion.saffron}


def check_ranker(name: str) -> None:
    """A ranker is one of `RANKERS`, a measure, or measures joined by "+"."""
    if name not in RANKERS and not set(name.split("+")) <= MEASURES.keys():
        raise unknown("ranker", name, [*RANKERS, *MEASURES, "or measures joined by +"])


def rank(evidence: Evidence, ranker: str = "default", learned: LearnedRanker | None = None) -> Ranking:
    """Score every candidate. `learned` takes the place of the shipped default."""
    check_ranker(ranker)
    chosen = ranker.split("+")
    measures = {
        name: measure(evidence, name) for name, m in MEASURES.items() if not m.costly or name in chosen
    }
    profile: Ints = np.zeros((len(evidence.candidates), 0), np.int8)
    if not len(profile):
        none = np.zeros(0, np.int32)
        return Ranking(
            ranker, none.astype("f4"), CUTOFF, measures, none > 0, none, none.astype("u4"), profile
        )

    survey = Survey(evidence)
    sheet, settings = Sheet(survey), find_settings(survey)
    if ranker == "default":
        score, is_name, profile = (learned or load_ranker()).judge(sheet, settings)
        # A line or two of text still has its best candidates, unless it is all clutter.
        cutoff = min(CUTOFF, NEAR_BEST * float(score[settings["clutter"] < 1].max(initial=0)) or CUTOFF)
    else:
        values = PAPERS[ranker](evidence) if ranker in PAPERS else fusion.fuse(evidence, chosen)
        (score, cutoff), is_name = fusion.percentiles(values), _written_as_name(sheet)
    variant_of = link_variants(survey)
    reasons = find_reasons(sheet, settings, is_name)
    return Ranking(ranker, score, cutoff, measures, is_name, variant_of, reasons, profile)


def _written_as_name(sheet: Sheet) -> Bools:
    """A rule, so that the other rankers owe nothing to the learned one's training data. [candidates]"""
    features = sheet.features
    capitals = (
        (features["first small"] < 0.1) & (features["last small"] < 0.1) & (features["last capital"] > 0)
    )
    return capitals & (features["name words"] > 0) & (features["all capitals"] < 1)
