"""`termloom serve`"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8765, or a free one if that is taken.")
@click.option("--host", default="127.0.0.1", help="Any address but loopback needs TERMLOOM_PASSWORD.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@with_workspace
def command(workspace: Workspace, port: int | None, host: str, no_browser: bool) -> None:
    """Open the workbench in the browser."""
    import threading
    import webbrowser

    from termloom.navigator import create_app
    from termloom.navigator.server import Server

    # Converters and query workers inherit the environment, and have no use for the password.
    app = create_app(workspace, os.environ.pop("TERMLOOM_PASSWORD", None))
    server = Server(app, host, port)
    click.echo(f"Termloom is at {server.url}/ (data in {workspace.folder}). Ctrl+C stops it.", err=True)
    if not no_browser:
        # A text-mode browser does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
    if app.extensions["jobs"].running():
        click.echo("Work in progress was broken off, and needs repeating. No decision is lost.", err=True)
