"""Options and output that several commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from termloom.progress import Progress, silent

if TYPE_CHECKING:
    from termloom.workspace import Report

Command = Callable[..., None]

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Convert and tag on this Dask cluster."
)


def with_workspace(function: Command) -> Command:
    """Give a command `--workspace`, and the `Workspace` as its first argument."""

    @click.option("--workspace", type=click.Path(file_okay=False, path_type=Path), help="The data folder.")
    @wraps(function)
    def run(workspace: Path | None, **arguments: object) -> None:
        from termloom.workspace import Workspace

        with closing(Workspace(workspace or click.get_current_context().obj)) as opened:
            function(opened, **arguments)

    return run


def language_option(meaning: str, required: bool = False) -> Callable[[Command], Command]:
    return click.option("--lang", "language", metavar="CODE", required=required, help=meaning)


def result_options(function: Command) -> Command:
    """`top`, `everything` and `output_format`, for commands that print a ranked list."""
    formats = click.Choice(["table", "tsv", "jsonl"])
    function = click.option("--format", "output_format", type=formats, default="table")(function)
    function = click.option("--all", "everything", is_flag=True, help="Not only the likely ones.")(function)
    return click.option("--top", type=click.IntRange(min=0), help="The first N, likely or not.")(function)


def print_records(records: Iterable[Mapping[str, Any]], columns: Sequence[str], output_format: str) -> None:
    """JSON lines hold every field; a table or TSV holds the columns."""
    if output_format == "jsonl":
        sys.stdout.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    elif output_format == "tsv":
        from termloom.exchange.tables import write_tsv

        write_tsv(sys.stdout, columns, ([record[column] for column in columns] for record in records))
    else:
        rows = [list(columns), *([_cell(record[column]) for column in columns] for record in records)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip())


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = f"{value:.3f}" if isinstance(value, float) else str(value)
    # A document's control characters must not drive the terminal.
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, where that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=escape(stage), completed=done, total=total or None
        )


def finish(report: Report) -> None:
    """Print a report's messages, and exit with 1 if any file failed."""
    for message in report.notices + report.failures:
        click.echo(_cell(message), err=True)
    if report.failures:
        raise SystemExit(1)
