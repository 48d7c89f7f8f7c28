import pickle
import shutil

import numpy as np
import pytest

from termloom.errors import TermloomError
from termloom.tagger import conllu
from termloom.tagger.language import SHIPPED, bare_language, list_languages, load_language
from termloom.tagger.tokens import GivenTokens, Text
from termloom.tagger.training.scoring import score_tagging
from termloom.workspace.languages.reading import read_treebank

# Part of speech and lemma on the development files. Lowering one is a deliberate act.
FLOORS = {
    "en": (95.5, 98.5),
    "es": (93.3, 97.0),
    "eu": (95.5, 96.2),
    "fr": (98.2, 98.8),
    "ga": (94.1, 96.2),
    "nl": (95.3, 96.7),
    "sr": (97.7, 97.7),
}


def analyse(code, text):
    tokens = load_language(code).tokens([Text(text)])
    triples = zip(tokens.word, tokens.lemma, tokens.tag, strict=True)
    return {tokens.words[word]: (tokens.lemmas[lemma], tokens.tags[tag]) for word, lemma, tag in triples}


@pytest.mark.parametrize("language", list_languages(), ids=lambda language: language.code)
def test_accuracy_is_as_the_card_says_and_above_its_floor(language, shared):
    for file in language.card["tests"]:
        path = shared / "data" / file
        scores = score_tagging(language, read_treebank(path))
        assert scores == pytest.approx(language.card["scores"][path.name], abs=0.11)
        assert scores["upos"] >= FLOORS[language.code][0]
        assert scores["lemma"] >= FLOORS[language.code][1]


@pytest.mark.parametrize("language", list_languages(), ids=lambda language: language.code)
def test_a_shipped_language_is_small_and_credits_its_data(language):
    assert sum(path.stat().st_size for path in language.folder.glob("*.*")) < 8 * 2**20
    for source in language.card["sources"]:
        assert source["name"] and source["credit"] and source["licence"]
        assert not any("dev" in file or "glossary" in file for file in source["files"])


@pytest.mark.parametrize(
    ("code", "text", "lemmas"),
    [
        ("en", "The data on diabetes come from CPUs.", "data diabetes CPU"),
        ("en", "WIND TURBINE BLADES", "wind turbine blade"),
        ("en", "Offshore Wind Turbines and Their Foundations", "turbine foundation"),
        ("eu", "Softwarearen CPUak eta API-a erabiltzen ditu.", "software CPU API"),
        (
            "eu",
            "Hizkuntza eta letra-tamainaren aukerak sareko txartelean daude.",
            "hizkuntza letra-tamaina sare",
        ),
        ("ga", "Cá bhfuil foireann na hollscoile?", "bí ollscoil"),
        ("ga", "Tá siúcra i bhfuil an duine.", "fuil"),
        ("ga", "Labhair sé faoi na déithe agus ár nDia in bhur n-ollscoileanna.", "dia ollscoil"),
        ("sr", "Изаберите фасциклу у прозору.", "izabrati fascikla prozor"),
        ("es", "Seleccione las tablas dinámicas del documento.", "seleccionar tabla dinámico"),
        ("fr", "Les énergies renouvelables du pays", "énergie renouvelable"),
        ("nl", "De windturbinebladen zijn opgebouwd uit glasvezels.", "windturbineblad opbouwen glasvezel"),
    ],
)
def test_lemmas(code, text, lemmas):
    assert set(lemmas.lower().split()) <= {lemma.lower() for lemma, _ in analyse(code, text).values()}


def test_capitals_in_a_heading_make_no_names():
    for heading in ("Rotor Blades and Gearbox Failures", "ROTOR BLADES AND GEARBOX FAILURES"):
        assert not any(tag.startswith("PROPN") for _, tag in analyse("en", heading).values())


def test_both_serbian_scripts_get_one_analysis():
    latin, spelling = "Ljubica čuva džep u bazi podataka NJEGOVE firme.", load_language("sr").spelling
    cyrillic = spelling.to_cyrillic(latin)
    assert cyrillic == "Љубица чува џеп у бази података ЊЕГОВЕ фирме."
    assert spelling.to_latin(cyrillic) == latin
    assert list(analyse("sr", latin).values()) == list(analyse("sr", cyrillic).values())


def test_frequencies_are_normalised_like_the_corpus():
    english, serbian = load_language("en"), load_language("sr")
    the, analysis, capitals, unknown = english.general_frequency(["the", "analysis", "ANALYSIS", "qzxwv"])
    assert 40_000 < the < 70_000
    assert 20 < analysis == capitals < 300
    assert unknown == 0
    assert english.lemma_frequency(["turbine"]) > english.general_frequency(["turbine"])
    assert serbian.general_frequency(["Школа"]) == serbian.general_frequency(["škola"]) > 0
    assert load_language("ga").normalise("nAthair") == "n-athair"


def test_tags_do_not_depend_on_the_batch(shared):
    sentences = read_treebank(shared / "data/treebanks/eu/dev.conllu.gz")
    texts = [Text(conllu.text_of(sentences[start : start + 200]).string) for start in range(0, 1800, 200)]
    language = load_language("eu")
    for text, together in zip(texts, language.analyse(texts), strict=True):
        alone = language.analyse([text])[0].tokens
        assert (alone.tags, alone.lemmas) == (together.tokens.tags, together.tokens.lemmas)
        assert np.array_equal(alone.tag, together.tokens.tag)


def tagged_text(lemmas, tags):
    return Text(
        "New York mice",
        given=GivenTokens(np.array([0, 9]), np.array([8, 13]), np.array([True, False]), lemmas, tags),
    )


def test_given_tokens_tags_and_lemmas_stay_and_blanks_are_filled():
    tokens = load_language("en").tokens(
        [tagged_text(["NY", ""], ["X|Foreign=Yes", "NOUN|Number=Plur"]), Text("Cats")]
    )
    assert tokens.words == ["New York", "mice", "Cats"]
    assert [tokens.lemmas[lemma] for lemma in tokens.lemma] == ["NY", "mouse", "cat"]
    assert tokens.tags[tokens.tag[0]] == "X|Foreign=Yes"


def test_a_language_without_a_model_takes_only_tagged_text():
    language = pickle.loads(pickle.dumps(bare_language("SL-si")))
    assert (language.code, language.has_model, language.general_frequency(["in"])[0]) == ("sl", False, 0)
    assert language.analyse([tagged_text(None, ["PROPN", "NOUN"])])[0].tokens.lemmas == ["new york", "mice"]
    with pytest.raises(TermloomError, match="termloom train"):
        language.analyse([Text("Dober dan")])


def test_language_codes():
    assert (
        load_language("sr-Latn-RS")
        is load_language("SR")
        is pickle.loads(pickle.dumps(load_language("sr_RS")))
    )
    for code in ("xx", "", "../en", "en/"):
        with pytest.raises(TermloomError, match=r"Installed: en, es.*termloom train"):
            load_language(code)


@pytest.mark.parametrize("settings", ["name = Basque", "[spelling]\nmutations = [['(', '']]", "tokens = 1"])
def test_a_mistake_in_the_settings_is_named_and_harms_no_other_language(tmp_path, settings):
    shutil.copytree(SHIPPED / "eu", tmp_path / "xx")
    (tmp_path / "xx/language.toml").write_text(settings, encoding="utf-8")
    assert {"Basque", "xx"} <= {language.name for language in list_languages(tmp_path)}
    with pytest.raises(TermloomError, match=r"language\.toml"):
        load_language("xx", tmp_path).analyse([Text("Kaixo")])


def test_a_damaged_model_is_named(tmp_path):
    shutil.copytree(SHIPPED / "eu", tmp_path / "eu")
    (tmp_path / "eu/network.npz").write_bytes(b"PK\x03\x04 half a file")
    with pytest.raises(TermloomError, match="is damaged"):
        load_language("eu", tmp_path).analyse([Text("Kaixo")])
