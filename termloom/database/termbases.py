"""Imported lists of known terms and stop terms."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from termloom.database.store import Store


@dataclass(frozen=True)
class TermbaseInfo:
    id: int
    name: str
    role: str  # "known" or "stop"
    added: str  # ISO 8601, UTC
    languages: list[str]  # empty where its terms are for every language
    terms: int


class StoredTerm(NamedTuple):
    language: str
    term: str
    entry: int
    definition: str


def list_all(store: Store) -> list[TermbaseInfo]:
    with store.read() as db:
        rows = db.execute("SELECT id, name, role, added, languages, terms FROM termbases ORDER BY id")
        return [TermbaseInfo(row[0], row[1], row[2], row[3], json.loads(row[4]), row[5]) for row in rows]


def insert(store: Store, name: str, role: str, added: str, terms: Sequence[StoredTerm]) -> bool:
    """Store a termbase, unless the same terms are there in the same role."""
    digest = hashlib.sha256(json.dumps(terms).encode()).hexdigest()
    languages = json.dumps(sorted({term.language for term in terms} - {""}))
    count = len({term[:2] for term in terms})
    with store.write() as db:
        row = db.execute(
            "INSERT OR IGNORE INTO termbases VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
            (name, role, added, languages, count, digest),
        ).fetchone()
        if row:
            rows = ((row[0], *term) for term in terms)
            db.executemany("INSERT OR IGNORE INTO termbase_terms VALUES (?, ?, ?, ?, ?)", rows)
    return row is not None


def delete(store: Store, termbase: int) -> None:
    with store.write() as db:
        db.execute("DELETE FROM termbases WHERE id = ?", (termbase,))


def terms(store: Store, language: str, role: str) -> tuple[str, ...]:
    with store.read() as db:
        rows = db.execute(
            "SELECT DISTINCT term FROM termbases CROSS JOIN termbase_terms ON termbase = id"
            " WHERE role = ? AND language IN (?, '') ORDER BY term",
            (role, language),
        )
        return tuple(term for (term,) in rows)


def pairs(store: Store, source: str, target: str) -> list[tuple[str, str]]:
    """The known terms of one language, each with those of the other in its entry."""
    with store.read() as db:
        return db.execute(
            "SELECT DISTINCT a.term, b.term FROM termbases CROSS JOIN termbase_terms a ON a.termbase = id"
            " CROSS JOIN termbase_terms b INDEXED BY termbase_terms_by_entry ON b.termbase = id AND b.entry = a.entry"
            " WHERE role = 'known' AND a.language = ? AND b.language = ? ORDER BY 1, 2",
            (source, target),
        ).fetchall()


def entries_with(store: Store, language: str, terms: Sequence[str]) -> list[tuple[str, StoredTerm]]:
    """Every term of the known entries that hold one of these terms, each with its termbase's name."""
    with store.read() as db:
        rows = db.execute(
            "SELECT DISTINCT name, b.language, b.term, b.entry, b.definition"
            " FROM termbases CROSS JOIN termbase_terms a ON a.termbase = id"
            " CROSS JOIN termbase_terms b INDEXED BY termbase_terms_by_entry ON b.termbase = id AND b.entry = a.entry"
            " WHERE role = 'known' AND a.language IN (?, '') AND a.term IN (SELECT value FROM json_each(?))",
            (language, json.dumps(list(terms))),
        )
        return [(row[0], StoredTerm(*row[1:])) for row in rows]
