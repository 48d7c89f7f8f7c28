"""Which of a bait's targets lie inside which: the shorter may be a partial translation."""

from typing import NamedTuple

import numpy as np

from termloom.arrays import Ints, ranges
from termloom.tagger.bilingual.matching import Spans
from termloom.tagger.bilingual.sides import Words
from termloom.tagger.bilingual.table import Table


class Nesting(NamedTuple):
    """Every two pairs of one bait, both ways round."""

    one: Ints
    other: Ints
    inside: Ints  # 1 where the one's target is inside the other's, -1 for the reverse, and else 0


def find_nesting(table: Table, words: Words, typical: Spans) -> Nesting:
    """`typical` holds a chunk of each pair."""
    first, last = np.searchsorted(table.bait, table.bait), np.searchsorted(table.bait, table.bait + 1)
    one, other = np.repeat(np.arange(len(table)), last - first), ranges(first, last - first)
    one, other = one[one != other], other[one != other]

    lemmas = _lemma_sets(table, words, typical)
    common = lemmas[one] & lemmas[other]
    # Where a lemma is wrong, an occurrence that has both chunks still shows it.
    occurrence, tight = table.chunks.spans.owner, table.chunks.tight
    tight_pair = np.full(occurrence.max(initial=0) + 1, -1)
    tight_pair[occurrence[tight]] = table.pair[tight]
    extended = (tight_pair[occurrence] * len(table) + table.pair)[~tight]
    within = (common == lemmas[one]) | np.isin(one * len(table) + other, extended)
    around = (common == lemmas[other]) | np.isin(other * len(table) + one, extended)
    return Nesting(one, other, within.astype(int) - around)


def _lemma_sets(table: Table, words: Words, typical: Spans) -> Ints:
    """Each target's lemmas as the bits of one number. They are numbered within each bait, so 64 suffice. [pairs]"""
    sizes = typical.end - typical.start
    place, pair = ranges(typical.start, sizes), np.repeat(np.arange(len(table)), sizes)
    place, pair = place[words.is_content[place]], pair[words.is_content[place]]
    keys = table.bait[pair] << 32 | words.lemma[place]
    distinct, number = np.unique(keys, return_inverse=True)
    bits = np.zeros(len(table), np.int64)
    np.bitwise_or.at(bits, pair, 1 << (number - np.searchsorted(distinct, table.bait[pair] << 32)))
    return bits
