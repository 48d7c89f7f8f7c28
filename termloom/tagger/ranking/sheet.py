"""The learned ranker's inputs, put together a few rows at a time to bound the memory."""

from collections.abc import Iterator

import numpy as np

from termloom.arrays import Floats
from termloom.tagger.ranking.features import candidate_features
from termloom.tagger.ranking.survey import Survey
from termloom.tagger.ranking.traits import word_traits

ROWS = 2048  # a block stays in the processor's cache


class Sheet:
    """A row for each candidate: its own features, then the traits of its head, modifier and inner word."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        traits = word_traits(survey)
        # [lemmas + 1, traits]; the last row is for no word
        self._table = np.zeros((len(survey.evidence.lemmas) + 1, len(traits)), np.float32)
        np.stack(list(traits.values()), axis=1, out=self._table[:-1])
        traits = dict(zip(traits, self._table[:-1].T, strict=True))
        self.features = candidate_features(survey, traits)
        self._traits = list(traits)
        content = survey.content
        inner = survey.content_lemma[content.first + content.counts // 2]
        self._words = {
            "head": survey.head,
            "modifier": np.where(content.counts > 1, survey.modifier, -1),
            "inner": np.where(content.counts > 2, inner, -1),
        }

    @property
    def names(self) -> list[str]:
        return [*self.features, *(f"{role}: {trait}" for role in self._words for trait in self._traits)]

    def blocks(self) -> Iterator[tuple[slice, Floats]]:
        """Rows and their values. [rows, names] float32"""
        for begin in range(0, len(self.survey.head), ROWS):
            rows = slice(begin, begin + ROWS)
            own = np.array([column[rows] for column in self.features.values()]).T
            yield rows, np.hstack([own, *(self._table[lemma[rows]] for lemma in self._words.values())])
