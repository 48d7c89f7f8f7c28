"""`termloom check`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from termloom.cli.shared import finish, progress_bar, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command()
@click.argument("names", metavar="[CORPUS]...", nargs=-1)
@with_workspace
def command(workspace: Workspace, names: tuple[str, ...]) -> None:
    """Check corpora's files and markup, and rebuild damaged indexes."""
    from termloom.workspace import Report

    everything = Report()
    for name in names or [entry.name for entry in workspace.list_corpora()]:
        with progress_bar() as progress:
            report = workspace.check_corpus(name, progress)
        click.echo(f"{name}: {'faulty' if report.failures else 'sound'}")
        everything.notices += [f"{name}: {message}" for message in report.notices]
        everything.failures += [f"{name}: {message}" for message in report.failures]
    finish(everything)
