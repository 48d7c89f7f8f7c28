"""Count runs of tokens, whether or not they are candidates."""

import numpy as np

from termloom.arrays import Ints

MIX = np.uint64(0x9E3779B97F4A7C15)
CHUNK = 2**22  # tokens counted at a time, which bounds the memory


def extend_hash(hashes: Ints, items: Ints) -> Ints:
    """The 64-bit hashes of sequences, each with one more item at its end. The empty sequence has 0."""
    mixed = (hashes + items.astype(np.uint64) + np.uint64(1)) * MIX
    return mixed ^ (mixed >> np.uint64(29))


def hash_phrases(items: Ints, start: Ints, size: Ints) -> Ints:
    """The hash of each `items[start : start + size]`. [phrases] uint64"""
    hashes = np.zeros(len(start), np.uint64)
    growing = np.arange(len(start))
    for place in range(int(size.max(initial=0))):
        growing = growing[size[growing] > place]
        hashes[growing] = extend_hash(hashes[growing], items[start[growing] + place])
    return hashes


def count_phrases(text: Ints, items: Ints, start: Ints, size: Ints) -> Ints:
    """How often each `items[start : start + size]` occurs in `text`. [phrases]"""
    counts = np.zeros(len(start), np.int64)
    for begin in range(0, len(text), CHUNK):
        positions = np.arange(begin, min(begin + CHUNK, len(text)), dtype=np.int32)
        counts += _count_from(positions, text, items, start, size)
    return counts


def _count_from(positions: Ints, text: Ints, items: Ints, start: Ints, size: Ints) -> Ints:
    """Grow a run from each position, and give up those that no phrase begins with."""
    counts = np.zeros(len(start), np.int64)
    growing = np.arange(len(start))
    wanted: Ints = np.zeros(len(start), np.uint64)  # the hash of each growing phrase so far
    runs: Ints = np.zeros(len(positions), np.uint64)
    for place in range(int(size.max(initial=0))):
        longer = size[growing] > place
        growing = growing[longer]
        wanted = extend_hash(wanted[longer], items[start[growing] + place])
        positions = positions[: np.searchsorted(positions, len(text) - place)]
        runs = extend_hash(runs[: len(positions)], text[positions + place])
        promising = may_be_among(runs, wanted)
        positions, runs = positions[promising], runs[promising]
        complete = size[growing] == place + 1
        counts[growing[complete]] = count_among(wanted[complete], runs)
    return counts


def may_be_among(hashes: Ints, others: Ints) -> Ints:
    """Where the hashes are that may be among the others: all that are, and a few that are not."""
    bits = min((8 * len(others)).bit_length() + 1, 22)
    table = np.zeros(2**bits, bool)
    table[(others >> np.uint64(64 - bits)).view(np.int64)] = True
    return np.flatnonzero(table[(hashes >> np.uint64(64 - bits)).view(np.int64)])


def count_among(keys: Ints, others: Ints) -> Ints:
    """How often each key occurs among the others. [keys]"""
    others, order = np.sort(others), np.argsort(keys)  # searching in order stays in the cache
    counts = np.empty(len(keys), np.int64)
    counts[order] = np.searchsorted(others, keys[order], "right") - np.searchsorted(others, keys[order])
    return counts
