"""Tables as people save them: CSV, TSV and XLSX. The one place that reads and writes them."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, NamedTuple

from termloom import limits
from termloom.decoding import decode
from termloom.errors import TermloomError

SEPARATORS = "\t;,|"
TITLE_ROWS = 30  # how far down a header may stand
XLSX_ROWS, XLSX_CELL_LENGTH = 2**20, 2**15 - 1  # Excel's own limits
# Text that a spreadsheet would run as a formula, with any apostrophes that guard it already.
FORMULA = re.compile(r"'*\s*[=+\-@]")

HeaderTest = Callable[[list[str]], bool]
"""Says whether a row is the header, given its cells as `column_name` spells them."""
Rows = Iterable[Sequence[object]]


class Row(NamedTuple):
    line: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]  # stripped; as many as the table has columns
    sheet: str = ""  # only where the rows come from several sheets


@dataclass
class Table:
    name: str
    header: list[str]  # as typed; empty where the table has none
    rows: list[Row]  # never empty ones

    @property
    def columns(self) -> list[str]:
        return [column_name(cell) for cell in self.header]

    def column(self, *names: str) -> int | None:
        """The place of the first of these columns that the table has."""
        columns = self.columns
        return next((columns.index(name) for name in names if name in columns), None)

    def place(self, row: Row) -> str:
        """For messages: "terms.csv, line 7"."""
        return f"{self.name}, {f'sheet {row.sheet}, ' if row.sheet else ''}line {row.line}"


def column_name(cell: str) -> str:
    return " ".join(cell.casefold().split())


def read_table(name: str, data: bytes, is_header: HeaderTest, expected: str | None = None) -> Table:
    """Read the rows below the header. The content, not the name, tells a workbook from text.

    `expected` describes the header ("the columns term and status") for the error where there is none.
    Without it, a table needs no header.
    """
    limits.FILE_SIZE.check(len(data) / limits.MEGABYTE, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TermloomError(f"{name} is an old or encrypted Excel file. Save it as plain XLSX or CSV.")
    is_workbook = data.startswith(b"PK\x03\x04")
    sheets = _workbook_sheets(name, data) if is_workbook else [_text_rows(name, data, is_header)]
    tables = [table for rows in sheets if (table := _below_header(name, rows, is_header))]
    if not tables and expected:
        first = next((" | ".join(rows[0].cells) for rows in sheets if rows), None)
        seen = f"Its first row is '{first[:120]}'." if first else "It is empty."
        raise TermloomError(f"{name} needs a header with {expected}. {seen}")
    if not tables:
        table = Table(name, [], next(filter(None, sheets), []))
    else:
        table = tables[0] if len(tables) == 1 else _join_sheets(tables)
    width = max(len(table.header), max((len(row.cells) for row in table.rows), default=0))
    for row in table.rows:
        if table.header and not is_workbook and any(row.cells[len(table.header) :]):
            raise TermloomError(
                f"{table.place(row)} has more cells than the header's {len(table.header)}. "
                "Put quotation marks around a cell that holds the separator."
            )
        row.cells.extend([""] * (width - len(row.cells)))
    if table.header:
        table.header.extend([""] * (width - len(table.header)))
    return table


def _find_header(rows: Iterable[Row], is_header: HeaderTest) -> tuple[int, Row] | None:
    """The first header. A title can pass for one ("Terms"), so a wider header further down wins."""
    top = enumerate(islice(rows, TITLE_ROWS))
    headers = [(place, row) for place, row in top if is_header([column_name(cell) for cell in row.cells])]
    wide = [(place, row) for place, row in headers if sum(map(bool, row.cells)) > 1]
    return next(iter(wide or headers), None)


def _below_header(name: str, rows: list[Row], is_header: HeaderTest) -> Table | None:
    found = _find_header(rows, is_header)
    if not found:
        return None
    place, header = found
    # Files that were joined end to end repeat their header. In one column, that may be a real value.
    repeat = header.cells if len(header.cells) > 1 else None
    return Table(name, header.cells, [row for row in rows[place + 1 :] if row.cells != repeat])


def _join_sheets(tables: list[Table]) -> Table:
    """One table from several, with their columns matched by name."""
    places: dict[tuple[str, int], int] = {}
    joined = Table(tables[0].name, [], [])
    for table in tables:
        columns = table.columns
        keys = [(column, columns[:place].count(column)) for place, column in enumerate(columns)]
        for key, cell in zip(keys, table.header, strict=True):
            if key not in places:
                places[key] = len(places)
                joined.header.append(cell)
        for row in table.rows:
            cells = dict(zip(keys, row.cells, strict=False))
            joined.rows.append(row._replace(cells=[cells.get(key, "") for key in places]))
    return joined


def _text_rows(name: str, data: bytes, is_header: HeaderTest) -> list[Row]:
    try:
        text = decode(data)
    except TermloomError as error:
        raise TermloomError(f"{name}: {error}") from error
    csv.field_size_limit(2**31 - 1)  # the limit on a file's size bounds a cell's
    if declared := re.match(r'"?sep=([^\r\n"])"?[^\w\r\n]*(?=[\r\n])', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(name, text[: 2**17], is_header)
    if '"' not in text:
        return list(_parse(text, separator, quoted=False))
    try:
        quoted = list(_parse(text, separator, quoted=True, strict=separator == "\t"))
    except csv.Error:
        return list(_parse(text, separator, quoted=False))
    if separator == "\t":
        # Many TSV files know no quoting. There, two stray quotation marks would swallow the cells between.
        plain = list(_parse(text, separator, quoted=False))
        width = max((len(row.cells) for row in plain), default=0)
        full = [sum(len(row.cells) == width for row in rows) for rows in (plain, quoted)]
        return plain if width > 1 and full[0] == len(plain) > full[1] else quoted
    if quoted and list(_parse(text + "\n.", separator, quoted=True))[-1].cells != ["."]:
        raise TermloomError(f"{name}, line {quoted[-1].line}: a quotation mark is never closed.")
    return quoted


def _find_separator(name: str, top: str, is_header: HeaderTest) -> str:
    """The separator that gives the widest header or, failing that, splits nearly every row alike."""
    samples = {separator: list(_parse(top, separator, quoted=True)) for separator in SEPARATORS}
    headers = {separator: _find_header(rows, is_header) for separator, rows in samples.items()}
    if widths := {separator: len(found[1].cells) for separator, found in headers.items() if found}:
        return max(widths, key=widths.__getitem__)
    for separator, rows in samples.items():
        width, count = max(
            Counter(len(row.cells) for row in rows).items(), key=lambda c: c[1], default=(0, 0)
        )
        # In a plain list, a comma is part of its line.
        if width > 1 and count > len(rows) * (0.5 if name.lower().endswith(".csv") else 0.9):
            return separator
    return "\t"


def _parse(text: str, separator: str, quoted: bool, strict: bool = False) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != " ",
        strict=strict,
    )
    line = 1
    for raw in reader:
        cells = [_unguard(cell.strip()) for cell in raw]
        if any(cells):
            yield Row(line, cells)
        line = reader.line_num + 1


def _workbook_sheets(name: str, data: bytes) -> list[list[Row]]:
    import openpyxl

    sheets = []
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        limits.ARCHIVE_MEMBERS.check(len(members), name)
        limits.ARCHIVE_SIZE.check(sum(member.file_size for member in members) / limits.MEGABYTE, name)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no text
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            for sheet in visible:
                sheet.reset_dimensions()  # some programs write wrong ones
                title = sheet.title if len(visible) > 1 else ""
                rows = enumerate(map(_workbook_cells, islice(sheet.values, XLSX_ROWS)), 1)
                sheets.append([Row(line, cells, title) for line, cells in rows if cells])
    except TermloomError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise TermloomError(f"{name} is not an XLSX workbook, or it is damaged.") from error
    return sheets


def _workbook_cells(values: Sequence[object]) -> list[str]:
    cells = ["" if value is None else str(value).replace("_x000D_", "").strip() for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _guard(value: object) -> object:
    """An apostrophe makes a spreadsheet take a formula for text. `_unguard` takes it off again."""
    return "'" + value if isinstance(value, str) and FORMULA.match(value) else value


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def write_tsv(stream: IO[str], columns: Sequence[str], rows: Rows) -> None:
    """One row a line, for other programs: tabs and line breaks in a cell become spaces."""
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    breaks = re.compile(r"[\t\r\n]+")
    for row in chain([columns], rows):
        writer.writerow(_guard(breaks.sub(" ", cell)) if isinstance(cell, str) else cell for cell in row)


def write_csv(stream: IO[bytes], columns: Sequence[str], rows: Rows) -> None:
    """UTF-8 with a byte order mark, without which Excel garbles it."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", newline="")
    try:
        csv.writer(text).writerows(map(_guard, row) for row in chain([columns], rows))
    finally:
        text.detach()  # the stream stays the caller's


def write_xlsx(stream: IO[bytes], columns: Sequence[str], rows: Rows, title: str = "Terms") -> None:
    """One sheet, with a bold header that stays in view. Numbers stay numbers, and text stays text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    from termloom.tei import xml_safe

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    remaining = iter(rows)
    top = [columns, *islice(remaining, 100)]
    for place, cells in enumerate(zip(*top, strict=False), 1):
        longest = max(len(str(cell)) for cell in cells)
        sheet.column_dimensions[get_column_letter(place)].width = min(60, longest + 3)

    def cell(value: object, is_header: bool) -> object:
        if not isinstance(value, str):
            return value
        if len(value) > XLSX_CELL_LENGTH:
            raise TermloomError(f"'{value[:40]}…' is too long for an XLSX cell. Export CSV instead.")
        text = WriteOnlyCell(sheet, xml_safe(value))
        text.data_type = "s"  # openpyxl takes "=1+1" for a formula and "#N/A" for an error
        if is_header:
            text.font = Font(bold=True)
        return text

    try:
        for line, row in enumerate(chain(top, remaining), 1):
            if line > XLSX_ROWS:
                raise TermloomError(f"An XLSX sheet holds at most {XLSX_ROWS:,} rows. Export CSV instead.")
            sheet.append([cell(value, line == 1) for value in row])
    finally:
        sheet.close()
    workbook.save(stream)
