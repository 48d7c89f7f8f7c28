"""Reads the files that a language is learned from."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from termloom.corpusbuilder import Failure, Source, convert_all, find_sources
from termloom.corpusbuilder.sources import read_source
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.exchange.tables import Table, read_table
from termloom.gzipped import gunzip
from termloom.tagger import conllu
from termloom.tagger.analysis.spelling import Spelling, as_written
from termloom.tagger.markup.reading import read_text
from termloom.tagger.tokens import Text
from termloom.tagger.training.materials import Entry

_FORM = ("form", "word", "wordform", "word form", "token")
_LEMMA = ("lemma", "headword", "base form")
_COUNT = ("count", "frequency", "freq", "per_million", "per_billion")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,'\s]\d{3})*")
_UPOS = frozenset(
    [
        "ADJ",
        "ADP",
        "ADV",
        "AUX",
        "CCONJ",
        "DET",
        "INTJ",
        "NOUN",
        "NUM",
        "PART",
        "PRON",
        "PROPN",
        "PUNCT",
        "SCONJ",
        "SYM",
        "VERB",
        "X",
    ]
)


def read_file(path: Path) -> tuple[str, bytes]:
    """A file's name and bytes, unpacked."""
    try:
        data = read_source(Source(path.name, path))
    except TermloomError as error:
        raise type(error)(f"{path.name}: {error}") from error
    return gunzip(path.name, data)


def read_texts(paths: Sequence[Path], code: str) -> list[Text]:
    """The running text of documents in any format, of folders and of archives."""
    sources = [
        Source(*read_file(source.data))
        if source.name.endswith(".gz") and isinstance(source.data, Path)
        else source
        for source in find_sources(paths)
    ]
    texts = []
    for converted in convert_all(sources, code):
        if isinstance(converted, Failure):
            raise TermloomError(str(converted))
        texts.append(read_text(converted.tei))
    return texts


def read_treebank(path: Path) -> list[conllu.Sentence]:
    name, data = read_file(path)
    try:
        text = decode(data)
    except TermloomError as error:
        raise TermloomError(f"{name}: {error}") from error
    sentences = conllu.read_conllu(text, name)
    for row in (row for sentence in sentences for row in sentence.words):
        if row[conllu.UPOS].upper() not in _UPOS and row[conllu.UPOS] not in ("_", "CONJ"):
            raise TermloomError(
                f"{name}: '{row[conllu.UPOS]}', the tag of '{row[conllu.FORM]}', is no universal part of speech. "
                f"The fourth column must hold one of {' '.join(sorted(_UPOS))}."
            )
    if all(row[conllu.UPOS] == "_" for sentence in sentences for row in sentence.words):
        raise TermloomError(f"{name} has no word with a part of speech in its fourth column.")
    return sentences


def read_lexicon(path: Path) -> list[Entry]:
    """The columns form and lemma, with upos and feats if they are there. Lemmas alone will do."""
    table = read_table(*read_file(path), lambda cells: any(cell in _LEMMA for cell in cells))
    if table.header:
        lemma, upos, features = table.column(*_LEMMA), table.column("upos", "pos"), table.column("feats")
        form = lemma if (place := table.column(*_FORM)) is None else place
    else:
        (form, lemma), upos, features = _two_columns(table, "form and lemma"), None, None
        if len({row.cells[0] for row in table.rows}) < len({row.cells[1] for row in table.rows}) / 1.5:
            form, lemma = lemma, form  # a lemma has many forms, so its column is the one that repeats
    assert form is not None and lemma is not None
    entries = []
    for _, cells, _ in table.rows:
        tag = cells[upos].upper() if upos is not None and cells[upos].upper() in _UPOS else ""
        if tag and features is not None and "=" in cells[features]:
            tag += f"|{cells[features]}"
        if len(cells[form].split()) == len(cells[lemma].split()) == 1:
            entries.append(Entry(as_written(cells[form]), as_written(cells[lemma]), tag))
    if not entries:
        raise TermloomError(f"{table.name} has no row with a form and a lemma of one word each.")
    return entries


def read_frequencies(path: Path, spelling: Spelling) -> dict[str, float]:
    """The columns form and count, as each normalised form's share of a million."""
    table = read_table(*read_file(path), lambda cells: any(cell in _COUNT for cell in cells))
    form, count = table.column(*_FORM), table.column(*_COUNT)
    if form is None or count is None:
        form, count = _two_columns(table, "form and count")
        if all(row.cells[form].isdigit() for row in table.rows):
            form, count = count, form
    counts: dict[str, float] = defaultdict(float)
    words = spelling.normalise_all([row.cells[form] for row in table.rows])
    for word, number in zip(words, _counts(table, count), strict=False):
        if len(word.split()) == 1:
            counts[word] += number
    if not (total := sum(counts.values())):
        raise TermloomError(f"{table.name} counts no words.")
    return {word: number * 1e6 / total for word, number in counts.items()}


def _counts(table: Table, column: int) -> list[float]:
    """The column's numbers, without a last row that only sums the others."""
    grouped = all(_GROUPED.fullmatch(row.cells[column]) for row in table.rows)
    numbers = []
    for row in table.rows:
        cell = row.cells[column]
        try:
            number = float(re.sub(r"\D", "", cell) if grouped else cell)
        except ValueError:
            number = math.nan
        if not 0 <= number < math.inf:
            raise TermloomError(f"{table.place(row)}: '{cell}' is no count, such as 1200.")
        numbers.append(number)
    return numbers[:-1] if len(numbers) > 3 and numbers[-1] == sum(numbers[:-1]) else numbers


def read_column(path: Path, column: str) -> list[str]:
    table = read_table(*read_file(path), lambda cells: column in cells, f"the column {column}")
    place = table.columns.index(column)
    return [row.cells[place] for row in table.rows]


def _two_columns(table: Table, names: str) -> tuple[int, int]:
    if all(len(row.cells) == 1 and len(row.cells[0].split()) == 2 for row in table.rows):
        for row in table.rows:  # many published lists have only a space between their columns
            row.cells[:] = row.cells[0].split()
    if not table.rows or len(table.rows[0].cells) < 2:
        raise TermloomError(f"{table.name} needs two columns, {names}, with a tab or a comma between them.")
    return 0, 1
