"""Where the baits stand in the source, and how much each occurrence says about its translation."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Floats, Ints, offsets_of
from termloom.tagger.bilingual.matching import WIDEST_GAP, Spans, find_baits
from termloom.tagger.bilingual.sides import NOMINALS, NOUNS, Kind, Side, Words
from termloom.tagger.terms.lexicon import lexicon_of
from termloom.tagger.terms.phrases import Phrases
from termloom.tagger.terms.readings import chunks

PASSAGE = 4000  # words


@dataclass
class Occurrences:
    """Where the baits are in the source. Every array is [occurrences]."""

    spans: Spans
    exact: Bools  # word for word, and not only by the match relation
    as_given: Bools  # also inflected as the bait is
    alone: Bools  # no part of a longer noun phrase
    nominal: Bools
    stands_out: Bools
    is_code: Bools  # in capitals throughout, as a keyword is, although the bait is not
    topical: Floats  # how thick the other baits stand around it; about 1 on average
    fresh: Floats  # 1 in a context of its own, and less where a set phrase repeats

    @classmethod
    def find(
        cls, side: Side, terms: Sequence[str], baits: Words, memory_sizes: Sequence[int]
    ) -> "Occurrences":
        """`baits` are the terms as the side reads them."""
        spans, exact = _with_missed(side, terms, *find_baits(side.words, baits))
        in_capitals = side.spelt(lambda word: len(word) > 1 and word.isupper())[spans.start]
        is_acronym = _acronyms(terms) & (np.bincount(spans.owner, in_capitals, len(terms)) > 0)
        keep = in_capitals | ~is_acronym[spans.owner]  # WHO is not who
        spans, exact = spans[keep], exact[keep]
        has_capitals = np.array([term[1:2].isupper() for term in terms], bool)
        is_code = in_capitals[keep] & ~has_capitals[spans.owner]

        words, last = side.words, spans.end - 1
        as_given = exact & (words.form[spans.start] == baits.form[baits.offsets[spans.owner]])
        as_given &= words.form[last] == baits.form[baits.offsets[spans.owner + 1] - 1]
        nominal = side.tagged(NOMINALS)
        alone = ~beside(words, nominal, spans.start, -1) & ~beside(words, side.tagged(NOUNS), last, 1)
        stands_out = side.stands_out[spans.start] & ~is_code
        topical, fresh = _topicality(words, spans, memory_sizes), _freshness(words, spans, alone)
        return cls(spans, exact, as_given, alone, nominal[last], stands_out, is_code, topical, fresh)

    def sample(self, share: float, seed: int) -> "Occurrences":
        keep = np.random.default_rng(seed).random(len(self.spans)) < share
        return Occurrences(*(getattr(self, each.name)[keep] for each in fields(self)))

    @cached_property
    def weight(self) -> Floats:
        """How far an occurrence is the term itself, and so how much its translation says."""
        weight = np.where(self.exact, 1.0, 0.3) * np.where(self.alone, 1, 0.6) * self.fresh
        return weight * np.where(self.nominal, 1, 0.4) * np.where(self.stands_out, 2, 1 - 0.6 * self.is_code)


def _with_missed(side: Side, terms: Sequence[str], spans: Spans, exact: Bools) -> tuple[Spans, Bools]:
    """Give baits that lemmas did not find to the monolingual search, which knows agreement and spelling variants."""
    missed = np.flatnonzero(np.bincount(spans.owner, minlength=len(terms)) == 0)
    if not len(missed):
        return spans, exact
    scanner = Phrases(
        lexicon_of(side.tokens, side.language), [terms[bait] for bait in missed.tolist()]
    ).scanner()
    found = (scanner.find(chunk) for chunk in chunks(side.tokens))
    more = [
        Spans(missed[term], side.first_word[start], side.first_word[start + size])
        for start, size, term in found
    ]
    both = Spans.join([spans, *more])
    order = np.argsort(both.owner, kind="stable")
    return both[order], np.append(exact, np.ones(len(both) - len(spans), bool))[order]


def _acronyms(terms: Sequence[str]) -> Bools:
    """The single words in capitals, unless long words show that the whole list is typed so. [terms]"""
    shouts = all(map(str.isupper, terms)) and any(len(term) > 6 for term in terms)
    return np.array([term.isupper() and " " not in term and not shouts for term in terms], bool)


def _freshness(words: Words, spans: Spans, alone: Bools) -> Floats:
    """A hundred times "context menu" say less about "context" than a hundred different phrases."""
    same = np.ones(len(spans), np.int64)
    for edge in (spans.start, -1), (spans.end - 1, 1):
        adjoining = np.where(beside(words, words.is_content, *edge), neighbour(words, *edge), -1)
        same = np.maximum(same, repeats(spans.owner, adjoining))
    return same.astype(float) ** np.where(alone, -0.3, -0.7)


def _topicality(words: Words, spans: Spans, memory_sizes: Sequence[int]) -> Floats:
    """Memories differ in subject. One in which the rarer baits stand thick is about the baits' subject."""
    rarity = np.bincount(spans.owner)[spans.owner] ** -0.5
    usual = rarity.sum() / max(1, len(words.form))

    def density(bounds: Ints, prior_words: int) -> Floats:
        """Of the other baits, in the stretch of words that holds each occurrence."""
        stretch = np.searchsorted(bounds, spans.start, side="right") - 1
        _, same = np.unique(stretch << 32 | spans.owner, return_inverse=True)
        others = np.bincount(stretch, rarity)[stretch] - np.bincount(same, rarity)[same]
        return (others / usual + prior_words) / (np.diff(bounds)[stretch] + prior_words)

    passages = np.append(np.arange(0, len(words.form), PASSAGE), len(words.form))
    memories = words.offsets[offsets_of(list(memory_sizes))]
    topical = density(memories, PASSAGE) ** 1.5 * density(passages, PASSAGE // 4) ** 0.4
    return topical * len(topical) / max(topical.sum(), 1e-9)


def beside(words: Words, holds: Bools, places: Ints, step: int) -> Bools:
    """Whether something holds for the word before (-1) or after (1) each place, within its unit."""
    neighbour = np.clip(places + step, 0, len(holds) - 1)
    return holds[neighbour] & (neighbour != places) & (words.run[neighbour] == words.run[places])


def neighbour(words: Words, places: Ints, step: int) -> Ints:
    """The lemma of the content word before (-1) or after (1) each place, past any stop words; -1 for none."""
    found, open_ = np.full(len(places), -1), np.ones(len(places), bool)
    is_function = words.kind == Kind.FUNCTION
    for _ in range(WIDEST_GAP + 1):
        here = open_ & beside(words, words.is_content, places, step)
        open_ &= beside(words, is_function, places, step)
        places = np.clip(places + step, 0, len(is_function) - 1)
        found[here] = words.lemma[places[here]]
    return found


def repeats(group: Ints, value: Ints) -> Ints:
    """How many of its group have each item's value; 1 where that is -1."""
    _, kind, counts = np.unique(
        group.astype(np.int64) << 32 | (value + 1), return_inverse=True, return_counts=True
    )
    return np.where(value < 0, 1, counts[kind])
