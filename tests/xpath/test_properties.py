"""Generated documents and queries, with Saxon as the oracle."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from termloom.database.packing import pack, unpack
from termloom.database.xpath import shards
from termloom.database.xpath.building import build_table
from termloom.database.xpath.nodes import NodeTable
from tests.xpath import generated
from tests.xpath.engines import NotIndexed, documents_of, embedded, indexed, on_basex, oracle


def generate(seed, count):
    random = Random(seed)
    documents = documents_of([generated.document(random) for _ in range(3)])
    return documents, [generated.query(random) for _ in range(count)]


@pytest.mark.parametrize("seed", range(25))
def test_the_index_agrees_with_saxon(seed, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_TOKENS", 60)
    (documents, queries), tables = generate(seed, 40), shards.Shards()
    from_index = 0
    for query in queries:
        try:
            found = indexed(query, documents, tables)
            from_index += bool(found)
        except NotIndexed:
            found = embedded(query, documents, tables)
        assert found == oracle(query, documents), query
    assert from_index >= 5


# Each of these seeds makes a query that the optimiser of BaseX 9.7 gets wrong when it is left to itself.
@pytest.mark.parametrize("seed", [29, 43, 58, 111, 213, 234, 259, 312])
def test_basex_agrees_with_saxon(seed, basex):
    documents, queries = generate(seed, 40)
    for query in queries:
        assert on_basex(query, documents, basex, "generated") == oracle(query, documents), query


TEXT = st.text("a<>&'\"]-?= \t\r\né𝒳", max_size=6)


@given(st.lists(st.tuples(TEXT, TEXT, TEXT, st.integers(0, 3)), max_size=12))
def test_a_table_holds_the_text_and_attributes_that_lxml_reads(parts):
    elements = [etree.Element("root")]
    for value, text, tail, parent in parts:
        elements.append(etree.SubElement(elements[parent % len(elements)], "e", n=value))
        elements[-1].text, elements[-1].tail = text, tail
    table = unpack(NodeTable, pack(build_table([(1, etree.tostring(elements[0], encoding="utf-8"))])))
    nodes = (table.label_name[table.label] > 3).nonzero()[0]
    vocabulary, codes = table.string_values(nodes)
    assert vocabulary[codes].tolist() == [element.xpath("string()") for element in elements[0].iter()]
    assert table.string_array[table.attribute("n", nodes[1:])].tolist() == elements[0].xpath("//@n")
