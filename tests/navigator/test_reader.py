"""Concordances, profiles and definitions."""

import math
import re

import numpy as np
import pytest

from termloom.tagger.language import list_languages
from termloom.tagger.terms import find_phrase
from termloom.workspace import Workspace
from termloom.workspace.reader import Place, Spans, step_from
from termloom.workspace.reader.collocates import find_collocates
from termloom.workspace.reader.definitions import find_definitions, patterns_of
from tests.samples import sources


def corpus_of(language="en", **texts):
    return Workspace().extract(sources(**texts), language)[0]


@pytest.fixture(scope="module")
def reader():
    first = "Zinc protects the rotor (mostly).\n\nRotors bend.\n\nA big rotor turns. It hums."
    return corpus_of(first=first, second="Every rotor ages.").reader


def test_a_line_is_spaced_as_written_and_stays_in_its_block(reader):
    lines = reader.concordance(reader.search("en", "rotor"))
    assert [(line.left, line.hit, line.right) for line in lines] == [
        ("Zinc protects the ", "rotor", " (mostly)."),
        ("", "Rotors", " bend."),
        ("A big ", "rotor", " turns. It hums."),
        ("Every ", "rotor", " ages."),
    ]
    assert [(line.source, line.position) for line in lines[2:]] == [("first.txt", 13), ("second.txt", 1)]


def test_context_widens_but_never_into_another_document(reader):
    hits = reader.search("en", "rotor")
    assert reader.lines(hits, "sentence")[2].text == "A big rotor turns."
    wide = reader.lines(hits, "wide")
    assert wide[1].text == "Zinc protects the rotor (mostly). ¶ Rotors bend. ¶ A big rotor turns. It hums."
    assert wide[3].text == "Every rotor ages."


def test_lines_sort_by_context_and_page(reader):
    hits = reader.search("en", "rotor")
    assert [line.left for line in reader.concordance(hits, "left")] == [
        "A big ",
        "Every ",
        "Zinc protects the ",
        "",
    ]
    assert [line.right[:4] for line in reader.concordance(hits, "right", offset=1)] == [
        " ben",
        " tur",
        " (mo",
    ]


def test_stepping_goes_through_every_hit_and_round(reader):
    hits = reader.search("en", "rotor")
    assert step_from(hits, None, 0) == (Place(1, 3), 0)
    assert step_from(hits, Place(1, 13), 1) == (Place(2, 1), 3)
    assert step_from(hits, Place(2, 1), 1) == (Place(1, 3), 0)
    assert step_from(hits, Place(1, 3), -1) == (Place(2, 1), 3)
    assert step_from(hits, Place(1, 5), -1) == (Place(1, 3), 0)


def test_log_dice_is_as_worked_out_on_paper():
    text = (
        "The big rotor is here. A big rotor is there. The rotor is here. The big house is there. It is big."
    )
    [big] = find_collocates(corpus_of(text=text).reader.search("en", "rotor"))["Adjectives"]
    assert (big.lemma, big.log_dice) == ("big", pytest.approx(14 + math.log2(2 * 2 / (3 + 4))))


def test_a_profile_relates_a_term_to_others(visitor):
    profile = visitor.corpus.reader.profile("en", "wind turbines")
    assert profile.row.headword == "wind turbine"
    assert "offshore wind turbine" in [row.headword for row in profile.longer]
    assert {row.headword for row in profile.shorter} == {"wind", "turbine"}
    assert (
        sum(profile.spread.stretches) == sum(count for _, count in profile.richest) == profile.row.frequency
    )
    assert profile.definitions[0].text.startswith("A wind turbine is a machine")
    assert profile.examples and all(line.text.endswith(".") for line in profile.examples)


def test_the_best_example_is_a_whole_plain_sentence():
    good = "The gearbox raises the speed of the shaft before it reaches the generator at the back."
    corpus = corpus_of(text=f"Gearbox\n\nSee gearbox 3, 4 (p. 5).\n\nAnd it hit the gearbox.\n\n{good}")
    assert corpus.reader.profile("en", "gearbox").examples[0].text == good


def test_a_mere_mention_defines_nothing():
    text = "The rotor is turning. Part of the rotor is a tube. We saw the rotor. Is a hub big? A rotor hub is a part."
    assert corpus_of(text=text).reader.profile("en", "rotor").definitions == []


@pytest.mark.parametrize("language", list_languages(), ids=lambda language: language.code)
def test_every_definition_pattern_matches_its_example(language):
    patterns = patterns_of(language)
    assert len(patterns) >= 5
    texts = {f"t{number}": re.sub("[{}]", "", each.example) for number, each in enumerate(patterns)}
    extraction = corpus_of(language.code, **texts).index()[language.code]
    for number, pattern in enumerate(patterns):
        start, size = find_phrase(extraction.tokens, language, re.findall("{(.*)}", pattern.example)[0])
        spans = Spans(extraction, start, size)[extraction.tokens.document_of(start) == np.array(number)]
        assert len(find_definitions(spans, [pattern])) == 1, pattern.example
