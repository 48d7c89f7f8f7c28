"""termloom evaluate, and termloom train-ranker."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from termloom.cli import termloom
from termloom.errors import TermloomError
from termloom.tagger.evaluation import Gold, evaluate, read_iob
from termloom.tagger.ranking import Ranking, rank, training
from termloom.tagger.ranking.learned import load_ranker, ranker_card
from termloom.tagger.ranking.network import Schedule
from tests.ranking.corpora import HORSES, WIND, evidence_of, number

GOLD = ["wind turbine", "Gearboxes", "gearbox", "tip speed ratio", "yaw drive"]


def run(*arguments):
    return CliRunner().invoke(termloom, [*map(str, arguments)], catch_exceptions=False)


def rows(*arguments):
    result = run("evaluate", *arguments, "--lang", "en", "--format", "jsonl")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "wind.txt").write_text(WIND, encoding="utf-8")
    (tmp_path / "gold.txt").write_text("\n".join(GOLD), encoding="utf-8")
    return tmp_path / "wind.txt", tmp_path / "gold.txt"


def test_figures_worked_out_on_paper():
    evidence = evidence_of(["a b c d"], ["a b", "a", "c", "d"])
    evidence.candidates.maximal[1] = False
    none = np.zeros(4, int)
    ranking = Ranking("x", np.array([0.9, 0.8, 0.7, 0.1]), 0.5, {}, none, none, none, none)
    gold = Gold(np.array([True, True, False, False]), missed=np.array([1, 3]))
    table = {
        (row.table, row.nested, row.group): (row.gold, row.precision, row.recall, row.f, row.best_f)
        for row in evaluate(evidence, ranking, gold)
    }
    assert table["ranker", True, "all"] == (4, 66.7, 50.0, 57.1, 66.7)
    assert table["ranker", False, "all"] == (4, 50.0, 25.0, 33.3, 40.0)
    assert table["length", True, "1 word"] == (2, 50.0, 50.0, 50.0, 66.7)
    assert table["length", True, "3+ words"] == (1, 0, 0, 0, 0)
    assert table["curve", True, "first 4"][1] == 50.0


def test_a_gold_list_is_matched_in_any_inflection(files):
    text, gold = files
    found = rows(text, "--gold", gold)
    assert {row["ranker"] for row in found} == {"default", "basque", "saffron"}
    assert (found[0]["gold"], found[0]["correct"], found[0]["candidate_recall"]) == (4, 3, 75.0)
    shown = run("evaluate", text, "--gold", gold, "--ranker", "cvalue+llr").stdout
    assert all(title in shown for title in ("By ranker", "By length", "By pattern", "Precision curve"))


def test_a_stored_corpus_gives_the_same(files):
    text, gold = files
    run("add", "wind", text, "--lang", "en")
    assert rows("--corpus", "wind", "--gold", gold) == rows(text, "--gold", gold)


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n\r\n".join(GOLD).encode("utf-16"),
        "".join(f"{term}\tSpecific_Term\n" for term in GOLD).encode(),
        ("My list\nStatus;TERM\nrejected;idea\n" + "".join(f"accepted;{term}\n" for term in GOLD)).encode(
            "utf-8-sig"
        ),
    ],
)
def test_a_gold_list_as_people_save_it(files, saved):
    text, gold = files
    clean = rows(text, "--gold", gold, "--ranker", "default")
    gold.write_bytes(saved)
    assert rows(text, "--gold", gold, "--ranker", "default") == clean


@pytest.mark.parametrize(
    "labelled",
    [
        "The\tO\nwind\tB\nturbine\tI\nhas\tO\ngearboxes\tB\n.\tO\n",
        "The DT o\r\nwind NN b-term\r\nturbine NN i-term\r\nhas VB o\r\ngearboxes NN i-term\r\n. . o\r\n\r\n",
        "The_O wind_B turbine_I has_O gearboxes_B ._O",
        "word,label\nThe,O\nwind,B\nturbine,I\nhas,O\ngearboxes,B\n.,O\n",
    ],
)
def test_iob_files(tmp_path, labelled):
    assert read_iob("f", labelled) == ("The wind turbine has gearboxes .", ["wind turbine", "gearboxes"])
    (tmp_path / "f.iob").write_bytes(labelled.encode())
    assert rows(tmp_path / "f.iob", "--iob", "--ranker", "default")[0]["candidate_recall"] == 100


@given(st.text("BIO_-a \t\n,;#", max_size=30))
def test_any_iob_text_is_read_or_refused(labelled):
    try:
        text, terms = read_iob("f", labelled)
    except TermloomError as error:
        assert "f, line" in str(error)
    else:
        assert all(term in text for term in terms)


def test_mistakes_are_named(files):
    text, gold = files
    assert "--gold FILE" in run("evaluate", text).output
    assert "wind.txt, line 1: expected a word" in run("evaluate", text, "--iob").output
    assert "Unknown ranker" in run("evaluate", text, "--gold", gold, "--ranker", "best").output
    gold.write_bytes(b"\n")
    assert "gold.txt holds no terms" in run("evaluate", text, "--gold", gold).output
    assert "not laid out as ACTER" in run("train-ranker", text.parent, "-o", text.parent / "out").output


def test_a_trained_ranker_learns_its_data(tmp_path, monkeypatch, extract):
    monkeypatch.setattr(training, "SCHEDULE", Schedule(members=1, steps=200))
    for domain, text, terms in (("wind", WIND, "people\nidea"), ("equi", HORSES, "weight")):
        annotated = tmp_path / "data/en" / domain / "annotated"
        for name, content in (
            ("texts/1.txt", text),
            ("annotations/unique_annotation_lists/x_terms_nes.tsv", terms),
        ):
            (annotated / name).parent.mkdir(parents=True)
            (annotated / name).write_text(content, encoding="utf-8")
    assert "en-equi" in run("train-ranker", tmp_path / "data", "-o", tmp_path / "out").stdout
    assert ranker_card(tmp_path / "out")["sources"][0]["name"] == "data"
    found = extract(WIND, suffix="txt")
    score = rank(found.evidence, learned=load_ranker(tmp_path / "out")).score
    assert score[number(found, "people")] > 0.5 > score[number(found, "gearbox")]
