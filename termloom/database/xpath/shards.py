"""The index of a corpus: one `NodeTable` for each run of documents, brought up to date when a query needs it."""

import threading
from itertools import chain, repeat
from typing import Protocol

from termloom.database.xpath.building import build_table
from termloom.database.xpath.items import Documents, in_groups
from termloom.database.xpath.nodes import NodeTable
from termloom.database.xpath.splicing import splice

SHARD_TOKENS = 250_000
NODES_IN_MEMORY = 24_000_000  # about 6M words; the tables past that are read again for each query


class Shelf(Protocol):
    """Where tables last from one process to the next."""

    def load(self, number: int) -> NodeTable | None: ...

    def save(self, number: int, table: NodeTable, count: int) -> None:
        """Store one of `count` tables, and drop any beyond them."""


class Shards:
    """The tables of one state of the corpus. They start from those of the `previous` state."""

    def __init__(
        self, documents: Documents, shelf: Shelf | None = None, previous: "Shards | None" = None
    ) -> None:
        self.documents = documents
        # The first are small, so that the first page of results does not wait for a large one to be built.
        sizes = chain((SHARD_TOKENS // 10, SHARD_TOKENS // 3), repeat(SHARD_TOKENS))
        self.groups = in_groups(documents.entries, sizes)
        self._number_of = {entry.id: number for number, group in enumerate(self.groups) for entry in group}
        self._versions = [[entry.version for entry in group] for group in self.groups]
        self._shelf = shelf
        self._is_latest = True
        self._tables: dict[int, NodeTable] = {}  # current or not
        self._last_read: dict[int, NodeTable] = {}  # the one table beyond NODES_IN_MEMORY
        self._lock = threading.Lock()  # two queries must not build one table
        if previous:
            previous._is_latest = False
            kept, previous._tables = previous._tables.copy(), {}
            self._tables = {number: table for number, table in kept.items() if number < len(self.groups)}

    def table_of(self, document_id: int) -> NodeTable:
        return self.table(self._number_of[document_id])

    def table(self, number: int) -> NodeTable:
        if self._is_current(number, table := self._in_memory(number)):
            return table  # type: ignore[return-value]
        with self._lock:
            table = self._in_memory(number)
            if self._shelf and not self._is_current(number, table):
                stored = self._shelf.load(number)
                table = stored if table is None or self._is_current(number, stored) else table
            if table is None or not self._is_current(number, table):
                table = self._update(number, table)
                if self._shelf and self._is_latest:
                    self._shelf.save(number, table, len(self.groups))
            self._tables.pop(number, None)
            if self._is_latest and sum(map(len, self._tables.copy().values())) < NODES_IN_MEMORY:
                self._tables[number] = table
            else:
                self._last_read = {number: table}
            return table

    def _in_memory(self, number: int) -> NodeTable | None:
        return self._tables.get(number) or self._last_read.get(number)

    def _is_current(self, number: int, table: NodeTable | None) -> bool:
        if table is None or table.versions != self._versions[number]:
            return False
        return table.document_ids.tolist() == [entry.id for entry in self.groups[number]]

    def _update(self, number: int, old: NodeTable | None) -> NodeTable:
        """Read only the documents that the old table lacks. After a decision, those are its term's."""
        group = self.groups[number]
        held = set(zip(old.document_ids.tolist(), old.versions, strict=True)) if old else set()
        missing = [entry for entry in group if (entry.id, entry.version) not in held]
        new = build_table(Documents(missing, self.documents.xml))
        return splice(old, new, [entry.id for entry in group]) if old and len(missing) < len(group) else new
