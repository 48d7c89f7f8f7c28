"""Learn from a reviewer's decisions.

The ranker's log odds are the prior mean of a Gaussian process classifier, so a few decisions move a few similar
candidates a little, and many can overrule the ranker.
"""

from collections.abc import Callable

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.measures import Evidence
from termloom.tagger.ranking.likeness import CLUE_BITS, Clues, Likeness, likeness_of
from termloom.tagger.ranking.network import sigmoid
from termloom.tagger.ranking.result import Ranking

POOL = 12_000  # the most promising candidates get the whole model; the rest only their words' votes
DECISIONS = 2500  # the whole model learns from at most so many
NEARNESS = 3.0  # the variance of the log odds that candidates with one profile and theme share
STEPS = 80
ROWS = 1024


def rerank(evidence: Evidence, ranking: Ranking, accepted: Ints, rejected: Ints) -> Floats:
    """Scores from 0 to 1 that favour what is like the accepted and unlike the rejected. [candidates] float32"""
    decided = np.concatenate([accepted, rejected]).astype(np.intp)
    if not len(decided):
        return ranking.score.copy()
    likeness, prior = likeness_of(evidence), _log_odds(ranking)
    answer = np.arange(len(decided)) < len(accepted)
    odds = prior + _votes(likeness, decided, answer - sigmoid(prior[decided]))

    pool = np.argpartition(-odds, min(POOL, len(odds) - 1))[:POOL]
    if len(decided) > DECISIONS:
        kept = np.random.default_rng(0).choice(len(decided), DECISIONS, replace=False)
        decided, answer = decided[kept], answer[kept]
    chosen = np.concatenate([decided, pool])
    clues, points = likeness.clues(evidence, ranking, chosen), likeness.points(evidence, ranking, chosen)
    learned = _posterior(clues, points, prior[chosen], answer)[len(decided) :]
    # Those outside the pool move as its weakest members did.
    weakest = np.argsort(odds[pool])[: len(pool) // 10 + 1]
    odds += np.median(learned[weakest] - odds[pool[weakest]])
    odds[pool] = learned
    return (1 / (1 + np.exp(-odds.clip(-60, 60)))).astype(np.float32)


def _log_odds(ranking: Ranking) -> Floats:
    score = ranking.score.astype(np.float64)
    if ranking.ranker != "default":  # a percentile: the best have about even odds
        return np.log(0.02 / (1.02 - score))
    return np.log((score + 1e-9) / (1 - score + 1e-9))


def _votes(likeness: Likeness, decided: Ints, surprise: Floats) -> Floats:
    """A rough shift in the log odds, from how each candidate's words have fared. [candidates]"""
    words, lemma = likeness.words_of(decided)
    size = len(likeness.themes)
    lean = np.bincount(lemma, surprise[words.owner], size) / (np.bincount(lemma, minlength=size) + 2)
    return 4 * likeness.words.mean(lean[likeness.lemma])


def _posterior(clues: Clues, points: Floats, prior: Floats, answer: Bools) -> Floats:
    """The log odds of every row. The first rows are the decided ones."""
    count = len(answer)
    trend = np.column_stack([np.full(len(prior), 0.7), prior.clip(-6, 6) / 4, points]).astype(np.float32)
    known = clues.row < count
    row, weight = clues.row[known], clues.weight[known]
    distinct, column = np.unique(clues.clue[known], return_inverse=True)

    def smooth(rows: slice) -> Floats:
        """The covariance of these rows with the decided ones, without that of the clues."""
        squares = (points[rows] ** 2).sum(axis=1, keepdims=True) + (points[:count] ** 2).sum(axis=1)
        return (
            NEARNESS * np.exp(2 * points[rows] @ points[:count].T - squares) + trend[rows] @ trend[:count].T
        )

    among = smooth(slice(count))

    def covary(pull: Floats) -> Floats:
        by_clue = np.bincount(column, weight * pull[row])
        return among @ pull.astype(np.float32) + np.bincount(row, weight * by_clue[column], count)

    pull = _fit(covary, prior[:count], answer)
    by_clue = np.zeros(2**CLUE_BITS, np.float32)
    by_clue[distinct] = np.bincount(column, weight * pull[row])
    near = [smooth(slice(begin, begin + ROWS)) @ pull.astype("f4") for begin in range(0, len(prior), ROWS)]
    return (
        prior + np.concatenate(near) + np.bincount(clues.row, clues.weight * by_clue[clues.clue], len(prior))
    )


def _fit(covary: Callable[[Floats], Floats], prior: Floats, answer: Bools) -> Floats:
    """How hard each decision pulls at the mode, where pull = answer - sigmoid(prior + covary(pull)).

    Nesterov's method, whose step must allow for the covariance's largest eigenvalue.
    """
    direction: Floats = np.ones(len(prior))
    for _ in range(6):
        direction = covary(direction / np.linalg.norm(direction))
    stiffness = 1 + np.linalg.norm(direction) / 4
    momentum = (stiffness**0.5 - 1) / (stiffness**0.5 + 1)
    pull = ahead = np.zeros(len(prior))
    for _ in range(STEPS):
        moved = ahead + (answer - sigmoid(prior + covary(ahead)) - ahead) / stiffness
        pull, ahead = moved, moved + momentum * (moved - pull)
    return pull
