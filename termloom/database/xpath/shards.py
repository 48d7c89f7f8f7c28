"""The index of a corpus: one `NodeTable` for each run of documents, built when a query first needs it."""

import hashlib
import threading
from collections.abc import Collection, Sequence
from typing import Protocol

from termloom.database.xpath.building import build_table
from termloom.database.xpath.items import Documents, Entry, in_groups
from termloom.database.xpath.nodes import NodeTable

SHARD_TOKENS = 250_000  # a change rebuilds only its shards, and the first page waits for only one
NODES_IN_MEMORY = 16_000_000  # about 7M tokens; the tables past that are read again for each query


class Shelf(Protocol):
    """Where tables last from one process to the next."""

    def load(self, key: str) -> NodeTable | None: ...
    def save(self, key: str, table: NodeTable, current: Collection[str]) -> None:
        """Store a table, and drop those whose keys are not current."""


class Shard:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.key = hashlib.sha256(repr([entry[:2] for entry in entries]).encode()).hexdigest()


class Shards:
    def __init__(self, shelf: Shelf | None = None) -> None:
        self._shelf = shelf
        self._tables: dict[str, NodeTable] = {}
        self._current: set[str] = set()
        self._lock = threading.Lock()  # two queries must not build one table

    def divide(self, documents: Documents) -> list[Shard]:
        """The shards of the corpus as it is now. Tables of any others are forgotten."""
        shards = list(map(Shard, in_groups(documents.entries, SHARD_TOKENS)))
        self._current = {shard.key for shard in shards}
        self._tables = {key: table for key, table in self._tables.copy().items() if key in self._current}
        return shards

    def table(self, shard: Shard, documents: Documents) -> NodeTable:
        if (table := self._tables.get(shard.key)) is not None:
            return table
        with self._lock:
            table = self._tables.get(shard.key)
            if table is None and self._shelf:
                table = self._shelf.load(shard.key)
            if table is None:
                table = build_table((entry.id, documents.xml(entry.id)) for entry in shard.entries)
                if self._shelf:
                    self._shelf.save(shard.key, table, self._current)
            if sum(map(len, self._tables.copy().values())) < NODES_IN_MEMORY:
                self._tables[shard.key] = table
            return table
