"""Learn from a reviewer's decisions."""

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.tagger.measures import Evidence
from termloom.tagger.ranking.result import Ranking


def rerank(evidence: Evidence, ranking: Ranking, accepted: Ints, rejected: Ints) -> Floats:
    """Scores that favour the words of accepted terms over those of rejected ones. [candidates] float32"""
    runs, lemma = evidence.words[0], evidence.word_lemma
    vote = np.zeros(len(ranking.score))
    vote[accepted], vote[rejected] = 1, -1
    votes = vote[runs.owner]
    lean = np.bincount(lemma, votes) / (np.bincount(lemma, np.abs(votes)) + 2)
    odds = np.exp(2 * runs.mean(lean[lemma]))
    return (ranking.score * odds / (ranking.score * odds + 1 - ranking.score)).astype(np.float32)
