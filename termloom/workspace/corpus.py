"""A corpus, and the way to each of its parts."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import BaseFileLock, FileLock, Timeout

from termloom.corpusbuilder import Source
from termloom.database.store import MendedError, Store
from termloom.errors import TermloomError, unknown
from termloom.files import replacing
from termloom.progress import Progress, silent
from termloom.tagger.ranking import check_ranker
from termloom.tagger.terms import check_grammar
from termloom.workspace.adding import add_sources
from termloom.workspace.documents import Documents
from termloom.workspace.extraction import Index
from termloom.workspace.indexing import Indexer
from termloom.workspace.learning import Learning
from termloom.workspace.listing import Listing
from termloom.workspace.report import Report
from termloom.workspace.review import Review
from termloom.workspace.settings import Settings

if TYPE_CHECKING:
    from termloom.workspace.exports import Exports
    from termloom.workspace.pairs import Pairs
    from termloom.workspace.queries import Queries
    from termloom.workspace.reader import Reader
    from termloom.workspace.tagged import Tagged
    from termloom.workspace.termbases import Termbases
    from termloom.workspace.workspace import Workspace


class Corpus:
    """Get one from a `Workspace`. Threads can share it, and other processes can use its file meanwhile."""

    def __init__(self, workspace: Workspace, store: Store) -> None:
        self.workspace = workspace
        self.store = store
        self.id = store.path.stem if store.path else ""
        # Held by whoever is changing what the index is made from, or is building it.
        self.lock: BaseFileLock | threading.RLock = (
            FileLock(store.path.with_suffix(".lock")) if store.path else threading.RLock()
        )
        self.documents = Documents(self)
        self.candidates = Listing(self)
        self.review = Review(self)
        self.learning = Learning(self)
        self._indexer = Indexer(self)

    @property
    def name(self) -> str:
        return self.store.get("name", "")

    @property
    def generation(self) -> int:
        """Rises whenever documents, settings or termbases change."""
        return self.store.get("generation", 0)

    @property
    def settings(self) -> Settings:
        return Settings(**self.store.get("settings", {}))

    @property
    def is_busy(self) -> bool:
        """Whether another thread or process is changing the corpus."""
        if free := self.try_lock():
            self.lock.release()
        return not free

    def try_lock(self) -> bool:
        try:
            return bool(self.lock.acquire(blocking=False))
        except Timeout:
            return False

    def index(self, progress: Progress = silent) -> Index:
        """The tokens, candidates and scores of each language.

        It waits for a thread or process that is changing the corpus. With `Workspace.waits` false, it gives
        the last finished index meanwhile.
        """
        try:
            return self._indexer.current(progress)
        except MendedError:
            return self._indexer.current(progress)

    @contextmanager
    def changing(self, progress: Progress = silent) -> Iterator[None]:
        """Surround a change to what the index is made from. The index is current when the block ends."""
        with self.lock:
            self.store.mend("analyses")  # the one derived table that is written along with documents
            yield
            self.index(progress)

    def add(
        self,
        sources: Iterable[Source | Path | str],
        language: str | None = None,
        progress: Progress = silent,
        scheduler: str | None = None,
    ) -> Report:
        """Add, tag and rank files, folders and archives. A file that fails costs only itself.

        `scheduler` is the address of a Dask scheduler whose workers are to convert and analyse them.
        """
        with self.changing(progress):
            return add_sources(self, sources, language, progress, scheduler)

    def check_settings(self, /, **changes: Any) -> Settings:
        """The `Settings` as they would be with these changes. It raises if one of them cannot be used."""
        for name in changes.keys() - (names := asdict(self.settings).keys()):
            raise unknown("setting", name, names)
        settings = replace(self.settings, **changes)
        grammars = {self.documents.language(code).code: text for code, text in settings.grammars.items()}
        settings = replace(settings, grammars=grammars)
        check_ranker(settings.ranker)
        for grammar in settings.grammars.values():
            check_grammar(grammar)
        if changes.get("reference") and self.workspace.corpus_by_id(changes["reference"]) is self:
            raise TermloomError("A corpus cannot be its own reference.")
        if changes.get("scope"):
            self.queries.token_mask(changes["scope"], [info.id for info in self.documents.list()[:1]])
        return settings

    def change_settings(self, progress: Progress = silent, /, **changes: Any) -> Settings:
        """Change the named `Settings`, and find and rank the candidates again where they need it."""
        with self.lock:
            before = self.settings
            self._save_settings(settings := self.check_settings(**changes))
            try:
                self.index(progress)
            except TermloomError:  # a scope may fail on one document only, and the corpus must still open
                self._save_settings(before)
                raise
        return settings

    def _save_settings(self, settings: Settings) -> None:
        with self.store.write():
            self.store.set("settings", asdict(settings))
            self.store.advance("generation")

    def back_up(self, path: Path | str) -> None:
        """Write one file that `Workspace.restore_corpus` reads."""
        if Path(path).resolve() == (self.store.path and self.store.path.resolve()):
            raise TermloomError("That is the corpus's own file. Choose another for its backup.")
        with replacing(Path(path)) as scratch:
            self.store.copy_to(scratch)

    def check(self, progress: Progress = silent) -> Report:
        """Look for damage, mend what can be rebuilt, and report interrupted work."""
        self.store.mend()
        report = Report(notices=self.documents.notices(), failures=self.store.find_damage())
        if not report.failures:
            with self.lock:
                self.index(progress)
                report.failures += self.tagged.check()
        return report

    def close(self) -> None:
        if "queries" in vars(self):
            self.queries.close()
        self.store.close()

    # These parts need libraries that adding and listing can do without.

    @cached_property
    def tagged(self) -> Tagged:
        from termloom.workspace.tagged import Tagged

        return Tagged(self)

    @cached_property
    def exports(self) -> Exports:
        from termloom.workspace.exports import Exports

        return Exports(self)

    @cached_property
    def termbases(self) -> Termbases:
        from termloom.workspace.termbases import Termbases

        return Termbases(self)

    @cached_property
    def queries(self) -> Queries:
        from termloom.workspace.queries import Queries

        return Queries(self)

    @cached_property
    def pairs(self) -> Pairs:
        from termloom.workspace.pairs import Pairs

        return Pairs(self)

    @cached_property
    def reader(self) -> Reader:
        from termloom.workspace.reader import Reader

        return Reader(self)
