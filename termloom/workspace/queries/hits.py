"""From the places that an engine gives to what a user reads: text, concordance lines and XML."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from lxml import etree

from termloom.arrays import Ints
from termloom.database.queries import StoredTables
from termloom.database.xpath.items import Documents, Entry, Items, Value
from termloom.database.xpath.nodes import KINDS, NodeTable
from termloom.database.xpath.shards import Shards
from termloom.errors import ConflictError
from termloom.tei import TERMLOOM_NS, parse_xml
from termloom.workspace.queries.extents import extents, text_ranges, token_runs
from termloom.workspace.reader.concordance import Line, make_lines
from termloom.workspace.reader.parts import offset_of
from termloom.workspace.reader.spans import Spans

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus
    from termloom.workspace.tagged import Snapshot

LONGEST_LINE = 120  # tokens of a hit that its concordance line shows


@dataclass(frozen=True)
class Hit:
    """One result. A bare value has no document, and something outside the running text has no line."""

    number: int  # among the results, from 0
    cells: tuple[str, ...]  # a node's text or a value; several for an array or a map
    is_value: bool = True
    document_id: int | None = None
    document: str | None = None
    element: str | None = None  # the node's name, or that of the element that has the attribute
    term: str | None = None
    line: Line | None = None

    @property
    def text(self) -> str:
        return "\t".join(self.cells)

    def record(self) -> dict[str, Any]:
        line = self.line
        around = line if not self.is_value and line and line.size < LONGEST_LINE else None
        return {
            "text": self.text,
            "document": self.document,
            "document_id": self.document_id,
            "page": line and line.page,
            "element": self.element,
            "term": self.term,
            "left": around and around.left.strip(),
            "right": around and around.right.strip(),
            "position": line and line.position,
        }


class Version:
    """The corpus as one query sees it, whatever is decided or added meanwhile."""

    def __init__(self, corpus: Corpus, snapshot: Snapshot, previous: Version | None) -> None:
        self.snapshot, self._corpus = snapshot, corpus
        self.names = {number: info.name for number, info in snapshot.documents.items()}
        # Saxon's worker serves every corpus, and knows a document by its version.
        self._origin: str = previous._origin if previous else _origin(corpus)
        entries = [
            Entry(number, f"{self._origin}-{version}", snapshot.documents[number].words)
            for number, version in snapshot.versions().items()
        ]
        self.documents = Documents(entries, self._read)
        shelf = StoredTables(corpus.store) if corpus.store.path else None
        self.shards: Shards = Shards(self.documents, shelf, previous.shards if previous else None)
        self._offsets = lru_cache(64)(self._read_offsets)

    def _read(self, document: int) -> bytes:
        xml = self.snapshot.xml(document, measures=True)
        self._check(document)
        return xml

    def _read_offsets(self, document: int) -> tuple[Ints, Ints]:
        offsets = self._corpus.tagged.token_offsets(document)
        self._check(document)
        return offsets

    def _check(self, document: int) -> None:
        """A snapshot keeps statistics and decisions, but reads each document's TEI as it is now."""
        if self._corpus.documents.get(document).edition != self.snapshot.documents[document].edition:
            raise ConflictError(f"{self.names[document]} was edited meanwhile. Run the query again.")

    def _by_document(self, items: Items) -> Iterator[tuple[Items, NodeTable | None, Ints]]:
        """Each run of items from one document, with its table and their nodes."""
        bounds = np.flatnonzero(np.diff(items.document, prepend=-2, append=-2)).tolist()
        for start, end in pairwise(bounds):
            run, document = items[start:end], int(items.document[start])
            if document < 0:
                yield run, None, run.address
                continue
            table = self.shards.table_of(document)
            yield run, table, table.find(document, run.address)

    def texts(self, items: Items) -> Iterator[str]:
        if all(value is not None for value in items.value):
            yield from map(_as_text, items.value)
            return
        for run, table, nodes in self._by_document(items):
            yield from map(_as_text, _values(run, table, nodes))

    def terms(self, items: Items) -> Iterator[str]:
        """The headword of each term, and the text or value of anything else."""
        for run, table, nodes in self._by_document(items):
            keys = _keys(table, nodes) if table else [None] * len(run)
            for key, value, given in zip(keys, _values(run, table, nodes), run.value, strict=True):
                yield key if key and given is None else _as_text(value)

    def hits(self, items: Items, numbers: Ints) -> list[Hit]:
        hits: list[Hit] = []
        for run, table, nodes in self._by_document(items):
            own = numbers[len(hits) : len(hits) + len(run)].tolist()
            cells = [(v,) if isinstance(v, str) else v for v in _values(run, table, nodes)]
            if table is None:
                hits += map(Hit, own, cells)
                continue
            document = int(run.document[0])
            names = [table.names[name].rpartition("}")[2] for name in table.label_name[table.label[nodes]]]
            columns = own, cells, run.value, names, _keys(table, nodes), self._lines(document, table, nodes)
            hits += [
                Hit(number, texts, given is not None, document, self.names[document], name, key, line)
                for number, texts, given, name, key, line in zip(*columns, strict=True)
            ]
        return hits

    def _lines(self, document: int, table: NodeTable, nodes: Ints) -> list[Line | None]:
        lines: list[Line | None] = [None] * len(nodes)
        extraction = self.snapshot.index.get(self.snapshot.documents[document].language)
        if extraction and (offset := offset_of(extraction, document)) is not None:
            first, size = token_runs(*self._offsets(document), *extents(table, nodes))
            found = np.flatnonzero(size)
            spans = Spans(extraction, first[found] + offset, np.minimum(size[found], LONGEST_LINE))
            for number, line in zip(found, make_lines(spans, "line", self.names.__getitem__), strict=True):
                lines[number] = line
        return lines

    def xml(self, items: Items) -> Iterator[str]:
        for run, table, nodes in self._by_document(items):
            if table is None:
                yield from map(_as_text, run.value)
                continue
            elements = list(parse_xml(self.documents.xml(int(run.document[0]))).iter("*"))
            root = table.root_of(int(run.document[0]))
            is_element = table.label_name[table.label[root : table.end[root]]] >= len(KINDS)
            before: Ints = np.cumsum(is_element) - is_element  # [nodes of the document] elements
            for node, value in zip((nodes - root).tolist(), _values(run, table, nodes), strict=True):
                if is_element[node] or node == 0:
                    yield etree.tostring(elements[before[node]], encoding="unicode", with_tail=False)
                else:
                    yield _as_text(value)


def _origin(corpus: Corpus) -> str:
    """A corpus that is stored nowhere has no id, and a file that was named by hand may have any."""
    return hashlib.sha256(corpus.id.encode()).hexdigest()[:12] if corpus.id else secrets.token_hex(6)


def _values(run: Items, table: NodeTable | None, nodes: Ints) -> Iterator[Value]:
    """A hit's text has single spaces, as on a page."""
    if table is None:
        yield from run.value
        return
    for value, text in zip(run.value, text_ranges(table, nodes), strict=True):
        yield " ".join(table.text[text].split()) if value is None else value


def _as_text(value: Value) -> str:
    return value if isinstance(value, str) else "\t".join(value)


def _keys(table: NodeTable, nodes: Ints) -> list[str | None]:
    """A span has `tl:key`, because TEI allows it no `key`."""
    codes = np.maximum(table.attribute("key", nodes), table.attribute(f"{{{TERMLOOM_NS}}}key", nodes))
    return [table.strings[code] if code > 0 else None for code in codes.tolist()]
