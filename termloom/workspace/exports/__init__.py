"""Getting documents and terms out of a corpus. Every format is written a piece at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from termloom.errors import TermloomError, unknown
from termloom.files import replacing
from termloom.progress import Progress, silent
from termloom.workspace.exports import conllu, tei, terms
from termloom.workspace.exports.request import Request
from termloom.workspace.listing import View

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus


@dataclass(frozen=True)
class Format:
    label: str
    suffix: str
    media_type: str
    write: Callable[[Request, IO[bytes]], None]
    of_terms: bool = False  # or else of documents


XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "tei": Format("TEI corpus", ".xml", "application/tei+xml", tei.write_corpus),
    "tei-zip": Format("TEI documents", ".zip", "application/zip", tei.write_archive),
    "conllu": Format("CoNLL-U", ".conllu", "text/plain", conllu.write),
    "tbx": Format("TBX-Basic v3", ".tbx", "application/x-tbx", terms.write_tbx, of_terms=True),
    "tbx2008": Format("TBX-Basic 2008", ".tbx", "application/x-tbx", terms.write_tbx_2008, of_terms=True),
    "xlsx": Format("Excel", ".xlsx", XLSX, terms.write_xlsx, of_terms=True),
    "csv": Format("CSV", ".csv", "text/csv", terms.write_csv, of_terms=True),
}


def format_for(path: Path) -> str:
    """The format that a file's name suggests."""
    for name, each in FORMATS.items():
        if each.suffix == path.suffix.lower():
            return name
    raise TermloomError(f"The name {path.name} does not tell the format. Choose from: {', '.join(FORMATS)}.")


class Exports:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def write(
        self,
        format: str,
        stream: IO[bytes],
        view: View | None = None,
        measures: bool = False,
        *,
        top: int | None = None,
        language: str | None = None,
        pairs: bool = False,
        progress: Progress = silent,
    ) -> list[str]:
        """Export the documents, or the accepted terms, or the `top` of a `view`. Returns notices for the user.

        `measures` puts every measure on each term of the TEI. `pairs` exports the bilingual pairs instead.
        """
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        corpus, chosen = self._corpus, FORMATS[format]
        if pairs and not chosen.of_terms:
            raise unknown(
                "format for pairs", format, (name for name, each in FORMATS.items() if each.of_terms)
            )
        if pairs or (chosen.of_terms and not (view or language) and self._has_only_pairs()):
            from termloom.workspace.pairs import PairView

            pair_view = PairView(likely=view.likely, status=view.status) if view else None
            return corpus.pairs.export(format, stream, pair_view, top)
        corpus.index(progress)
        language = language or (view.language if view else None)
        code = corpus.documents.language(language).code if language else None
        request = Request(corpus, view, top, code, measures, progress)
        chosen.write(request, stream)
        if chosen.of_terms and corpus.pairs.has_pairs:
            request.notices.append(
                "The corpus's bilingual pairs are not among them: they have their own export."
            )
        return request.notices

    def save(self, format: str, path: Path | str, view: View | None = None, **options: Any) -> list[str]:
        """`write` to a file, which appears whole or not at all."""
        path = Path(path)
        if self._corpus.workspace.corpora_folder.resolve() in path.resolve().parents:
            raise TermloomError(f"Cannot write {path}: that folder holds the corpora themselves.")
        with replacing(path) as scratch, scratch.open("wb") as stream:
            return self.write(format, stream, view, **options)

    def _has_only_pairs(self) -> bool:
        accepted = any(each.status == "accepted" for each in self._corpus.review.decisions())
        return not accepted and self._corpus.pairs.has_pairs
