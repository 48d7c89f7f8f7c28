"""The paper's match relation: two chunks match when they have the same lemmas, stop words apart.

A chunk's signature is the sum of its content words' hashed lemmas, so the order of the words is ignored.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Ints, ranges
from termloom.tagger.bilingual.sides import Kind, Words
from termloom.tagger.terms import grouping

MOST_CONTENT_WORDS = 6
WIDEST_GAP = 2  # stop words between two content words: "de la"


@dataclass
class Spans:
    owner: Ints  # [spans] the term or signature that is found here
    start: Ints  # [spans] word position
    end: Ints  # [spans]

    def __len__(self) -> int:
        return len(self.owner)

    def __getitem__(self, which: Ints | Bools) -> "Spans":
        return Spans(self.owner[which], self.start[which], self.end[which])

    @staticmethod
    def join(parts: "list[Spans]") -> "Spans":
        empty = [np.zeros(0, np.int32)]
        columns = ([getattr(part, name) for part in parts] for name in ("owner", "start", "end"))
        return Spans(*(np.concatenate(empty + column, dtype=np.int32) for column in columns))


def _scramble(numbers: Ints) -> Ints:
    """64 well-mixed bits for each number (the finaliser of SplitMix64). Sums wrap round."""
    bits = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))


def totals(values: Ints | Bools, start: Ints, end: Ints) -> Ints:
    """The sum of the values in each span."""
    running: Ints = np.zeros(len(values) + 1, np.uint64 if values.dtype == np.uint64 else np.int32)
    np.cumsum(values, out=running[1:], dtype=running.dtype)
    return running[end] - running[start]


def signatures(words: Words, start: Ints, end: Ints) -> Ints:
    """[spans] uint64"""
    return totals(_scramble(words.lemma) * words.is_content, start, end)


def look_up(table: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Every place in `keys` and place in `table` that hold the same value."""
    order = np.argsort(table, kind="stable")
    values, first, counts = np.unique(table[order], return_index=True, return_counts=True)
    found, place = grouping.look_up(values, keys)
    hits, place = np.flatnonzero(found), place[found]
    return np.repeat(hits, counts[place]), order[ranges(first[place], counts[place])]


def find_matches(words: Words, wanted: Ints, lemmas: Ints) -> Spans:
    """Every chunk that has one of the wanted signatures, which are made from these lemmas alone."""
    found = []
    for start, end, signature in _chunks(words, lemmas):
        hit, owner = look_up(wanted, signature)
        found.append(Spans(owner, start[hit], end[hit]))
    return Spans.join(found)


def _chunks(words: Words, lemmas: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """The starts, ends and signatures of the chunks of one content word, then of two, and so on."""
    place = np.flatnonzero(words.is_content).astype(np.int32)  # [content words]
    usable = np.isin(words.lemma[place], lemmas, kind="table" if len(lemmas) else None)
    goes_on = np.zeros(len(place), bool)  # to the next content word
    goes_on[:-1] = usable[1:] & (np.diff(place) <= WIDEST_GAP + 1) & (np.diff(words.run[place]) == 0)
    goes_on[:-1] &= totals(words.kind == Kind.BARRIER, place[:-1], place[1:]) == 0
    first = np.flatnonzero(usable)
    signature: Ints = np.zeros(len(first), np.uint64)
    for more in range(MOST_CONTENT_WORDS):
        last = first + more
        signature = signature + _scramble(words.lemma[place[last]])
        yield place[first], place[last] + 1, signature
        first, signature = first[goes_on[last]], signature[goes_on[last]]


def find_exactly(words: Words, terms: Words) -> Spans:
    """Every run of the same words as a term, in the same order and in any inflection."""
    lengths = np.diff(terms.offsets)
    term, start = np.flatnonzero(lengths), np.arange(len(words.form), dtype=np.int32)
    wanted: Ints = np.zeros(len(term), np.uint64)
    seen: Ints = np.zeros(len(start), np.uint64)
    found, size = [], 0
    while len(term) and len(start):
        wanted = _scramble(wanted + terms.noun[terms.offsets[term] + size].astype(np.uint64))
        seen = _scramble(seen + words.noun[start + size].astype(np.uint64))
        size += 1
        whole = lengths[term] == size
        hit, which = look_up(wanted[whole], seen)
        found.append(Spans(term[whole][which], start[hit], start[hit] + size))
        term, wanted = term[~whole], wanted[~whole]
        alive = look_up(np.unique(wanted), seen)[0]
        alive = alive[start[alive] + size < words.offsets[words.run[start[alive]] + 1]]
        start, seen = start[alive], seen[alive]
    return Spans.join(found)


def find_baits(words: Words, baits: Words) -> tuple[Spans, Bools]:
    """The chunks that match each bait, sorted by bait, and which of them are the bait word for word."""
    exact = find_exactly(words, baits)
    first, last = baits.offsets[:-1], baits.offsets[1:]
    loose = find_matches(words, signatures(baits, first, last), baits.lemma)
    # For one content word, a loose match is another part of speech or lacks a particle: a last resort.
    is_found = np.bincount(exact.owner, minlength=len(first)) > 0
    loose = loose[((totals(baits.is_content, first, last) > 1) | ~is_found)[loose.owner]]

    def placed(spans: Spans) -> Ints:
        return spans.owner.astype(np.int64) * (len(words.offsets)) + words.run[spans.start]

    both = Spans.join([exact, loose[~np.isin(placed(loose), placed(exact))]])
    order = np.lexsort((both.start, both.owner))
    return both[order], order < len(exact)
