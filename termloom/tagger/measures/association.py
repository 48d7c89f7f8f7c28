"""Unithood: how strongly the two halves of a term, its head and its modifier, go together."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from termloom.arrays import Floats
from termloom.tagger.measures.evidence import Evidence


class Table(NamedTuple):
    """A 2 x 2 contingency table for each term, by its margins."""

    both: Floats
    left: Floats
    right: Floats
    total: float

    @property
    def expected(self) -> Floats:
        return self.left * self.right / self.total


Association = Callable[[Table], Floats]


def observed_table(evidence: Evidence) -> Table:
    return Table(evidence.frequency, *evidence.halves, evidence.total)


def general_table(evidence: Evidence) -> Table:
    """With the counts that a general text of this size would have as margins (Alegria et al. 2004).

    A half of several words has no general frequency, and keeps its observed one.
    """
    runs = evidence.words[0]
    general = evidence.general_probability[evidence.word_lemma] * evidence.total
    boundary = evidence.word_at(np.maximum(evidence.candidates.split, 1))
    left, right = evidence.halves
    left = np.where(boundary - runs.first == 1, general[runs.first], left)
    right = np.where(runs.offsets[1:] - boundary == 1, general[boundary], right)
    return Table(evidence.frequency, left, right, evidence.total)


def mutual_information(table: Table) -> Floats:
    """log2(O / E). Church and Hanks 1989."""
    return np.log2(table.both / table.expected)


def cubic_mutual_information(table: Table) -> Floats:
    """log2(O³ / E). Daille 1994."""
    return np.log2(table.both**3 / table.expected)


def t_score(table: Table) -> Floats:
    """(O - E) / sqrt(O). Church et al. 1991."""
    return (table.both - table.expected) / np.sqrt(table.both)


def chi_square(table: Table) -> Floats:
    """N (O - E)² N² / (L R (N - L) (N - R)), Pearson's statistic; negative where O < E."""
    both, left, right, total = table
    excess = both - table.expected
    rest = np.maximum(total - left, 1) * np.maximum(total - right, 1)
    return float(total) ** 3 * excess * np.abs(excess) / (left * right * rest)


def log_likelihood(table: Table) -> Floats:
    """2 Σ O ln(O / E) over the four cells; negative where O < E. Dunning 1993.

    General margins can be below the term's own count. A cell that would be negative adds nothing.
    """
    both, left, right, total = table
    expected = table.expected
    cells = [
        (both, expected),
        (left - both, left - expected),
        (right - both, right - expected),
        (total - left - right + both, total - left - right + expected),
    ]
    terms = (np.maximum(o, 0) * np.log(np.maximum(o, 1e-12) / np.maximum(e, 1e-12)) for o, e in cells)
    return 2 * np.sign(both - expected) * np.abs(sum(terms))
