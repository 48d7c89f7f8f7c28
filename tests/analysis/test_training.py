"""Trains a made-up language, whose sentences come from a few templates."""

import gzip
import json
import random
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from termloom.cli import termloom
from termloom.errors import TermloomError
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.analysis.words import Words
from termloom.tagger.conllu import read_conllu
from termloom.tagger.language import load_language
from termloom.tagger.training.learning import _sum_by_row
from termloom.tagger.training.lemmas import plain_lemma
from termloom.tagger.training.materials import Entry
from termloom.tagger.training.raw import RawText
from termloom.tagger.training.settings import learn_settings
from termloom.tagger.training.teaching import taught_examples
from termloom.tagger.training.weak import mark_terms, thresholds
from termloom.workspace.languages.reading import read_frequencies, read_lexicon

STEMS = [a + b + c for a in "bdgklmprst" for b in ("al", "or", "in") for c in "dkmt"]
UNSEEN = "La granda turbinoj movas la generatoron. Ni vidas la turbino. La turbinoj havas la generatoro."


def sentences(count):
    chance = random.Random(0)

    def phrase():
        stem, adjective, ending = (
            chance.choice(STEMS),
            chance.choice(STEMS) + "a",
            chance.choice(["o", "oj", "on"]),
        )
        modifiers = [(adjective, adjective, "ADJ")] * (chance.random() < 0.5)
        return [("la", "la", "DET"), *modifiers, (stem + ending, stem + "o", "NOUN")]

    for _ in range(count):
        verb = chance.choice(STEMS)
        subject = phrase() if chance.random() < 0.8 else [("ni", "ni", "PRON")]
        yield [*subject, (verb + "as", verb + "i", "VERB"), *phrase(), (".", ".", "PUNCT")]


def as_conllu(tagged):
    rows = (
        "".join(f"{n}\t{f}\t{lemma}\t{upos}" + "\t_" * 6 + "\n" for n, (f, lemma, upos) in enumerate(s, 1))
        for s in tagged
    )
    return "\n".join(rows)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "treebank.conllu": as_conllu(sentences(150)),
        "raw.txt": "\n\n".join(" ".join(word[0] for word in sentence) for sentence in sentences(200)),
        "terms.txt": "\n".join(stem + "o" for stem in STEMS),
        "lexicon.csv": "form,lemma\n" + "".join(f"{s}o{e},{s}o\n" for s in STEMS for e in ("", "j", "n")),
        "new.txt": UNSEEN,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    def run(command, fails=False):
        result = CliRunner().invoke(termloom, command.split(), catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.output if fails else result.stdout

    return run


TREEBANK, WEAK = "--treebank treebank.conllu", "--text raw.txt --terms terms.txt --lexicon lexicon.csv"


@pytest.mark.parametrize("options", [TREEBANK, WEAK, f"{TREEBANK} {WEAK}"])
def test_a_trained_language_extracts_terms_that_it_never_saw(run, options):
    run(f"train xx --name Madeup {options}")
    assert "Madeup" in run("languages")
    lines = run("extract new.txt --lang xx --all --format jsonl").splitlines()
    frequencies = {record["term"]: record["frequency"] for record in map(json.loads, lines)}
    assert (frequencies["turbino"], frequencies["generatoro"]) == (3, 2)
    assert "la" not in frequencies
    marks = {row[1]: row[9] for s in read_conllu(run("analyse new.txt --lang xx")) for row in s.rows}
    assert "Term=B" in marks["generatoron"]
    assert "Term" not in marks["movas"]


def test_training_again_gives_the_same_model_and_keeps_the_users_files(run, tmp_path):
    assert "part of speech 100.0%" in run(f"train xx {TREEBANK} --test treebank.conllu")
    folder = tmp_path / "workspace/languages/xx"
    before = (folder / "network.npz").read_bytes()
    (folder / "notes.txt").write_bytes(b"mine")
    assert "none of the listed terms" in run("train xx --text new.txt --terms terms.txt", fails=True)
    run(f"train XX {TREEBANK}")
    assert ((folder / "network.npz").read_bytes(), (folder / "notes.txt").read_bytes()) == (before, b"mine")
    run("languages xx --remove")
    assert list(folder.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train xx", "needs a treebank"),
        ("train xx --text raw.txt", "needs a treebank"),
        (f"train xx {TREEBANK} --terms terms.txt", "without raw text"),
        (f"train ../xx {TREEBANK}", "no language code"),
        (f"train xx {TREEBANK} --base zz", "Choose from: en"),
        ("train xx --treebank raw.txt", "raw.txt, line 1"),
        (f"train xx {TREEBANK} --lexicon terms.txt", "terms.txt needs two columns"),
        (f"train xx {TREEBANK} --frequencies lexicon.csv", "is no count"),
        ("languages en --remove", "Shipped ones stay"),
    ],
)
def test_refusals_name_their_cause(run, command, message):
    assert message in run(command, fails=True)


def test_the_papers_filters_scale_with_the_text():
    assert thresholds(4_093_665) == (3000, 100)
    assert thresholds(409_366) == pytest.approx((300, 10), abs=0.01)
    tokeniser, spelling = Tokeniser({}), Spelling({})
    counts = {"is": 101, "rotor": 100, "turn": 6, "spin": 5}
    text = ["wind farm", *(word for word, count in counts.items() for _ in range(count))]
    raw = RawText(text, tokeniser, spelling)
    marks = mark_terms(
        raw, ["IS", "rotor", "turn", "spin", "wind", "wind farm"], tokeniser, spelling, {}, {"rotor", "is"}
    )
    found = {raw.written[word]: mark for word, mark in zip(raw.word, marks, strict=True)}
    assert found == {"wind": 1, "farm": 2, "is": 0, "rotor": 1, "turn": 0, "spin": 1}


@pytest.mark.parametrize(
    ("form", "lemma", "plain"),
    [
        ("websites", "web_site", "website"),
        ("vrouwenwijding", "vrouw_wijding", "vrouwenwijding"),
        ("belt", "op_bellen", "bellen"),
        ("sintaxi-arauen", "sintaxi+-+arau", "sintaxi-arau"),
        ("seigarren", "sei+garren!", ""),
        ("fho-ailt", "alt", ""),
        ("cúldoras", "doras", ""),
        ("n-athair", "athair", "athair"),
    ],
)
def test_a_treebanks_lemmas_become_plain_words(form, lemma, plain):
    assert plain_lemma(form, lemma, "NOUN") == plain


def test_clitics_and_mutations_are_learned_from_a_treebank():
    words = [
        [("l'", "le", "DET"), ("g" + stem, "c" + stem, "NOUN"), ("b" + stem, "p" + stem, "NOUN")]
        for stem in STEMS
    ]
    settings = learn_settings(read_conllu(as_conllu(words)))
    assert Tokeniser(settings["tokens"]).cut("l'gath").words == ["l'", "gath"]
    assert Spelling(settings["spelling"]).unmutate_all(["gath", "bont", "afal"]) == ["cath", "pont", "afal"]


@pytest.mark.parametrize(
    "text", ["mic\tmac\n", "Lemma;Form\r\nmac;mic\r\n", "My words\n\nword,lemma\nmic,mac\n,\n"]
)
def test_a_lexicon_however_it_is_saved(tmp_path, text):
    (tmp_path / "words.csv").write_bytes(text.encode("utf-16"))
    assert read_lexicon(tmp_path / "words.csv") == [Entry("mic", "mac")]


@pytest.mark.parametrize(
    "text",
    [
        "word,count\nA,1\na,2\nb,1\n",
        "3\ta\n1\tb\n",
        "a 3\nb 1\n",
        "form;count;\na;1.000;\nb;500;\nA;500;\nTotal;2.000;\n",
    ],
)
def test_frequencies_however_they_are_saved(tmp_path, text):
    (tmp_path / "counts.txt").write_bytes(text.encode())
    assert read_frequencies(tmp_path / "counts.txt", Spelling({})) == {"a": 750_000, "b": 250_000}


def test_a_lexicon_with_no_header_may_put_its_lemmas_first(tmp_path):
    (tmp_path / "words.txt").write_bytes(b"mac\tmic\nmac\tmhac\n")
    assert read_lexicon(tmp_path / "words.txt") == [Entry("mic", "mac"), Entry("mhac", "mac")]


def test_a_file_is_read_up_to_the_limit_when_unpacked(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMLOOM_MAX_FILE_MB", "1")
    path = tmp_path / "words.tsv.gz"
    path.write_bytes(gzip.compress(b"mic\tmac\n".ljust(2**20)))
    assert len(read_lexicon(path)) == 1
    path.write_bytes(gzip.compress(b"mic\tmac\n".ljust(2**20 + 1)))
    with pytest.raises(TermloomError, match="past the limit"):
        read_lexicon(path)


def test_raw_text_teaches_only_where_the_teachers_agree():
    english = load_language("en")
    network = english.model.network
    contrary = replace(network, upos_weights=-network.upos_weights)
    raw = RawText(["The rotor turns in the wind all day.", "Too short."], english.tokeniser, english.spelling)
    words = Words(raw.written, english.spelling, english.lexicon)
    (agreed,) = taught_examples([network, network], raw, words, 1)
    (disputed,) = taught_examples([network, contrary], raw, words, 1)
    assert agreed.tokens[1].tag == "NOUN|Number=Sing"
    assert not any(token.tag for token in disputed.tokens)


def test_gradients_are_summed_for_each_feature():
    chance = np.random.default_rng(0)
    rows = chance.integers(0, 12, (3, 20)) + np.arange(3)[:, None] * 12
    gradient, expected = chance.random((20, 4), np.float32), np.zeros((36, 4))
    for column in rows:
        np.add.at(expected, column, gradient)
    used, total = _sum_by_row(rows, gradient)
    assert used.tolist() == sorted(set(rows.ravel()) - {0})
    assert np.allclose(total, expected[used])
