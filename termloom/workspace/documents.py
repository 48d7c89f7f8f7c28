"""A corpus's documents: listing, editing and removing them, and their analyses."""

from __future__ import annotations

import builtins
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Ints
from termloom.corpusbuilder import update_header
from termloom.database import documents as stored
from termloom.database.documents import DocumentInfo
from termloom.database.packing import unpack
from termloom.database.store import MendedError, StorageError
from termloom.errors import NotFoundError, TermloomError
from termloom.progress import Progress, silent
from termloom.tagger.language import Language
from termloom.tagger.tokens import Analysis, Tokens, join_tokens
from termloom.tei import xml_safe
from termloom.workspace.analysing import Analysed, analyse_tei, find_language, fingerprint
from termloom.workspace.report import Report
from termloom.workspace.workers import in_batches, map_batches

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

UNFINISHED = "unfinished upload"  # a property: when it began
BYTES_PER_WORD = 7
NAME_COLUMNS = ("file", "filename", "file name", "document", "name")


class Documents:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._store = corpus.store
        self._listed: tuple[int, list[DocumentInfo]] = (-1, [])  # at a generation

    def list(self) -> builtins.list[DocumentInfo]:
        """In the order in which they were added."""
        if self._store.in_transaction:
            return stored.list_all(self._store)
        with self._store.read():
            generation, listed = self._listed
            if generation != self._corpus.generation:
                self._listed = self._corpus.generation, (listed := stored.list_all(self._store))
        return listed.copy()

    def get(self, document: int) -> DocumentInfo:
        return stored.get(self._store, document)

    def tei(self, document: int) -> bytes:
        """Without Termloom's tags."""
        return stored.read_tei(self._store, document)

    def original(self, document: int) -> bytes:
        return stored.read_original(self._store, document)

    def remove(self, document: int, progress: Progress = silent) -> None:
        """Decisions on its terms are kept."""
        with self._corpus.changing(progress), self._store.write():
            stored.delete(self._store, self.get(document).id)
            self._store.advance("generation")

    def edit(
        self,
        document: int,
        language: str | None = None,
        metadata: Mapping[str, str] | None = None,
        progress: Progress = silent,
    ) -> DocumentInfo:
        """Correct the language, or set metadata fields, `title` among them. An empty value removes its field."""
        with self._corpus.changing(progress):
            self.rewrite(document, language and self._corpus.workspace.language(language).code, metadata)
        return self.get(document)

    def rewrite(
        self, document: int, language: str | None = None, metadata: Mapping[str, str] | None = None
    ) -> None:
        """`edit` for a caller who is inside `Corpus.changing` already."""
        typed = (metadata or {}).items()
        changes = {
            name.strip().casefold(): " ".join(xml_safe(value).split())
            for name, value in typed
            if name.strip()
        }
        with self._store.write():
            info = self.get(document)
            tei = update_header(self.tei(document), language, changes)
            fields = {name: value for name, value in (info.metadata | changes).items() if value}
            title = fields.pop("title", info.title)
            stored.update(
                self._store,
                replace(info, title=title, language=language or info.language, metadata=fields),
                tei,
            )
            self._store.advance("generation")

    def apply_metadata(self, name: str, data: bytes, progress: Progress = silent) -> Report:
        """Apply a table that has a `file` column, and a column for each field. Empty cells change nothing."""
        from termloom.exchange.tables import read_table

        table = read_table(
            name, data, lambda cells: any(cell in NAME_COLUMNS for cell in cells), "a column named file"
        )
        column, report = table.column(*NAME_COLUMNS), Report()
        assert column is not None
        edited: set[int] = set()
        with self._corpus.changing(progress), self._store.write():
            by_name = self._by_name()
            for row in table.rows:
                cells = enumerate(zip(table.columns, row.cells, strict=False))
                fields = {field: value for place, (field, value) in cells if value and place != column}
                try:
                    found = by_name.get(_plain_name(row.cells[column]), [])
                    if len(found) != 1:
                        raise TermloomError(
                            f"{len(found) or 'no'} documents are named '{row.cells[column]}'."
                        )
                    code = fields.pop("language", None)
                    self.rewrite(found[0], code and self._corpus.workspace.language(code).code, fields)
                    edited.add(found[0])
                except TermloomError as error:
                    report.failures.append(f"{table.place(row)}: {error}")
        report.notices.append(f"Documents changed: {len(edited)}.")
        return report

    def _by_name(self) -> dict[str, builtins.list[int]]:
        """Ids by whole name, and also by name without folders or ending where no whole name is the same."""
        whole: dict[str, list[int]] = {}
        short: dict[str, list[int]] = {}
        for info in self.list():
            path = PurePosixPath(_plain_name(info.name))
            whole.setdefault(_plain_name(info.name), []).append(info.id)
            for name in {path.name, path.stem}:
                short.setdefault(name, []).append(info.id)
        return short | whole

    def notices(self) -> builtins.list[str]:
        """What a user should know about the corpus as it stands."""
        notices = [message for _, message in self.unanalysed()]
        if (began := self._store.get(UNFINISHED)) and not self._corpus.is_busy:
            notices.append(
                f"The upload that began at {began} was interrupted. Add the same files again to finish it: "
                "those that are in already are not counted twice."
            )
        if reference := self._corpus.settings.reference:
            try:
                self._corpus.workspace.corpus_by_id(reference)
            except NotFoundError:
                notices.append(
                    "The reference corpus is not in this workspace, so general frequencies are used."
                )
        return notices

    def language(self, code: str) -> Language:
        return find_language(code, self._corpus.workspace.languages_folder)

    def unanalysed(self) -> builtins.list[tuple[DocumentInfo, str]]:
        """The documents that give no terms because their language has no model, each with a message."""
        found = []
        for code, documents in self._by_language().items():
            try:
                self._corpus.workspace.language(code)
            except TermloomError as error:
                done = set(self.analysed_ids(self.language(code)))
                found += [(info, f"{info.name}: {error}") for info in documents if info.id not in done]
        return found

    def _by_language(self) -> dict[str, builtins.list[DocumentInfo]]:
        groups: dict[str, list[DocumentInfo]] = {}
        for info in self.list():
            groups.setdefault(info.language, []).append(info)
        return dict(sorted(groups.items()))

    def analysed_ids(self, language: Language) -> builtins.list[int]:
        done = stored.list_analysed(self._store, fingerprint(language))
        return [info.id for info in self.list() if info.language == language.code and info.id in done]

    def analyse_all(self, progress: Progress) -> Iterator[tuple[Language, builtins.list[int]]]:
        """Analyse the documents that need it, and give each language with the ids of its analysed documents."""
        for code, documents in self._by_language().items():
            language = self.language(code)
            done = stored.list_analysed(self._store, fingerprint(language))
            missing = [info for info in documents if info.id not in done]
            groups = builtins.list(in_batches(missing, lambda info: info.words * BYTES_PER_WORD))
            size = sum(info.words for info in missing) * BYTES_PER_WORD
            work = partial(analyse_tei, code=code, folder=self._corpus.workspace.languages_folder)
            results = map_batches(work, ([self.tei(info.id) for info in group] for group in groups), size)
            for number, (group, (_, analyses)) in enumerate(zip(groups, results, strict=True)):
                progress(f"Tagging {language.name}", number + 1, len(groups))
                with self._store.write():
                    for info, analysed in zip(group, analyses, strict=True):
                        self._keep(info.id, analysed)
            if ids := self.analysed_ids(language):
                yield language, ids

    def analysis(self, document: int, language: Language | None = None) -> Analysis:
        """Made again if the stored one is missing or damaged."""
        language = language or self.language(self.get(document).language)
        with suppress(MendedError):
            if data := stored.load_analysis(self._store, document, fingerprint(language)):
                return unpack(Analysis, data)
        [analysed] = analyse_tei([self.tei(document)], language.code, self._corpus.workspace.languages_folder)
        if analysed is None:
            raise TermloomError(next(message for info, message in self.unanalysed() if info.id == document))
        with suppress(StorageError):
            self._keep(document, analysed)
        return unpack(Analysis, analysed.data)

    def _keep(self, document: int, analysed: Analysed | None) -> None:
        if analysed:
            stored.save_analysis(self._store, document, analysed.fingerprint, analysed.data)

    def join(self, ids: Sequence[int], language: Language) -> tuple[Tokens, Ints, builtins.list[str]]:
        """Documents' tokens end to end, with the token position and label of each page."""
        starts: list[Ints] = [np.zeros(0, np.int64)]
        labels: list[str] = []

        def each() -> Iterator[Tokens]:
            position = 0
            for document in ids:
                analysis = self.analysis(document, language)
                starts.append(analysis.page_starts.astype(np.int64) + position)
                labels.extend(analysis.page_labels)
                position += len(analysis.tokens)
                yield analysis.tokens

        return join_tokens(each()), np.concatenate(starts), labels


def _plain_name(name: str) -> str:
    """The same for a file's name as Windows or macOS lists it."""
    return unicodedata.normalize("NFC", name.replace("\\", "/").casefold())
