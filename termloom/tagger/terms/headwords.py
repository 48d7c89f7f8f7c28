"""Spell out the dictionary forms of spans."""

import numpy as np

from termloom.arrays import Bools, Ints, Numbering
from termloom.tagger.terms.grammar import Role
from termloom.tagger.terms.grouping import renumber
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.spans import Shapes, Spans
from termloom.tagger.tokens import Flag

SEPARATORS = np.array([" ", "", "\n"], object)


def spell_headwords(lexicon: Lexicon, spans: Spans, shapes: Shapes) -> list[str]:
    return [headword for batch in spans.batches() for headword in _spell(lexicon, batch, shapes)]


def is_inflected_name(lexicon: Lexicon, spans: Spans, shapes: Shapes) -> Bools:
    """Which spans keep their head as it is although it has another lemma: "United States"."""
    if lexicon.morphology.has_cases:
        return np.zeros(len(spans), bool)
    readings = lexicon.readings
    head = spans.start + shapes.head_token[spans.shape]
    reading = readings.of_token[head]
    name = readings.tagged("PROPN")[reading] & readings.letters.has_capital[readings.word[reading]]
    return name & ~lexicon.capitals.doubtful[head] & (spans.size > 1) & ~is_base_form(lexicon, reading)


def is_base_form(lexicon: Lexicon, reading: Ints) -> Bools:
    lemmas = lexicon.keys(reading, np.full(len(reading), Role.HEAD))
    return lemmas.value == lexicon.surfaces.value[lexicon.readings.word[reading]]


def _spell(lexicon: Lexicon, spans: Spans, shapes: Shapes) -> list[str]:
    readings, tokens = lexicon.readings, lexicon.readings.tokens
    reading, role = readings.of_token[spans.positions], shapes.roles(spans)  # [words of all spans]
    role[(role > Role.INFLECTED) | is_inflected_name(lexicon, spans, shapes)[spans.owner]] = Role.FIXED

    # Only the first word of a label such as "Page style" has a capital, and it is no name.
    capital = readings.letters.has_capital[readings.word[reading]]
    acronym = lexicon.capitals.acronym[readings.word[reading]]
    later = capital.copy()
    later[spans.offsets[:-1]] = False
    plain = lexicon.capitals.doubtful[spans.positions] | (capital & ~acronym & ~spans.any(later)[spans.owner])

    agreements = Numbering({"": 0})
    agreement = np.zeros(len(reading), np.int64)
    head = readings.of_token[spans.start + shapes.head_token[spans.shape]][spans.owner]
    in_pair, morphology = (spans.size == 2)[spans.owner], lexicon.morphology
    for among, describe in ((in_pair, morphology.agreement_in_pair), (~in_pair, morphology.agreement)):
        inflected = np.flatnonzero(among & (role == Role.INFLECTED))
        heads, place = renumber(head[inflected], len(readings))
        agreement[inflected] = agreements.number(map(describe, lexicon.words(heads)))[place]

    sizes = (len(agreements), len(Role), 2, max(len(readings), 1))
    pieces, piece = renumber(
        np.ravel_multi_index((agreement, role, plain, reading), sizes), int(np.prod(sizes))
    )
    spelt = _spell_words(lexicon, list(agreements), *np.unravel_index(pieces, sizes))

    separator = (tokens.flags[spans.positions] & Flag.JOINED != 0).astype(np.int8)
    separator[spans.offsets[1:] - 1] = 2
    parts = np.column_stack([np.array(spelt, object)[piece], SEPARATORS[separator]])
    return "".join(parts.ravel().tolist()).split("\n")[:-1]


def _spell_words(
    lexicon: Lexicon, agreements: list[str], agreement: Ints, role: Ints, plain: Ints, reading: Ints
) -> list[str]:
    morphology, words = lexicon.morphology, lexicon.readings.tokens.words
    written = [words[number] for number in lexicon.readings.word[reading].tolist()]
    spelt = written.copy()
    for place in np.flatnonzero(plain).tolist():
        spelt[place] = lexicon.capitals.plain(reading[place])
    changing = np.flatnonzero((role == Role.INFLECTED) | (role == Role.HEAD) & ~lexicon.bare_nouns[reading])
    places = changing.tolist()
    changed = lexicon.words(reading[changing], [spelt[place] for place in places])
    columns = zip(
        places, changed, (role[changing] == Role.HEAD).tolist(), agreement[changing].tolist(), strict=True
    )
    for place, word, is_head, number in columns:
        spelt[place] = morphology.head(word) if is_head else morphology.inflected(word, agreements[number])
    return morphology.display(spelt, written)
