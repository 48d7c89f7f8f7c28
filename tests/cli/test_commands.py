import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from termloom.cli import termloom
from tests.samples import BASQUE, OFFSHORE, WIND

FIELDS = {"term", "language", "forms", "frequency", "documents", "pattern", "score", "likely", "status"}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    for name, text in {"wind": WIND, "sea": OFFSHORE, "eu": BASQUE}.items():
        (tmp_path / f"texts/{name}.txt").write_text(text, encoding="utf-8")


def run(*arguments, status=0):
    result = CliRunner().invoke(termloom, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def records(*arguments):
    return [json.loads(line) for line in run(*arguments, "--format", "jsonl").stdout.splitlines()]


def test_extract_prints_the_likely_the_top_or_all():
    everything = records("extract", "texts", "--all")
    assert set(everything[0]) >= FIELDS | {"measures", "variants"}
    assert records("extract", "texts") == [each for each in everything if each["likely"]] != everything
    assert records("extract", "texts", "--top", "3") == everything[:3]
    for separator, name in (("\t", "tsv"), ("  ", "table")):
        lines = run("extract", "texts", "--top", "1", "--format", name).stdout.splitlines()
        assert [line.split(separator)[0] for line in lines] == ["term", everything[0]["term"]]


def test_add_then_terms_is_extract():
    assert run("add", "energy", "texts").stdout == ""
    assert records("terms", "energy", "--all") == records("extract", "texts", "--all")
    assert records("terms", "energy", "--ranker", "cvalue") == records(
        "extract", "texts", "--ranker", "cvalue"
    )
    assert {each["language"] for each in records("terms", "energy", "--all", "--lang", "eu")} == {"eu"}


def test_decided_terms_leave_the_undecided_list(tmp_path):
    run("add", "energy", "texts/wind.txt")
    (tmp_path / "review.csv").write_text(
        "term,status\nwind turbine,accepted\nhub,rejected\n", encoding="utf-8"
    )
    run("decide", "energy", "review.csv")
    statuses = {each["term"]: each["status"] for each in records("terms", "energy", "--all")}
    undecided = {each["term"] for each in records("terms", "energy", "--all", "--undecided")}
    assert {term: statuses[term] for term in statuses.keys() - undecided} == {
        "wind turbine": "accepted",
        "hub": "rejected",
    }


def test_a_failed_file_is_named_the_rest_are_kept_and_the_status_is_1(tmp_path):
    (tmp_path / "texts/broken.pdf").write_bytes(b"%PDF-1.7\n\x00\x01 cut short")
    assert "broken.pdf" in run("add", "energy", "texts", status=1).stderr
    assert "wind turbine" in run("terms", "energy", "--all").stdout
    assert "wind turbine" in run("extract", "texts", "--all", status=1).stdout


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("terms", "nowhere"), "nowhere"),
        (("extract", "missing.txt"), "missing.txt"),
        (("extract", "texts", "--ranker", "best"), "saffron"),
        (("extract", "texts", "--lang", "xx"), "termloom train"),
    ],
)
def test_a_mistake_gets_a_message(arguments, named):
    assert named in run(*arguments, status=1).stderr


def test_the_workspace_option_goes_before_or_after_the_command():
    run("--workspace", "elsewhere", "add", "energy", "texts/wind.txt")
    assert "energy" in run("corpus", "list", "--workspace", "elsewhere").stdout
    assert "energy" not in run("corpus", "list").stdout


def test_a_corpus_is_managed_from_the_command_line():
    run("add", "energy", "texts")
    assert json.loads(run("corpus", "settings", "energy", '{"max_length": 2}').stdout)["max_length"] == 2
    run("corpus", "backup", "energy", "energy.termloom")
    run("corpus", "remove", "energy", "1")
    assert "eu.txt" not in run("corpus", "documents", "energy").stdout
    run("corpus", "rename", "energy", "old")
    run("corpus", "delete", "old", "--yes")
    assert run("corpus", "restore", "energy.termloom").stdout == "energy\n"
    assert "eu.txt" in run("corpus", "documents", "energy").stdout
    assert run("check").stdout == "energy: sound\n"


def test_check_reports_a_file_that_is_no_corpus(tmp_path):
    run("add", "energy", "texts/wind.txt")
    (tmp_path / "workspace/corpora/stray.termloom").write_text("Not a database.\n" * 99, encoding="utf-8")
    result = run("check", status=1)
    assert (
        result.stdout == "energy: sound\nstray.termloom: faulty\n"
        and "not a Termloom corpus" in result.stderr
    )


def test_help_loads_no_heavy_library():
    script = (
        "import sys, termloom.cli as c; c.termloom(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "extract" in printed and not {"numpy", "lxml", "flask", "rich"} & set(printed.split())


def test_a_card_names_the_non_commercial_data_behind_the_model_and_the_ranker():
    lines = run("languages", "eu").stdout.splitlines()
    assert all(any(name in line and "NC" in line for line in lines) for name in ("BDT", "ACTER"))
