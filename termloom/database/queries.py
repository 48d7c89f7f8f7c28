"""What a corpus file keeps for XPath: past queries, saved queries, and the tables of the index."""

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

    def load(self, number: int) -> NodeTable | None:
        data = derived.load(self.store, f"{_PREFIX}{number}", _LAYOUT)
        return unpack(NodeTable, data) if data else None

    def save(self, number: int, table: NodeTable, count: int) -> None:
        with suppress(StorageError):
            for name in set(derived.names(self.store, _PREFIX)) - {f"{_PREFIX}{n}" for n in range(count)}:
                derived.discard(self.store, name)
        derived.save(self.store, f"{_PREFIX}{number}", _LAYOUT, pack(table))
