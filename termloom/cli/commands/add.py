"""`termloom add`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import finish, language_option, progress_bar, scheduler_option, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command()
@click.argument("name", metavar="CORPUS")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@language_option("The documents' language. Without it, each one's is detected.")
@scheduler_option
@with_workspace
def command(
    workspace: Workspace, name: str, paths: tuple[Path, ...], language: str | None, scheduler: str | None
) -> None:
    """Add files, folders or archives to a corpus, then tag and rank."""
    with workspace.filling(name) as corpus, progress_bar() as progress:
        report = corpus.add(paths, language, progress, scheduler)
        name, index = corpus.name, corpus.index()
    likely = sum(int(extraction.likely.sum()) for extraction in index.values())
    report.notices.append(
        f"{name}: documents added: {len(report.added):,}; candidates: {index.size:,}; likely terms: {likely:,}."
    )
    finish(report)
