"""What every export format is given."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from termloom.database.documents import DocumentInfo
from termloom.errors import TermloomError
from termloom.progress import Progress, silent

if TYPE_CHECKING:
    from collections.abc import Iterator

    from termloom.workspace.corpus import Corpus
    from termloom.workspace.listing import View


@dataclass
class Request:
    corpus: Corpus
    view: View | None = None  # the terms to export, if not the accepted ones
    top: int | None = None
    language: str | None = None
    measures: bool = False
    progress: Progress = silent
    notices: list[str] = field(default_factory=list)  # for the user, from the format

    def documents(self) -> Iterator[DocumentInfo]:
        """Each document to export, reported as progress."""
        chosen = [info for info in self.corpus.documents.list() if self.language in (None, info.language)]
        if not chosen:
            raise TermloomError("There are no documents to export.")
        self.notices += [message for info, message in self.corpus.documents.unanalysed() if info in chosen]
        for done, info in enumerate(chosen):
            self.progress("Exporting", done, len(chosen))
            yield info
