"""Second-stage features: how well the candidates related to each one did in the first stage."""

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.tagger.ranking.features import nearby
from termloom.tagger.ranking.network import sigmoid
from termloom.tagger.ranking.survey import Survey

PRIOR = 0.1  # the score expected of a candidate of which nothing is known


def relation_features(survey: Survey, logits: Floats) -> dict[str, Floats]:
    """From the first stage's logits for term and for name [candidates, 2]. [candidates] float32 each"""
    evidence = survey.evidence
    score, name = sigmoid(logits.astype(np.float64)).T
    term = score * (1 - name)
    columns = {"first score": logits[:, 0], "first name": logits[:, 1]}

    outer, inner = evidence.nesting
    phrase = evidence.candidates.length[inner] > 1
    columns["best longer"] = _best(inner, score[outer], len(score))
    columns["longer"] = _mean(inner, score[outer], len(score))
    columns["best shorter phrase"] = _best(outer[phrase], score[inner[phrase]], len(score))
    share = np.minimum(evidence.frequency[outer] / evidence.frequency[inner], 1)
    columns["best enclosing"] = _best(inner, score[outer] * share, len(score))

    lemmas, several = len(evidence.lemmas), survey.content.counts > 1
    alone = _best(survey.head[~several], term[~several], lemmas)
    as_head = _mean(survey.head[several], term[several], lemmas)
    as_modifier = _mean(survey.modifier[several], term[several], lemmas)
    for role, values in (("alone", alone), ("as head", as_head), ("as modifier", as_modifier)):
        columns[f"head {role}"], columns[f"modifier {role}"] = values[survey.head], values[survey.modifier]
    columns["weakest word"] = survey.content.min(alone[survey.content_lemma])
    columns["strongest word"] = survey.content.max(alone[survey.content_lemma])
    for side, part in survey.parts.items():
        columns[f"{side} part"] = np.where(part >= 0, alone[part], PRIOR)[survey.head]
    columns["terms near"] = nearby(survey, alone.astype(np.float32)[evidence.lemma])

    short, long = survey.acronyms
    columns["its variant"] = _best(np.append(short, long), score[np.append(long, short)], len(score))
    # Scores vary little, and the network does not magnify an input with a small spread.
    return {key: (4 * values).astype(np.float32) for key, values in columns.items()}


def _best(groups: Ints, values: Floats, size: int) -> Floats:
    best = np.zeros(size)
    np.maximum.at(best, groups, values)
    return best


def _mean(groups: Ints, values: Floats, size: int) -> Floats:
    return (np.bincount(groups, values, size) + PRIOR) / (np.bincount(groups, minlength=size) + 1)
