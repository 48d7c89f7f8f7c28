"""`termloom analyse`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import INPUT_FILE, language_option, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command("analyse")
@click.argument("file", type=INPUT_FILE)
@language_option("The document's language, or a model that you trained.", required=True)
@with_workspace
def command(workspace: Workspace, file: Path, language: str) -> None:
    """Print a document's sentences, tags, lemmas and terms as CoNLL-U.

    Given CoNLL-U, it keeps the tokens and predicts the rest.
    """
    from termloom.workspace.languages.analysing import analyse_file

    sys.stdout.writelines(analyse_file(workspace, file, language))
