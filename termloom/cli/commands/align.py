"""`termloom align`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from termloom.cli.shared import (
    INPUT_FILE,
    finish,
    print_records,
    progress_bar,
    result_options,
    with_workspace,
)

if TYPE_CHECKING:
    from termloom.workspace import Corpus, Workspace


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--source", metavar="CODE", required=True, help="The language of the baits.")
@click.option("--target", metavar="CODE", required=True, help="The language of the translations.")
@click.option("--baits", type=INPUT_FILE, help="The source terms: a plain list, a spreadsheet or TBX.")
@click.option("--baits-from", metavar="CORPUS", help="Take a corpus's accepted terms as baits.")
@click.option(
    "--own-baits", is_flag=True, help="Take the source's likely terms, not the corpus's last baits."
)
@click.option("--word-list", type=INPUT_FILE, help="A bilingual word list that helps the aligner.")
@click.option(
    "--termbase", type=INPUT_FILE, help="A bilingual termbase, whose pairs are marked as confirmed."
)
@click.option("--corpus", metavar="NAME", help="Store the memories and pairs, to list, decide and export.")
@click.option("--inconsistent", is_flag=True, help="Report the terms that are translated in several ways.")
@result_options
@with_workspace
def command(
    workspace: Workspace,
    files: tuple[Path, ...],
    baits: Path | None,
    baits_from: str | None,
    own_baits: bool,
    inconsistent: bool,
    top: int | None,
    everything: bool,
    output_format: str,
    **options: Any,
) -> None:
    """Find the translations of terms in TMX, XLIFF, PO, a table, or two line-aligned files."""
    from termloom.workspace.pairs import COLUMNS, align

    if sum(map(bool, (baits, baits_from, own_baits))) > 1:
        raise click.UsageError("Give only one of --baits, --baits-from and --own-baits.")
    given: Corpus | Path | list[str] | None = (
        workspace.open_corpus(baits_from) if baits_from else [] if own_baits else baits
    )
    with progress_bar() as progress:
        corpus, report = align(workspace, files, baits=given, progress=progress, **options)
    records = corpus.pairs.records(top, everything, False, inconsistent, corpus.pairs.latest_direction())
    print_records(records, COLUMNS, output_format)
    finish(report)
