"""`termloom corpus`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import INPUT_FILE, finish, print_records, progress_bar, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace

corpus_name = click.argument("name", metavar="CORPUS")


@click.group()
def command() -> None:
    """List, set up, back up, restore, rename and delete corpora."""


@command.command("list")
@with_workspace
def list_corpora(workspace: Workspace) -> None:
    """List the corpora."""
    print_records(map(vars, workspace.list_corpora()), ("name", "id", "problem"), "table")


@command.command()
@corpus_name
@with_workspace
def documents(workspace: Workspace, name: str) -> None:
    """List a corpus's documents."""
    listed = workspace.open_corpus(name).documents.list()
    print_records(map(vars, listed), ("id", "name", "language", "words", "title"), "table")


@command.command()
@corpus_name
@click.argument("document", type=int)
@with_workspace
def remove(workspace: Workspace, name: str, document: int) -> None:
    """Remove the document with this id."""
    with progress_bar() as progress:
        workspace.open_corpus(name).documents.remove(document, progress)


@command.command()
@corpus_name
@click.argument("table", type=INPUT_FILE)
@with_workspace
def metadata(workspace: Workspace, name: str, table: Path) -> None:
    """Apply a table of document metadata."""
    finish(workspace.open_corpus(name).documents.apply_metadata(table.name, table.read_bytes()))


@command.command()
@corpus_name
@click.argument("changes", metavar="[JSON]", default="{}")
@with_workspace
def settings(workspace: Workspace, name: str, changes: str) -> None:
    """Print the settings, after applying a JSON object of changes."""
    try:
        changed = dict(json.loads(changes))
    except (ValueError, TypeError) as error:
        raise click.BadParameter('Give a JSON object, such as {"min_frequency": 2}.') from error
    corpus = workspace.open_corpus(name)
    with progress_bar() as progress:
        current = corpus.change_settings(progress, **changed) if changed else corpus.settings
    click.echo(json.dumps(vars(current), ensure_ascii=False, indent=2))


@command.command()
@corpus_name
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@with_workspace
def backup(workspace: Workspace, name: str, file: Path) -> None:
    """Write a corpus to one file."""
    workspace.open_corpus(name).back_up(file)


@command.command()
@click.argument("file", type=INPUT_FILE)
@click.option("--name", help="The new corpus's name, if not the backup's.")
@with_workspace
def restore(workspace: Workspace, file: Path, name: str | None) -> None:
    """Add a backup as a new corpus, and print its name."""
    click.echo(workspace.restore_corpus(file, name).name)


@command.command()
@corpus_name
@click.argument("new_name")
@with_workspace
def rename(workspace: Workspace, name: str, new_name: str) -> None:
    """Rename a corpus."""
    workspace.rename_corpus(workspace.open_corpus(name), new_name)


@command.command()
@corpus_name
@click.confirmation_option(prompt="Delete this corpus with its documents and decisions?")
@with_workspace
def delete(workspace: Workspace, name: str) -> None:
    """Delete a corpus."""
    workspace.delete_corpus(workspace.open_corpus(name))
