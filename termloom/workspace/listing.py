"""The candidate list: filtered, sorted, and as records."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary, ref

import numpy as np

from termloom import limits
from termloom.arrays import Bools, Floats, Ints
from termloom.errors import NotFoundError, unknown
from termloom.tagger.ranking import MEASURES
from termloom.tagger.terms import count_forms
from termloom.workspace.extraction import Extraction, Index
from termloom.workspace.ledger import STATUSES, Placed
from termloom.workspace.search import Headwords, fold

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

T = TypeVar("T")
STATUS_NAMES = tuple(status or "undecided" for status in STATUSES)
SORTS = ("rank", "score", "term", "frequency", "documents", "length")


@dataclass(frozen=True)
class View:
    """Which candidates to list, and in what order. The defaults give all of them, best first."""

    language: str | None = None
    search: str = ""
    status: str | None = None  # one of STATUS_NAMES
    likely: bool = False
    new: bool = False  # first seen in the last upload
    known: bool | None = None  # in an imported termbase, or not
    names: bool | None = None  # only names, or none
    pattern: str | None = None
    length: int | None = None
    min_frequency: int | None = None
    max_frequency: int | None = None
    document: int | None = None
    metadata: tuple[str, str] | None = None  # a field and its value, in a document that holds the candidate
    fold_nested: bool = False  # leave out those that occur only inside longer ones
    fold_variants: bool = False  # leave out acronyms and other variants of another candidate
    sort: str = "rank"  # one of SORTS or a measure; "rank" is the score's order after learning from decisions
    reverse: bool = False


@dataclass
class Selection:
    corpus: Corpus
    index: Index
    numbers: Ints  # corpus-wide candidate numbers, in order

    def __len__(self) -> int:
        return len(self.numbers)

    def page(self, offset: int = 0, limit: int | None = None) -> Selection:
        return Selection(self.corpus, self.index, self.numbers[offset:][:limit])

    def __iter__(self) -> Iterator[tuple[Extraction, int]]:
        return map(self.index.resolve, self.numbers.tolist())

    @cached_property
    def _placed(self) -> dict[str, Placed]:
        return {code: self.corpus.review.placed(extraction) for code, extraction in self.index.items()}

    def keys(self) -> list[tuple[str, str]]:
        """The languages and headwords, as `Review` takes them."""
        return [(each.language.code, each.candidates.headwords[candidate]) for each, candidate in self]

    def records(self) -> Iterator[dict[str, Any]]:
        """The candidates as plain data. `term` is the reviewer's headword where there is one."""
        for extraction, candidate in self:
            code, candidates, ranking = extraction.language.code, extraction.candidates, extraction.ranking
            decision = self._placed[code].decisions.get(candidate)
            headword = candidates.headwords[candidate]
            yield {
                "term": decision.edited if decision and decision.edited else headword,
                "language": code,
                "forms": count_forms(extraction.tokens, candidates, candidate),
                "frequency": int(candidates.frequency[candidate]),
                "documents": int(extraction.evidence.document_frequency[candidate]),
                "pattern": candidates.patterns[candidates.pattern[candidate]],
                "score": _rounded(ranking.score[candidate]),
                "likely": bool(extraction.likely[candidate]),
                "status": decision.status if decision else None,
                "measures": {name: _rounded(values[candidate]) for name, values in ranking.measures.items()},
                "variants": [candidates.headwords[each] for each in extraction.variants.get(candidate, ())],
                "headword": headword,
                "name": bool(ranking.is_name[candidate]),
            }


def _rounded(value: float) -> float:
    return float(f"{float(value):.5g}")


class Listing:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._kept: WeakKeyDictionary[Extraction, dict[str, Any]] = WeakKeyDictionary()
        # The last order from A to Z, with the index and the edited headwords that it holds for.
        self._alphabet: tuple[ref[Index], dict[int, str], Ints] = ref(Index()), {}, np.zeros(0, np.int64)

    def select(self, view: View | None = None, wait: bool = True, ranker: str | None = None) -> Selection:
        """Without `wait`, the order may not have learned from the latest decisions yet.

        With `ranker`, the scores and order are that ranker's alone, and the corpus's settings stay as they are.
        """
        view, index = view or View(), self._corpus.index()
        if ranker and ranker != self._corpus.settings.ranker:
            index = index.ranked_by(ranker)
            view = replace(view, sort="score") if view.sort == "rank" else view
        if view.status not in (None, *STATUS_NAMES):
            raise unknown("status", view.status, STATUS_NAMES)
        wanted = index[self._corpus.documents.language(view.language).code] if view.language else None
        masks = [
            self._filter(extraction, view)
            if wanted in (None, extraction)
            else np.zeros_like(extraction.likely)
            for extraction in index.values()
        ]
        order = (
            self._corpus.learning.order(index, wait).learned
            if view.sort == "rank"
            else self._sort(index, view.sort)
        )
        numbers = order[np.concatenate([np.zeros(0, bool), *masks])[order]]
        return Selection(self._corpus, index, numbers[::-1] if view.reverse else numbers)

    def find(self, language: str, term: str) -> tuple[Extraction, int]:
        """The candidate that a headword, edited headword or inflected form stands for."""
        extraction = self._corpus.index()[language]
        candidate = extraction.by_headword.get(term, -1)
        if candidate < 0:
            review = self._corpus.review
            renamed = (each for each, edited in review.edited_headwords(extraction).items() if edited == term)
            candidate = next(renamed, review.placed(extraction).candidates.get(term, -1))
        if candidate < 0 and (candidate := int(extraction.match([term])[0])) < 0:
            raise NotFoundError(f"'{term}' is not a candidate in this corpus.")
        return extraction, candidate

    def known(self, extraction: Extraction) -> Bools:
        """Which candidates an imported termbase has. [candidates]"""

        def find() -> Bools:
            found = extraction.match(list(self._corpus.termbases.terms(extraction.language.code, "known")))
            return _mask(extraction, found[found >= 0])

        return self._keep(extraction, "known", find)

    def notices(self) -> list[str]:
        return [
            f"The {dropped:,} weakest {extraction.language.name} candidates were left out, to keep to "
            f"{limits.CANDIDATES.value:,} ({limits.CANDIDATES.setting})."
            for extraction in self._corpus.index().values()
            if (dropped := extraction.candidates.dropped)
        ]

    def _keep(self, extraction: Extraction, name: str, compute: Callable[[], T]) -> T:
        kept = self._kept.setdefault(extraction, {})
        if name not in kept:
            kept[name] = compute()
        return kept[name]

    def _headwords(self, extraction: Extraction) -> Headwords:
        return self._keep(
            extraction, "headwords", lambda: Headwords(extraction.candidates.headwords, extraction.language)
        )

    def _filter(self, extraction: Extraction, view: View) -> Bools:
        candidates, ranking = extraction.candidates, extraction.ranking
        mask = extraction.likely.copy() if view.likely else np.ones(len(candidates), bool)
        if not len(candidates):
            return mask
        if view.search.strip():
            mask &= self._search(extraction, view.search)
        if view.status:
            mask &= self._corpus.review.statuses(extraction) == STATUS_NAMES.index(view.status)
        if view.known is not None:
            mask &= self.known(extraction) == view.known
        if view.names is not None:
            mask &= ranking.is_name == view.names
        if view.pattern:
            mask &= np.array([pattern == view.pattern for pattern in candidates.patterns])[candidates.pattern]
        if view.length:
            mask &= candidates.length == view.length
        if view.min_frequency:
            mask &= candidates.frequency >= view.min_frequency
        if view.max_frequency:
            mask &= candidates.frequency <= view.max_frequency
        if view.fold_nested:
            mask &= self._keep(
                extraction, "alone", lambda: _mask(extraction, candidates.owner[candidates.maximal])
            )
        if view.fold_variants:
            mask &= ranking.variant_of < 0
        if view.document is not None:
            mask &= self._occurring_in(extraction, [view.document])
        if view.metadata or view.new:
            documents = self._corpus.documents.list()
            if view.metadata:
                field, value = view.metadata
                mask &= self._occurring_in(
                    extraction, [d.id for d in documents if d.metadata.get(field) == value]
                )
            if view.new:
                last = max((info.upload for info in documents), default=0)
                mask &= ~self._occurring_in(extraction, [info.id for info in documents if info.upload < last])
        return mask

    def _search(self, extraction: Extraction, query: str) -> Bools:
        mask = self._headwords(extraction).contain(query)
        words = fold(query, extraction.language).split()
        for candidate, edited in self._corpus.review.edited_headwords(extraction).items():
            mask[candidate] |= all(map(fold(edited, extraction.language).__contains__, words))
        if not mask.any() and (inflected := extraction.match([query.strip()])[0]) >= 0:
            mask[inflected] = True
        return mask

    def _occurring_in(self, extraction: Extraction, document_ids: list[int]) -> Bools:
        """[candidates]"""
        candidates = extraction.candidates
        document = self._keep(extraction, "document", lambda: extraction.tokens.document_of(candidates.start))
        return _mask(extraction, candidates.owner[np.isin(extraction.document_ids, document_ids)[document]])

    def _sort(self, index: Index, sort: str) -> Ints:
        """Highest value first, and terms from A to Z. [candidates in all languages]"""
        if sort not in SORTS and sort not in MEASURES:
            raise unknown("order", sort, [*SORTS, *MEASURES])
        if sort == "score" or not index:
            return index.by_score
        if sort == "term":
            return self._by_term(index)
        if sort not in index.orders:
            index.orders[sort] = _by_value(index, sort)
        return index.orders[sort]

    def _by_term(self, index: Index) -> Ints:
        edited = {
            each.first_id + candidate: fold(decision.edited, each.language)
            for each in index.values()
            for candidate, decision in self._corpus.review.placed(each).decisions.items()
            if decision.edited
        }
        sorted_index, sorted_edits, order = self._alphabet
        if sorted_index() is not index or sorted_edits != edited:
            terms = [
                term for each in index.values() for term in self._headwords(each).folded.split("\n")[:-1]
            ]
            for number, term in edited.items():
                terms[number] = term
            order = np.array(sorted(range(len(terms)), key=terms.__getitem__), np.int64)
            self._alphabet = ref(index), edited, order
        return order


def _by_value(index: Index, sort: str) -> Ints:
    """Equal values stay in the order of their scores."""
    values = np.concatenate([_values(extraction, sort) for extraction in index.values()], dtype=float)
    return index.by_score[np.argsort(-values[index.by_score], kind="stable")]


def _values(extraction: Extraction, sort: str) -> Ints | Floats:
    match sort:
        case "frequency":
            return extraction.candidates.frequency
        case "documents":
            return extraction.evidence.document_frequency
        case "length":
            return extraction.candidates.length
    return extraction.measure(sort)


def _mask(extraction: Extraction, chosen: Ints) -> Bools:
    mask = np.zeros(len(extraction.candidates), bool)
    mask[chosen] = True
    return mask
