"""`termloom languages`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from termloom.cli.shared import print_records, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command("languages")
@click.argument("code", required=False)
@click.option("--remove", is_flag=True, help="Delete this language, if you trained it.")
@click.option("--format", "output_format", type=click.Choice(["table", "tsv", "jsonl"]), default="table")
@with_workspace
def command(workspace: Workspace, code: str | None, remove: bool, output_format: str) -> None:
    """List the installed languages, or show one's card: its data, credits, licences and scores."""
    from termloom.workspace.languages.cards import COLUMNS, describe_language, language_record

    if remove:
        from termloom.workspace.languages.training import remove_language

        if not code:
            raise click.UsageError("Say which language to remove.")
        remove_language(workspace, code)
    elif code and output_format == "table":
        click.echo(describe_language(workspace.language(code)))
    else:
        languages = [workspace.language(code)] if code else workspace.languages()
        print_records(map(language_record, languages), COLUMNS, output_format)
