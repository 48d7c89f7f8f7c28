"""The candidates of one language and their occurrences, as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Ints, owners


@dataclass(frozen=True)
class TermSettings:
    """What a user may change about the search for candidates in one language."""

    grammar: str | None = None  # the text of a grammar, in place of the language's own
    stop_list: tuple[str, ...] = ()  # terms to leave out, in any inflection
    known_terms: tuple[str, ...] = ()  # candidates wherever they occur, in any inflection, pattern or not
    min_frequency: int = 1
    max_length: int = 6  # in words


@dataclass
class Candidates:
    """Headwords are distinct. Occurrences are sorted by candidate, then by position."""

    headwords: list[str]  # [candidates]
    patterns: list[str]  # the vocabulary of `pattern`: "A N N"
    pattern: Ints  # [candidates]
    length: Ints  # [candidates] in words
    head: Ints  # [candidates] the head word's place in the term, from 0
    split: Ints  # [candidates] words before the boundary of head and modifier; 0 for a single word
    offsets: Ints  # [candidates + 1] into the occurrence arrays
    start: Ints  # [occurrences] int32 token position
    size: Ints  # [occurrences] uint8 tokens, which differ between forms ("wind-turbine", "wind turbine")
    maximal: Bools  # [occurrences] not inside an occurrence of a longer candidate
    dropped: int = 0  # how many of the weakest were left out to keep to `limits.CANDIDATES`

    def __len__(self) -> int:
        return len(self.headwords)

    @cached_property
    def frequency(self) -> Ints:
        """[candidates]"""
        return np.diff(self.offsets)

    @cached_property
    def owner(self) -> Ints:
        """The candidate of each occurrence. [occurrences]"""
        return owners(self.offsets)

    def occurrences(self, candidate: int) -> slice:
        return slice(int(self.offsets[candidate]), int(self.offsets[candidate + 1]))
