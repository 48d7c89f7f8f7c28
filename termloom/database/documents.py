"""Documents in a corpus file: their descriptions, originals, TEI and analyses."""

import hashlib
import json
import zlib
from dataclasses import dataclass
from typing import Any

from termloom.database.store import Store
from termloom.errors import NotFoundError


@dataclass(frozen=True)
class DocumentInfo:
    id: int
    name: str
    title: str
    language: str
    metadata: dict[str, str]
    words: int
    upload: int  # documents that were added together share this number
    added: str  # ISO 8601, UTC
    edition: int = 0  # counts changes to the TEI header


_SELECT = "SELECT id, name, title, language, metadata, words, upload, added, edition FROM documents"


def _info(row: Any) -> DocumentInfo:
    return DocumentInfo(row[0], row[1], row[2], row[3], json.loads(row[4]), *row[5:])


def list_all(store: Store) -> list[DocumentInfo]:
    with store.read() as db:
        return [_info(row) for row in db.execute(f"{_SELECT} ORDER BY id")]


def find_by_text(store: Store, text_digest: str) -> DocumentInfo | None:
    with store.read() as db:
        row = db.execute(f"{_SELECT} WHERE text_digest = ?", (text_digest,)).fetchone()
    return _info(row) if row else None


def insert(store: Store, info: DocumentInfo, text_digest: str, original: bytes, tei: bytes) -> int:
    """Store a new document, and return the id that it got in place of `info.id`."""
    original_digest = hashlib.sha256(original).hexdigest()
    described = (info.name, info.title, info.language, json.dumps(info.metadata), info.words)
    with store.write() as db:
        document = db.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?) RETURNING id",
            (*described, info.upload, info.added, text_digest, original_digest),
        ).fetchone()[0]
        db.execute("INSERT INTO tei VALUES (?, ?)", (document, tei))
        db.execute("INSERT OR IGNORE INTO originals VALUES (?, ?)", (original_digest, original))
    return document


def update(store: Store, info: DocumentInfo, tei: bytes) -> None:
    """Replace a document's title, language, metadata and TEI."""
    with store.write() as db:
        db.execute(
            "UPDATE documents SET title = ?, language = ?, metadata = ?, edition = edition + 1 WHERE id = ?",
            (info.title, info.language, json.dumps(info.metadata), info.id),
        )
        db.execute("UPDATE tei SET data = ? WHERE document = ?", (tei, info.id))


def delete(store: Store, document: int) -> None:
    with store.write() as db:
        db.execute("DELETE FROM documents WHERE id = ?", (document,))
        db.execute("DELETE FROM originals WHERE digest NOT IN (SELECT original_digest FROM documents)")


def get(store: Store, document: int) -> DocumentInfo:
    return _info(_row(store, f"{_SELECT} WHERE id = ?", document))


def read_tei(store: Store, document: int) -> bytes:
    return _row(store, "SELECT data FROM tei WHERE document = ?", document)[0]


def read_original(store: Store, document: int) -> bytes:
    query = "SELECT data FROM documents JOIN originals ON digest = original_digest WHERE id = ?"
    return _row(store, query, document)[0]


def _row(store: Store, query: str, document: int) -> Any:
    with store.read() as db:
        row = db.execute(query, (document,)).fetchone() if 0 <= document < 2**63 else None
    if row is None:
        raise NotFoundError(f"This corpus has no document {document}. It may have been removed.")
    return row


def save_analysis(store: Store, document: int, fingerprint: str, data: bytes) -> None:
    """Does nothing if the document has been removed meanwhile."""
    with store.write() as db:
        db.execute(
            "INSERT OR REPLACE INTO analyses SELECT id, ?, ?, ? FROM documents WHERE id = ?",
            (fingerprint, zlib.crc32(data), data, document),
        )


def load_analysis(store: Store, document: int, fingerprint: str) -> bytes | None:
    """None if the analysis is missing, damaged or another model's."""
    with store.read() as db:
        query = "SELECT checksum, data FROM analyses WHERE document = ? AND fingerprint = ?"
        row = db.execute(query, (document, fingerprint)).fetchone()
    return row[1] if row and zlib.crc32(row[1]) == row[0] else None


def list_analysed(store: Store, fingerprint: str) -> set[int]:
    with store.read() as db:
        return {
            row[0]
            for row in db.execute("SELECT document FROM analyses WHERE fingerprint = ?", (fingerprint,))
        }
