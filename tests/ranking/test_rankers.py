import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termloom.errors import TermloomError
from termloom.tagger.language import load_language
from termloom.tagger.ranking import (
    MEASURES,
    RANKERS,
    Evidence,
    check_ranker,
    explain,
    features,
    fusion,
    rank,
    rerank,
)
from termloom.tagger.ranking.learned import _ration_names
from termloom.tagger.ranking.reasons import REASONS
from termloom.tagger.ranking.spelling import Spelling
from termloom.tagger.ranking.variants import abbreviates
from termloom.tagger.terms import find_candidates
from termloom.tagger.tokens import Text
from tests.ranking.corpora import HORSES, WIND, evidence_of, number


def analysed(texts, code="en", reference=None):
    language = load_language(code)
    tokens = language.tokens([Text(text) for text in texts])
    return Evidence(
        tokens, find_candidates(tokens, language), language, reference and language.tokens([Text(reference)])
    )


def likely(extraction):
    return {extraction.candidates.headwords[c].lower() for c in np.flatnonzero(extraction.likely)}


def test_one_short_document_gives_whole_terms(extract):
    found = likely(extract(WIND))
    assert found >= {"wind turbine", "gearbox", "nacelle", "airfoil", "tip speed ratio", "rotor blade"}
    assert not found & {"people", "good idea", "year", "tip speed", "think"}


@pytest.mark.parametrize(
    ("language", "sentence", "term"),
    [
        ("en", "People say that the gearbox is old.", "gearbox"),
        ("en", "It was a day.", "day"),
        ("eu", "Gaur sistema eragilea instalatu dugu.", "sistema eragile"),
        ("ga", "Tá an coróinvíreas ag scaipeadh.", "coróinvíreas"),
        ("sr", "Danas je plaćena zatezna kamata.", "zatezna kamata"),
    ],
)
def test_one_sentence_has_a_likely_term(extract, language, sentence, term):
    assert term in likely(extract(sentence, language=language))


PIECES = st.sampled_from(
    ["wind", "turbine", "of", "the", "HF", "(", ")", ".", "\n", "-", "=", "x", "7", "Ђак", "a_b", "風"]
)


@settings(max_examples=40)
@given(st.lists(st.lists(PIECES, max_size=12).map(" ".join), max_size=3), st.sampled_from(list(RANKERS)))
@pytest.mark.filterwarnings("error")
def test_any_text_gives_finite_scores(texts, ranker):
    evidence = analysed(texts)
    ranking = rank(evidence, ranker)
    everyone = np.arange(len(evidence.candidates))
    for score in (ranking.score, rerank(evidence, ranking, everyone[:1], everyone[1:3])):
        assert score.dtype == np.float32
        assert len(score) == len(everyone)
        assert ((score >= 0) & (score <= 1)).all()
    assert all(explain(ranking, candidate) for candidate in everyone)
    targets = ranking.variant_of[ranking.variant_of >= 0]
    assert (ranking.variant_of[targets] == -1).all()


@pytest.mark.parametrize("name", MEASURES)
def test_a_measure_is_a_ranker(name):
    evidence = analysed([WIND, HORSES])
    ranking = rank(evidence, name)
    judged = np.flatnonzero((evidence.candidates.length > 1) | (not MEASURES[name].unithood))
    values = ranking.measures[name][judged[np.argsort(ranking.score[judged])]]
    assert (np.diff(values) >= 0).all()
    assert f"{MEASURES[name].label}: number 1 of" in explain(ranking, int(ranking.score.argmax()))[0]


def test_costly_measures_wait_until_they_are_asked_for():
    evidence = analysed([WIND])
    rank(evidence)
    assert set(evidence.measured) == {name for name, measure in MEASURES.items() if not measure.costly}


def test_fusion_is_the_mean_reciprocal_rank():
    evidence = evidence_of(["a b c"], ["a", "a b", "b c"])
    evidence.measured = {"cvalue": np.array([9, 5, 5]), "llr": np.array([0, 1, 2])}
    assert fusion.fuse(evidence, ["cvalue", "llr"]) == pytest.approx(
        [1, (1 / 2.5 + 1 / 2) / 2, (1 / 2.5 + 1) / 2]
    )


def test_the_basque_ranker_interleaves_words_and_phrases():
    evidence = evidence_of(["a b c"], ["a", "b", "a b", "b c"])
    evidence.measured = {"weirdness": np.array([1, 2, 9, 8]), "llr_general": np.array([0, 0, 3, 4])}
    assert fusion.basque(evidence).tolist() == [0.5, 1, 0.5, 1]


@pytest.mark.parametrize("name", ["", "best", "cvalue+", "default+llr"])
def test_an_unknown_ranker_lists_the_known(name):
    with pytest.raises(TermloomError, match="saffron"):
        check_ranker(name)


def test_a_reference_corpus_demotes_its_own_words():
    plain, compared = analysed([WIND]), analysed([WIND], reference="The gearbox of the car is new. " * 20)
    gearbox = plain.candidates.headwords.index("gearbox")
    assert rank(compared).score[gearbox] < rank(plain).score[gearbox] / 2


def test_half_precision_for_large_corpora_changes_little(monkeypatch):
    exact = rank(analysed([WIND])).score
    monkeypatch.setattr(features, "LARGE", 0)
    assert rank(analysed([WIND])).score == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("ranker", RANKERS)
def test_names_are_told_from_terms(extract, ranker):
    found = extract(WIND, ranker=ranker)
    terms = ["Maria Jensen", "Copenhagen", "wind turbine", "nacelle", "HAWT"]
    assert [found.ranking.is_name[number(found, term)] for term in terms] == [True, True, False, False, False]


def test_names_do_not_crowd_out_terms():
    score = _ration_names(np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.1]), np.array([1, 1, 0, 0, 0, 1], bool))
    assert score == pytest.approx([0.5, 0.4, 0.7, 0.6, 0.5, 0.1])


def test_variants_are_linked(extract):
    found = extract(
        WIND + "\nThey measure the LVEF (left ventricular ejection fraction) at the hospital (UK)."
    )
    links = {
        found.candidates.headwords[variant].lower(): found.candidates.headwords[main]
        for main, variants in found.variants.items()
        for variant in variants
    }
    assert links == {
        "hawt": "horizontal-axis wind turbine",
        "lvef": "left ventricular ejection fraction",
        "blade of the rotor": "rotor blade",
    }


def test_the_same_words_under_another_head_are_no_variant(extract):
    assert not extract("The horse race was long. The race horse was tired.").variants


def test_the_best_expansion_gives_each_letter_a_word():
    assert abbreviates("hf", "heart failure") > abbreviates("hf", "heart muscle failure") > 0
    assert abbreviates("mw", "megawatt") > 0
    assert (
        abbreviates("hf", "chronic heart failure")
        == abbreviates("hf", "heart")
        == abbreviates("hf", "hf trial")
        == 0
    )


def test_compounds_are_cut_into_known_words():
    spelling, eligible = (
        Spelling(["wind", "turbine", "windturbine", "windturbinepark", "park", ""]),
        np.ones(6, bool),
    )
    assert spelling.longest_part(spelling.beginnings(), eligible).tolist() == [-1, -1, 0, 2, -1, -1]
    assert spelling.longest_part(spelling.endings(), eligible).tolist() == [-1, -1, 1, 4, -1, -1]


def test_scores_are_explained(extract):
    found = extract(WIND)
    assert len(REASONS) <= 32
    assert (
        explain(found.ranking, number(found, "horizontal-axis wind turbine"))[0]
        == "For: The text gives an acronym for it."
    )
    assert "For: It is far commoner here than in general language." in explain(
        found.ranking, number(found, "gearbox")
    )
    assert (
        explain(found.ranking, number(found, "tip speed"))[0]
        == "Against: It is nearly always part of one longer candidate."
    )
