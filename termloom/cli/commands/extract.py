"""`termloom extract`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import (
    finish,
    language_option,
    print_records,
    progress_bar,
    result_options,
    scheduler_option,
    with_workspace,
)

if TYPE_CHECKING:
    from termloom.workspace import Workspace

COLUMNS = ("term", "language", "score", "frequency", "documents", "pattern")


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@language_option("The documents' language. Without it, each one's is detected.")
@click.option(
    "--ranker", metavar="NAME", default="default", help="A ranker, a measure, or measures joined by +."
)
@result_options
@scheduler_option
@with_workspace
def command(
    workspace: Workspace,
    paths: tuple[Path, ...],
    language: str | None,
    ranker: str,
    top: int | None,
    everything: bool,
    output_format: str,
    scheduler: str | None,
) -> None:
    """Print the terms in files, folders or archives, and store nothing."""
    from termloom.workspace import View

    with progress_bar() as progress:
        corpus, report = workspace.extract(paths, language, ranker, progress, scheduler)
    if corpus.index():
        selection = corpus.candidates.select(View(likely=top is None and not everything))
        print_records(selection.page(0, top).records(), COLUMNS, output_format)
    finish(report)
