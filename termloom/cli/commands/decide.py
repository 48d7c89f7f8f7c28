"""`termloom decide`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import INPUT_FILE, finish, language_option, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command()
@click.argument("name", metavar="CORPUS")
@click.argument("file", type=INPUT_FILE)
@language_option("Only the terms in this language, or in no stated one.")
@with_workspace
def command(workspace: Workspace, name: str, file: Path, language: str | None) -> None:
    """Apply a table with the columns term, status (accepted, rejected, maybe) and, if need be, language."""
    finish(workspace.open_corpus(name).termbases.apply_table(file.name, file.read_bytes(), language))
