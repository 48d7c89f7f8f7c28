"""Gather occurrences into variants, and variants into terms.

A variant is one exact sequence of readings. There are far fewer variants than occurrences, and one
occurrence of each stands for it.
"""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.terms.capitals import LOWER_CASE_BIAS
from termloom.tagger.terms.grammar import Role
from termloom.tagger.terms.grouping import Hashes, group, heaviest
from termloom.tagger.terms.headwords import is_base_form, is_inflected_name
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.readings import NOMINAL
from termloom.tagger.terms.spans import Shapes, Spans

# How much a variant's occurrences count towards spelling the headword.
OTHER_CASING, BASE_FORM, INFLECTED_NAME = 1e-4, 4, 0.2
LOWER, CAPITAL, DOUBTFUL = range(3)
ACRONYM_MARK = np.uint64(0xA24BAED4963EE407)


@dataclass
class Variants:
    samples: Spans  # [variants] one occurrence of each
    count: Ints  # [variants]
    start: Ints  # [occurrences]
    variant: Ints  # [occurrences]


class VariantCollector:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._hashes: list[Ints] = [np.zeros(0, np.uint64)]
        self._starts: list[Ints] = [np.zeros(0, np.int32)]
        self._variants = self._starts.copy()
        self._samples: list[Spans] = []
        self._known = 0

    def add(self, spans: Spans) -> None:
        """Take one chunk's occurrences."""
        hashes = self._hash(spans)
        members, variant = group(hashes)
        first = np.full(len(members), len(spans))
        np.minimum.at(first, variant, np.arange(len(spans)))
        self._hashes.append(hashes[first])
        self._samples.append(spans[first])
        self._starts.append(spans.start)
        self._variants.append(variant + np.int32(self._known))
        self._known += len(first)

    def finish(self) -> Variants:
        members, numbers = group(np.concatenate(self._hashes))
        self._hashes.clear()
        first = np.full(len(members), len(numbers))
        np.minimum.at(first, numbers, np.arange(len(numbers)))
        samples = Spans.concatenate(self._samples)[first]
        self._samples.clear()
        count = np.zeros(len(first), np.int64)
        for part in self._variants:
            part[:] = numbers[part]
            np.add.at(count, part, 1)
        return Variants(samples, count, np.concatenate(self._starts), np.concatenate(self._variants))

    def _hash(self, spans: Spans) -> Ints:
        reading, doubtful = self.lexicon.readings.of_token, self.lexicon.capitals.doubtful
        hashes = spans.shape.astype(np.uint64) + np.uint64(1)
        growing = np.arange(len(spans))
        for place in range(int(spans.size.max(initial=0))):
            growing = growing[spans.size[growing] > place]
            position = spans.start[growing] + place
            code = (reading[position] * 2 + doubtful[position]).astype(np.uint64)
            hashes[growing] = hashes[growing] * np.uint64(0x9E3779B97F4A7C15) + code
        return hashes


def merge_variants(lexicon: Lexicon, variants: Variants, shapes: Shapes) -> tuple[Ints, Ints]:
    """The variant that best spells each term [terms], and each variant's term [variants].

    Equal text is always one term, however it was tagged: it takes its commonest reading's key.
    """
    described = [_describe(lexicon, batch, shapes) for batch in variants.samples.batches()]
    surface, key, weight, casing = (np.concatenate(column) for column in zip(*described, strict=True))
    del described
    members, text = group(surface)
    chosen = key[heaviest(text, variants.count, len(members))]
    members, term = group(chosen)
    weight *= variants.count * np.where(key == chosen[text], np.float32(1), np.float32(1e-6))
    term = term[text]
    lower, capital = (
        np.bincount(term, variants.count * (casing == each), len(members)) for each in (LOWER, CAPITAL)
    )
    weight[casing != np.where(capital > LOWER_CASE_BIAS * lower, CAPITAL, LOWER)[term]] *= OTHER_CASING
    return heaviest(term, weight, len(members)), term


def hash_spans(lexicon: Lexicon, hashes: Hashes, spans: Spans) -> Ints:
    """Of spans, from hashes of the corpus's words. [spans]"""
    word = lexicon.readings.tokens.word
    return np.concatenate(
        [hashes[word[batch.positions]].join(batch.offsets).value for batch in spans.batches()]
    )


def _describe(lexicon: Lexicon, spans: Spans, shapes: Shapes) -> tuple[Ints, Ints, np.ndarray, Ints]:
    readings = lexicon.readings
    reading = readings.of_token[spans.positions]
    word = readings.word[reading]
    head = reading[spans.offsets[:-1] + shapes.head_token[spans.shape]]
    surface = lexicon.surfaces[word].join(spans.offsets).value
    surface[lexicon.capitals.acronym[readings.word[head]]] ^= ACRONYM_MARK  # "AIDS" is not "aids"
    role = shapes.roles(spans)
    nouns = readings.tagged(*NOMINAL) & ~lexicon.bare_nouns  # [readings] with an ending
    key = lexicon.keys(reading, role).join(spans.offsets).value
    weight = 1 + spans.size / np.float32(100)  # "wind farm" wins a tie with "windfarm"
    casing = np.where(spans.any(readings.letters.has_capital[word]), CAPITAL, LOWER).astype(np.uint8)
    casing[spans.any(lexicon.capitals.doubtful[spans.positions])] = DOUBTFUL
    weight[is_base_form(lexicon, head)] *= BASE_FORM
    weight[~spans.any((role == Role.INFLECTED) & nouns[reading])] *= BASE_FORM
    weight[is_inflected_name(lexicon, spans, shapes)] *= INFLECTED_NAME
    return surface, key, weight, casing
