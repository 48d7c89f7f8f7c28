"""The corpus as tagged TEI. Nothing is stored: each document is stamped when read, so it is always current."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from termloom.arrays import Ints
from termloom.database.documents import DocumentInfo
from termloom.schemas import validate
from termloom.tagger.markup.labels import NO_TERMS, Label, candidate_list
from termloom.tagger.markup.outline import outline_of
from termloom.tagger.markup.places import Places
from termloom.tagger.markup.reading import read
from termloom.tagger.markup.stripping import strip_tags
from termloom.tagger.markup.tagging import tag
from termloom.tagger.tokens import Analysis, join_tokens
from termloom.workspace.extraction import Extraction, Index
from termloom.workspace.tagged.stamping import Postings, Stamper

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

LABELS_AT_ONCE = 5_000
_NONE = np.zeros(0, np.int32)
UNANALYSED = Analysis(join_tokens([]), _NONE, _NONE, _NONE, [])


class Tagged:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._postings: WeakKeyDictionary[Extraction, Postings] = WeakKeyDictionary()
        self._latest: tuple[object, Snapshot] | None = None

    def snapshot(self) -> Snapshot:
        """The documents, statistics and decisions of this moment. The same object until one of them changes."""
        corpus = self._corpus
        index = corpus.index()
        # Read before what it stands for, so that a change in between makes the snapshot stale and not wrong.
        state = corpus.generation, corpus.review.revision
        if self._latest and self._latest[0] == state and self._latest[1].index is index:
            return self._latest[1]
        stampers, tag_all = {}, corpus.settings.tag_all
        for code, extraction in index.items():
            if extraction not in self._postings:
                self._postings[extraction] = Postings(extraction)
            stampers[code] = Stamper(
                extraction, self._postings[extraction], corpus.review.placed(extraction), tag_all
            )
        self._latest = state, (snapshot := Snapshot(corpus, index, stampers))
        return snapshot

    def xml(self, document_id: int, measures: bool = False) -> bytes:
        """One document as queries see it: with its spans, and without a candidate list."""
        return self.snapshot().xml(document_id, measures)

    def versions(self) -> dict[int, str]:
        return self.snapshot().versions()

    def without_terms(self, document_id: int) -> bytes:
        """An analysed document with its sentences and tokens only, which need no index."""
        documents = self._corpus.documents
        reading = read(documents.tei(document_id))
        return tag(reading, documents.analysis(document_id), NO_TERMS, f"d{document_id}").encode()

    def token_offsets(self, document_id: int) -> tuple[Ints, Ints]:
        """Where each token starts and ends in an analysed document's string value, header included. [tokens]"""
        analysis = self._corpus.documents.analysis(document_id)
        places = Places(read(self._corpus.documents.tei(document_id)))
        offsets = places.in_string_value(
            np.stack([places.xml_starts(analysis.start), places.xml_ends(analysis.end)])
        )
        return offsets[0], offsets[1]

    def check(self) -> list[str]:
        """What is wrong with the markup of any document."""
        snapshot, faults = self.snapshot(), []
        for info in snapshot.documents.values():
            tagged = snapshot.xml(info.id, measures=True, listed=True)
            faults += [f"{info.name}: {fault}" for fault in validate(tagged)]
            if strip_tags(tagged) != outline_of(self._corpus.documents.tei(info.id)).xml:
                faults.append(f"{info.name}: tagging changes the document.")
        return faults


class Snapshot:
    def __init__(self, corpus: Corpus, index: Index, stampers: dict[str, Stamper]) -> None:
        self.index = index
        self.documents = {info.id: info for info in corpus.documents.list()}
        self._stored = corpus.documents
        self._stampers = stampers

    def stamper(self, info: DocumentInfo) -> Stamper | None:
        """None for a document that has not been analysed."""
        stamper = self._stampers.get(info.language)
        return stamper if stamper and info.id in stamper.postings.numbers else None

    def xml(
        self,
        document_id: int,
        measures: bool = False,
        listed: bool = False,
        in_corpus: bool = False,
        tei: bytes | None = None,
    ) -> bytes:
        """A document's root, `listed` with its candidates. `tei` is the document with other ids."""
        reading = read(tei or self._stored.tei(document_id))
        analysis, terms = UNANALYSED, NO_TERMS
        if stamper := self.stamper(self.documents.get(document_id) or self._stored.get(document_id)):
            analysis = self._stored.analysis(document_id, stamper.extraction.language)
            terms = stamper.terms(document_id)
        appendix = "".join(candidate_list(terms.labels)) if listed else ""
        return tag(reading, analysis, terms, f"d{document_id}", measures, in_corpus, appendix).encode()

    def versions(self) -> dict[int, str]:
        """For each document, in order, a stamp that changes whenever its `xml` would."""
        return self._versions

    @cached_property
    def _versions(self) -> dict[int, str]:
        stampers = ((info, self.stamper(info)) for info in self.documents.values())
        return {info.id: f"{info.edition}-{each.version(info.id) if each else ''}" for info, each in stampers}

    def labels(self) -> Iterator[Label]:
        """Every candidate that is tagged."""
        for stamper in self._stampers.values():
            chosen = np.flatnonzero(stamper.is_tagged(np.arange(len(stamper.extraction.candidates))))
            for first in range(0, len(chosen), LABELS_AT_ONCE):
                yield from stamper.labels(chosen[first : first + LABELS_AT_ONCE])

    def lists(self, number: int) -> bool:
        """Whether the candidate with this corpus-wide number is among the `labels`."""
        if number >= self.index.size:
            return False
        extraction, candidate = self.index.resolve(number)
        return bool(self._stampers[extraction.language.code].is_tagged(np.array([candidate]))[0])
