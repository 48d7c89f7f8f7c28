"""`termloom convert`."""

import sys
from pathlib import Path

import click

from termloom.cli.shared import INPUT_FILE, language_option


@click.command("convert")
@click.argument("file", type=INPUT_FILE)
@language_option("The document's language. By default it is detected.")
def command(file: Path, language: str | None) -> None:
    """Print a document as untagged TEI. An archive gives one teiCorpus."""
    from termloom.corpusbuilder import Document, convert_all, find_sources

    for result in convert_all(find_sources([file]), language):
        if isinstance(result, Document):
            sys.stdout.buffer.write(result.tei)
