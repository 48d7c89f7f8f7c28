"""Reading a corpus: concordances, a term's profile, and documents with their terms marked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from termloom.database.documents import DocumentInfo
from termloom.errors import NotFoundError
from termloom.tagger.language import Language
from termloom.tagger.terms import find_phrase
from termloom.workspace.extraction import Extraction
from termloom.workspace.listing import Selection
from termloom.workspace.reader.concordance import Line, make_lines, sort_spans
from termloom.workspace.reader.examples import best_sentences
from termloom.workspace.reader.layout import Layout, Mark
from termloom.workspace.reader.overview import Facets, Figures, count_figures, find_facets
from termloom.workspace.reader.parts import Part, Place, mark_terms, offset_of, step_from
from termloom.workspace.reader.profile import Profile
from termloom.workspace.reader.rows import Row, make_rows
from termloom.workspace.reader.spans import Spans
from termloom.workspace.search import fold

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

__all__ = ["Line", "Part", "Place", "Profile", "Reader", "Row", "Spans", "best_sentences", "step_from"]

OPEN_DOCUMENTS = 12
LONGEST_TERM = 64  # tokens: how far before a part a term that reaches into it may start


class Reader:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._layout = lru_cache(OPEN_DOCUMENTS)(self._lay_out)
        self._last_search: tuple[str, Spans | None] = "", None  # sorting and paging ask for it again

    def languages(self) -> list[Language]:
        """Those of the documents that can give terms. It works when a setting keeps the index from building."""
        documents = self._corpus.documents
        left_out = {info.id for info, _ in documents.unanalysed()}
        codes = {info.language for info in documents.list() if info.id not in left_out}
        return [documents.language(code) for code in sorted(codes)]

    def find_documents(self, text: str) -> list[DocumentInfo]:
        """Those with this text in their name, title or metadata, in any case or script. The newest first."""
        language_of = cache(self._corpus.documents.language)

        def matches(info: DocumentInfo) -> bool:
            language, about = language_of(info.language), [info.name, info.title, *info.metadata.values()]
            return fold(text.strip(), language) in fold(" ".join(about), language)

        return [info for info in reversed(self._corpus.documents.list()) if not text or matches(info)]

    def figures(self) -> list[Figures]:
        words: Counter[str] = Counter()
        for info in self._corpus.documents.list():
            words[info.language] += info.words
        return [count_figures(self._corpus, each, words[code]) for code, each in self._corpus.index().items()]

    def rows(self, selection: Selection, sort: str = "rank") -> list[Row]:
        return make_rows(self._corpus, selection, sort)

    def rows_of(self, terms: Iterable[tuple[str, str]]) -> list[Row]:
        """For those of the languages and headwords that are candidates."""
        found = []
        for term in terms:
            with suppress(NotFoundError):
                found.append(self._corpus.candidates.find(*term))
        return make_rows(self._corpus, found)

    def facets(self) -> Facets:
        return find_facets(self._corpus)

    def profile(self, language: str, term: str) -> Profile:
        return Profile(self._corpus, *self._corpus.candidates.find(language, term))

    def search(self, language: str, phrase: str) -> Spans:
        """Any word, lemma or phrase, in any inflection."""
        extraction, (last_phrase, last_hits) = self._corpus.index()[language], self._last_search
        if last_hits is not None and last_hits.extraction is extraction and last_phrase == phrase:
            return last_hits
        hits = Spans(extraction, *find_phrase(extraction.tokens, extraction.language, phrase))
        self._last_search = phrase, hits
        return hits

    def concordance(
        self, spans: Spans, order: str = "document", width: str = "line", offset: int = 0, limit: int = 50
    ) -> list[Line]:
        """One page of lines. `order` is document, left or right; `width` is line, sentence or wide."""
        return self.lines(sort_spans(spans, order)[offset : offset + limit], width)

    def lines(self, spans: Spans, width: str = "line") -> list[Line]:
        @cache
        def name_of(document_id: int) -> str:
            with suppress(NotFoundError):  # it has gone, and the next index is still being built
                return self._corpus.documents.get(document_id).name
            return "A removed document"

        with self._corpus.store.read():
            return make_lines(spans, width, name_of)

    def part(
        self,
        document_id: int,
        number: int = 0,
        place: Place | None = None,
        heading: int | None = None,
        term: str | None = None,
    ) -> Part:
        """The part with this number, or the one that holds a place or a heading's node.

        Likely and decided candidates are marked, and so are the place and the candidate `term`.
        """
        info = self._corpus.documents.get(document_id)
        extraction = self._corpus.index().get(info.language)
        offset = offset_of(extraction, document_id) if extraction else None
        fingerprint = extraction.language.fingerprint if extraction and offset is not None else None
        layout = self._layout(document_id, info.edition, fingerprint)
        marks = []
        if place and place.size > 0 and 0 <= place.position <= len(layout.token_start) - place.size:
            marks.append(Mark(place.position, place.size))
            number = layout.part_at(int(layout.token_start[place.position]))
        elif heading is not None and 0 <= heading < len(layout.outline.start):
            number = layout.part_at(layout.outline.start[heading])
        if not 0 <= number < len(layout):
            raise NotFoundError(f"{info.name} has no part {number + 1}.")
        if extraction and offset is not None and len(shown := layout.tokens_in(number)):
            marks += self._terms(extraction, offset, shown[[0, -1]].tolist(), term)
        return Part(info, layout, number, layout.piece(number, marks))

    def _terms(self, extraction: Extraction, offset: int, reach: list[int], term: str | None) -> list[Mark]:
        placed, shown = self._corpus.review.placed(extraction), extraction.by_headword.get(term or "", -1)
        return mark_terms(extraction, placed, offset, max(reach[0] - LONGEST_TERM, 0), reach[1] + 1, shown)

    def _lay_out(self, document_id: int, edition: int, fingerprint: str | None) -> Layout:
        """The edition and the fingerprint tell cached layouts apart. Without a fingerprint there are no tokens."""
        analysis = self._corpus.documents.analysis(document_id) if fingerprint else None
        return Layout(self._corpus.documents.tei(document_id), analysis)
