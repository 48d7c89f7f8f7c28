"""`termloom query`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from termloom.cli.shared import print_records, progress_bar, with_workspace

if TYPE_CHECKING:
    from termloom.workspace import Workspace
    from termloom.workspace.queries import Results

# A value keeps to its line, and a document's control characters must not drive the terminal.
_ON_ONE_LINE = {code: " " for code in (*range(32), *range(127, 160), 0x2028, 0x2029) if code != ord("\t")}


@click.command("query")
@click.argument("corpus")
@click.argument("xpath")
@click.option("--count", is_flag=True, help="Print only the number of results.")
@click.option("--group", type=click.Choice(["term", "document"]), help="Count the results in groups.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "table", "tsv", "jsonl", "xml"]),
    default="text",
    help="All but text and xml add each hit's document and context.",
)
@click.option("--saved", is_flag=True, help="XPATH is the name of a saved query.")
@with_workspace
def command(
    workspace: Workspace,
    corpus: str,
    xpath: str,
    count: bool,
    group: str | None,
    output_format: str,
    saved: bool,
) -> None:
    """Run an XPath query on a tagged corpus, and print its hits or values, one a line."""
    from termloom.workspace.queries import QueryError

    queries = workspace.open_corpus(corpus).queries
    xpath = queries.find_saved(xpath) if saved else xpath
    try:
        with progress_bar() as progress:
            answer = queries.count(xpath, progress) if count else queries.run(xpath, progress)
    except QueryError as error:
        raise click.ClickException(error.pointing_at(xpath)) from error
    if isinstance(answer, int):
        print(answer)
    else:
        _print(answer, group, output_format)


def _print(results: Results, group: str | None, output_format: str) -> None:
    if output_format in ("text", "xml"):
        lines = results.all_xml() if output_format == "xml" else results.texts()
        if group:
            lines = (f"{each.count}\t{each.label}" for each in results.groups(group))
        sys.stdout.writelines(line.translate(_ON_ONE_LINE) + "\n" for line in lines)
    elif output_format == "jsonl" and not group:
        print_records((hit.record() for hit in results), [], output_format)
    else:
        columns, rows = results.table(group)
        print_records((dict(zip(columns, row, strict=True)) for row in rows), columns, output_format)
