"""What reviewers decided and typed, and the history that undo needs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from termloom.database.store import Store

Key = tuple[str, str]
"""A language and a headword."""
TEXT_FIELDS = ("edited", "definition", "subject", "note", "context", "source", "part_of_speech", "gender")


@dataclass(frozen=True)
class Decision:
    language: str
    headword: str  # as extracted when the first decision was made
    forms: list[str] = field(default_factory=list)  # find the candidate again if its headword changes
    status: str | None = None
    edited: str = ""  # the reviewer's headword
    concept: int = 0  # synonyms share a number above 0
    preferred: bool = False
    definition: str = ""
    subject: str = ""
    note: str = ""
    context: str = ""
    source: str = ""  # where the context is from
    part_of_speech: str = ""  # given only where it overrides the tagger's
    gender: str = ""  # likewise
    added: bool = False  # a candidate even though no pattern matches it
    dated: str = ""  # ISO 8601, UTC
    author: str = ""  # the browser tab or program that made the last change
    revision: int = 0

    @property
    def key(self) -> Key:
        return self.language, self.headword

    @property
    def term(self) -> str:
        return self.edited or self.headword

    @property
    def is_empty(self) -> bool:
        """Whether all that a reviewer gave has been taken back."""
        return not (self.status or self.concept or self.added or any(getattr(self, f) for f in TEXT_FIELDS))


def list_since(store: Store, revision: int) -> list[Decision]:
    """The decisions that changed after a revision, oldest first."""
    with store.read() as db:
        rows = db.execute("SELECT decision FROM decisions WHERE revision > ? ORDER BY revision", (revision,))
        return [Decision(**json.loads(row[0])) for row in rows]


def save(store: Store, decisions: Sequence[Decision]) -> None:
    rows = ((*each.key, each.revision, json.dumps(vars(each))) for each in decisions)
    with store.write() as db:
        db.executemany("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?)", rows)


def push_history(store: Store, revision: int, author: str, replaced: Sequence[Decision]) -> None:
    with store.write() as db:
        db.execute(
            "INSERT INTO history VALUES (?, ?, ?)", (revision, author, json.dumps([*map(vars, replaced)]))
        )


def pop_history(store: Store, author: str) -> tuple[int, list[Decision]]:
    """Forget the author's last step, and return its revision and what it replaced."""
    with store.write() as db:
        row = db.execute(
            "DELETE FROM history WHERE revision = (SELECT max(revision) FROM history WHERE author = ?)"
            " RETURNING revision, replaced",
            (author,),
        ).fetchone()
    return (row[0], [Decision(**each) for each in json.loads(row[1])]) if row else (0, [])


def changed_after(store: Store, revision: int) -> set[Key]:
    """The terms of the later steps that have not been undone."""
    with store.read() as db:
        steps = db.execute("SELECT replaced FROM history WHERE revision > ?", (revision,))
        return {(each["language"], each["headword"]) for (step,) in steps for each in json.loads(step)}
