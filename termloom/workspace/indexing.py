"""Keeping the index in step with the documents and settings: load it if it is stored, or else build it."""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from termloom import limits
from termloom.arrays import Bools, Ints
from termloom.database import derived
from termloom.database.packing import pack, unpack
from termloom.errors import NotFoundError, TermloomError
from termloom.progress import Progress
from termloom.tagger.candidates import Candidates, TermSettings
from termloom.tagger.language import Language
from termloom.tagger.ranking import Evidence, Ranking, rank
from termloom.tagger.terms import find_candidates
from termloom.tagger.tokens import Tokens, keep_tokens
from termloom.workspace import joining
from termloom.workspace.analysing import digest_files, fingerprint, tagger_digest
from termloom.workspace.extraction import Extraction, Index
from termloom.workspace.joining import Joined, join_documents
from termloom.workspace.settings import Settings

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

PREFIX = "extraction:"


@dataclass
class Found:
    """The stored part of an `Extraction`, but for its tokens."""

    method: str
    document_ids: Ints
    candidates: Candidates
    ranking: Ranking


class Indexer:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._index: Index | None = None
        self._basis: object = None  # what the index in memory was made from
        self._interim: Index | None = None  # the stored one, until there is a current one in memory
        self._interim_lock = threading.Lock()

    def current(self, progress: Progress) -> Index:
        corpus = self._corpus
        if self._basis == self._read_basis() and self._index is not None:
            return self._index
        if not corpus.try_lock():
            if not corpus.workspace.waits:
                return self._last_finished()
            progress("Waiting for another change to the corpus", 0, 0)
            corpus.lock.acquire()
        try:
            # A term that is added meanwhile advances the generation without waiting for the lock.
            while self._basis != (basis := self._read_basis()) or self._index is None:
                self._index, self._basis, self._interim = self._refresh(progress), basis, None
            return self._index
        finally:
            corpus.lock.release()

    def _last_finished(self) -> Index:
        """The index as it was, for readers who must not wait for whoever holds the lock."""
        with self._interim_lock:
            if (index := self._interim if self._index is None else self._index) is None:
                stored = map(self._load_any, derived.names(self._corpus.store, PREFIX))
                index = self._interim = _assemble(
                    [*filter(None, stored)], self._corpus.settings, Index.generation
                )
            return index

    def _read_basis(self) -> object:
        """Everything that can outdate the index and is cheap enough to look at for every request."""
        with self._corpus.store.read():
            generation, reference = self._corpus.generation, self._reference(self._corpus.settings)
        trained = self._corpus.workspace.languages_folder
        return generation, reference and reference.generation, trained.exists() and trained.stat().st_mtime_ns

    def _reference(self, settings: Settings) -> Corpus | None:
        try:
            return self._corpus.workspace.corpus_by_id(settings.reference) if settings.reference else None
        except NotFoundError:  # restored into another workspace; `Documents.notices` says so
            return None

    def _refresh(self, progress: Progress) -> Index:
        corpus = self._corpus
        generation, settings = corpus.generation, corpus.settings
        extractions = [
            self._extract(language, ids, settings, progress)
            for language, ids in corpus.documents.analyse_all(progress)
        ]
        for prefix in (PREFIX, joining.PREFIX):
            wanted = {prefix + extraction.language.code for extraction in extractions}
            for name in set(derived.names(corpus.store, prefix)) - wanted:
                derived.discard(corpus.store, name)
        return _assemble(extractions, settings, generation)

    def _extract(
        self, language: Language, ids: list[int], settings: Settings, progress: Progress
    ) -> Extraction:
        corpus, code = self._corpus, language.code
        term_settings = TermSettings(
            grammar=settings.grammars.get(code),
            stop_list=(*settings.stop_list, *corpus.termbases.terms(code, "stop")),
            known_terms=(*corpus.review.added_terms(code), *corpus.termbases.terms(code, "known")),
            min_frequency=settings.min_frequency,
            max_length=settings.max_length,
        )
        reference = self._reference(settings)
        analysed = reference.documents.analyse_all(progress) if reference else ()
        reference_ids = next((found for other, found in analysed if other.code == code), [])
        editions = [info.edition for info in corpus.documents.list()] if settings.scope else []
        method = _method(language)
        inputs = [method, ids, vars(term_settings), settings.ranker, limits.CANDIDATES.value]
        inputs += [settings.scope, editions, settings.reference, reference_ids]
        key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
        if self._index and code in self._index and self._index[code].key == key:
            return self._index[code]

        joined = join_documents(corpus, ids, language, keep=True)
        general = (
            join_documents(reference, reference_ids, language).tokens if reference and reference_ids else None
        )
        if stored := derived.load(corpus.store, PREFIX + code, key):
            found = unpack(Found, stored)
        else:
            progress(f"Finding and ranking {language.name} candidates", 0, 0)
            scope = np.concatenate(corpus.queries.token_mask(settings.scope, ids)) if settings.scope else None
            found = Found(
                method,
                joined.document_ids,
                *_find_and_rank(joined.tokens, scope, language, term_settings, settings.ranker, general),
            )
            if corpus.store.path:
                derived.save(corpus.store, PREFIX + code, key, pack(found))
        return _extraction(key, joined, found, language, general)

    def _load_any(self, name: str) -> Extraction | None:
        """What is stored for a language, if this release made it and its documents are still there."""
        corpus = self._corpus
        language = corpus.documents.language(name.removeprefix(PREFIX))
        with suppress(TermloomError, TypeError, KeyError):
            if stored := derived.load(corpus.store, name, None):
                found = unpack(Found, stored)
                ids = found.document_ids.tolist()
                if found.method == _method(language) and set(ids) <= {
                    *corpus.documents.analysed_ids(language)
                }:
                    return _extraction("", join_documents(corpus, ids, language), found, language, None)
        return None


def _method(language: Language) -> str:
    """Changes with the model, the grammar, the ranker, and the code that applies them."""
    own = (
        [path for path in language.folder.glob("*.*") if path.suffix != ".npz"] if language.has_model else []
    )
    return f"{fingerprint(language)} {tagger_digest('terms', 'measures', 'ranking')} {digest_files(own)}"


def _extraction(
    key: str, joined: Joined, found: Found, language: Language, reference: Tokens | None
) -> Extraction:
    evidence = Evidence(joined.tokens, found.candidates, language, reference)
    return Extraction(
        key, evidence, found.ranking, joined.document_ids, joined.page_starts, joined.page_labels
    )


def _find_and_rank(
    tokens: Tokens,
    scope: Bools | None,
    language: Language,
    settings: TermSettings,
    ranker: str,
    reference: Tokens | None,
) -> tuple[Candidates, Ranking]:
    chosen = tokens if scope is None else keep_tokens(tokens, scope)
    candidates = find_candidates(chosen, language, settings)
    ranking = rank(Evidence(chosen, candidates, language, reference), ranker)
    if scope is not None:
        candidates = replace(candidates, start=np.flatnonzero(scope).astype(np.int32)[candidates.start])
    return candidates, ranking


def _assemble(extractions: Sequence[Extraction], settings: Settings, generation: int) -> Index:
    index = Index()
    index.generation = generation
    for extraction in extractions:
        cutoff = extraction.ranking.cutoff if settings.cutoff is None else settings.cutoff
        if (extraction.cutoff, extraction.first_id) != (cutoff, index.size):
            extraction = replace(extraction, cutoff=cutoff, first_id=index.size)
        index[extraction.language.code] = extraction
    return index
