"""`termloom train-pairs`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import progress_bar, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command("train-pairs")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to. By default, the one that this workspace's alignments use.",
)
@with_workspace
def command(workspace: Workspace, folder: Path, output: Path | None) -> None:
    """Train the classifier of term pairs on FOLDER/en-eu/ and the like: memories, and files named glossary*."""
    from termloom.workspace.pairs.training import train

    with progress_bar() as progress:
        click.echo(f"Wrote {train(workspace, folder, output, progress)}", err=True)
