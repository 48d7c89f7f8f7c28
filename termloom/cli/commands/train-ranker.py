"""termloom train-ranker"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import print_records, progress_bar, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command("train-ranker")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the weights and the card. The shipped one is termloom/tagger/ranking/shipped.",
)
@click.option(
    "--encoder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Rebuild the word vectors too, from a copy of paraphrase-multilingual-MiniLM-L12-v2.",
)
@with_workspace
def command(workspace: Workspace, folder: Path, output: Path, encoder: Path | None) -> None:
    """Rebuild the default ranker from ACTER, unpacked in FOLDER."""
    from termloom.workspace.ranker_training import train_ranker_files, write_meanings

    if encoder:
        write_meanings(encoder, output)
    with progress_bar() as progress:
        scores = train_ranker_files(folder, output, workspace.language, progress)
    records = [
        {"held_out": name} | {k: f"{v:.1f}" for k, v in figures.items()} for name, figures in scores.items()
    ]
    print_records(records, ["held_out", "p_at_100", "f1_at_gold_size"], "table")
