"""The accepted terms, or a selection of candidates, as a termbase or a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from termloom.errors import TermloomError
from termloom.exchange import sheets, tables, tbx
from termloom.exchange.entries import Entry
from termloom.workspace.exports.request import Request
from termloom.workspace.listing import View
from termloom.workspace.termbases.describing import Describer


def write_tbx(request: Request, stream: IO[bytes]) -> None:
    tbx.write_tbx(stream, _entries(request, is_sheet=False), request.corpus.name, tbx.V3)


def write_tbx_2008(request: Request, stream: IO[bytes]) -> None:
    tbx.write_tbx(stream, _entries(request, is_sheet=False), request.corpus.name, tbx.V2008)


def write_xlsx(request: Request, stream: IO[bytes]) -> None:
    tables.write_xlsx(stream, sheets.COLUMNS, sheets.sheet_rows(_entries(request, is_sheet=True)))


def write_csv(request: Request, stream: IO[bytes]) -> None:
    tables.write_csv(stream, sheets.COLUMNS, sheets.sheet_rows(_entries(request, is_sheet=True)))


def _entries(request: Request, is_sheet: bool) -> Iterator[Entry]:
    corpus, describer = request.corpus, Describer(request.corpus)
    if request.view:
        view = replace(request.view, language=request.language)
        decisions = describer.selected(corpus.candidates.select(view).page(0, request.top))
        # The other filters say nothing of a term that is not in the text, so they leave it out.
        if not request.top and view == View(
            view.language, status=view.status, sort=view.sort, reverse=view.reverse
        ):
            decisions += describer.stranded(view.status, view.language)
    elif not (decisions := describer.accepted(request.language)):
        if not is_sheet:
            raise TermloomError(
                "No term has been accepted yet. Accept some, or export the likely candidates."
            )
        to_review = View(request.language, status="undecided", likely=True)
        request.notices.append(
            "No term has been accepted yet, so the sheet holds the likely candidates to review."
        )
        decisions = describer.selected(corpus.candidates.select(to_review))
    request.notices.append(f"Terms exported: {len(decisions):,}.")
    for done, entry in enumerate(describer.of_decisions(decisions)):
        if done % 200 == 0:
            request.progress("Exporting", done, len(decisions))
        yield entry
