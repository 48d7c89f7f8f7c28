"""The counts that measures and rankers work from. Each is computed when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from termloom.arrays import Bools, Floats, Ints, Numbering, offsets_of, owners, ranges
from termloom.tagger.candidates import Candidates
from termloom.tagger.measures.phrases import CHUNK, count_phrases
from termloom.tagger.measures.runs import Runs, distinct_pairs
from termloom.tagger.tokens import Tokens

if TYPE_CHECKING:
    from termloom.tagger.language import Language

WORDS = 50_000  # looked up at a time
UNSEEN = 0.1  # per million: what is added to a general frequency, so that an unknown word has one


class Evidence:
    """One language's tokens and candidates. A reference corpus takes the place of its general frequencies."""

    def __init__(
        self, tokens: Tokens, candidates: Candidates, language: Language, reference: Tokens | None = None
    ) -> None:
        self.tokens = tokens
        self.candidates = candidates
        self.language = language
        self.reference = reference if reference is not None and len(reference) else None
        self.measured: dict[str, Floats] = {}  # what `measure` has computed
        self.total = max(len(tokens), 1)
        self.documents = max(len(tokens.document_offsets) - 1, 1)

    @cached_property
    def frequency(self) -> Floats:
        """[candidates]"""
        return self.candidates.frequency.astype(np.float64)

    @cached_property
    def document_frequency(self) -> Floats:
        """In how many documents each occurs. [candidates]"""
        document = owners(self.tokens.document_offsets)[self.candidates.start]
        opens = np.ones(len(document), bool)
        opens[1:] = document[1:] != document[:-1]
        opens[self.candidates.offsets[:-1]] = True
        return np.add.reduceat(opens, self.candidates.offsets[:-1], dtype=np.int32).astype(np.float64)

    @cached_property
    def example(self) -> tuple[Ints, Ints]:
        """Start and size of the occurrence that stands for each candidate: its middle one. [candidates]"""
        middle = self.candidates.offsets[:-1] + self.candidates.frequency // 2
        return self.candidates.start[middle].astype(np.intp), self.candidates.size[middle].astype(np.intp)

    @cached_property
    def is_word(self) -> Bools:
        """Which lemmas are more than a mark of punctuation. [lemmas]"""
        lemmas = self.tokens.lemmas
        result = np.fromiter(map(len, lemmas), np.int32, len(lemmas)) > 1
        result[~result] = [lemmas[short].isalnum() for short in np.flatnonzero(~result)]
        return result

    @cached_property
    def words(self) -> tuple[Runs, Ints]:
        """The words of each example, without its hyphens: their runs, and their token positions."""
        start, size = self.example
        tokens, positions = Runs(size), ranges(start, size)
        kept = self.is_word[self.tokens.lemma[positions]]
        kept[tokens.first[tokens.count(kept) == 0]] = True
        return Runs(tokens.count(kept)), positions[kept]

    @cached_property
    def word_lemma(self) -> Ints:
        """The lemma of each of `words`."""
        return self.lemma[self.words[1]].astype(np.intp)

    def owner_of(self, occurrences: Ints) -> Ints:
        """Their candidates, without the memory that `Candidates.owner` takes."""
        return np.searchsorted(self.candidates.offsets, occurrences, "right") - 1

    def word_at(self, place: Ints) -> Ints:
        """Each candidate's word at a place from 0, or else its last, as an index into `words`."""
        runs = self.words[0]
        return runs.first + np.minimum(place, runs.counts - 1)

    @cached_property
    def _normalised(self) -> tuple[list[str], Ints]:
        numbering, normalise = Numbering(), self.language.spelling.normalise_all
        numbers = in_batches(lambda some: numbering.number(normalise(some)), self.tokens.lemmas)
        return list(numbering), numbers[self.tokens.lemma]

    @property
    def lemmas(self) -> list[str]:
        """The vocabulary of `lemma`, in which letter case and script make no difference."""
        return self._normalised[0]

    @property
    def lemma(self) -> Ints:
        """[tokens]"""
        return self._normalised[1]

    @cached_property
    def lemma_count(self) -> Floats:
        """[lemmas]"""
        return count_items(self.lemma, len(self.lemmas))

    @cached_property
    def listed_frequency(self) -> Floats:
        """Per million in the language's own list; 0 if it is not there. [lemmas]"""
        return in_batches(self.language.lemma_frequency, self.lemmas).astype(np.float64)

    @cached_property
    def reference_lemma(self) -> Ints:
        """The reference corpus in the numbers of `lemmas`, with one more for all others. [its tokens]"""
        assert self.reference is not None
        known = {lemma: number for number, lemma in enumerate(self.lemmas)}
        numbers = [known.get(self.language.normalise(lemma), len(known)) for lemma in self.reference.lemmas]
        return np.array(numbers, np.int32)[self.reference.lemma]

    @cached_property
    def general_probability(self) -> Floats:
        """The smoothed relative frequency in general language. [lemmas]"""
        if self.reference is None:
            return (self.listed_frequency + UNSEEN) / 1e6
        counts = count_items(self.reference_lemma, len(self.lemmas) + 1)[:-1]
        return (counts + 1) / (len(self.reference) + 1)

    @cached_property
    def term_probability(self) -> Floats:
        """The same for whole terms. A word list has no phrases: 1/p is then the sum of the words' 1/p."""
        if self.reference is None:
            return 1 / self.words[0].sum(1 / self.general_probability[self.word_lemma])
        counts = count_phrases(self.reference_lemma, self.lemma, *self.example)
        return (counts + 1) / (len(self.reference) + 1)

    @cached_property
    def halves(self) -> tuple[Floats, Floats]:
        """The counts of the lemmas before and after the boundary of head and modifier. [candidates]"""
        runs, positions = self.words
        boundary = self.word_at(np.maximum(self.candidates.split, 1))
        first = np.concatenate([runs.first, boundary])
        last = np.concatenate([np.maximum(boundary - 1, runs.first), runs.offsets[1:] - 1])
        counts = self.lemma_count[self.word_lemma[first]]
        phrases = np.flatnonzero(last > first)
        start = positions[first[phrases]]
        counts[phrases] = count_phrases(self.lemma, self.lemma, start, positions[last[phrases]] + 1 - start)
        # Spelling variants make a term commoner than any one of its spellings.
        left, right = np.maximum(counts.reshape(2, -1), self.frequency)
        return left, right

    @cached_property
    def nesting(self) -> tuple[Ints, Ints]:
        """Each pair of a candidate and a shorter one inside it, as (outer, inner), sorted. [pairs]"""
        start, size = self.example
        candidates = self.candidates
        inside = np.zeros(len(self.tokens), bool)
        inside[ranges(start, size)[np.repeat(size > 1, size)]] = True
        near = np.flatnonzero(inside[candidates.start])
        keys = candidates.start[near].astype(np.int64) << 32 | np.arange(len(near))
        keys.sort()
        owner = self.owner_of(near)[keys & 0xFFFFFFFF]
        near = near[keys & 0xFFFFFFFF]  # the occurrences that start inside an example, in text order
        begin = candidates.start[near]
        end = begin + candidates.size[near]

        longer = np.flatnonzero(size > 1)
        longer = longer[np.argsort(start[longer])]
        stop = start[longer] + size[longer]
        low = np.searchsorted(begin, start[longer].astype(begin.dtype))
        counts = np.searchsorted(begin, stop.astype(begin.dtype)) - low
        found, run = ranges(low, counts), owners(offsets_of(counts))
        within = np.flatnonzero(end[found] <= stop[run])
        outer, inner = longer[run[within]], owner[found[within]]
        shorter = candidates.length[inner] < candidates.length[outer]
        return distinct_pairs(outer[shorter], inner[shorter])


def count_items(items: Ints, size: int) -> Floats:
    """`bincount` in chunks, because it copies its input to 64 bits. [size]"""
    counts = np.zeros(size)
    for begin in range(0, len(items), CHUNK):
        counts += np.bincount(items[begin : begin + CHUNK], minlength=size)
    return counts


def in_batches(look_up: Callable[[list[str]], NDArray[Any]], words: list[str]) -> NDArray[Any]:
    """A look-up takes far more memory while it runs than its result does. [words]"""
    return np.concatenate([look_up(words[at : at + WORDS]) for at in range(0, max(len(words), 1), WORDS)])
