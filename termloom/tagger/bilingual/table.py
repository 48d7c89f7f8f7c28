"""The phrase table: each bait with each distinct chunk that it is aligned with, after the paper's filters."""

from dataclasses import dataclass, replace

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.bilingual.chunks import Chunks
from termloom.tagger.bilingual.matching import MOST_CONTENT_WORDS, signatures, totals
from termloom.tagger.bilingual.occurrences import Occurrences
from termloom.tagger.bilingual.sides import Side
from termloom.tagger.candidates import Candidates

PAIRS_A_BAIT = 10


@dataclass
class Table:
    """Pairs are sorted by bait. Chunks that match one another are one pair."""

    chunks: Chunks  # those of the pairs
    pair: Ints  # [chunks]
    bait: Ints  # [pairs]
    signature: Ints  # [pairs] of the target
    is_candidate: Bools  # [chunks] the target's grammar takes this very span for a candidate

    def __len__(self) -> int:
        return len(self.bait)

    def total(self, values: Floats | Bools) -> Floats:
        """The sum of each pair's chunks' values. [pairs]"""
        return np.bincount(self.pair, values, len(self)).astype(float)

    def merged(self, into: Ints) -> "Table":
        """The table in which each pair has become a part of another, or stays itself."""
        kept, number = np.unique(into, return_inverse=True)
        return replace(self, pair=number[self.pair], bait=self.bait[kept], signature=self.signature[kept])


def build_table(occurrences: Occurrences, chunks: Chunks, target: Side, candidates: Candidates) -> Table:
    """Keep the chunks that match a target candidate, and each bait's likeliest whether it does or not."""
    words = target.words
    chunks = chunks[totals(words.is_content, chunks.spans.start, chunks.spans.end) <= MOST_CONTENT_WORDS]
    spans = chunks.spans
    targets, which = np.unique(signatures(words, spans.start, spans.end), return_inverse=True)
    width = max(1, len(targets))
    pairs, pair = np.unique(
        occurrences.spans.owner[spans.owner].astype(np.int64) * width + which, return_inverse=True
    )
    bait, signature = pairs // width, targets[pairs % width]

    first, last = (target.first_word[edge] for edge in (candidates.start, candidates.start + candidates.size))
    is_candidate = np.isin(
        spans.start.astype(np.int64) << 8 | (spans.end - spans.start), first << 8 | (last - first)
    )
    matches_candidate = np.isin(signature, signatures(words, first, last))

    votes = occurrences.weight[spans.owner] * chunks.coverage * np.where(chunks.tight, 1, 0.5)
    support = np.bincount(pair, votes, len(pairs))
    keep = matches_candidate | (places_within(bait, support) == 0)
    keep &= places_within(bait, support * keep) < PAIRS_A_BAIT
    kept = keep[pair]
    return Table(
        chunks[kept], (np.cumsum(keep) - 1)[pair[kept]], bait[keep], signature[keep], is_candidate[kept]
    )


def places_within(group: Ints, value: Floats | Ints) -> Ints:
    """Each item's place among those of its group, from 0 for the greatest value."""
    order = np.lexsort((-value, group))
    places = np.empty(len(group), np.int64)
    places[order] = np.arange(len(group)) - np.searchsorted(group[order], group[order])
    return places
