"""`termloom export`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from termloom.cli.shared import finish, language_option, progress_bar, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command()
@click.argument("name", metavar="CORPUS")
@click.option(
    "--format",
    "format_name",
    metavar="F",
    help="tei, tei-zip, conllu, tbx, tbx2008, xlsx or csv. The default follows the file's ending.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    required=True,
    help="The file to write, or - for standard output.",
)
@language_option("Only this language's documents or terms.")
@click.option("--measures", is_flag=True, help="In TEI, put every measure on each term too.")
@click.option(
    "--status", metavar="STATUS", help="The candidates that are accepted, rejected, maybe or undecided."
)
@click.option("--likely", is_flag=True, help="The likely candidates, whatever their status.")
@click.option("--top", type=click.IntRange(min=1), help="The first N candidates.")
@click.option("--all", "everything", is_flag=True, help="Every candidate.")
@click.option("--pairs", is_flag=True, help="The bilingual pairs that `align --corpus` stored.")
@with_workspace
def command(
    workspace: Workspace,
    name: str,
    format_name: str | None,
    output: Path,
    status: str | None,
    likely: bool,
    everything: bool,
    **options: Any,
) -> None:
    """Export the tagged documents, or the accepted terms."""
    from termloom.workspace import Report, View
    from termloom.workspace.exports import format_for

    exports, format_name = workspace.open_corpus(name).exports, format_name or format_for(output)
    view = View(status=status, likely=likely) if status or likely or everything or options["top"] else None
    with progress_bar() as progress:
        if str(output) == "-":
            notices = exports.write(format_name, sys.stdout.buffer, view, progress=progress, **options)
        else:
            notices = exports.save(format_name, output, view, progress=progress, **options)
    finish(Report(notices=notices))
