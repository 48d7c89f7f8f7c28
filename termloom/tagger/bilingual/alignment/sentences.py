"""What the aligner reads and gives, and how it cuts its work into batches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering, offsets_of, ranges

LONGEST = 200  # words a side; the HMM's work grows with the cube of it
BATCH_CELLS = 200_000  # so that a batch's arrays stay in the processor's cache
PART_CELLS = 20_000_000  # each takes about 40 bytes at the peak


@dataclass
class Sentences:
    """One side of a parallel text."""

    words: list[str]
    word: Ints  # [tokens]
    offsets: Ints  # [sentences + 1]

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]]) -> "Sentences":
        listed, words = list(sentences), Numbering()
        word = words.number(chain.from_iterable(listed))
        return cls(list(words), word, offsets_of([len(sentence) for sentence in listed]))


@dataclass
class Links:
    """Every link that either direction finds plausible, sorted by source token, then by target token."""

    source: Ints  # [links] int32 token position
    target: Ints  # [links] int32
    strength: Floats  # [links] the mean of the two directions' posteriors
    chosen: Bools  # [links] by the symmetrisation


def cut_long_pairs(source: Ints, target: Ints) -> tuple[Ints, Ints]:
    """Both sides' offsets, with each overlong pair cut into the same number of equal pieces."""
    pieces = np.maximum(1, -(-np.maximum(np.diff(source), np.diff(target)) // LONGEST))
    piece = ranges(np.zeros_like(pieces), pieces)

    def cut(offsets: Ints) -> Ints:
        start, length, count = (np.repeat(a, pieces) for a in (offsets[:-1], np.diff(offsets), pieces))
        return np.append(start + length * piece // count, offsets[-1])

    return cut(source), cut(target)


def parts(cells: Ints) -> list[Ints]:
    """Runs of neighbouring pairs that fit in memory together, given their sizes. An empty pair is in none."""
    pairs = np.flatnonzero(cells)
    done = np.cumsum(cells[pairs])
    count = -(-int(cells.sum()) // PART_CELLS)
    bounds = np.searchsorted(done, np.linspace(0, cells.sum(), count + 1), side="right")
    return [pairs[first:last] for first, last in pairwise(bounds) if last > first]


def batches(pairs: Ints, source_lengths: Ints, target_lengths: Ints) -> Iterator[Ints]:
    """The pairs in groups of like lengths, which need little padding."""
    lengths = source_lengths[pairs], target_lengths[pairs]
    rows, columns = (np.ceil(np.log(length + 2) / np.log(1.25)).astype(int) for length in lengths)
    shape = rows * 100 + columns
    for kind in np.unique(shape):
        members = np.flatnonzero(shape == kind)
        size = max(4, BATCH_CELLS // int(lengths[0][members].max() * lengths[1][members].max()))
        yield from np.array_split(pairs[members], -(-len(members) // size))


def padded(values: Ints, starts: Ints, lengths: Ints) -> Ints:
    """The runs side by side, with 0 after each one's end. [longest, runs]"""
    places = np.arange(lengths.max())[:, None]
    return np.where(places < lengths, values[np.minimum(starts + places, len(values) - 1)], 0)
