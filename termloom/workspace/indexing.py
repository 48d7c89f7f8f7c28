"""Keeping the index in step with the documents and settings: load it if it is stored, or else build it."""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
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
from termloom.workspace.analysing import fingerprint
from termloom.workspace.extraction import Extraction, Index
from termloom.workspace.settings import Settings

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

PREFIX = "extraction:"


@dataclass
class Found:
    """The stored part of an `Extraction`. Its tokens are joined again from the documents' analyses."""

    key: str
    fingerprint: str
    document_ids: Ints
    candidates: Candidates
    ranking: Ranking


class Indexer:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._index: Index | None = None
        self._basis: object = None  # what the index in memory was made from
        self._first_load = threading.Lock()

    def current(self, progress: Progress) -> Index:
        if self._index is not None and self._basis == self._read_basis():
            return self._index
        if self._corpus.try_lock():
            try:
                # A term that is added meanwhile advances the generation without waiting for the lock.
                while self._basis != (basis := self._read_basis()):
                    self._index, self._basis = self._refresh(progress), basis
            finally:
                self._corpus.lock.release()
        with self._first_load:
            if self._index is None:
                self._index = self._last_finished()
            return self._index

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
        wanted = {PREFIX + extraction.language.code for extraction in extractions}
        for name in set(derived.names(corpus.store, PREFIX)) - wanted:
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
        reference_ids = reference.documents.analysed_ids(language) if reference else []
        editions = [info.edition for info in corpus.documents.list()] if settings.scope else []
        inputs = [fingerprint(language), ids, asdict(term_settings), settings.ranker, limits.CANDIDATES.value]
        inputs += [settings.scope, editions, settings.reference, reference_ids]
        key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
        if self._index and code in self._index and self._index[code].key == key:
            return self._index[code]

        tokens, page_starts, page_labels = corpus.documents.join(ids, language)
        general = (
            reference.documents.join(reference_ids, language)[0] if reference and reference_ids else None
        )
        if stored := derived.load(corpus.store, PREFIX + code, key):
            found = unpack(Found, stored)
        else:
            progress(f"Finding and ranking {language.name} candidates", 0, 0)
            scope = np.concatenate(corpus.queries.token_mask(settings.scope, ids)) if settings.scope else None
            candidates, ranking = _find_and_rank(
                tokens, scope, language, term_settings, settings.ranker, general
            )
            found = Found(key, fingerprint(language), np.array(ids), candidates, ranking)
            if corpus.store.path:
                derived.save(corpus.store, PREFIX + code, key, pack(found))
        evidence = Evidence(tokens, found.candidates, language, general)
        return Extraction(key, evidence, found.ranking, found.document_ids, page_starts, page_labels)

    def _last_finished(self) -> Index:
        """The stored index, current or not, for readers who must not wait for whoever holds the lock."""
        corpus, extractions = self._corpus, []
        for name in derived.names(corpus.store, PREFIX):
            language = corpus.documents.language(name.removeprefix(PREFIX))
            if not (stored := derived.load(corpus.store, name, None)):
                continue
            try:
                found = unpack(Found, stored)
                ids = found.document_ids.tolist()
                if found.fingerprint != fingerprint(language) or set(ids) - {
                    *corpus.documents.analysed_ids(language)
                }:
                    continue
                tokens, page_starts, page_labels = corpus.documents.join(ids, language)
            except (
                TermloomError,
                TypeError,
                KeyError,
            ):  # a document has just gone, or another release stored it
                continue
            evidence = Evidence(tokens, found.candidates, language)
            # The empty key keeps this extraction, which lacks its reference, from being taken as current.
            extractions.append(
                Extraction("", evidence, found.ranking, found.document_ids, page_starts, page_labels)
            )
        return _assemble(extractions, corpus.settings, Index.generation)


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
