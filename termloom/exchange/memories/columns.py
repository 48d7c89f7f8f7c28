"""Parallel text in a table, with a language's code or name above each column."""

import re
from collections.abc import Iterator, Mapping

from termloom.errors import TermloomError
from termloom.exchange.memories.units import File, Unit, best_tag
from termloom.exchange.tables import Table, read_table

# "en", "sr-latn-rs", "source (en-gb)", "target: eu"
LABELLED = re.compile(r"(?:.*[(\[]|(?:source|target|term|text)[\s:_-]+)?([a-z]{2,3}(?:[-_@]\w+)*)[)\]]?")


def column_tags(columns: list[str], names: Mapping[str, str]) -> tuple[str, ...]:
    """The language tag that each column name holds, or nothing. `names` gives "basque" its code."""

    def tag(column: str) -> str:
        named = names.get(column.partition("(")[0].strip())
        return named or (match[1] if (match := LABELLED.fullmatch(column)) else "")

    return tuple(map(tag, columns))


def read_columns(file: File, languages: tuple[str, str], names: Mapping[str, str]) -> Table:
    """The table, whose header is the row that names both languages. It may have none."""

    def is_header(cells: list[str]) -> bool:
        return all(best_tag(column_tags(cells, names), language) for language in languages)

    return read_table(file.name, file.data, is_header)


def table_units(table: Table, languages: tuple[str, str], names: Mapping[str, str]) -> Iterator[Unit]:
    if not table.header:
        if not table.rows:
            raise TermloomError(f"{table.name} is empty.")
        tags = [column_tags([cell.casefold() for cell in row.cells], names) for row in table.rows[:30]]
        missing = [f"'{code}'" for code in languages if not any(best_tag(row, code) for row in tags)]
        raise TermloomError(
            f"{table.name} has no column for {' or '.join(missing) or 'both languages'}. Its header needs "
            f"the language codes, and its first row is '{' | '.join(table.rows[0].cells)[:120]}'."
        )
    header = column_tags(table.columns, names)
    first, second = (header.index(best_tag(header, language) or "") for language in languages)
    return (Unit({languages[0]: row.cells[first], languages[1]: row.cells[second]}) for row in table.rows)
