"""The tagger: a vector for each word, a few convolutions along the sentence, and a choice of tag."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.analysis.hashing import Hashes, Keys, KeyTable

TERM_MARKS = ("", "Term=B", "Term=I")
_BLOCK = 768  # rows at a time: they stay in the cache, and a fixed shape gives the same sums in any batch
_STRETCH = 24  # blocks whose tags are chosen together


def convolve(rows: Floats, weights: Floats, out: Floats) -> None:
    """Multiply each row of `rows` [n + 2, width], with its two neighbours, into `out` [n, width].

    Every third window lies end to end in memory, so three products need no copy. 3 must divide n.
    """
    for phase in range(3):
        np.matmul(rows[phase : phase + len(out)].reshape(len(out) // 3, -1), weights, out=out[phase::3])


def spaced(sentence_start: Bools) -> Ints:
    """Each token's row when an empty row, which no convolution sees past, goes before each sentence."""
    return np.arange(len(sentence_start)) + np.cumsum(sentence_start)


@dataclass
class Network:
    keys: Keys  # [features] sorted
    vectors: Ints  # [features + 1, width] int8, in units of `scale`
    scale: float
    casings: Floats  # [2, CASINGS, width] for our own tokens, and for a treebank's
    weights: Floats  # [layers, 3 * width, width]
    biases: Floats  # [layers, width]
    tags: list[str]  # those of one part of speech lie together
    first_tag: Ints  # [parts of speech + 1]
    upos_weights: Floats  # [width + 1, parts of speech]; the last row is the bias
    tag_weights: Floats  # [width + 1, tags]
    term_weights: Floats  # [width + 1, 3], or no columns where the model marks no terms

    @cached_property
    def table(self) -> KeyTable:
        return KeyTable(self.keys)

    @cached_property
    def marked_tags(self) -> list[str]:
        """What `predict` numbers."""
        marks = TERM_MARKS[: self.term_weights.shape[1] or 1]
        return [f"{tag}|{mark}" if mark else tag for mark in marks for tag in self.tags]

    def word_vectors(self, features: Hashes) -> Floats:
        """[words, width]"""
        rows = self.table.find(features)
        vectors = np.empty((rows.shape[1], self.vectors.shape[1]), np.float32)
        for start in range(0, len(vectors), _BLOCK):
            total = self.vectors.take(rows[:, start : start + _BLOCK], axis=0).sum(axis=0, dtype=np.int16)
            np.multiply(total, np.float32(self.scale), out=vectors[start : start + _BLOCK])
        return vectors

    def predict(self, features: Hashes, word: Ints, casing: Ints, sentence_start: Bools) -> Ints:
        """Each token's number in `marked_tags`. `casing` counts on through both halves of `casings`."""
        layers, width = self.biases.shape
        vectors, casings = self.word_vectors(features), self.casings.reshape(-1, width)
        step = _BLOCK - 2 * layers  # a block's outer rows are only context
        row = spaced(sentence_start)  # [tokens]
        blocks = int(row[-1]) // step + 1
        row_word, row_casing = np.zeros((2, blocks * step + 2 * layers), np.int32)
        empty = np.ones(len(row_word), bool)
        row_word[row + layers], row_casing[row + layers], empty[row + layers] = word, casing, False

        biases = np.repeat(self.biases[:, None], _BLOCK, axis=1)  # whole blocks add faster than rows
        padded = np.zeros((_BLOCK + 2, width), np.float32)
        state, change, zeros = padded[1:-1], np.empty_like(padded[2:]), np.zeros_like(padded[2:])
        states = np.empty((min(blocks, _STRETCH) * step, width), np.float32)
        tags = []
        for block in range(blocks):
            rows = slice(block * step, block * step + _BLOCK)
            gaps = np.flatnonzero(empty[rows])
            np.add(vectors.take(row_word[rows], axis=0), casings.take(row_casing[rows], axis=0), out=state)
            for weights, bias in zip(self.weights, biases, strict=True):
                state[gaps] = 0
                convolve(padded, weights, change)
                change += bias
                state += np.maximum(change, zeros, out=change)
            filled = (block % _STRETCH + 1) * step
            states[filled - step : filled] = state[layers:-layers]
            if filled == len(states) or block == blocks - 1:
                tags.append(self._choose(states[:filled]))
        return np.concatenate(tags)[row]

    def _choose(self, states: Floats) -> Ints:
        """The part of speech first, then the best of its own tags."""
        upos = _best(states, self.upos_weights)
        tag = self.first_tag[upos]
        for number in np.flatnonzero(np.diff(self.first_tag) > 1):
            rows = np.flatnonzero(upos == number)
            own = self.tag_weights[:, self.first_tag[number] : self.first_tag[number + 1]]
            tag[rows] += _best(states.take(rows, axis=0), own)
        if self.term_weights.size:
            tag += len(self.tags) * _best(states, self.term_weights)
        return tag


def _best(states: Floats, weights: Floats) -> Ints:
    scores = states @ weights[:-1]
    scores += weights[-1]
    return scores.argmax(axis=1)
