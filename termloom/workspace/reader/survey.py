"""Tables about one language's tokens that every reading tool needs, made once for each extraction."""

import unicodedata
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.language import Language
from termloom.tagger.tokens import Flag, Tokens
from termloom.workspace.extraction import Extraction


class Survey:
    def __init__(self, tokens: Tokens, language: Language) -> None:
        self.tokens, self.language = tokens, language

    @cached_property
    def _bounds(self) -> dict[int, Ints]:
        """For sentences and for blocks: where each starts, then the number of tokens."""
        marked = np.zeros(len(self.tokens) + 1, bool)
        marked[self.tokens.document_offsets] = True
        bounds: dict[int, Ints] = {}
        for flag in (Flag.BLOCK_START, Flag.SENTENCE_START):  # a block's start is a sentence's too
            marked[:-1] |= self.tokens.has(flag)
            bounds[flag] = np.flatnonzero(marked)
        return bounds

    def sentences(self, positions: Ints) -> tuple[Ints, Ints]:
        """The start and end of the sentence that holds each token position."""
        return _around(self._bounds[Flag.SENTENCE_START], positions)

    def blocks(self, positions: Ints) -> tuple[Ints, Ints]:
        return _around(self._bounds[Flag.BLOCK_START], positions)

    def documents(self, positions: Ints) -> tuple[Ints, Ints]:
        return _around(self.tokens.document_offsets, positions)

    def sort_key(self, word: str) -> str:
        """Case and script make no difference, and an accented letter sorts with its plain one."""
        return unicodedata.normalize("NFD", self.language.normalise(word))

    @cached_property
    def _alphabet(self) -> tuple[dict[str, int], Ints]:
        keys = [self.sort_key(word) for word in self.tokens.words]
        places = {key: place for place, key in enumerate(sorted(set(keys)))}
        return places, np.array([places[key] for key in keys], np.int32)

    @property
    def word_order(self) -> Ints:
        """Each word's place in the alphabet, shared by words with the same `sort_key`. [words]"""
        return self._alphabet[1]

    def order_of(self, word: str) -> int:
        """A word's `word_order`, or -1 if the corpus lacks it."""
        return self._alphabet[0].get(self.sort_key(word), -1)

    def tags_of(self, *parts_of_speech: str) -> Bools:
        """Which tags are of these parts of speech. [tags]"""
        return np.isin(self._parts_of_speech, parts_of_speech)

    @cached_property
    def _parts_of_speech(self) -> np.ndarray:
        return np.array([tag.partition("|")[0] for tag in self.tokens.tags], str)

    @cached_property
    def lemma_counts(self) -> Ints:
        """[lemmas]"""
        return np.bincount(self.tokens.lemma, minlength=len(self.tokens.lemmas))


def _around(bounds: Ints, positions: Ints) -> tuple[Ints, Ints]:
    after = np.searchsorted(bounds, positions, side="right")
    return bounds[after - 1], bounds[after]


_surveys: WeakKeyDictionary[Extraction, Survey] = WeakKeyDictionary()


def survey_of(extraction: Extraction) -> Survey:
    return _surveys.setdefault(extraction, Survey(extraction.tokens, extraction.language))
