"""What the characters of a vocabulary's words show, for all of them at once."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import compress
from operator import truth

import numpy as np

from termloom.arrays import Bools, offsets_of
from termloom.tagger.analysis.hashing import code_points
from termloom.tagger.terms.grouping import renumber

LONGEST_WORD = 63
# Addresses, paths, file names, identifiers and placeholders.
NOT_A_WORD = re.compile(r"[\\_=<>{}\[\]|@$%~^*`].|.[\\_=<>{}\[\]|@$%~^*`]|:\S|/.*/|^/.|^[a-z\d.-]*\.[a-z]{2}")
SYMBOL = re.compile(r"[α-ωΑ-Ωϕϑϵ][a-zA-Z]|\W*[a-zA-Zα-ωΑ-Ωϕϑϵа-яА-Я][\d.]*$")
GREEK, LETTER = re.compile("[α-ωΑ-Ωϕϑϵ]"), re.compile(r"[^\W\d_]")
INNER_HYPHEN = re.compile(r"-(?<=\w-)\w")


def truths(values: Iterable[object]) -> Bools:
    return np.frombuffer(bytearray(map(truth, values)), bool)


class Letters:
    """Arrays: [words]"""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.length = np.fromiter(map(len, words), np.int32, len(words))
        codes = code_points("".join(words))
        alphabet, self._character = renumber(
            codes, int(codes.max(initial=0)) + 1
        )  # [characters of all words]
        self._alphabet = list(map(chr, alphabet.tolist()))
        self._filled = self.length > 0
        self._starts = offsets_of(self.length)[:-1][self._filled]

    def contain(self, test: Callable[[str], object]) -> Bools:
        """Which words have a character that passes the test."""
        found = np.zeros(len(self.words), bool)
        passes = truths(map(test, self._alphabet))
        if passes.any():
            found[self._filled] = np.logical_or.reduceat(passes.take(self._character), self._starts)
        return found

    @cached_property
    def has_letter(self) -> Bools:
        return self.contain(LETTER.match)

    @cached_property
    def has_capital(self) -> Bools:
        return self.has_letter & self.contain(lambda character: character != character.lower())

    @cached_property
    def all_capitals(self) -> Bools:
        return self.contain(str.isupper) & ~self.contain(str.islower) & (self.length > 1)

    @cached_property
    def has_digit(self) -> Bools:
        return self.contain(str.isdecimal)

    @cached_property
    def hyphenated(self) -> Bools:
        return self._passing(INNER_HYPHEN.search, self.contain("-".__eq__))

    @cached_property
    def is_symbol(self) -> Bools:
        """Letters that name a variable, a cell or an item: "x", "B2", "a.", "λr"."""
        return self._passing(SYMBOL.match, self._has_sign | (self.length == 1) | self.contain(GREEK.match))

    @cached_property
    def not_a_word(self) -> Bools:
        return self._passing(NOT_A_WORD.search, self._has_sign) | (self.length > LONGEST_WORD)

    @cached_property
    def _has_sign(self) -> Bools:
        return self.contain(lambda character: not character.isalpha())

    def _passing(self, test: Callable[[str], object], suspects: Bools) -> Bools:
        """Only the suspects are tested, which spares most words the call."""
        found = np.zeros(len(self.words), bool)
        found[suspects] = truths(map(test, compress(self.words, suspects.tolist())))
        return found
