"""Score candidates, say why, and learn from decisions."""

from termloom.tagger.measures import MEASURES, Evidence, measure
from termloom.tagger.ranking.feedback import rerank
from termloom.tagger.ranking.rankers import RANKERS, check_ranker, rank
from termloom.tagger.ranking.reasons import explain
from termloom.tagger.ranking.result import Ranking

__all__ = [
    "MEASURES",
    "RANKERS",
    "Evidence",
    "Ranking",
    "check_ranker",
    "explain",
    "measure",
    "rank",
    "rerank",
]
