"""Why a candidate has its score, in plain words."""

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.measures import Evidence, measure
from termloom.tagger.ranking.result import Ranking

REASONS = ["It is much commoner here than in general language.", "Its words go together."]


def find_reasons(evidence: Evidence) -> Ints:
    return ((measure(evidence, "weirdness") > 50) + 2 * (measure(evidence, "llr") > 30)).astype(np.uint32)


def explain(ranking: Ranking, candidate: int) -> list[str]:
    return [reason for bit, reason in enumerate(REASONS) if int(ranking.reasons[candidate]) >> bit & 1]
