"""Unithood among all the words of a term at once."""

from collections.abc import Iterator

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.tagger.measures.evidence import Evidence
from termloom.tagger.measures.phrases import CHUNK, count_among, extend_hash

LONGEST_LOG_LINEAR = 4  # the table has 2**n cells; a longer term is judged by its first words
CONFIDENCE = 3.29  # standard errors, for p = 0.001


def mutual_expectation(evidence: Evidence) -> Floats:
    """f · f / (the mean frequency of the n patterns that leave out one word). Dias et al. 2000."""
    result = np.zeros(len(evidence.candidates))
    for members, words, text in _by_length(evidence, None):
        length, frequency = words.shape[1], evidence.frequency[members]
        gapped = [_count(text, words, [p for p in range(length) if p != gap]) for gap in range(length)]
        result[members] = frequency**2 / np.maximum(gapped, frequency).mean(axis=0)
    return result


def log_linear(evidence: Evidence) -> Floats:
    """λ - 3.29 σ: a lower bound on the n-way interaction in a log-linear model. Blaheta and Johnson 2001.

    λ is the alternating sum of the logarithms of the 2**n cells, each raised by 0.5, and σ² = Σ 1 / cell.
    """
    result = np.zeros(len(evidence.candidates))
    for members, words, text in _by_length(evidence, LONGEST_LOG_LINEAR):
        length = words.shape[1]
        subsets = np.arange(2**length)  # bit p is set where word p matches
        cells = np.array([_count(text, words, [p for p in range(length) if s >> p & 1]) for s in subsets])
        for place in range(length):  # from "at least these words match" to "exactly these"
            without = subsets[subsets >> place & 1 == 0]
            cells[without] -= cells[without | 1 << place]
        cells += 0.5
        sign = (-1.0) ** (length - np.bitwise_count(subsets))
        result[members] = sign @ np.log(cells) - CONFIDENCE * np.sqrt((1 / cells).sum(axis=0))
    return result


def _by_length(evidence: Evidence, longest: int | None) -> Iterator[tuple[Ints, Ints, Ints]]:
    """For each length from 2: its candidates, their lemmas [members, length], and the text's words."""
    runs = evidence.words[0]
    text = evidence.lemma[evidence.is_word[evidence.tokens.lemma]]
    lengths = runs.counts if longest is None else np.minimum(runs.counts, longest)
    for length in np.unique(lengths[lengths > 1]):
        members = np.flatnonzero(lengths == length)
        yield members, evidence.word_lemma[runs.first[members, None] + np.arange(length)], text


def _count(text: Ints, words: Ints, places: list[int]) -> Floats:
    """How many of the text's n-grams agree with each row of words in these places. [rows]"""
    rows, length = words.shape
    grams = max(len(text) - length + 1, 0)
    wanted: Ints = np.zeros(rows, np.uint64)
    for place in places:
        wanted = extend_hash(wanted, words[:, place])
    counts = np.zeros(rows)
    for begin in range(0, grams, CHUNK):
        size = min(CHUNK, grams - begin)
        seen: Ints = np.zeros(size, np.uint64)
        for place in places:
            seen = extend_hash(seen, text[begin + place : begin + place + size])
        counts += count_among(wanted, seen)
    return counts
