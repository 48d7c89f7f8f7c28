"""`termloom import`."""

from __future__ import annotations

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
    from termloom.workspace import Workspace


@click.command("import")
@click.argument("name", metavar="CORPUS")
@click.argument("file", type=INPUT_FILE, required=False)
@click.option(
    "--as",
    "role",
    type=click.Choice(["known", "stop", "decisions"]),
    default="known",
    show_default=True,
    help="Known terms, a stop list, or decisions.",
)
@language_option("Only the terms in this language, or in no stated one.")
@click.option(
    "--from-corpus", "other", metavar="NAME", help="Another corpus's decisions, in place of a file."
)
@click.option("--list", "listing", is_flag=True, help="List what has been imported.")
@click.option("--remove", metavar="ID", help="Remove a termbase, by its id or name.")
@with_workspace
def command(
    workspace: Workspace,
    name: str,
    file: Path | None,
    role: str,
    language: str | None,
    other: str | None,
    listing: bool,
    remove: str | None,
) -> None:
    """Import a termbase: TBX, XLSX, CSV, a plain list, or another corpus's decisions."""
    if sum(map(bool, (file, other, listing, remove))) != 1:
        raise click.UsageError("Give one of FILE, --from-corpus, --list and --remove.")
    termbases = workspace.open_corpus(name).termbases
    if listing:
        records = (vars(each) | {"languages": " ".join(each.languages)} for each in termbases.list())
        print_records(records, ("id", "name", "role", "languages", "terms", "added"), "table")
        return
    with progress_bar() as progress:
        if file:
            report = termbases.add(file.name, file.read_bytes(), role, language, progress=progress)
        elif other:
            report = termbases.add_corpus(workspace.open_corpus(other), role, language, progress=progress)
        else:
            termbases.remove(str(remove), progress)
            return
    finish(report)
