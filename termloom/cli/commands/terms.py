"""`termloom terms`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from termloom.cli.commands.extract import COLUMNS
from termloom.cli.shared import (
    finish,
    language_option,
    print_records,
    progress_bar,
    result_options,
    with_workspace,
)

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command()
@click.argument("name", metavar="CORPUS")
@language_option("Only this language's candidates.")
@click.option("--undecided", is_flag=True, help="Only those with no decision yet.")
@click.option("--ranker", metavar="NAME", help="Another ranker than the corpus's own, for this listing.")
@click.option("--pairs", is_flag=True, help="The bilingual pairs that `align --corpus` stored.")
@result_options
@with_workspace
def command(
    workspace: Workspace,
    name: str,
    language: str | None,
    undecided: bool,
    ranker: str | None,
    pairs: bool,
    top: int | None,
    everything: bool,
    output_format: str,
) -> None:
    """Print a corpus's candidates, in the order that the navigator shows."""
    from termloom.workspace import Report, View

    corpus = workspace.open_corpus(name)
    if pairs:
        from termloom.workspace.pairs import COLUMNS as PAIR_COLUMNS

        print_records(corpus.pairs.records(top, everything, undecided), PAIR_COLUMNS, output_format)
        return
    with progress_bar() as progress:
        corpus.index(progress)
    view = View(language, status="undecided" if undecided else None, likely=top is None and not everything)
    selection = corpus.candidates.select(view, ranker=ranker)
    print_records(selection.page(0, top).records(), (*COLUMNS, "status"), output_format)
    finish(Report(notices=corpus.documents.notices()))
