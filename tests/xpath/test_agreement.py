"""The index, Saxon and BaseX give the same results in the same order."""

import pytest

from termloom.database.xpath import embedded as engine
from termloom.database.xpath import shards
from tests.xpath.engines import documents_of, embedded, indexed, on_basex, oracle, values
from tests.xpath.samples import INDEXED, OTHERS, tei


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


def test_a_document_at_the_depth_limit_with_many_references_and_attributes(basex):
    attributes = "".join(f' a{number}="1"' for number in range(300))
    documents = documents_of([tei("<hi>" * 252 + f"<p{attributes}>{'&amp;' * 200_000}</p>" + "</hi>" * 252)])
    query = "//p ! [count(ancestor::*), count(@*), string-length()]"
    expected = [("255", "300", "200000")]
    assert values(embedded(query, documents)) == values(on_basex(query, documents, basex, "deep")) == expected
    assert values(embedded("//p ! (string-length() + count(ancestor::*))", documents)) == ["200255"]
