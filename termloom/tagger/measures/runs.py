"""Summaries of values in consecutive runs, such as the words or the occurrences of each candidate."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from termloom.arrays import Bools, Floats, Ints, offsets_of, owners


class Runs:
    """Runs of one or more items, end to end. Methods take a value for each item and give one for each run."""

    def __init__(self, counts: Ints) -> None:
        self.counts = counts  # [runs]
        self.offsets = offsets_of(counts)  # [runs + 1]
        self.first = self.offsets[:-1]  # [runs]

    @cached_property
    def owner(self) -> Ints:
        """The run of each item. [items]"""
        return owners(self.offsets)

    def count(self, marked: Bools) -> Ints:
        return np.add.reduceat(marked, self.first, dtype=np.int32)

    def sum(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(values, self.first)

    def mean(self, values: NDArray[Any]) -> Floats:
        return (self.count(values) if values.dtype == bool else self.sum(values)) / self.counts

    def max(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(values, self.first)

    def min(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.minimum.reduceat(values, self.first)


def distinct_pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """The different (left, right) pairs, in order. Both are below 2**31."""
    keys = left.astype(np.int64) << 32 | right
    keys.sort()
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys & 0xFFFFFFFF
