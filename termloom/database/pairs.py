"""Translation memories in a corpus file, their alignments, and the decisions on term pairs."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from termloom.database.store import Store


class Direction(NamedTuple):
    source: str  # language codes
    target: str


@dataclass(frozen=True)
class MemoryInfo:
    id: int
    name: str
    source: str
    target: str
    size: int  # units
    documents: list[int]  # of its TEI

    def serves(self, direction: Direction) -> bool:
        """A memory serves both directions between its languages."""
        return {self.source, self.target} == {*direction}


@dataclass(frozen=True)
class PairDecision:
    source: str
    target: str  # as it was proposed when the first decision was made
    forms: list[str] = field(default_factory=list)  # find the pair again if its target's headword changes
    status: str | None = None
    edited: str = ""  # the reviewer's target
    note: str = ""
    dated: str = ""  # ISO 8601, UTC
    revision: int = 0


def list_memories(store: Store) -> list[MemoryInfo]:
    with store.read() as db:
        rows = db.execute("SELECT id, name, source, target, size, documents FROM memories ORDER BY id")
        return [MemoryInfo(row[0], row[1], row[2], row[3], row[4], json.loads(row[5])) for row in rows]


def insert_memory(
    store: Store, name: str, direction: Direction, sources: list[str], targets: list[str]
) -> bool:
    """Whether the memory is new. The same text in the other direction is not."""
    digest = hashlib.sha256()
    for language, side in sorted(zip(direction, (sources, targets), strict=True)):
        digest.update("\n".join([language, *side, ""]).encode())
    with store.write() as db:
        if db.execute("SELECT id FROM memories WHERE digest = ?", (digest.hexdigest(),)).fetchone():
            return False
        memory = db.execute(
            "INSERT INTO memories (name, source, target, size, digest) VALUES (?, ?, ?, ?, ?) RETURNING id",
            (name, *direction, len(sources), digest.hexdigest()),
        ).fetchone()[0]
        rows = ((memory, *unit) for unit in zip(sources, targets, strict=True))
        db.executemany("INSERT INTO units VALUES (NULL, ?, ?, ?)", rows)
    return True


def memory_text(store: Store, memory: int) -> tuple[list[str], list[str]]:
    """The sources and the targets."""
    with store.read() as db:
        rows = db.execute(
            "SELECT source, target FROM units WHERE memory = ? ORDER BY id", (memory,)
        ).fetchall()
    return [row[0] for row in rows], [row[1] for row in rows]


def set_documents(store: Store, memory: int, documents: Sequence[int]) -> None:
    with store.write() as db:
        db.execute("UPDATE memories SET documents = ? WHERE id = ?", (json.dumps(documents), memory))


def delete_memory(store: Store, memory: int) -> None:
    with store.write() as db:
        db.execute("DELETE FROM memories WHERE id = ?", (memory,))


_UNITS = """
    SELECT units.id, iif(memories.source = :source, units.source, units.target),
        iif(memories.source = :source, units.target, units.source)
"""
_OF_MEMORIES = "FROM units JOIN memories ON memories.id = memory"


def all_units(store: Store, direction: Direction) -> Iterator[tuple[int, str, str]]:
    """The id, source and target of every unit between two languages."""
    between = "memories.source IN (:source, :target) AND memories.target IN (:source, :target)"
    with store.read() as db:
        yield from db.execute(f"{_UNITS} {_OF_MEMORIES} WHERE {between} ORDER BY 1", direction._asdict())


def some_units(store: Store, direction: Direction, ids: Sequence[int]) -> dict[int, tuple[str, str, str]]:
    """The source, target and memory's name of those units that still exist."""
    query = f"{_UNITS}, name {_OF_MEMORIES} WHERE units.id IN (SELECT value FROM json_each(:ids))"
    with store.read() as db:
        return {
            row[0]: row[1:] for row in db.execute(query, {"source": direction.source, "ids": json.dumps(ids)})
        }


def list_directions(store: Store) -> list[Direction]:
    """The latest alignment's first."""
    with store.read() as db:
        return [
            Direction(*row) for row in db.execute("SELECT source, target FROM alignments ORDER BY rowid DESC")
        ]


def save_alignment(
    store: Store,
    direction: Direction,
    baits: Sequence[str],
    word_list: Sequence[tuple[str, str]],
    caught: bytes,
) -> None:
    with store.write() as db:
        row = (*direction, json.dumps(baits), json.dumps(word_list), caught)
        db.execute("INSERT OR REPLACE INTO alignments VALUES (?, ?, ?, ?, ?)", row)


def load_given(store: Store, direction: Direction) -> tuple[list[str], list[tuple[str, str]]]:
    """The baits and the word list of the last alignment."""
    with store.read() as db:
        query = "SELECT baits, word_list FROM alignments WHERE source = ? AND target = ?"
        baits, word_list = map(json.loads, db.execute(query, direction).fetchone() or ("[]", "[]"))
    return baits, [(source, target) for source, target in word_list]


def load_caught(store: Store, direction: Direction) -> bytes | None:
    with store.read() as db:
        row = db.execute(
            "SELECT caught FROM alignments WHERE source = ? AND target = ?", direction
        ).fetchone()
    return row[0] if row else None


def list_decisions(store: Store, direction: Direction) -> list[PairDecision]:
    """Oldest first."""
    query = (
        "SELECT decision FROM pair_decisions WHERE source_language = ? AND target_language = ? ORDER BY rowid"
    )
    with store.read() as db:
        return [PairDecision(**json.loads(row[0])) for row in db.execute(query, direction)]


def save_decisions(store: Store, direction: Direction, decisions: Iterable[PairDecision]) -> None:
    rows = ((*direction, each.source, each.target, json.dumps(vars(each))) for each in decisions)
    with store.write() as db:
        db.executemany("INSERT OR REPLACE INTO pair_decisions VALUES (?, ?, ?, ?, ?)", rows)
