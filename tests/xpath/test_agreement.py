"""The index, Saxon and BaseX give the same results in the same order."""

import pytest

from termloom.database.xpath import embedded as engine
from termloom.database.xpath import shards
from tests.xpath.engines import embedded, indexed, on_basex, oracle, values
from tests.xpath.samples import INDEXED, OTHERS


@pytest.fixture(autouse=True)
def several_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_TOKENS", 60)
    monkeypatch.setattr(engine, "BATCH_TOKENS", 40)


@pytest.mark.parametrize("query", INDEXED)
def test_the_index_agrees_with_saxon(query, documents):
    expected = oracle(query, documents)
    assert expected
    assert indexed(query, documents) == expected


@pytest.mark.parametrize("query", OTHERS)
def test_streaming_agrees_with_saxon_on_the_whole_corpus(query, documents):
    expected = oracle(query, documents)
    assert expected
    assert embedded(query, documents) == expected


@pytest.mark.parametrize("query", INDEXED + OTHERS)
def test_basex_agrees_with_saxon(query, documents, basex):
    assert on_basex(query, documents, basex) == oracle(query, documents)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("count(//term)", ["12"]),
        ("count(//tei:term)", ["12"]),
        ("count((//term)[1])", ["1"]),
        ("count(/TEI)", ["4"]),
        ("//head//term/@key", ["offshore wind turbine", "wind turbine", "blade"]),
        ("distinct-values(//term[@n > 9]/@n)", ["12", "40", "100"]),
        ("distinct-values(//term[@n >= '9']/@n)", ["9"]),
        ("(//note/..)[1]/string()", ["Salt & rainSee wind turbines"]),
        ("(//term)[1] ! [@key, @n]", [("offshore wind turbine", "12")]),
        ("''", [""]),
        ("()", []),
    ],
)
def test_results_worked_out_by_reading_the_documents(query, expected, documents):
    assert values(embedded(query, documents)) == expected
