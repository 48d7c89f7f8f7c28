"""The phrase table: each bait with each distinct chunk that it is aligned with, after the paper's filters."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.bilingual.chunks import Chunks
from termloom.tagger.bilingual.matching import MOST_CONTENT_WORDS, Spans, signatures, totals
from termloom.tagger.bilingual.sides import NOMINALS, NOUNS, Side, Words
from termloom.tagger.candidates import Candidates

PAIRS_A_BAIT = 10
STRETCH = 1000  # words


@dataclass
class Occurrences:
    """Where the baits are in the source. Every array is [occurrences]."""

    spans: Spans
    exact: Bools  # word for word, and not only by the match relation
    as_given: Bools  # also inflected as the bait is
    alone: Bools  # no part of a longer noun phrase
    nominal: Bools
    stands_out: Bools
    is_code: Bools  # in capitals throughout, as a keyword is
    topical: Floats  # how thick the other baits stand around it; about 1 on average

    @classmethod
    def describe(cls, side: Side, baits: Words, spans: Spans, exact: Bools) -> "Occurrences":
        words, last = side.words, spans.end - 1
        as_given = exact & (words.form[spans.start] == baits.form[baits.offsets[spans.owner]])
        as_given &= words.form[last] == baits.form[baits.offsets[spans.owner + 1] - 1]
        nominal = side.tagged(NOMINALS)
        alone = ~beside(words, nominal, spans.start, -1) & ~beside(words, side.tagged(NOUNS), last, 1)
        is_code = side.spelt(str.isupper)[spans.start]
        stands_out = side.stands_out[spans.start] & ~is_code
        return cls(
            spans, exact, as_given, alone, nominal[last], stands_out, is_code, _topicality(words, spans)
        )

    @cached_property
    def weight(self) -> Floats:
        """How far an occurrence is the term itself, and so how much its translation says."""
        weight = np.where(self.exact, 1.0, 0.3) * np.where(self.alone, 1, 0.35)
        return weight * np.where(self.nominal, 1, 0.4) * np.where(self.stands_out, 2, 1 - 0.6 * self.is_code)


def _topicality(words: Words, spans: Spans) -> Floats:
    """A memory may mix subjects. Where the rarer baits are thick, it is about the baits' subject."""
    rarity = 1 / np.sqrt(np.bincount(spans.owner))[spans.owner]
    stretch = spans.start // STRETCH
    others = np.bincount(stretch, rarity, len(words.form) // STRETCH + 1)
    _, same = np.unique(stretch.astype(np.int64) << 32 | spans.owner, return_inverse=True)
    around = np.convolve(others, np.ones(5))[2:-2][stretch] - np.bincount(same, rarity)[same]
    return (around + 1) / (around.sum() / max(1, len(around)) + 1)


def beside(words: Words, holds: Bools, places: Ints, step: int) -> Bools:
    """Whether something holds for the word before (-1) or after (1) each place, within its unit."""
    neighbour = np.clip(places + step, 0, len(holds) - 1)
    return holds[neighbour] & (neighbour != places) & (words.run[neighbour] == words.run[places])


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
        return np.bincount(self.pair, values, len(self))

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


def places_within(group: Ints, value: Floats) -> Ints:
    """Each item's place among those of its group, from 0 for the greatest value."""
    order = np.lexsort((-value, group))
    places = np.empty(len(group), np.int64)
    places[order] = np.arange(len(group)) - np.searchsorted(group[order], group[order])
    return places
