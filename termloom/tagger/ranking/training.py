"""Train the learned ranker, and score it on domains that it has not seen."""

from collections.abc import Sequence

import numpy as np

from termloom.arrays import Floats
from termloom.errors import TermloomError
from termloom.tagger.measures import Evidence
from termloom.tagger.ranking.examples import Examples, GoldCorpus, gold_forms
from termloom.tagger.ranking.learned import LearnedRanker
from termloom.tagger.ranking.network import Schedule, fit
from termloom.tagger.ranking.rankers import rank
from termloom.tagger.terms import find_candidates

AXES = 20
GOOD = -3  # log odds from which a reviewer may come to see a candidate
SCHEDULE = Schedule()


def train_ranker(examples: Sequence[Examples]) -> LearnedRanker:
    if not any(each.targets.any() for each in examples):
        raise TermloomError("No gold term is among the candidates, so there is nothing to learn from.")
    inputs = np.vstack([each.inputs for each in examples])
    targets = np.vstack([each.targets for each in examples])
    network = fit(inputs, targets, np.vstack([each.weights for each in examples]), SCHEDULE)
    standardised = network.standardise(inputs[:: len(inputs) // 50_000 + 1])
    hidden = network.hidden(standardised)
    logits = network.logits(hidden)[:, 0]
    good = logits >= min(GOOD, float(np.median(logits)))
    axes = _main_axes(hidden[good]), _main_axes(standardised[good])
    origin = np.hstack([hidden[good].mean(axis=0) @ axes[0], standardised[good].mean(axis=0) @ axes[1]])
    return LearnedRanker(examples[0].features, network, *axes, origin)


def _main_axes(rows: Floats) -> Floats:
    """The first principal components, scaled to a total variance of 1. [columns, AXES]"""
    axes = np.linalg.eigh(np.cov(rows.T))[1][:, : -AXES - 1 : -1].astype(np.float32)
    return axes / np.sqrt((rows @ axes).var(axis=0).sum() + 1e-6)


def score_on(corpus: GoldCorpus, ranker: LearnedRanker) -> dict[str, float]:
    """Percentages for the card, by TermEval 2020's exact match; a candidate stands for all of its forms."""
    evidence = Evidence(corpus.tokens, find_candidates(corpus.tokens, corpus.language), corpus.language)
    best = np.argsort(-rank(evidence, learned=ranker).score, kind="stable")[: len(corpus.terms) + 100]
    forms = dict.fromkeys(form for candidate in best for form in gold_forms(evidence, candidate))
    right = [form in corpus.terms for form in forms]
    return {
        "p_at_100": float(sum(right[:100])),
        "f1_at_gold_size": round(100 * sum(right[: len(corpus.terms)]) / max(len(corpus.terms), 1), 1),
    }
