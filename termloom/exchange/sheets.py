"""Entries as tables: a row for each term or, when read, also a column for each language or a plain list."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from termloom.errors import TermloomError
from termloom.exchange.entries import DESCRIPTIONS, Entry, Term, read_status
from termloom.exchange.tables import Row, Table, read_table
from termloom.tei import xml_safe

# Each field's column names. The first is the one that is written; those like "t_term" are IATE's.
NAMES = {
    "text": ("term", "terms", "candidate", "term candidate", "headword", "t_term"),
    "language": ("language", "lang", "language code", "l_code"),
    "status": ("status", "decision"),
    "definition": ("definition",),
    "subject": ("subject field", "subject", "subjectfield", "domain", "e_domains"),
    "note": ("note", "notes", "comment", "comments"),
    "context": ("context", "example"),
    "source": ("source",),
    "part_of_speech": ("part of speech", "pos", "partofspeech", "part_of_speech"),
    "gender": ("gender",),
    "concept": ("concept", "concept id", "e_id"),
    "preferred": ("preferred",),
    "headword": ("extracted as",),
}
TITLE_LINES = 3
STATISTICS = ("frequency", "documents", "score")
HISTORY = ("decided", "checksum")
COLUMNS = (*(names[0] for names in NAMES.values()), *STATISTICS, *HISTORY)

LanguageOf = Callable[[str], str | None]
"""The code for a language's code or name; None for any other text."""
_BULLET = re.compile(r"^[-*•·–] ")
_TERM_IN = re.compile(r"(?:term[\s_:-]*)?\(?(.+?)\)?(?:[\s_]*term)?")


def sheet_rows(entries: Iterable[Entry]) -> Iterator[list[object]]:
    """The rows below `COLUMNS`."""
    concepts = 0
    for entry in entries:
        is_concept = len(entry.terms) > 1
        concepts += is_concept
        for terms in entry.by_language().values():
            for term in terms:
                described = [getattr(term, name) for name in ("text", "language", "status", *DESCRIPTIONS)]
                concept = [concepts, "yes" if term is terms[0] else ""] if is_concept else ["", ""]
                statistics = [term.statistics.get(name, "") for name in STATISTICS]
                history = [term.dated, _checksum(term, term.dated) if term.dated else ""]
                yield [*described, *concept, term.headword, *statistics, *history]


def _checksum(term: Term, dated: str) -> str:
    """Tells whether anyone has edited a row. The letter keeps a spreadsheet from taking it for a number."""
    said = [term.text, term.status, dated, *(getattr(term, name) for name in DESCRIPTIONS)]
    return f"x{zlib.crc32(unicodedata.normalize('NFC', repr(said)).encode()):08x}"


def read_sheet(name: str, data: bytes, language_of: LanguageOf, needs_status: bool = False) -> list[Entry]:
    def is_header(cells: list[str]) -> bool:
        if needs_status:
            return all(any(cell in NAMES[field] for cell in cells) for field in ("text", "status"))
        # A list may well hold the term "English" or "it", but not two such in a row of cells.
        languages = len(_language_columns(cells, language_of))
        described = any(cell in names for cell in cells for names in NAMES.values())
        return any(cell in NAMES["text"] for cell in cells) or languages + described > 1

    table = read_table(name, data, is_header, "the columns term and status" if needs_status else None)
    if len(table.header) == 1:
        # A list may hold the very word "term", and what comes before it is then no title.
        whole = read_table(name, data, lambda cells: False)
        above = whole.rows[: len(whole.rows) - len(table.rows) - 1]
        if len(above) > TITLE_LINES or any(row.cells[0][:1].islower() for row in above):
            table = whole
    if not table.header:
        return _read_list(table)
    columns = {field: place for field, names in NAMES.items() if (place := table.column(*names)) is not None}
    for field, place in columns.items():
        if table.columns.count(table.columns[place]) > 1 and field in ("text", "language", "status"):
            raise TermloomError(f"{name} has two columns named '{table.header[place]}'. Rename one of them.")
    columns |= {field: place for field in HISTORY if (place := table.column(field)) is not None}
    languages = _language_columns(table.columns, language_of)
    if "text" in columns:
        # Beside a column of terms, "Irish" holds translations, but "df" or "tf" a statistic.
        translations = [(place, code) for place, code in languages if len(table.columns[place]) > 2]
        if needs_status or not translations or {"language", "concept"} & columns.keys():
            return _read_term_rows(table, columns)
        languages = [(columns["text"], ""), *translations]
    concepts = (
        [_term(table, row, columns | {"text": place}, code) for place, code in languages if row.cells[place]]
        for row in table.rows
    )
    return [Entry(terms) for terms in concepts if terms]


def _language_columns(cells: Sequence[str], language_of: LanguageOf) -> list[tuple[int, str]]:
    matches = ((place, _TERM_IN.fullmatch(cell)) for place, cell in enumerate(cells) if len(cell) < 40)
    return [(place, code) for place, match in matches if match and (code := language_of(match[1]))]


def _read_list(table: Table) -> list[Entry]:
    if wide := next((row for row in table.rows if any(row.cells[1:])), None):
        raise TermloomError(
            f"{table.place(wide)} has several columns, so the table needs a header. "
            "Name the column of terms 'term', or name each language's column by its code, such as 'en'."
        )
    terms = [_term(table, row, {"text": 0}) for row in table.rows]
    return [Entry([replace(term, text=_BULLET.sub("", term.text))]) for term in terms]


def _read_term_rows(table: Table, columns: dict[str, int]) -> list[Entry]:
    concepts: dict[object, list[tuple[bool, Term]]] = {}
    for number, row in enumerate(table.rows):
        concept, preferred = (row.cells[columns[f]] if f in columns else "" for f in ("concept", "preferred"))
        if row.cells[columns["text"]]:
            is_preferred = preferred.casefold() == "x" or read_status(preferred) == "accepted"
            concepts.setdefault(concept or number, []).append((not is_preferred, _term(table, row, columns)))
    return [
        Entry([term for _, term in sorted(terms, key=lambda pair: pair[0])]) for terms in concepts.values()
    ]


def _term(table: Table, row: Row, columns: dict[str, int], language: str = "") -> Term:
    cells = {field: unicodedata.normalize("NFC", row.cells[place]) for field, place in columns.items()}
    term = Term(
        " ".join(xml_safe(cells["text"]).split()),
        language or cells.get("language", ""),
        place=table.place(row),
    )
    term.status = read_status(cells.get("status", "accepted"))
    for field in (*DESCRIPTIONS, "headword"):
        setattr(term, field, cells.get(field, ""))
    if (dated := cells.get("decided")) and cells.get("checksum", "").lower() == _checksum(term, dated):
        term.unedited_since = dated
    return term
