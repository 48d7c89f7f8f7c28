"""`termloom convert`."""

import sys
from pathlib import Path

import click

from termloom.cli.shared import INPUT_FILE, finish, language_option


@click.command("convert")
@click.argument("file", type=INPUT_FILE)
@language_option("The document's language. By default it is detected.")
def command(file: Path, language: str | None) -> None:
    """Print a document as untagged TEI. A file of several documents gives one teiCorpus."""
    from termloom.workspace.converting import write_untagged

    finish(write_untagged(file, language, sys.stdout.buffer))
