"""`termloom train`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import INPUT_FILE, progress_bar, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace

_ANY_PATH = click.Path(exists=True, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("train")
@click.argument("code", required=False)
@click.option("--treebank", "treebanks", type=INPUT_FILE, multiple=True, help="A CoNLL-U file.")
@click.option(
    "--text", "texts", type=_ANY_PATH, multiple=True, help="Raw text: a document, folder or archive."
)
@click.option("--terms", type=INPUT_FILE, multiple=True, help="Known terms: a list, a table or TBX.")
@click.option("--lexicon", "lexicons", type=INPUT_FILE, multiple=True, help="A table of form and lemma.")
@click.option("--frequencies", type=INPUT_FILE, multiple=True, help="A table of form and count.")
@click.option("--test", "tests", type=INPUT_FILE, multiple=True, help="A CoNLL-U file to score the model on.")
@click.option("--name", help="The language's name, as the navigator shows it.")
@click.option("--base", metavar="CODE", help="A shipped language whose spelling rules and grammar to use.")
@click.option("--shipped", type=_FOLDER, metavar="DATA", help="Rebuild the shipped models from this folder.")
@with_workspace
def command(
    workspace: Workspace,
    code: str | None,
    name: str | None,
    base: str | None,
    shipped: Path | None,
    **files: tuple[Path, ...],
) -> None:
    """Learn a language from a treebank, from raw text and a term list, or from both.

    \b
    termloom train cy --name Welsh --treebank cy_ccg-ud-train.conllu
    termloom train cy --name Welsh --text articles/ --terms termau.csv
    """
    from termloom.workspace.languages.cards import describe_language
    from termloom.workspace.languages.training import TrainingFiles, rebuild_shipped, train_language

    if shipped and (name or base or any(files.values())):
        raise click.UsageError("--shipped takes its files from each language's card, so it takes no others.")
    with progress_bar() as progress:
        if shipped:
            languages = list(rebuild_shipped(shipped, [code] if code else [], progress))
        elif code:
            languages = [train_language(workspace, code, TrainingFiles(**files), name, base, progress)]
        else:
            raise click.UsageError("Give the language a code, such as cy.")
    click.echo("\n\n".join(map(describe_language, languages)))
