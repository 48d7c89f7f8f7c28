"""Generated documents and queries, with Saxon as the oracle."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from termloom.database.packing import pack, unpack
from termloom.database.xpath import saxon, shards
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.building import build_table
from termloom.database.xpath.embedded import Evaluation
from termloom.database.xpath.nodes import NodeTable
from termloom.database.xpath.patterns import as_python
from termloom.database.xpath.projection import attributes_seen
from termloom.database.xpath.rules import prepare
from tests.xpath import generated
from tests.xpath.engines import (
    NotIndexed,
    documents_of,
    embedded,
    indexed,
    listed,
    on_basex,
    oracle,
    watching,
)
from tests.xpath.samples import DOCUMENTS


def generate(seed, count):
    random = Random(seed)
    documents = documents_of([generated.document(random) for _ in range(3)])
    return documents, [generated.query(random) for _ in range(count)]


@pytest.mark.parametrize("seed", range(25))
def test_the_index_agrees_with_saxon(seed, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_TOKENS", 60)
    documents, queries = generate(seed, 40)
    queries += [f"//{test}[{text}]" for test in ("*", "node()") for text in generated.TEXT_TESTS]
    queries += [f"/descendant-or-self::node()[{way}-sibling::*[1][@k]]" for way in ("following", "preceding")]
    tables, from_index = shards.Shards(documents), 0
    for query, expected in [(query, oracle(query, documents)) for query in queries]:
        try:
            found = indexed(query, documents, tables)
            from_index += bool(found)
        except NotIndexed:
            found = embedded(query, documents, tables)
        assert found == expected, query
    assert from_index >= 5


# Each of these seeds makes a query that the optimiser of BaseX 9.7 gets wrong when it is left to itself.
@pytest.mark.parametrize("seed", [29, 43, 58, 111, 213, 234, 259, 312])
def test_basex_agrees_with_saxon(seed, basex):
    documents, queries = generate(seed, 40)
    for query in queries:
        assert on_basex(query, documents, basex, "generated") == oracle(query, documents), query


@pytest.mark.parametrize("seed", range(10))
def test_saxon_finds_the_same_in_documents_that_lack_the_attributes_it_is_not_asked_about(seed):
    random = Random(seed)
    documents = documents_of(
        [*(generated.document(random).replace("<?pi b?>", "") for _ in "ab"), *DOCUMENTS]
    )
    queries = ["//node() ! [local-name(), namespace-uri(), string(), @rend, @xml:id, @tl:cvalue]"]
    queries += [generated.query(random) for _ in range(5)]
    for query, expected in [(query, oracle(query, documents)) for query in queries]:
        expr = prepare(query)
        with Evaluation(shards.Shards(documents), Budget(), attributes_seen(expr)) as evaluation:
            assert listed([evaluation.whole(expr)]) == expected, query
            assert frozenset in map(type, evaluation.trees.worker.held.values())


@pytest.mark.parametrize("seed", range(10))
def test_after_a_change_only_the_changed_documents_are_read(seed):
    random = Random(seed)
    texts = {number: generated.document(random) for number in range(1, 6)}
    tables = shards.Shards(documents_of(texts))
    indexed("/", tables.documents, tables)
    for changed in (random.sample(range(1, 9), 2), [], random.sample(range(1, 9), 1)):
        del texts[random.choice(list(texts))]
        texts = dict(sorted((texts | {number: generated.document(random) for number in changed}).items()))
        documents, read = documents_of(texts), []
        tables = shards.Shards(watching(documents, read), previous=tables)
        queries = ["//node()", "//*/@k", "//*[@n > 5]/../string()", "distinct-values(//text())"]
        found = [indexed(query, documents, tables) for query in queries]
        assert read == sorted(changed)
        assert found == [oracle(query, documents) for query in queries]


@given(st.text("ab.*+?|()[]^$-", max_size=7))
@settings(max_examples=300)
def test_a_pattern_that_python_runs_matches_what_it_does_in_saxon(pattern):
    if compiled := as_python(pattern):
        texts = ["", "a", "ab", "b-a", "a\n", "a\rb", "bbA"]
        with saxon.borrow(documents_of([]), Budget()) as worker:
            expected = worker.ask("strings", f"$termloom.input ! matches(., '{pattern}')", [], texts)
        assert [str(bool(compiled.search(text))).lower() for text in texts] == expected


TEXT = st.text("a<>&'\"]-?= \t\r\né𝒳", max_size=6)


@given(st.lists(st.tuples(TEXT, TEXT, TEXT, st.integers(0, 3)), max_size=12))
def test_a_table_holds_the_text_and_attributes_that_lxml_reads(parts):
    elements = [etree.Element("root")]
    for value, text, tail, parent in parts:
        elements.append(etree.SubElement(elements[parent % len(elements)], "e", n=value))
        elements[-1].text, elements[-1].tail = text, tail
    table = unpack(
        NodeTable, pack(build_table(documents_of([etree.tostring(elements[0], encoding="unicode")])))
    )
    nodes = (table.label_name[table.label] > 3).nonzero()[0]
    vocabulary, codes = table.string_values(nodes)
    assert vocabulary[codes].tolist() == [element.xpath("string()") for element in elements[0].iter()]
    assert table.string_array[table.attribute("n", nodes[1:])].tolist() == elements[0].xpath("//@n")
