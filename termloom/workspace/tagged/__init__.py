"""The corpus as tagged TEI. Nothing is stored: each document is stamped when read, so it is always current."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from termloom import __version__ as __version__
from termloom.arrays import Bools as Bools
from termloom.arrays import Ints
from termloom.arrays import ranges as ranges
from termloom.database.documents import DocumentInfo
from termloom.tagger.markup.labels import Label, candidate_list
from termloom.tagger.markup.labels import Terms as Terms
from termloom.tagger.markup.labels import measure_attributes as measure_attributes
from termloom.tagger.markup.places import Places
from termloom.tagger.markup.reading import read
from termloom.tagger.markup.stripping import strip_tags
from termloom.tagger.markup.tagging import tag
from termloom.workspace.extraction import Extraction
from termloom.workspace.ledger import ACCEPTED as ACCEPTED
from termloom.workspace.ledger import Placed as Placed
from termloom.workspace.tagged.stamping import Postings, Stamper

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

LABELS_AT_ONCE = 5_000


class Tagged:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._postings: WeakKeyDictionary[Extraction, Postings] = WeakKeyDictionary()

    def snapshot(self) -> Snapshot:
        """The statistics and decisions of this moment, for tagging many documents alike."""
        corpus, languages = self._corpus, {}
        tag_all = corpus.settings.tag_all
        for code, extraction in corpus.index().items():
            if extraction not in self._postings:
                self._postings[extraction] = Postings(extraction)
            languages[code] = Stamper(
                extraction, self._postings[extraction], corpus.review.placed(extraction), tag_all
            )
        return Snapshot(corpus, languages)

    def xml(self, document_id: int, measures: bool = False) -> bytes:
        """One document as queries see it: with its spans, and without a candidate list."""
        return self.snapshot().xml(self._corpus.documents.get(document_id), measures).encode()

    def versions(self) -> dict[int, str]:
        """For each document, in order, a stamp that changes whenever its `xml` would."""
        snapshot = self.snapshot()
        return {info.id: snapshot.version(info) for info in self._corpus.documents.list()}

    def token_offsets(self, document_id: int) -> tuple[Ints, Ints]:
        """Where each token starts and ends in the document's string value, header included. [tokens]"""
        documents = self._corpus.documents
        stamper = self.snapshot().stamper(documents.get(document_id))
        if stamper is None:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        analysis = documents.analysis(document_id, stamper.extraction.language)
        places = Places(read(documents.tei(document_id)))
        offsets = places.in_string_value(
            np.stack([places.xml_starts(analysis.start), places.xml_ends(analysis.end)])
        )
        return offsets[0], offsets[1]

    def check(self) -> list[str]:
        """What is wrong with the markup of any document, in either form."""
        from termloom.schemas import validate
        from termloom.tagger.markup.outline import outline_of

        snapshot, faults = self.snapshot(), []
        for info in self._corpus.documents.list():
            tagged = snapshot.xml(info, measures=True, listed=True).encode()
            faults += [f"{info.name}: {fault}" for fault in validate(tagged, measures=True)]
            if (
                snapshot.stamper(info)
                and strip_tags(tagged) != outline_of(self._corpus.documents.tei(info.id)).xml
            ):
                faults.append(f"{info.name}: tagging changes the document.")
        return faults


class Snapshot:
    def __init__(self, corpus: Corpus, languages: dict[str, Stamper]) -> None:
        self._documents = corpus.documents
        self._languages = languages

    def stamper(self, info: DocumentInfo) -> Stamper | None:
        """None for a document that has not been analysed."""
        stamper = self._languages.get(info.language)
        return stamper if stamper and info.id in stamper.postings.numbers else None

    def xml(
        self,
        info: DocumentInfo,
        measures: bool,
        listed: bool = False,
        in_corpus: bool = False,
        tei: bytes | None = None,
    ) -> str:
        """A document's root, `listed` with its candidates. `tei` is the document with other ids."""
        reading, stamper = read(tei or self._documents.tei(info.id)), self.stamper(info)
        if stamper is None:
            return reading.outline.xml
        analysis = self._documents.analysis(info.id, stamper.extraction.language)
        terms = stamper.terms(info.id)
        appendix = "".join(candidate_list(terms.labels)) if listed else ""
        return tag(reading, analysis, terms, f"d{info.id}", measures, in_corpus, appendix)

    def version(self, info: DocumentInfo) -> str:
        stamper = self.stamper(info)
        return f"{info.edition}-{stamper.version(info.id)}" if stamper else str(info.edition)

    def labels(self) -> Iterator[Label]:
        """Every candidate that is tagged."""
        for stamper in self._languages.values():
            chosen = np.flatnonzero(stamper.is_tagged(np.arange(len(stamper.extraction.candidates))))
            for first in range(0, len(chosen), LABELS_AT_ONCE):
                yield from stamper.labels(chosen[first : first + LABELS_AT_ONCE])

    def lists(self, number: int) -> bool:
        """Whether the candidate with this corpus-wide number is among the `labels`."""
        for stamper in self._languages.values():
            if 0 <= (candidate := number - stamper.extraction.first_id) < len(stamper.extraction.candidates):
                return bool(stamper.is_tagged(np.array([candidate]))[0])
        return False
