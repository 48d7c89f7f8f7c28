"""What the letters of a vocabulary's words show, for all of them at once."""

from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Floats, Ints, ranges
from termloom.tagger.measures.phrases import MIX, hash_phrases, may_be_among
from termloom.tagger.measures.runs import Runs

ALPHABET = 509  # a prime, so that the letters of one script fall in different places
SHORTEST_PART = 4  # letters; shorter words turn up inside others by chance


class Spelling:
    def __init__(self, words: list[str]) -> None:
        words = [word or " " for word in words]
        self.letters = Runs(np.fromiter(map(len, words), np.intp, len(words)))
        self.length = self.letters.counts  # [words]
        self.codes = np.frombuffer("".join(words).encode("utf-32-le", "replace"), "<u4")  # [letters]
        self.characters = self.codes.view("<U1")

    @cached_property
    def _upper(self) -> Bools:
        return np.strings.isupper(self.characters)

    @cached_property
    def capitals(self) -> Ints:
        """[words]"""
        return self.letters.count(self._upper)

    @cached_property
    def capitalised(self) -> Bools:
        """A capital is among the first two letters, which allows for Irish "hÉireann". [words]"""
        first = self.letters.first
        return self._upper[first] | self._upper[first + (self.length > 1)]

    @cached_property
    def alphabetic(self) -> Ints:
        """[words]"""
        return self.letters.count(np.strings.isalpha(self.characters))

    @cached_property
    def digits(self) -> Ints:
        """[words]"""
        return self.letters.count(np.strings.isdigit(self.characters))

    @cached_property
    def acronym(self) -> Bools:
        """[words]"""
        return (self.capitals >= 2) & (2 * self.capitals >= self.alphabetic) & (self.length <= 10)

    def count(self, characters: str) -> Ints:
        """How many of each word's characters are among these. [words]"""
        return self.letters.count(np.isin(self.codes, list(map(ord, characters))))

    def _place(self) -> Ints:
        """Each letter's place in its word. [letters]"""
        return np.arange(len(self.codes), dtype=np.int32) - np.repeat(
            self.letters.first.astype(np.int32), self.length
        )

    def beginnings(self) -> Ints:
        """At a word's nth letter, the hash of its first n. [letters] uint64"""
        return self._running_hash(self.codes)

    def endings(self) -> Ints:
        """At a word's nth letter, the hash of its last n. [letters] uint64"""
        return self._running_hash(
            self.codes[np.repeat(self.letters.offsets[1:].astype(np.int32) - 1, self.length) - self._place()]
        )

    def _running_hash(self, codes: Ints) -> Ints:
        powers = np.cumprod(np.full(self.length.max(initial=0), MIX))
        terms = powers[self._place()]
        terms *= codes
        terms[self.letters.first[1:]] -= self.letters.sum(terms)[
            :-1
        ]  # so that the sum starts afresh at each word
        return np.cumsum(terms, out=terms)

    def typicality(self, eligible: Bools) -> tuple[Floats, Floats]:
        """The mean and the least log probability of a word's letter pairs, going by the other eligible words.

        Foreign words, identifiers and notation score low. [words] each
        """
        letters = self.letters
        code = (self.codes % ALPHABET).astype(np.int32)
        previous = np.roll(code, 1)
        previous[letters.first] = 0
        counted, pair = np.repeat(eligible, self.length), previous * ALPHABET + code
        pairs, firsts = (
            np.bincount(each[counted], minlength=ALPHABET**2).astype(np.float32)[each]
            for each in (pair, previous)
        )
        logs = np.log((pairs - counted + 0.1) / (firsts - counted + 3)).clip(-8)
        return letters.mean(logs), letters.min(logs)

    def fragments(self, size: int) -> tuple[Runs, Ints]:
        """Each word's runs of so many characters, hashed. A shorter word has one."""
        runs = Runs(np.maximum(self.length - size + 1, 1))
        sizes = np.minimum(self.length, size)[runs.owner]
        return runs, hash_phrases(self.codes, ranges(self.letters.first, runs.counts), sizes)

    def affix(self, hashes: Ints, size: int) -> Ints:
        """Of `beginnings` or `endings`, each word's of this size, or the whole of a shorter word. [words]"""
        return hashes[self.letters.first + np.minimum(self.length, size) - 1]

    def longest_part(self, hashes: Ints, eligible: Bools) -> Ints:
        """The longest other eligible word that each word begins or ends with, or -1. [words]"""
        result = np.full(len(self.length), -1)
        words = np.flatnonzero(eligible & (self.length >= SHORTEST_PART))
        if not len(words):
            return result
        whole = hashes[self.letters.offsets[1:][words] - 1]
        order = np.argsort(whole)
        cuts = may_be_among(hashes, whole)
        owner = np.searchsorted(self.letters.offsets, cuts, "right") - 1
        size = cuts + 1 - self.letters.first[owner]
        proper = (size >= SHORTEST_PART) & (size + 2 <= self.length[owner])
        cuts, owner = cuts[proper], owner[proper]
        found = order[np.minimum(np.searchsorted(whole[order], hashes[cuts]), len(words) - 1)]
        hits = whole[found] == hashes[cuts]
        owner, part = owner[hits], words[found[hits]]
        longest = np.diff(owner, append=-1) != 0
        result[owner[longest]] = part[longest]
        return result
