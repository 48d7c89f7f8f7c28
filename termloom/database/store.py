"""A corpus file: opening it, transactions, and its format version."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from termloom.database import mending
from termloom.errors import NotFoundError, TermloomError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"TLom")
WAIT_FOR_WRITER = 120  # seconds

Connection = sqlite3.Connection
_PROPERTY = "SELECT value FROM properties WHERE name = ?"


class StorageError(TermloomError):
    """The corpus file could not be read or written. The transaction changed nothing."""


class MendedError(StorageError):
    """The damage that stopped the transaction was in what can be rebuilt. It can now be repeated."""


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
            self._idle.append(_connect(None))
            _create_tables(self._idle[0])
        else:
            check_format(path)

    @staticmethod
    def create(path: Path) -> "Store":
        with _explained(), closing(_connect(path, "rwc")) as db:
            _create_tables(db)
            db.execute("PRAGMA journal_mode = WAL")
        return Store(path)

    def read(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one state of the corpus and keeps no writer waiting."""
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that is on the disk, whole, when the block ends, or else changes nothing."""
        return self._transaction("BEGIN IMMEDIATE")

    @property
    def in_transaction(self) -> bool:
        """Whether this thread is, so that what it reads may yet be rolled back."""
        return getattr(self._current, "db", None) is not None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        """A transaction inside another of the same thread is a part of it."""
        if self.in_transaction:
            yield self._current.db
            return
        if self.path and not self.path.exists():
            raise NotFoundError("This corpus has been deleted.")
        with self._turn, _explained():
            db = self._current.db = self._borrow()
            try:
                db.execute(begin)
                yield db
                db.commit()
            except sqlite3.DatabaseError as error:
                if _code(error) == sqlite3.SQLITE_CORRUPT and self._mend(db):
                    raise MendedError(
                        "The corpus's index was damaged, and is now mended. Try again."
                    ) from error
                raise
            finally:
                self._current.db = None
                db.rollback()
                self._idle.append(db)

    def _mend(self, db: Connection) -> bool:
        """Replace damaged derived tables and free pages, unless damage has reached what cannot be rebuilt."""
        db.rollback()
        if (damaged := mending.damaged_tables(db)).difference(mending.DERIVED):
            return False
        if damaged:
            db.execute("BEGIN IMMEDIATE")
            mending.renew_derived(db)
            self.advance("generation")  # whoever is building an index must start again
            db.commit()
        # This makes a new list of free pages. If there is no room for it, a check will try again.
        with suppress(sqlite3.OperationalError):
            db.execute("VACUUM")
        return True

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
            row = db.execute(_PROPERTY, (name,)).fetchone()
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
        with self.read() as db, closing(_connect(path, "rwc")) as copy:
            db.backup(copy)
        with closing(Store(path)) as copied:
            copied.drop_derived()

    def drop_derived(self) -> None:
        """It also leaves no trace of removed documents in the file's free pages."""
        self.mend()  # deleting from a damaged table could free the pages of another
        with self.write() as db:
            for table in mending.DERIVED:
                db.execute(f"DELETE FROM {table}")
            db.commit()
            db.executescript("VACUUM; PRAGMA journal_mode = WAL")

    def mend(self, table: str | None = None) -> None:
        """Look for damage in the file or in one table. If it is only in derived data, drop that."""
        with suppress(MendedError), self.read() as db:
            if mending.find_damage(db, table):
                self._mend(db)

    def find_damage(self) -> list[str]:
        with self.read() as db:
            strays = [f"A stray row in {row[0]}" for row in db.execute("PRAGMA foreign_key_check")]
            return mending.find_damage(db) + strays

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def check_format(path: Path) -> None:
    """Refuse, without writing to it, a file that this release cannot open."""
    with _explained(), closing(_open(path, "ro")) as db:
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


def peek(path: Path, name: str) -> Any:
    """A property of a corpus if it can be read at all, whatever the file's format version. Else None."""
    try:
        with closing(_open(path, "ro")) as db:
            return json.loads(db.execute(_PROPERTY, (name,)).fetchone()[0])
    except (sqlite3.Error, TypeError, ValueError):
        return None


def _open(path: Path | None, mode: str) -> Connection:
    # `Path.as_uri` would make a Windows share's server the URI's host, which SQLite refuses.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}" if path else ""
    return sqlite3.connect(uri, WAIT_FOR_WRITER, isolation_level=None, check_same_thread=False, uri=True)


def _connect(path: Path | None, mode: str = "rw") -> Connection:
    """Only the mode "rwc" makes a file, so a corpus that has just been deleted stays so."""
    db = _open(path, mode)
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
    sqlite3.SQLITE_READONLY: "The corpus file, its folder, or its -wal or -shm file is read-only.",
    sqlite3.SQLITE_CANTOPEN: "The corpus file cannot be opened. Check its folder's permissions and space.",
    sqlite3.SQLITE_NOTADB: "The file is not a Termloom corpus.",
    sqlite3.SQLITE_CORRUPT: "The corpus file is damaged. Restore it from a backup.",
}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if cause := _CAUSES.get(_code(error)):
            raise StorageError(cause) from error
        raise


def _code(error: sqlite3.Error) -> int:
    """The low byte of an extended result code is the primary code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
