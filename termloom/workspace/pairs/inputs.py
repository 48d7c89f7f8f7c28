"""Reading what a user brings to an alignment: memories, baits and a word list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from termloom.corpusbuilder import Failure, Source, find_sources, unpack_sources
from termloom.corpusbuilder.sources import read_source
from termloom.database.pairs import Direction
from termloom.errors import TermloomError
from termloom.exchange.memories import File, Memory, read_memories
from termloom.exchange.tables import read_table
from termloom.tagger.bilingual.parallel import are_swapped
from termloom.tei import xml_safe
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus
    from termloom.workspace.workspace import Workspace

Given = Source | Path | str
LONGEST_BAIT = 300  # characters


def usable_memories(
    workspace: Workspace, given: Iterable[Given], tags: tuple[str, str], report: Report
) -> Iterator[Memory]:
    """The memories in files, folders and archives. Those that cannot be used go into the report's failures."""
    languages = workspace.language(tags[0]), workspace.language(tags[1])
    names = {language.name.casefold(): language.code for language in workspace.languages()}
    for memory in read_memories(_files(given, report), *tags, names):
        if isinstance(memory, TermloomError):
            report.failures.append(str(memory))
        elif not memory.sources:
            report.failures.append(memory.summary())
        elif are_swapped(languages, memory.sources, memory.targets):
            report.failures.append(
                f"{memory.name}: the text given as {languages[0].name} is {languages[1].name}, and the other "
                "way round. Swap the two files or columns."
            )
        else:
            yield memory


def _files(given: Iterable[Given], report: Report) -> Iterator[File]:
    sources = find_sources(given)
    for source in sources:
        # A workbook is a ZIP file too.
        for item in (
            [source] if source.name.lower().endswith((".xlsx", ".xlsm")) else unpack_sources([source])
        ):
            if isinstance(item, Failure):
                report.failures.append(str(item))
                continue
            try:
                yield read_file(item)
            except TermloomError as error:
                report.failures.append(str(error))


def read_file(given: Source | Path) -> File:
    if isinstance(given, Path) and given.is_dir():
        raise TermloomError(f"{given} is a folder, not a file.")
    [source] = find_sources([given])
    try:
        return File(source.name, read_source(source))
    except TermloomError as error:
        raise type(error)(f"{source.name}: {error}") from error


def read_baits(corpus: Corpus, given: Source | Path | Corpus | Sequence[str], language: str) -> list[str]:
    """The distinct terms of a file, of a list, or that a corpus has accepted."""
    if isinstance(given, str):
        raise TypeError("Give baits as a Path or as a list of terms.")
    if isinstance(given, Source | Path):
        file = read_file(given)
        listed = [term for entry in corpus.termbases.read(*file) for term in entry.terms]
        terms = [
            term.text for term in listed if term.language in ("", language) and term.status != "rejected"
        ]
        if not terms:
            held = ", ".join(sorted({term.language for term in listed} - {language, ""}))
            raise TermloomError(f"{file.name} holds no terms in '{language}'{held and f', only in {held}'}.")
    elif isinstance(given, Sequence):
        terms = list(given)
    else:
        decisions = given.review.decisions()
        terms = [each.term for each in decisions if each.status == "accepted" and each.language == language]
        if not terms:
            raise TermloomError(f"The corpus '{given.name}' has no accepted terms in '{language}'.")
    if long := next((term for term in terms if len(term) > LONGEST_BAIT), None):
        raise TermloomError(
            f"A bait has at most {LONGEST_BAIT} characters, and '{long[:60]}…' has {len(long):,}."
        )
    return distinct(terms)


def distinct(terms: Iterable[str]) -> list[str]:
    """Each term on one line, and once whatever its letter case."""
    firsts: dict[str, str] = {}
    for term in filter(None, map(one_line, terms)):
        firsts.setdefault(term.casefold(), term)
    return list(firsts.values())


def one_line(text: str) -> str:
    return " ".join(xml_safe(text).split())


def read_word_list(corpus: Corpus, given: Source | Path, direction: Direction) -> list[tuple[str, str]]:
    """A bilingual termbase in any format, or just two columns: source words, then target words."""
    file = read_file(given)
    try:
        entries = [entry.by_language() for entry in corpus.termbases.read(*file)]
    except TermloomError:
        rows = read_table(*file, lambda cells: False).rows
        if not rows or len(rows[0].cells) != 2:
            raise
        pairs = [(row.cells[0], row.cells[1]) for row in rows]
    else:
        terms = (product(*(entry.get(code, []) for code in direction)) for entry in entries)
        pairs = [(source.text, target.text) for pairs in terms for source, target in pairs]
    if not (pairs := [(one_line(source), one_line(target)) for source, target in pairs if source and target]):
        raise TermloomError(
            f"{file.name} holds no translations from '{direction.source}' to '{direction.target}'."
        )
    return pairs
