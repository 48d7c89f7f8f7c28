"""The words before an acronym in brackets."""

import pytest

from tests.terms.corpora import Corpus, tagged


@pytest.mark.parametrize(
    ("code", "text", "headword"),
    [
        ("en", "They signed do not resuscitate (DNR) orders.", "do not resuscitate"),
        ("en", "We built combined heat and power (CHP) plants.", "combined heat and power"),
        ("en", "It cuts time to first byte (TTFB).", "time to first byte"),
        ("en", "They use pay as you go meters (PAYGMs).", "pay as you go meter"),
        ("fr", "Ils créent des zones à défendre (ZAD).", "zone à défendre"),
        ("sr", "Раде у малим и средњим предузећима и агенцијама за лекове и медицинска средства (АЛМС).",
         "агенција за лекове и медицинска средства"),
    ],
)  # fmt: skip
def test_words_that_spell_an_acronym_are_a_candidate(code, text, headword):
    assert headword in Corpus(code, text).headwords


def test_an_expansion_is_found_away_from_its_acronym_whatever_its_tags():
    term = "fixed/fix/VERB up//ADP front//ADV"
    corpus = Corpus("en", tagged(f"{term} (//PUNCT FUF//NOUN )//PUNCT", f"so//ADV {term}"))
    assert corpus.forms("fixed up front") == {"fixed up front": 2}


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("They signed do not resuscitate (DNX) orders.", {}),
        ("They signed do not resuscitate (dnr) orders.", {}),
        ("They signed do not\nresuscitate (DNR) orders.", {}),
        ("They signed do not resuscitate (DNR) orders.", {"max_length": 2}),
        ("They signed do not resuscitate (DNR) orders.", {"stop_list": ("do not resuscitate",)}),
        ("They signed do not resuscitate (DNR) orders.", {"grammar": "term noun = NOUN"}),
    ],
)
def test_no_expansion_against_the_letters_or_the_settings(text, settings):
    assert "do not resuscitate" not in Corpus("en", text, **settings).headwords
