"""The data folder: its corpora and its user-trained languages."""

import os
import re
import secrets
import shutil
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock

from termloom.corpusbuilder import Source
from termloom.database.store import StorageError, Store, peek
from termloom.errors import ConflictError, NotFoundError, TermloomError
from termloom.progress import Progress, silent
from termloom.tagger.language import Language, list_languages, load_language
from termloom.workspace.corpus import Corpus
from termloom.workspace.report import Report

SUFFIX = ".termloom"
LONGEST_NAME = 200


@dataclass(frozen=True)
class CorpusEntry:
    id: str  # the file's stem; a corpus's name never becomes a path
    name: str
    problem: str | None = None  # why it cannot be opened


class Workspace:
    """The folder given, or else `TERMLOOM_WORKSPACE`, or else the platform's user data folder."""

    def __init__(self, folder: Path | str | None = None) -> None:
        if not (folder := folder or os.environ.get("TERMLOOM_WORKSPACE")):
            import platformdirs

            folder = platformdirs.user_data_path("termloom", appauthor=False)
        self.folder = Path(folder).expanduser().absolute()
        self.corpora_folder = self.folder / "corpora"
        self.languages_folder = self.folder / "languages"
        # Whether `Corpus.index` waits for whoever is changing a corpus, or gives the last finished index.
        self.waits = True
        self._open: dict[str, Corpus] = {}
        self._opening = threading.Lock()

    def language(self, code: str) -> Language:
        return load_language(code, self.languages_folder)

    def languages(self) -> list[Language]:
        return list_languages(self.languages_folder)

    def list_corpora(self) -> list[CorpusEntry]:
        entries = []
        # macOS puts a hidden twin beside each file on a foreign disk.
        for path in self.corpora_folder.glob(f"[!.]*{SUFFIX}"):
            try:
                entries.append(CorpusEntry(path.stem, self._property(path.stem, "name", "")))
            except StorageError as error:
                entries.append(CorpusEntry(path.stem, peek(path, "name") or path.name, str(error)))
            except NotFoundError:
                continue  # deleted since the folder was listed
        return sorted(entries, key=lambda entry: entry.name.casefold())

    def corpus_by_id(self, corpus_id: str) -> Corpus:
        """The one `Corpus` for this id, which threads can share."""
        path = self._path(corpus_id)
        with self._opening:
            if corpus_id not in self._open:
                self._open[corpus_id] = Corpus(self, Store(path))
            return self._open[corpus_id]

    def open_corpus(self, name: str, create: bool = False) -> Corpus:
        """Letter case does not matter in the name."""
        if entry := self._find(name):
            return self.corpus_by_id(entry.id)
        if not create:
            # It may be one of those whose name cannot be read.
            listed = (f"'{e.name}'" + (f" ({e.problem})" if e.problem else "") for e in self.list_corpora())
            names = ", ".join(listed) or "none"
            raise NotFoundError(f"There is no corpus named '{name}'. Corpora in {self.folder}: {names}.")
        try:
            return self.create_corpus(name)
        except ConflictError:  # another process has just made it
            return self.open_corpus(name)

    @contextmanager
    def filling(self, name: str) -> Iterator[Corpus]:
        """The corpus of this name, to add to. One that is made for the purpose and stays empty is removed."""
        is_new = self._find(name) is None
        corpus = self.open_corpus(name, create=True)
        try:
            yield corpus
        finally:
            if is_new:
                with corpus.lock:
                    if not corpus.documents.list():
                        self._remove(corpus)

    def create_corpus(self, name: str) -> Corpus:
        with self._scratch_file() as path:
            return self._install(Store.create(path), name)

    def restore_corpus(self, backup: Path | str, name: str | None = None) -> Corpus:
        """Add a backup as a new corpus. Unless a name is given, it takes its own, numbered if that is taken."""
        with self._scratch_file() as path:
            shutil.copyfile(backup, path)
            with closing(Store(path)) as store:
                if store.find_damage():
                    raise StorageError("The backup is damaged, so it was not restored.")
                store.drop_derived()
                return self._install(store, name or self._free_name(store.get("name", "Restored")))

    def rename_corpus(self, corpus: Corpus, name: str) -> None:
        with self._naming():
            corpus.store.set("name", self._check_name(name, corpus.id))

    def delete_corpus(self, corpus: Corpus) -> None:
        for entry in self.list_corpora():
            if not entry.problem and self._property(entry.id, "settings", {}).get("reference") == corpus.id:
                raise ConflictError(f"'{entry.name}' uses this corpus as its reference. Change that first.")
        corpus.queries.drop_copy()
        self._remove(corpus)

    def _remove(self, corpus: Corpus) -> None:
        with corpus.lock, self._opening:
            self._open.pop(corpus.id, None)
            corpus.close()
            for ending in ("", "-wal", "-shm"):
                (self.corpora_folder / f"{corpus.id}{SUFFIX}{ending}").unlink(missing_ok=True)
        with suppress(OSError):  # Windows refuses while another program waits for the lock
            (self.corpora_folder / f"{corpus.id}.lock").unlink()

    def check_corpus(self, name: str, progress: Progress = silent) -> Report:
        """`Corpus.check`, in which a file that cannot be opened is one more failure."""
        try:
            return self.open_corpus(name).check(progress)
        except StorageError as error:
            return Report(failures=[str(error)])

    def extract(
        self,
        sources: Iterable[Source | Path | str],
        language: str | None = None,
        ranker: str = "default",
        progress: Progress = silent,
        scheduler: str | None = None,
    ) -> tuple[Corpus, Report]:
        """A corpus of these files that is stored nowhere."""
        corpus = Corpus(self, Store(None))
        corpus.change_settings(ranker=ranker)
        return corpus, corpus.add(sources, language, progress, scheduler)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def _path(self, corpus_id: str) -> Path:
        path = self.corpora_folder / f"{corpus_id}{SUFFIX}"
        if re.fullmatch(r"[\w ().-]{1,200}", corpus_id) and path.is_file():
            return path
        if gone := self._open.pop(corpus_id, None):  # another program deleted it
            gone.close()
        raise NotFoundError("There is no such corpus. It may have been deleted.")

    def _property(self, corpus_id: str, name: str, default: object) -> Any:
        """It leaves no file open: an open corpus takes three, and macOS allows a program 256."""
        with closing(Store(self._path(corpus_id))) as store:
            return store.get(name, default)

    def _find(self, name: str) -> CorpusEntry | None:
        wanted = _tidy(name).casefold()
        return next((entry for entry in self.list_corpora() if entry.name.casefold() == wanted), None)

    def _free_name(self, name: str) -> str:
        free, number = name, 1
        while self._find(free):
            number += 1
            free = f"{name[: LONGEST_NAME - 8]} ({number})"
        return free

    def _check_name(self, name: str, owner: str | None = None) -> str:
        name = _tidy(name)
        if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
            raise TermloomError(f"A corpus needs a name of 1 to {LONGEST_NAME} printable characters.")
        if (entry := self._find(name)) and entry.id != owner:
            raise ConflictError(f"There is already a corpus named '{entry.name}'.")
        return name

    def _naming(self) -> FileLock:
        return FileLock(self.corpora_folder / "names.lock")

    @contextmanager
    def _scratch_file(self) -> Iterator[Path]:
        self.corpora_folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".new-", dir=self.corpora_folder) as folder:
            yield Path(folder) / "corpus"

    def _install(self, store: Store, name: str) -> Corpus:
        """Move a finished file into place, so that nobody ever sees half a corpus."""
        assert store.path
        corpus_id = secrets.token_hex(6)
        with self._naming():
            try:
                store.set("name", self._check_name(name))
            finally:
                store.close()
            store.path.rename(self.corpora_folder / f"{corpus_id}{SUFFIX}")
        return self.corpus_by_id(corpus_id)


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))
