"""Pairs as a termbase or a sheet, and a reviewed sheet back in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import IO, TYPE_CHECKING

from termloom.database.pairs import Direction
from termloom.errors import TermloomError, unknown
from termloom.exchange import tables, tbx
from termloom.exchange.entries import Entry, Term, read_status
from termloom.exchange.tables import Row, Table
from termloom.workspace.pairs.listing import STATUSES, Pair
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.workspace.pairs.pairs import Change, Pairs

DIALECTS = {"tbx": tbx.V3, "tbx2008": tbx.V2008}
SHEETS = {"xlsx": tables.write_xlsx, "csv": tables.write_csv}
SHEET_COLUMNS = (
    "status",
    "note",
    "score",
    "frequency",
    "novelty",
    "source context",
    "target context",
    "proposed",
)


def write_pairs(pairs: Pairs, chosen: Sequence[Pair], format: str, stream: IO[bytes], title: str) -> None:
    if format in DIALECTS:
        tbx.write_tbx(stream, _entries(pairs, chosen), title, DIALECTS[format])
    elif format in SHEETS:
        # A column for each language is what translation tools import.
        directions = [pair.direction for pair in chosen] or pairs.directions()
        codes = list(dict.fromkeys(code for direction in directions for code in direction))
        SHEETS[format](stream, [*codes, *SHEET_COLUMNS], (_row(pairs, pair, codes) for pair in chosen))
    else:
        raise unknown("format for pairs", format, [*DIALECTS, *SHEETS])


def _entries(pairs: Pairs, chosen: Sequence[Pair]) -> Iterator[Entry]:
    """An entry for each source term. Its best accepted translation is the preferred one."""
    order = {"accepted": 0, "maybe": 1, None: 2, "rejected": 3}
    for _, group in groupby(chosen, lambda pair: (pair.direction, pair.source.casefold())):
        terms: dict[tuple[str, str], Term] = {}
        for pair in sorted(group, key=lambda pair: order[pair.status]):
            source_context, target_context, memory = _contexts(pairs, pair)
            status, direction = pair.status or "undecided", pair.direction
            # Rejecting a translation says nothing against the term that it translates.
            source = Term(pair.source, direction.source, status.replace("rejected", "undecided"))
            target = Term(
                pair.target, direction.target, status, note=pair.decision.note, dated=pair.decision.dated
            )
            source.context, target.context, source.source, target.source = (
                source_context,
                target_context,
                memory,
                memory,
            )
            terms.setdefault((direction.source, ""), source)
            terms.setdefault((direction.target, pair.target), target)
        yield Entry(list(terms.values()))


def _row(pairs: Pairs, pair: Pair, codes: list[str]) -> list[object]:
    terms = dict(zip(pair.direction, (pair.source, pair.target), strict=True))
    described = [pair.status, pair.decision.note, pair.score, pair.frequency, pair.novelty]
    return [*map(terms.get, codes), *described, *_contexts(pairs, pair)[:2], pair.decision.target]


def _contexts(pairs: Pairs, pair: Pair) -> tuple[str, str, str]:
    for line in pairs.concordance(pair, 0, 1):
        return "".join(line.source)[:2000], "".join(line.target)[:2000], line.memory
    return "", "", ""


def read_pair_table(directions: Sequence[Direction], name: str, data: bytes) -> Table | None:
    """A table with a status and either the columns source and target, or one for each of two languages."""

    def is_header(cells: list[str]) -> bool:
        return "status" in cells and any({*both} <= {*cells} for both in (("source", "target"), *directions))

    table = None if tbx.is_tbx(name, data) else tables.read_table(name, data, is_header)
    return table if table and table.header else None


def apply_table(pairs: Pairs, table: Table) -> Report:
    """A blank status or note changes nothing. A target that differs from `proposed` is a correction."""
    report, directions = Report(), pairs.directions()
    changes: dict[Direction, list[Change]] = {}
    for row in table.rows:
        try:
            direction, change = _change(pairs, directions, table, row)
        except TermloomError as error:
            report.failures.append(f"{table.place(row)}: {error}")
        else:
            changes.setdefault(direction, []).extend([change] if change[2] else [])
    for direction, listed in changes.items():
        listing = pairs.listing(direction)
        if new := [
            f"{source} → {target}" for source, target, _ in listed if not listing.find(source, target)
        ]:
            report.notices.append(
                f"Pairs that were not among those found, and are added: {len(new):,}, such as {new[0]}."
            )
        pairs.apply(direction, listed)
    report.notices.append(f"Decisions on pairs applied: {sum(map(len, changes.values())):,}.")
    return report


def _terms(pairs: Pairs, directions: list[Direction], cells: dict[str, str]) -> tuple[Direction, str, str]:
    """A row's direction, source and target."""
    readings = []
    for each in directions:
        source, target = (
            cells.get(each.source) or cells.get("source"),
            cells.get(each.target) or cells.get("target"),
        )
        stated = cells.get("source_language") or each.source, cells.get("target_language") or each.target
        if source and target and stated == each:
            readings.append((each, source, target))
    if not readings:
        raise TermloomError("The row has no source and target in this corpus's languages.")
    if len(readings) > 1:
        readings = [
            each
            for each in readings
            if pairs.listing(each[0]).find(each[1], cells.get("proposed") or each[2])
        ]
    if len(readings) != 1:
        raise TermloomError("The corpus has several language pairs. Add the column target_language.")
    return readings[0]


def _change(pairs: Pairs, directions: list[Direction], table: Table, row: Row) -> tuple[Direction, Change]:
    cells = dict(zip(table.columns, row.cells, strict=True))
    direction, source, target = _terms(pairs, directions, cells)
    fields: dict[str, str | None] = {}
    if status := read_status(cells["status"]):
        if status not in (*STATUSES, "undecided"):
            raise unknown("status", status, STATUSES)
        fields["status"] = None if status == "undecided" else status
    if cells.get("note"):
        fields["note"] = cells["note"]
    proposed = cells.get("proposed") or target
    if pairs.listing(direction).find(source, proposed) is None:
        proposed = target
    elif proposed != target:
        fields["edited"] = target
    return direction, (source, proposed, fields)
