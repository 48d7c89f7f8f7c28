"""Derived data, kept under a name with a key that says what it was derived from.

It can always be made again. So damaged or half-written data reads as missing, and a write that fails
is no error.
"""

import secrets
import zlib
from contextlib import suppress

from termloom.database.store import StorageError, Store

# One transaction a part: a reviewer's decision never waits for a whole index to be written.
PART_SIZE = 4 * 2**20


def save(store: Store, name: str, key: str, data: bytes) -> None:
    """Replace what the name holds. Until the last part is in, readers get the old data."""
    writer = secrets.token_hex(8)
    starts = range(0, max(len(data), 1), PART_SIZE)
    with suppress(StorageError):
        for number, start in enumerate(starts):
            part = memoryview(data)[start : start + PART_SIZE]
            with store.write() as db:
                row = (name, key, number, len(starts), writer, zlib.crc32(part), part)
                db.execute("INSERT INTO derived VALUES (?, ?, ?, ?, ?, ?, ?)", row)
                if number == len(starts) - 1:
                    db.execute("DELETE FROM derived WHERE name = ? AND writer != ?", (name, writer))


def load(store: Store, name: str, key: str | None) -> bytearray | None:
    """What the name holds, if it is whole and has this key. None stands for any key."""
    with suppress(StorageError), store.read() as db:
        whole = db.execute(
            "SELECT writer FROM derived WHERE name = ? AND key = coalesce(?, key)"
            " GROUP BY writer HAVING count(*) = max(parts)",
            (name, key),
        ).fetchone()
        if whole:
            data = bytearray()
            parts = "SELECT checksum, data FROM derived WHERE name = ? AND writer = ? ORDER BY part"
            for checksum, part in db.execute(parts, (name, whole[0])):
                if zlib.crc32(part) != checksum:
                    return None
                data += part
            return data
    return None


def names(store: Store, prefix: str) -> list[str]:
    with store.read() as db:
        rows = db.execute("SELECT DISTINCT name FROM derived WHERE instr(name, ?) = 1 ORDER BY 1", (prefix,))
        return [name for (name,) in rows]


def discard(store: Store, name: str) -> None:
    with store.write() as db:
        db.execute("DELETE FROM derived WHERE name = ?", (name,))
