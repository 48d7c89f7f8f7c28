"""A corpus file: opening it, transactions, and its format version."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from termloom.errors import NotFoundError, TermloomError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"TLom")
WAIT_FOR_WRITER = 120  # seconds

Connection = sqlite3.Connection


class StorageError(TermloomError):
    """The corpus file could not be read or written. The transaction changed nothing."""


class Store:
    """One corpus's SQLite file, for any number of threads and processes.

    With no path it is a private database that vanishes when it is closed.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._idle: list[Connection] = []
        # A private database exists in one connection only, so threads take turns with it.
        self._turn: AbstractContextManager[object] = nullcontext() if path else threading.RLock()
        self._current = threading.local()
        if path is None:
            self._idle.append(_connect(""))
            _create_tables(self._idle[0])
        else:
            check_format(path)

    @staticmethod
    def create(path: Path) -> "Store":
        with _explained(), closing(_connect(path)) as db:
            _create_tables(db)
            db.execute("PRAGMA journal_mode = WAL")
        return Store(path)

    def read(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one state of the corpus and keeps no writer waiting."""
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that is on the disk, whole, when the block ends, or else changes nothing."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        """A transaction inside another of the same thread is a part of it."""
        if outer := getattr(self._current, "db", None):
            yield outer
            return
        if self.path and not self.path.exists():
            raise NotFoundError("This corpus has been deleted.")
        with self._turn, _explained():
            db = self._current.db = self._borrow()
            try:
                db.execute(begin)
                yield db
                db.commit()
            finally:
                self._current.db = None
                db.rollback()
                self._idle.append(db)

    def _borrow(self) -> Connection:
        try:
            return self._idle.pop()
        except IndexError:
            if self.path is None:
                raise NotFoundError("This corpus has been closed.") from None
            return _connect(self.path)

    def get(self, name: str, default: Any = None) -> Any:
        """A property of the corpus."""
        with self.read() as db:
            row = db.execute("SELECT value FROM properties WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def set(self, name: str, value: object) -> None:
        with self.write() as db:
            db.execute("INSERT OR REPLACE INTO properties VALUES (?, ?)", (name, json.dumps(value)))

    def advance(self, counter: str) -> int:
        """Add one to a counter. Call it inside the transaction whose change it announces."""
        with self.write():
            self.set(counter, value := self.get(counter, 0) + 1)
        return value

    def copy_to(self, path: Path) -> None:
        """Write what cannot be rebuilt to a new file, as it stands at one moment."""
        with self.read() as db, closing(_connect(path)) as copy:
            db.backup(copy)
            with closing(Store(path)) as copied:
                copied.drop_derived()
            # This also leaves no trace of removed documents in the file's free pages.
            copy.executescript("VACUUM; PRAGMA journal_mode = WAL")

    def drop_derived(self) -> None:
        with self.write() as db:
            db.execute("DELETE FROM derived")
            db.execute("DELETE FROM analyses")

    def find_damage(self) -> list[str]:
        with self.read() as db:
            faults = [row[0] for row in db.execute("PRAGMA integrity_check") if row[0] != "ok"]
            return faults + [f"A stray row in {row[0]}" for row in db.execute("PRAGMA foreign_key_check")]

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def check_format(path: Path) -> None:
    """Refuse, without writing to it, a file that this release cannot open."""
    with _explained(), closing(_connect_read_only(path)) as db:
        application, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
    if application != APPLICATION_ID:
        raise StorageError("The file is not a Termloom corpus.")
    if version > FORMAT_VERSION:
        raise StorageError(
            f"The corpus was saved by a newer Termloom (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade Termloom to open it."
        )


def peek_name(path: Path) -> str | None:
    """The corpus's name if it can be read at all, whatever the file's format version."""
    try:
        with closing(_connect_read_only(path)) as db:
            return json.loads(db.execute("SELECT value FROM properties WHERE name = 'name'").fetchone()[0])
    except (sqlite3.Error, TypeError, ValueError):
        return None


def _connect_read_only(path: Path) -> Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=WAIT_FOR_WRITER)


def _connect(path: Path | str) -> Connection:
    db = sqlite3.connect(path, timeout=WAIT_FOR_WRITER, isolation_level=None, check_same_thread=False)
    db.executescript(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA trusted_schema = OFF;"
        "PRAGMA journal_size_limit = 67108864"
    )
    return db


def _create_tables(db: Connection) -> None:
    files = sorted((Path(__file__).parent / "tables").glob("*.sql"))
    tables = "\n".join(file.read_text(encoding="utf-8") for file in files)
    # Large pages suit the arrays and documents that make up most of a file.
    db.executescript(
        f"PRAGMA page_size = 16384; BEGIN; {tables}\n"
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; COMMIT"
    )


_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The disk refused a read or a write. It may be full or failing.",
    sqlite3.SQLITE_BUSY: "Another program has kept the corpus busy for too long. Try again.",
    sqlite3.SQLITE_READONLY: "The corpus file or its folder is read-only.",
    sqlite3.SQLITE_CANTOPEN: "The corpus file cannot be opened. Check its folder's permissions and space.",
    sqlite3.SQLITE_NOTADB: "The file is not a Termloom corpus.",
    sqlite3.SQLITE_CORRUPT: "The corpus file is damaged. Restore it from a backup.",
}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        # The low byte of an extended result code is the primary code.
        if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(cause) from error
        raise
