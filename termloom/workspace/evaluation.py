"""Score rankers against a user's gold list or IOB file."""

from collections.abc import Sequence
from pathlib import Path

from termloom import limits
from termloom.corpusbuilder import Source
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.exchange.tables import read_table
from termloom.tagger.evaluation import Row, evaluate, match_gold, read_iob
from termloom.tagger.ranking import RANKERS, check_ranker, rank
from termloom.workspace.corpus import Corpus

TERM_COLUMNS = ("term", "terms", "headword", "gold", "gold term")
NOT_TERMS = ("rejected", "maybe")


def read_gold_list(path: Path) -> list[str]:
    """The column `term` of a table, or else its first. Rows with the status rejected are left out."""
    table = read_table(path.name, _read(path), lambda cells: any(cell in TERM_COLUMNS for cell in cells))
    if not table.header and table.rows and "status" in map(str.casefold, table.rows[0].cells[1:]):
        raise TermloomError(f"{path.name} has a column 'status', but none named 'term'.")
    column, status = table.column(*TERM_COLUMNS) or 0, table.column("status")
    rows = [
        row.cells for row in table.rows if status is None or row.cells[status].casefold() not in NOT_TERMS
    ]
    if not (terms := [cells[column] for cells in rows if cells[column]]):
        raise TermloomError(f"{path.name} holds no terms.")
    return terms


def read_iob_files(paths: Sequence[Path]) -> tuple[list[Source], list[str]]:
    """Their texts as documents, and the terms that they mark."""
    sources, terms = [], []
    for path in paths:
        data = _read(path)
        try:
            labelled = decode(data)
        except TermloomError as error:
            raise TermloomError(f"{path.name}: {error}") from error
        text, marked = read_iob(path.name, labelled)
        sources.append(Source(f"{path.name}.txt", text.encode()))
        terms += marked
    if not terms:
        raise TermloomError(f"No word in {', '.join(path.name for path in paths)} is marked B or I.")
    return sources, terms


def evaluate_corpus(
    corpus: Corpus, terms: Sequence[str], language: str | None = None, rankers: Sequence[str] = ()
) -> list[Row]:
    """Every table for each ranker, by default for all of `RANKERS`. The corpus does not change."""
    for ranker in rankers:
        check_ranker(ranker)
    index = corpus.index()
    if not index:
        raise TermloomError("There is no text to evaluate on.")
    if language is None and len(index) > 1:
        raise TermloomError(f"The texts are in {', '.join(index)}. Say which language the gold terms are in.")
    extraction = index[corpus.workspace.language(language).code if language else next(iter(index))]
    evidence = extraction.evidence
    rows: list[Row] = []
    gold = match_gold(evidence, terms)
    for ranker in dict.fromkeys(rankers or RANKERS):
        ranking = extraction.ranking if ranker == extraction.ranking.ranker else rank(evidence, ranker)
        rows += evaluate(evidence, ranking, gold)
    return rows


def _read(path: Path) -> bytes:
    limits.FILE_SIZE.check(path.stat().st_size / limits.MEGABYTE, path.name)
    return path.read_bytes()
