"""Adding files to a corpus: convert and analyse them in batches, store each batch, then build the index."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from termloom import clock
from termloom.corpusbuilder import Failure, Source, find_sources, unpack_sources
from termloom.corpusbuilder.sources import read_source
from termloom.database import documents as stored
from termloom.database.documents import DocumentInfo
from termloom.errors import TermloomError
from termloom.progress import Progress
from termloom.workspace.analysing import Prepared, prepare
from termloom.workspace.documents import UNFINISHED
from termloom.workspace.doubts import choose_language
from termloom.workspace.memory_sides import expand_memories
from termloom.workspace.report import Report
from termloom.workspace.workers import in_batches, map_batches

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

NAMED = 5  # documents in one notice


def add_sources(
    corpus: Corpus,
    given: Iterable[Source | Path | str],
    language: str | None,
    progress: Progress,
    scheduler: str | None,
) -> Report:
    """The caller holds the corpus's lock."""
    language = corpus.documents.language(language).code if language else None
    sources = find_sources(given)
    upload = Upload(corpus, language)
    if not sources:
        upload.report.failures.append("There are no files to add.")
    total, done = sum(map(_effort, sources)), 0
    progress("Reading and tagging", 0, total)
    corpus.store.set(UNFINISHED, clock.now())
    batches = in_batches(upload.unpack(sources, in_memory=bool(scheduler)), _effort, total)
    work = partial(prepare, language=language, folder=corpus.workspace.languages_folder)
    for batch, results in map_batches(work, batches, total, scheduler):
        upload.store(results)
        done += sum(map(_effort, batch))
        progress("Reading and tagging", done, max(done, total))
    upload.settle_doubts()
    corpus.index(progress)
    corpus.store.set(UNFINISHED, None)
    added = set(upload.report.added)
    upload.report.failures += [message for info, message in corpus.documents.unanalysed() if info.id in added]
    upload.report.notices += corpus.candidates.notices()
    return upload.report


def _size(source: Source) -> int:
    try:
        return source.data.stat().st_size if isinstance(source.data, Path) else len(source.data)
    except OSError:  # the converter reports it, with the file's name
        return 0


def _effort(source: Source) -> int:
    """The bytes of plain text that would take about as long. Other formats are packed, or slower to read."""
    return _size(source) if source.name.lower().endswith(".txt") else 4 * _size(source) + 2**13


class Upload:
    """The documents that are added together."""

    def __init__(self, corpus: Corpus, language: str | None) -> None:
        self.report = Report()
        self._corpus = corpus
        self._language = language
        before = corpus.documents.list()
        self._number = 1 + max((info.upload for info in before), default=0)
        self._words: Counter[str] = Counter()  # by language, where that is certain
        for info in before:
            self._words[info.language] += info.words
        self._doubtful: list[DocumentInfo] = []
        # If the last upload was interrupted, it never settled its own doubts.
        self._resumed = self._number - 1 if corpus.store.get(UNFINISHED) else None

    def unpack(self, sources: list[Source], in_memory: bool) -> Iterator[Source]:
        """Each archive's members and each translation memory's sides. Other machines need the bytes themselves."""
        for item in expand_memories(unpack_sources(sources), self._language):
            if isinstance(item, Failure):
                self.report.failures.append(str(item))
                continue
            try:
                source = replace(item, data=read_source(item)) if in_memory else item
            except TermloomError as error:
                self.report.failures.append(str(Failure(item.name, str(error))))
            else:
                yield source

    def store(self, results: list[Prepared | Failure]) -> None:
        """One transaction, so that a kill leaves whole documents only."""
        store = self._corpus.store
        with store.write():
            before = len(self.report.added)
            for result in results:
                if isinstance(result, Failure):
                    self.report.failures.append(str(result))
                elif twin := stored.find_by_text(store, result.text_digest):
                    self._report_twin(result, twin)
                else:
                    self._insert(result)
            if len(self.report.added) > before:
                store.advance("generation")

    def _insert(self, prepared: Prepared) -> None:
        store, document = self._corpus.store, prepared.document
        code = self._corpus.documents.language(document.language).code
        info = DocumentInfo(
            0,
            document.name,
            document.title,
            code,
            document.metadata,
            prepared.words,
            self._number,
            clock.now(),
        )
        info = replace(
            info, id=stored.insert(store, info, prepared.text_digest, document.original, document.tei)
        )
        if prepared.analysed:
            stored.save_analysis(store, info.id, prepared.analysed.fingerprint, prepared.analysed.data)
        if document.language_is_sure:
            self._words[code] += info.words
        else:
            self._doubtful.append(info)
        self.report.added.append(info.id)
        self.report.notices += [f"{document.name}: {notice}" for notice in document.notices]

    def _report_twin(self, prepared: Prepared, twin: DocumentInfo) -> None:
        notice = f"{prepared.document.name}: it has the same text as {twin.name}, so it is not counted twice."
        if self._language and self._language != twin.language:
            self._corpus.documents.rewrite(twin.id, language=self._language)
            notice += f" That document's language is now '{self._language}'."
        elif twin.upload == self._resumed and not prepared.document.language_is_sure and not twin.edition:
            self._doubtful.append(twin)
            self._words[twin.language] -= twin.words
        self.report.notices.append(notice)

    def settle_doubts(self) -> None:
        """A document with too little prose to tell leans to the corpus's languages, and the user is told."""
        installed = {language.code: language for language in self._corpus.workspace.languages()}
        present = [code for code, _ in (+self._words).most_common() if code in installed]
        taken: dict[str, list[str]] = {}
        with self._corpus.store.write():
            for info in self._doubtful:
                options = [
                    installed[code] for code in dict.fromkeys([*present, info.language]) if code in installed
                ]
                code = (
                    choose_language(self._corpus.documents.tei(info.id), options)
                    if options
                    else info.language
                )
                if code != info.language:
                    self._corpus.documents.rewrite(info.id, language=code)
                taken.setdefault(code, []).append(info.name)
        for code, names in taken.items():
            more = f" and {len(names) - NAMED:,} more" if len(names) > NAMED else ""
            self.report.notices.append(
                f"{', '.join(names[:NAMED])}{more}: the language is not certain, and was taken to be '{code}'."
            )
