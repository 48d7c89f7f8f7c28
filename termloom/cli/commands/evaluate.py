"""termloom evaluate"""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import (
    INPUT_FILE,
    finish,
    language_option,
    print_records,
    progress_bar,
    with_workspace,
)

if TYPE_CHECKING:
    from termloom.tagger.evaluation import Row
    from termloom.workspace import Workspace

TITLES = {"ranker": "By ranker", "length": "By length", "pattern": "By pattern", "curve": "Precision curve"}
SHARES = ["precision", "recall", "f", "best_f", "candidate_recall"]
COLUMNS = ["ranker", "nested", "group", "gold", "extracted", "correct", *SHARES]
CURVE_COLUMNS = ["ranker", "group", "correct", "recall", "f", "precision", "plot"]


@click.command("evaluate")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--gold", type=INPUT_FILE, help="The true terms: a list, or a table with a column 'term'.")
@click.option("--iob", is_flag=True, help="PATHS are files with B, I and O labels, and are their own gold.")
@click.option("--corpus", "name", metavar="NAME", help="A stored corpus, in place of PATHS.")
@language_option("The language of the texts and of the gold terms.")
@click.option("--ranker", "rankers", metavar="NAME", multiple=True, help="Repeat it to compare several.")
@click.option("--format", "output_format", type=click.Choice(["table", "tsv", "jsonl"]), default="table")
@with_workspace
def command(
    workspace: Workspace,
    paths: tuple[Path, ...],
    gold: Path | None,
    iob: bool,
    name: str | None,
    language: str | None,
    rankers: tuple[str, ...],
    output_format: str,
) -> None:
    """Measure precision, recall and F against gold terms."""
    from termloom.workspace.evaluation import evaluate_corpus, read_gold_list, read_iob_files

    if bool(paths) == bool(name) or bool(gold) == iob or (iob and name):
        raise click.UsageError("Give PATHS or --corpus with --gold FILE, or else --iob with labelled files.")
    sources, terms = (paths, read_gold_list(gold)) if gold else read_iob_files(paths)
    if name:
        _print(evaluate_corpus(workspace.open_corpus(name), terms, language, rankers), output_format)
        return
    with progress_bar() as progress:
        corpus, report = workspace.extract(sources, language, progress=progress)
    if report.added or not report.failures:
        _print(evaluate_corpus(corpus, terms, language, rankers), output_format)
    finish(report)


def _print(rows: list[Row], output_format: str) -> None:
    records = [asdict(row) for row in rows]
    if output_format != "table":
        print_records(records, ["table", *COLUMNS], output_format)
        return
    for record in records:
        record["plot"] = "#" * round(record["precision"] / 2.5)
        record["nested"] = "with" if record["nested"] else "without"
        record.update({share: f"{record[share]:5.1f}" for share in SHARES})
    for table, title in TITLES.items():
        print(title)
        columns = CURVE_COLUMNS if table == "curve" else COLUMNS
        print_records([record for record in records if record["table"] == table], columns, "table")
        print()
