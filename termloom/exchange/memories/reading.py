"""Tells a memory's format, and hands it to its reader."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.exchange.memories.columns import read_columns, table_units
from termloom.exchange.memories.lines import line_units, pair_files
from termloom.exchange.memories.po import read_po
from termloom.exchange.memories.tmx import read_tmx
from termloom.exchange.memories.units import File, Memory, Unit, select
from termloom.exchange.memories.xliff import read_xliff
from termloom.gzipped import gunzip
from termloom.tei import Element, local_name, parse_xml, xml_safe

XML_READERS = {"tmx": read_tmx, "xliff": read_xliff}  # by root element
XML_SUFFIXES = {".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"}
PO_SUFFIXES = {".po", ".pot"}
TABLE_SUFFIXES = {".tsv", ".csv", ".tab", ".xlsx", ".xlsm", ".xls"}
CONTROL_REFERENCE = re.compile(r"&#(?:x0*1?[0-9a-fA-F]|0*(?:[12]?[0-9]|3[01]));")


def is_memory(name: str) -> bool:
    """Whether the name is that of a format that holds nothing but translations."""
    return _suffix(name) in XML_SUFFIXES | PO_SUFFIXES


def read_memories(
    files: Iterable[File], source: str, target: str, names: Mapping[str, str] | None = None
) -> Iterator[Memory | TermloomError]:
    """Each file's translations, or what is wrong with it. `names` gives language names their codes."""
    languages, names = (source, target), names or {}
    plain = []
    for file in files:
        try:
            file = File(*gunzip(*file))
            if is_memory(file.name) or re.search(rb"<(tmx|xliff)\s", file.data[:2000].replace(b"\0", b"")):
                yield select(file.name, read_units(file), source, target)
            elif _suffix(file.name) in TABLE_SUFFIXES or _has_header(file, languages, names):
                units = table_units(read_columns(file, languages, names), languages, names)
                yield select(file.name, units, source, target)
            else:
                plain.append(file)
        except TermloomError as error:
            yield error
    for first, second in pair_files(plain, source, target) if len(plain) % 2 == 0 else ():
        try:
            yield select(first.name, line_units(first, second, source, target), source, target)
        except TermloomError as error:
            yield error
    if len(plain) % 2:
        yield TermloomError(
            f"{', '.join(file.name for file in plain)}: not TMX, XLIFF or PO, nor a table with '{source}' and "
            f"'{target}' in its header. Plain text needs a second file, with the translation of each line."
        )


def read_units(file: File) -> Iterator[Unit]:
    """The units of a TMX, XLIFF or PO file."""
    try:
        if _suffix(file.name) in PO_SUFFIXES:
            yield from read_po(decode(file.data))
            return
        root = _parse(file.data)
        if local_name(root) not in XML_READERS:
            raise TermloomError(f"Its root element is <{local_name(root)}>, so it is neither TMX nor XLIFF.")
        yield from XML_READERS[local_name(root)](root)
    except TermloomError as error:
        raise type(error)(f"{file.name}: {error}") from error


def _parse(data: bytes) -> Element:
    try:
        return parse_xml(data)
    except TermloomError:
        # Translation tools write control characters, which XML forbids, and editors change the encoding.
        return parse_xml(xml_safe(CONTROL_REFERENCE.sub(" ", decode(data))).lstrip())


def _has_header(file: File, languages: tuple[str, str], names: Mapping[str, str]) -> bool:
    top = file if file.data.startswith(b"PK") else File(file.name, file.data[:4096])
    try:
        return bool(read_columns(top, languages, names).header)
    except TermloomError:
        return False


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
