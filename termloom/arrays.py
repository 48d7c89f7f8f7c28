"""Array types, and the index tricks that several tiers need."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def offsets_of(counts: Ints | list[int]) -> Ints:
    """Where each run starts when runs of these lengths lie end to end, then the total. [runs + 1]"""
    offsets = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=offsets[1:], dtype=np.int64)
    return offsets


def owners(offsets: Ints) -> Ints:
    """The run that each item belongs to. [offsets[-1]]"""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def ranges(starts: Ints, counts: Ints) -> Ints:
    """`arange(start, start + count)` for each pair, end to end."""
    offsets = offsets_of(counts)
    return np.repeat(starts - offsets[:-1], counts) + np.arange(offsets[-1])


class Numbering(dict[str, int]):
    """Numbers strings in the order in which they are first looked up. `list(self)` is the vocabulary."""

    def __missing__(self, string: str) -> int:
        number = self[string] = len(self)
        return number

    def number(self, strings: Iterable[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, strings), np.int32)
