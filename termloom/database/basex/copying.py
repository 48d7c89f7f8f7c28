"""Keeping the server's copy of a corpus in step.

A document's path there is "id/version". So the copy itself says how current it is, whoever wrote it and
wherever they were interrupted.
"""

from termloom.database.basex.client import Connection, Refusal
from termloom.database.basex.dialect import Dialect
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.items import Documents

# The server must read nothing that a document points to, and change nothing in it. Its own parser
# lacks the low limits that recent releases of Java put on theirs.
_PARSING = ("PARSER xml", "INTPARSE true", "XINCLUDE false", "DTD false", "STRIPNS false", "AUTOFLUSH false")
_INDEXES = "map { 'attrindex': true(), 'textindex': true(), 'updindex': true() }"
_TOKENS_A_SECOND = 10_000  # far below any server's speed; it sets how long we wait for one


def paths_of(documents: Documents) -> list[str]:
    return [f"{entry.id}/{entry.version}" for entry in documents.entries]


def catch_up(admin: Connection, dialect: Dialect, name: str, documents: Documents, budget: Budget) -> None:
    wanted = paths_of(documents)
    admin.wait_up_to(budget.seconds + 60 + sum(entry.size for entry in documents.entries) / _TOKENS_A_SECOND)
    # Another process may be writing the same copy, so we look again after each round.
    for attempt in range(4):
        present = _paths(admin, dialect, name)
        if present == wanted:
            return
        try:
            _copy(admin, dialect, name, documents, None if attempt > 1 else present, budget)
        except Refusal as refusal:
            if attempt > 1:
                raise admin.failure(f"refused the corpus ({' '.join(str(refusal).split())})") from None
    raise admin.failure("holds a copy of the corpus that something else keeps changing")


def _paths(admin: Connection, dialect: Dialect, name: str) -> list[str] | None:
    """In document order. None if the copy is missing or unreadable."""
    try:
        return admin.ask(f"{dialect.open}('{name}') ! db:path(.)")
    except Refusal:
        return None


def _copy(
    admin: Connection,
    dialect: Dialect,
    name: str,
    documents: Documents,
    present: list[str] | None,
    budget: Budget,
) -> None:
    wanted = {path.partition("/")[0]: path for path in paths_of(documents)}
    held = {path.partition("/")[0]: path for path in present or []}
    stale = [entry for entry in documents.entries if held.get(str(entry.id)) != wanted[str(entry.id)]]
    staying = [number for number in held if number in wanted]
    # New documents go to the end. Indexing once at the end is faster than replacing most documents.
    is_fresh = (
        present is None
        or len(held) != len(present)
        or staying != list(wanted)[: len(staying)]
        or 2 * sum(entry.size for entry in stale) > sum(entry.size for entry in documents.entries)
    )
    for option in (*_PARSING, dialect.keep_spaces, "UPDINDEX false"):
        admin.command(f"SET {option}")
    admin.command("CLOSE")
    admin.command(f"CREATE DB {name}" if is_fresh else f"OPEN {name}")
    if is_fresh:
        held, stale = {}, list(documents.entries)
    for number in held.keys() - wanted.keys():
        admin.command(f"DELETE {held[number]}")
    for done, entry in enumerate(stale):
        budget.progress("Copying to BaseX", done, len(stale))
        path, xml = wanted[str(entry.id)], documents.xml(entry.id).decode()
        if old := held.get(str(entry.id)):
            # It keeps its place, and has neither version's name while it is replaced.
            pending = f"{entry.id}/_"
            if old != pending:
                admin.command(f"RENAME {old} {pending}")
            admin.put(pending, xml)
            admin.command(f"RENAME {pending} {path}")
        else:
            admin.put(path, xml)
    admin.command("FLUSH")
    admin.command("CLOSE")
    if is_fresh:
        budget.progress("Indexing in BaseX", 0, 0)
        admin.ask(f"db:optimize('{name}', true(), {_INDEXES})")
