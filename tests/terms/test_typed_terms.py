"""Terms that a user typed or imported: known terms, look-ups and phrases."""

import gc
import weakref

import pytest

from termloom.tagger.candidates import TermSettings
from termloom.tagger.language import bare_language
from termloom.tagger.terms import dictionary_forms, find_candidates, find_phrase, match_terms
from tests.terms.corpora import Corpus, tagged

TURNS = "He rode a turn on the haunches. She rode two turns on the haunches. The wind-turbines stood still."


def matched(corpus, *terms):
    numbers = match_terms(corpus.tokens, corpus.candidates, corpus.language, terms)
    return [corpus.headwords[number] if number >= 0 else None for number in numbers]


def test_known_term_needs_no_pattern_and_overrules_every_setting():
    term = "turn on the haunches"
    corpus = Corpus(
        "en", TURNS, known_terms=(term, "absent"), stop_list=(term,), min_frequency=9, max_length=1
    )
    assert corpus.headwords == [term]
    assert corpus.forms(term) == {term: 1, "turns on the haunches": 1}
    assert matched(corpus, "Turns on the haunches") == [term]


def test_known_term_that_a_rule_matches_is_counted_once():
    corpus = Corpus("en", TURNS, known_terms=("wind turbine", "Wind-turbines"), min_frequency=9)
    assert (corpus.headwords, corpus.candidates.frequency.tolist()) == (["wind-turbine"], [1])


def test_known_term_gathers_the_occurrences_that_the_tagger_misread():
    tokens = tagged("yaw//NOUN drives/drive/NOUN", "yaw//INTJ drive//ADP")
    assert Corpus("en", tokens, known_terms=("yaw drive",)).forms("yaw drive") == {
        "yaw drives": 1,
        "yaw drive": 1,
    }


@pytest.mark.parametrize(
    ("code", "text", "typed", "headword"),
    [
        ("ga", "Seo foireann na hollscoile.", "ollscoil", "ollscoil"),
        ("ga", "Seo foireann na hollscoile.", "ollscoileanna", "ollscoil"),
        ("eu", "Sistema eragilearen bertsioa da.", "sistema eragilea", "sistema eragile"),
        ("sr", "Радимо са базама података.", "baza podataka", "база података"),
        ("sr", "Naslov aktivnog prozora je dug.", "aktivan prozor", "aktivni prozor"),
        ("fr", "Les angles d’attaque varient.", "angle d'attaque", "angle d’attaque"),
        ("en", "The wind turbine stood.", "  WIND\u00a0Turbines ", "wind turbine"),
        ("en", "The wind turbine stood.", "wind-turbines", "wind turbine"),
    ],
)
def test_typed_term_is_found_in_any_inflection(code, text, typed, headword):
    corpus = Corpus(code, text)
    assert matched(corpus, "", typed, "zebra crossing", "-") == [None, headword, None, None]
    assert len(find_phrase(corpus.tokens, corpus.language, typed)[0]) == 1
    assert Corpus(code, text, known_terms=(typed,), min_frequency=2).headwords == [headword]


def test_exact_form_comes_before_another_inflection():
    corpus = Corpus("en", tagged(*["system//NOUN test//NOUN"] * 3, "systems/system/NOUN tests/test/NOUN"))
    assert matched(corpus, "systems tests", "system tests") == ["systems test", "system test"]


def test_phrase_may_be_any_words_but_stays_in_its_sentence():
    corpus = Corpus("en", "She was riding fast. He is riding.\nFast horses are ridden fast.")
    assert corpus.spell(*find_phrase(corpus.tokens, corpus.language, "be ride fast")) == [
        "was riding fast",
        "are ridden fast",
    ]


def test_language_without_a_model_uses_the_given_tags():
    language, tokens = (
        bare_language("sl"),
        tagged("vetrne/vetrn/ADJ elektrarne/elektrarna/NOUN delajo/delati/VERB"),
    )
    candidates = find_candidates(tokens, language, TermSettings(known_terms=("elektrarna delati",)))
    assert {"elektrarna", "elektrarna delati"} <= set(candidates.headwords)
    assert candidates.headwords[match_terms(tokens, candidates, language, ["elektrarne"])[0]] == "elektrarna"


def test_fallback_takes_an_agreeing_adjective_from_the_corpus():
    tokens = tagged(
        "vetrnih/vetrn/ADJ|Case=Gen|Gender=Fem|Number=Plur elektrarn/elektrarna/NOUN|Case=Gen|Gender=Fem|Number=Plur",
        "vetrna/vetrn/ADJ|Case=Nom|Gender=Fem|Number=Sing energija//NOUN|Case=Nom|Gender=Fem|Number=Sing",
    )
    assert "vetrna elektrarna" in find_candidates(tokens, bare_language("sl")).headwords


def test_caches_do_not_outlive_the_corpus():
    corpus = Corpus("en", TURNS)
    matched(corpus, "turns")
    references = [weakref.ref(corpus.tokens), weakref.ref(corpus.candidates)]
    del corpus
    gc.collect()
    assert [reference() for reference in references] == [None, None]


@pytest.mark.parametrize(
    ("code", "phrase", "headword"),
    [
        ("sr", "malim/mali/ADJ i//CCONJ srednjim/srednji/ADJ firmama/firma/NOUN", "mala i srednja firma"),
        ("sr", "zaštitom/zaštita/NOUN i//CCONJ spasavanjem/spasavanje/NOUN", "zaštita i spasavanje"),
        ("fr", "petites/petit/ADJ et//CCONJ grandes/grand/ADJ usines/usine/NOUN", "petite et grande usine"),
        ("ga", "na/an/DET cláir/clár/NOUN bheaga/beag/ADJ", "na cláir bheaga"),
    ],
)
def test_a_selected_phrase_that_no_rule_matches_still_agrees(code, phrase, headword):
    corpus = Corpus(code, tagged(phrase))
    start, size = find_phrase(corpus.tokens, corpus.language, corpus.tokens.spell(0, len(corpus.tokens)))
    assert dictionary_forms(corpus.tokens, corpus.language, start, size) == [headword]
