"""Hashes of words and of their parts, many at a time, and tables keyed by them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termloom.arrays import Ints, offsets_of

Hashes = NDArray[np.uint64]
Keys = NDArray[np.uint32]

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)


def code_points(string: str) -> NDArray[np.uint32]:
    return np.frombuffer(string.encode("utf-32-le", "surrogatepass"), np.uint32)


def _powers(base: int, count: int) -> Hashes:
    powers = np.full(count, base, np.uint64)
    powers[0] = 1
    return np.cumprod(powers, out=powers)


class Strings:
    """Polynomial hashes of a list of strings. Any part of one, or two parts joined, hashes in O(1)."""

    def __init__(self, strings: Sequence[str]) -> None:
        self.length = np.fromiter(map(len, strings), np.int64, len(strings))  # [strings]
        self._offsets = offsets_of(self.length)
        self._codes = code_points("".join(strings))
        self._powers = _powers(_BASE, len(self._codes) + 1)
        self._inverses = _powers(_INVERSE, len(self._codes) + 1)
        self._sums = np.zeros(len(self._codes) + 1, np.uint64)
        np.cumsum(self._codes * self._powers[:-1], out=self._sums[1:])
        self.whole = self.part(np.arange(len(strings)), 0, self.length)  # [strings]

    def part(self, which: Ints, start: Ints | int, end: Ints | int) -> Hashes:
        """The hash of `strings[which][start:end]`; the bounds must lie within the string."""
        offsets = self._offsets[which]
        first = offsets + start
        return (self._sums[offsets + end] - self._sums[first]) * self._inverses[first]

    def joined(self, which: Ints, start: Ints | int, end: Ints, ending: Hashes) -> Hashes:
        """The hash of such a part with another string, given by its hash, after it."""
        return self.part(which, start, end) + self._powers[end - start] * ending

    def prefix(self, size: int) -> Hashes:
        return self.part(np.arange(len(self.length)), 0, np.minimum(self.length, size))

    def suffix(self, size: int) -> Hashes:
        return self.part(np.arange(len(self.length)), np.maximum(self.length - size, 0), self.length)

    def after_last(self, characters: str) -> Ints:
        """The offset just past the last of these characters in each string, or 0. [strings]"""
        found = np.flatnonzero(np.isin(self._codes, code_points(characters), kind="sort"))
        which = np.searchsorted(self._offsets, found, side="right") - 1
        after = np.zeros(len(self.length), np.int64)
        np.maximum.at(after, which, found + 1 - self._offsets[which])
        return after


def combine(first: NDArray[Any], *others: NDArray[Any] | int) -> Hashes:
    """One hash of several columns of hashes or small numbers."""
    mixed = first.astype(np.uint64, copy=False) * _MIXER
    for other in others:
        mixed ^= mixed >> _HALF
        mixed += np.asarray(other).astype(np.uint64, copy=False)
        mixed *= _MIXER
    return mixed


def keys_of(hashes: Hashes) -> Keys:
    """32 well-mixed bits of each hash: what the models store in place of words."""
    return (((hashes ^ (hashes >> _HALF)) * _MIXER) >> _HALF).astype(np.uint32)


class KeyTable:
    """Finds keys in a sorted array of distinct ones. Rows count from 1, and row 0 stands for "absent"."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        # Keys are uniform, so their top bits say where to look: quicker than bisection by far.
        bits = len(keys).bit_length() + 1
        self._shift = np.uint32(32 - bits)
        self._first = offsets_of(np.bincount(keys >> self._shift, minlength=2**bits)).astype(np.int32)
        self._padded = np.append(keys, np.uint32(2**32 - 1))

    def find(self, hashes: Hashes) -> Ints:
        """The row of each hash, in the same shape."""
        keys = keys_of(hashes).ravel()
        at = self._first.take(keys >> self._shift)
        held = self._padded.take(at)
        behind = np.flatnonzero(held < keys)
        while len(behind):
            at[behind] += 1
            held[behind] = self._padded.take(at[behind])
            behind = behind[held[behind] < keys[behind]]
        return ((at + 1) * ((held == keys) & (at < len(self.keys)))).reshape(hashes.shape)
