"""Group equal things, and hash text so that words can be joined without being spelt out."""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Ints, offsets_of
from termloom.tagger.analysis.hashing import code_points

BASE = np.uint64(0x9E3779B97F4A7C15)


def group(values: Ints) -> tuple[Ints, Ints]:
    """Number the distinct values in rising order: one item that has each [groups], and each item's number."""
    order, ordered = _sort(values)
    opens = np.ones(len(values), bool)
    opens[1:] = ordered[1:] != ordered[:-1]
    numbers = np.empty(len(values), np.int32)
    numbers[order] = np.cumsum(opens, dtype=np.int32) - 1
    return order[opens], numbers


def _sort(values: Ints) -> tuple[Ints, Ints]:
    """The order that sorts values of 0 or more, and the values in that order."""
    bits = len(values).bit_length()
    if int(values.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(values)
        return order, values[order]
    # Sorting numbers that carry their own places is several times quicker than argsort.
    packed = np.sort(values.astype(np.int64, copy=False) << bits | np.arange(len(values)))
    return packed & (1 << bits) - 1, packed >> bits


def renumber(values: Ints, bound: int) -> tuple[Ints, Ints]:
    """The distinct values, all below `bound`, and each item's place among them. It seldom needs to sort."""
    if bound > 16 * len(values):
        members, numbers = group(values)
        return values[members], numbers
    seen = np.zeros(bound, bool)
    seen[values] = True
    distinct = np.flatnonzero(seen)
    places = np.empty(bound, np.int32)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[values]


def heaviest(groups: Ints, weights: np.ndarray, count: int) -> Ints:
    """The heaviest item of each group, the first of equals; `len(groups)` for an empty group. [count]"""
    most = np.zeros(count, weights.dtype)
    np.maximum.at(most, groups, weights)
    winners = np.flatnonzero(weights == most[groups])
    first = np.full(count, len(groups))
    np.minimum.at(first, groups[winners], winners)
    return first


def look_up(keys: Ints, wanted: Ints) -> tuple[Bools, Ints]:
    """Whether each wanted value is among the sorted keys, and if so where."""
    if not len(keys):
        return np.zeros(len(wanted), bool), np.zeros(len(wanted), np.intp)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return keys[places] == wanted, places


@dataclass
class Hashes:
    """Polynomial hashes of strings. Joining "wind" and "farm" gives the hash of "windfarm"."""

    value: Ints  # [strings] uint64
    length: Ints  # [strings] in characters

    @classmethod
    def of(cls, strings: list[str]) -> "Hashes":
        lengths = np.fromiter(map(len, strings), np.int32, len(strings))
        return cls.of_runs(code_points("".join(strings)), offsets_of(lengths))

    @classmethod
    def of_runs(cls, codes: Ints, offsets: Ints) -> "Hashes":
        """Of runs of numbers above 0, each of which counts as a character. [runs]"""
        return cls(codes.astype(np.uint64), np.ones(len(codes), np.int32)).join(offsets)

    def __getitem__(self, items: Ints | Bools) -> "Hashes":
        return Hashes(self.value[items], self.length[items])

    def __setitem__(self, items: Ints | Bools, other: "Hashes") -> None:
        self.value[items], self.length[items] = other.value, other.length

    def join(self, offsets: Ints) -> "Hashes":
        """The hash of each run of strings, put end to end. [runs]"""
        sums, ends = self._running(offsets)
        return Hashes(np.diff(sums[offsets]), np.diff(ends[offsets]).astype(np.int32))

    def prefixes(self, offsets: Ints) -> Ints:
        """The hash of each run's first string, of its first two, and so on. [strings]"""
        sums, _ = self._running(offsets)
        return sums[1:] - np.repeat(sums[offsets[:-1]], np.diff(offsets))

    def _running(self, offsets: Ints) -> tuple[Ints, Ints]:
        """Running totals of the values, each moved to its place in its run, and of the lengths."""
        ends = offsets_of(self.length)
        shifts = ends[:-1] - np.repeat(ends[offsets[:-1]], np.diff(offsets))
        sums = np.zeros(len(self.value) + 1, np.uint64)
        np.cumsum(self.value * _powers(shifts)[shifts], out=sums[1:])
        return sums, ends

    def followed_by(self, other: "Hashes") -> "Hashes":
        value = self.value + other.value * _powers(self.length)[self.length]
        return Hashes(value, self.length + other.length)


def _powers(exponents: Ints) -> Ints:
    """BASE to the power of 0, 1, 2 and so on, enough to be indexed by any of the exponents."""
    powers = np.full(int(exponents.max(initial=0)) + 1, BASE)
    powers[0] = 1
    return np.cumprod(powers)
