"""The index in memory: each language's tokens, candidates and scores."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.errors import NotFoundError
from termloom.tagger.candidates import Candidates
from termloom.tagger.language import Language
from termloom.tagger.ranking import Evidence, Ranking, check_ranker, measure, rank
from termloom.tagger.terms import match_terms
from termloom.tagger.tokens import Tokens


@dataclass(eq=False)
class Extraction:
    """One language of a corpus at one generation."""

    key: str  # a digest of all that the candidates and scores were made from
    evidence: Evidence
    ranking: Ranking
    document_ids: Ints  # [documents] rising, in the order of the tokens
    page_starts: Ints  # [pages] token positions
    page_labels: list[str]  # [pages]
    cutoff: float = 0.0
    first_id: int = 0  # candidate c is number first_id + c in the whole corpus

    @property
    def language(self) -> Language:
        return self.evidence.language

    @property
    def tokens(self) -> Tokens:
        return self.evidence.tokens

    @property
    def candidates(self) -> Candidates:
        return self.evidence.candidates

    @cached_property
    def likely(self) -> Bools:
        """[candidates]"""
        return self.ranking.score >= self.cutoff

    @cached_property
    def by_headword(self) -> dict[str, int]:
        return dict(zip(self.candidates.headwords, range(len(self.candidates)), strict=True))

    @cached_property
    def variants(self) -> dict[int, list[int]]:
        """The acronyms and other variants of each candidate that has any."""
        found: dict[int, list[int]] = {}
        for variant in np.flatnonzero(self.ranking.variant_of >= 0).tolist():
            found.setdefault(int(self.ranking.variant_of[variant]), []).append(variant)
        return found

    def measure(self, name: str) -> Floats:
        """One of `MEASURES`, computed now if the ranker had no need of it. [candidates]"""
        return self.ranking.measures[name] if name in self.ranking.measures else measure(self.evidence, name)

    def match(self, terms: list[str]) -> Ints:
        """The candidate that each term is, as its headword or in any inflection, or -1. [terms]"""
        found = np.array([self.by_headword.get(term, -1) for term in terms], np.int64)
        if len(rest := np.flatnonzero(found < 0)) and len(self.candidates):
            found[rest] = match_terms(self.tokens, self.candidates, self.language, [terms[i] for i in rest])
        return found

    def page_of(self, position: int) -> str | None:
        """The label of the page that a token is on, if its document has pages."""
        page = int(np.searchsorted(self.page_starts, position, side="right")) - 1
        document_start = self.tokens.document_offsets[self.tokens.document_of(np.array(position))]
        return self.page_labels[page] if page >= 0 and self.page_starts[page] >= document_start else None


class Index(dict[str, Extraction]):
    """The extractions by language code, and the corpus generation that they stand for."""

    generation = -1

    def __missing__(self, code: str) -> Extraction:
        raise NotFoundError(
            f"This corpus has no text in '{code}'. Its languages: {', '.join(self) or 'none'}."
        )

    @property
    def size(self) -> int:
        """The number of candidates in all languages."""
        return sum(len(extraction.candidates) for extraction in self.values())

    @cached_property
    def by_score(self) -> Ints:
        """Corpus-wide candidate numbers, best first. [size]"""
        scores = np.concatenate([np.zeros(0, np.float32), *(each.ranking.score for each in self.values())])
        return np.argsort(-scores, kind="stable")

    @cached_property
    def orders(self) -> dict[str, Ints]:
        """The other orders that the list has been sorted in, by name. [size]"""
        return {}

    def ranked_by(self, ranker: str) -> "Index":
        check_ranker(ranker)
        index = Index()
        for code, extraction in self.items():
            ranking = rank(extraction.evidence, ranker)
            index[code] = replace(extraction, key="", ranking=ranking, cutoff=ranking.cutoff)
        return index

    def resolve(self, number: int) -> tuple[Extraction, int]:
        """The extraction and candidate for a corpus-wide candidate number."""
        extraction = next(each for each in reversed(self.values()) if each.first_id <= number)
        return extraction, number - extraction.first_id
