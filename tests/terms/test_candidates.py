"""The engine: matching, grouping, capitals, settings and limits."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.tagger.terms import dictionary_forms, longest_spans, readings
from termloom.tagger.tokens import Flag, Text
from tests.terms.corpora import Corpus, tagged

WORDS = {"A": "tall//ADJ", "N": "mast//NOUN", "P": "of//ADP"}
CLASSES = "word A = ADJ\nword N = NOUN\nword P = ADP\n"
PATTERNS = st.recursive(
    st.sampled_from("ANP"),
    lambda inner: (
        st.builds("({} {})".format, inner, inner)
        | st.builds("({} | {})".format, inner, inner)
        | st.builds("({}){}".format, inner, st.sampled_from("?*+"))
    ),
    max_leaves=5,
)
SENTENCES = st.lists(st.text("ANP", min_size=1, max_size=8), max_size=5)
FARMS = "Large wind farms need rotor blades. The wind farm has a rotor blade. A rotor blade broke."


def corpus_of(sentences, **settings):
    return Corpus("en", tagged(*(" ".join(map(WORDS.get, sentence)) for sentence in sentences)), **settings)


def spans_of(candidates):
    return list(zip(candidates.start.tolist(), (candidates.start + candidates.size).tolist(), strict=True))


@given(PATTERNS, SENTENCES, st.integers(1, 7))
def test_matches_are_those_of_a_regular_expression(pattern, sentences, longest):
    corpus = corpus_of(sentences, grammar=f"{CLASSES}term a = {pattern}", max_length=longest)
    expected, begin = [], 0
    for sentence in sentences:
        for start in range(len(sentence)):
            for end in range(start + 1, min(start + longest, len(sentence)) + 1):
                if re.fullmatch(pattern.replace(" ", ""), sentence[start:end]):
                    expected.append((begin + start, begin + end))
        begin += len(sentence)
    assert sorted(spans_of(corpus.candidates)) == expected


@given(SENTENCES)
def test_arrays_keep_their_promises(sentences):
    candidates = corpus_of(sentences).candidates
    spans = spans_of(candidates)
    assert len(set(candidates.headwords)) == len(candidates) == np.count_nonzero(candidates.frequency)
    assert sorted(zip(candidates.owner, spans, strict=True)) == list(
        zip(candidates.owner, spans, strict=True)
    )
    inside = [any(c <= a and b <= d and (a, b) != (c, d) for c, d in spans) for a, b in spans]
    assert (~candidates.maximal).tolist() == inside
    assert candidates.length.tolist() == [len(headword.split()) for headword in candidates.headwords]
    assert (candidates.head < candidates.length).all()
    assert ((candidates.split > 0) == (candidates.length > 1)).all()


def test_chunks_change_nothing(monkeypatch):
    def result():
        corpus = Corpus("en", FARMS * 2, FARMS, known_terms=("has a rotor",))
        return {headword: corpus.forms(headword) for headword in corpus.headwords}

    whole = result()
    monkeypatch.setattr(readings, "CHUNK", 9)
    assert result() == whole


@pytest.mark.parametrize("code", ["en", "eu", "ga", "sr", "es", "fr", "nl"])
@pytest.mark.parametrize("texts", [(), ("",), ("... 12 %",)])
def test_text_without_words_has_no_candidates(code, texts):
    corpus = Corpus(code, *texts, known_terms=("x y", ""), stop_list=("z",))
    nothing = np.zeros(0, np.int32)
    assert corpus.headwords == dictionary_forms(corpus.tokens, corpus.language, nothing, nothing) == []
    assert not len(longest_spans(corpus.tokens, corpus.language)[0])


@pytest.mark.parametrize("code", ["en", "eu", "ga", "sr", "es", "fr", "nl"])
@given(
    st.lists(
        st.tuples(st.text("aehnstİßљЉ-'", min_size=1, max_size=4), st.sampled_from(["NOUN", "ADJ"])),
        max_size=4,
    )
)
def test_odd_words_get_headwords(code, words):
    tokens = tagged(" ".join(f"{word}/{word[:-1]}/{tag}" for word, tag in words))
    assert all(headword.strip() == headword != "" for headword in Corpus(code, tokens).headwords)


def test_head_split_and_pattern():
    corpus = corpus_of(["ANPAN"], grammar=f"{CLASSES}term a = A head(N) / P A N")
    found = corpus.candidates
    assert (found.patterns, found.head.tolist(), found.split.tolist()) == (["A N P A N"], [1], [2])


def test_agreement_and_government():
    grammar = "term a = agree(Case: ADP agree(Case Gender: ADJ NOUN))"
    tokens = tagged(
        "in//ADP|Case=Loc good//ADJ|Case=Loc|Gender=Fem,Masc order//NOUN|Case=Loc|Gender=Fem",
        "in//ADP|Case=Loc unmarked//ADJ order//NOUN|Case=Loc|Gender=Fem",
        "in//ADP|Case=Loc wrong//ADJ|Case=Loc|Gender=Masc gender//NOUN|Case=Loc|Gender=Fem",
        "in//ADP|Case=Acc wrong//ADJ|Case=Loc|Gender=Fem case//NOUN|Case=Loc|Gender=Fem",
    )
    assert set(Corpus("en", tokens, grammar=grammar).headwords) == {"in good order", "in unmarked order"}


def test_tagger_noise_splits_no_term():
    tokens = tagged(
        "rotor//NOUN blades/blade/NOUN", "rotor//NOUN blades/blade/NOUN", "rotor//ADJ blades/blad/NOUN",
        "Rotor/Rotor/PROPN Blades/Blades/PROPN", "rotor//NOUN~ -//PUNCT~ blade//NOUN", "rotor//NOUN blade//NOUN",
        "rotor//NOUN blade//NOUN",
    )  # fmt: skip
    corpus = Corpus("en", tokens)
    assert sum(corpus.forms("rotor blade").values()) == 7
    assert sorted(corpus.headwords) == ["blade", "rotor", "rotor blade"]


def test_capitals_stay_only_on_names_and_acronyms():
    heading = Text("Rotor Blade Design\nWe saw the design of a rotor and its blade.", [(0, 18, Flag.HEADING)])
    body = "Gearboxes fail. We asked the World Bank about NATO. The world needs a bank. CHECK THE BRAKE FLUID NOW."
    corpus = Corpus("en", heading, body, "Put fluid in the brake.")
    assert {"rotor blade design", "gearbox", "World Bank", "NATO", "brake fluid"} <= set(corpus.headwords)


def test_an_acronym_is_not_the_word_that_it_spells():
    corpus = Corpus("en", tagged("suffer//AUX AIDS/aid/NOUN", "some//DET aids/aid/NOUN", "an//DET aid//NOUN"))
    assert (corpus.forms("AIDS"), corpus.forms("aid")) == ({"AIDS": 1}, {"aids": 1, "aid": 1})


def test_code_addresses_and_notation_yield_nothing():
    text = "The rotor buffer, https://example.org/rotor, max_speed, notes.txt, x, B2."
    assert Corpus("en", Text(text, [(10, 16, Flag.CODE)])).headwords == ["rotor"]


def test_no_span_crosses_a_document():
    assert sorted(Corpus("en", "the wind", "farm").headwords) == ["farm", "wind"]


def test_minimum_frequency_and_maximum_length():
    assert set(Corpus("en", FARMS, min_frequency=3).headwords) == {"rotor", "blade", "rotor blade"}
    assert "large wind farm" in Corpus("en", FARMS, max_length=3).headwords
    assert "large wind farm" not in Corpus("en", FARMS, max_length=2).headwords


def test_stop_list_removes_a_term_in_any_inflection_and_nothing_else():
    left_out = set(Corpus("en", FARMS).headwords) - set(
        Corpus("en", FARMS, stop_list=("Rotor-Blades",)).headwords
    )
    assert left_out == {"rotor blade"}


def test_limit_drops_the_weakest_but_no_known_term(monkeypatch):
    total = len(Corpus("en", FARMS).headwords)
    monkeypatch.setenv("TERMLOOM_MAX_CANDIDATES", str(total))
    assert Corpus("en", FARMS).candidates.dropped == 0
    monkeypatch.setenv("TERMLOOM_MAX_CANDIDATES", "4")
    corpus = Corpus("en", FARMS, known_terms=("large wind farm",))
    assert set(corpus.headwords) == {"rotor", "blade", "rotor blade", "large wind farm"}
    assert corpus.candidates.dropped == total - 4


def test_longest_spans_do_not_overlap():
    corpus = Corpus("en", "The large wind farms have rotor blades.")
    assert corpus.spell(*longest_spans(corpus.tokens, corpus.language)) == [
        "large wind farms",
        "rotor blades",
    ]


def test_dictionary_forms_of_any_span():
    corpus = Corpus("fr", "Les énergies renouvelables et les réseaux sont là.")
    found = dictionary_forms(corpus.tokens, corpus.language, np.array([5, 1, 5]), np.array([1, 2, 3]))
    assert found == ["réseau", "énergie renouvelable", "réseau sont là"]
