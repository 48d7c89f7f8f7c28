"""What a corpus file keeps for XPath: past queries, saved queries, and the tables of the index."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from termloom.database import derived
from termloom.database.packing import pack, unpack
from termloom.database.store import StorageError, Store
from termloom.database.xpath.nodes import NodeTable

HISTORY_LENGTH = 50
_PREFIX = "xpath:"
_LAYOUT = "1"  # of `NodeTable`; a table that another release stored reads as missing


def history(store: Store) -> list[str]:
    """The latest first."""
    with store.read() as db:
        return [xpath for (xpath,) in db.execute("SELECT xpath FROM query_history ORDER BY id DESC")]


def remember(store: Store, xpath: str) -> None:
    """A corpus that cannot be written to can still be queried."""
    with suppress(StorageError), store.write() as db:
        db.execute("INSERT OR REPLACE INTO query_history (xpath) VALUES (?)", (xpath,))
        latest = "SELECT id FROM query_history ORDER BY id DESC LIMIT ?"
        db.execute(f"DELETE FROM query_history WHERE id NOT IN ({latest})", (HISTORY_LENGTH,))


def clear_history(store: Store) -> None:
    with store.write() as db:
        db.execute("DELETE FROM query_history")


def saved(store: Store) -> dict[str, str]:
    with store.read() as db:
        return dict(db.execute("SELECT name, xpath FROM saved_queries ORDER BY name COLLATE NOCASE"))


def save(store: Store, name: str, xpath: str) -> None:
    with store.write() as db:
        db.execute("INSERT OR REPLACE INTO saved_queries VALUES (?, ?)", (name, xpath))


def remove(store: Store, name: str) -> None:
    with store.write() as db:
        db.execute("DELETE FROM saved_queries WHERE name = ?", (name,))


@dataclass(frozen=True)
class StoredTables:
    """A `shards.Shelf` among the corpus's derived data."""

    store: Store

    def load(self, key: str) -> NodeTable | None:
        data = derived.load(self.store, _PREFIX + key, _LAYOUT)
        return unpack(NodeTable, data) if data else None

    def save(self, key: str, table: NodeTable, current: Collection[str]) -> None:
        with suppress(StorageError):
            for name in derived.names(self.store, _PREFIX):
                if name.removeprefix(_PREFIX) not in current:
                    derived.discard(self.store, name)
        if key in current:
            derived.save(self.store, _PREFIX + key, _LAYOUT, pack(table))
