"""The words that keep a term company."""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import ranges
from termloom.workspace.reader.spans import Spans
from termloom.workspace.reader.survey import survey_of

WINDOW = 4  # tokens on each side, within the sentence
SAMPLE = 20_000
GROUPS = {"Nouns": ("NOUN", "PROPN"), "Verbs": ("VERB",), "Adjectives": ("ADJ",)}


@dataclass(frozen=True)
class Collocate:
    lemma: str
    log_dice: float


def find_collocates(spans: Spans, most: int = 8) -> dict[str, list[Collocate]]:
    """By part of speech, the lemmas seen near at least two spans, strongest first.

    logDice = 14 + log2(2 f(xy) / (f(x) + f(y))).
    """
    survey, tokens = survey_of(spans.extraction), spans.extraction.tokens
    sample = spans.sample(SAMPLE)
    first, last = survey.sentences(sample.start)
    steps = np.arange(WINDOW)
    window = np.hstack([sample.start[:, None] - 1 - steps, sample.end[:, None] + steps])  # [spans, 2 WINDOW]
    near = window[(first[:, None] <= window) & (window < last[:, None])]
    lemmas, tags = tokens.lemma[near], tokens.tag[near]
    own = tokens.lemma[ranges(spans.start[:1], spans.size[:1])]
    found = {}
    for group, parts_of_speech in GROUPS.items():
        counts = np.bincount(lemmas[survey.tags_of(*parts_of_speech)[tags]], minlength=len(tokens.lemmas))
        counts[own] = 0
        seen = np.flatnonzero(counts > 1)
        together = counts[seen] * len(spans) / max(len(sample), 1)
        strength = 14 + np.log2(2 * together / (len(spans) + survey.lemma_counts[seen]))
        best = np.argsort(-strength, kind="stable")[:most]
        if len(best):
            found[group] = [Collocate(tokens.lemmas[seen[i]], float(strength[i])) for i in best]
    return found
