"""Candidates as a list shows them: what is cheap to know about fifty at a time."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Bools
from termloom.database.decisions import Decision, Key
from termloom.tagger.ranking import MEASURES
from termloom.workspace.extraction import Extraction, Index
from termloom.workspace.ledger import UNDECIDED
from termloom.workspace.listing import Selection

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

_UNDECIDED = Decision("", "")
FURTHEST_START = 2000  # rows: a page with more would be slow to open


@dataclass(frozen=True)
class Row:
    language: str
    headword: str
    term: str  # the reviewer's headword, where there is one
    frequency: int
    score: float
    sorted_by: float | None  # the value that the list is sorted by, if no other field shows it
    likely: bool
    is_name: bool
    is_known: bool
    variants: int
    status: str | None
    has_synonyms: bool


def make_rows(corpus: Corpus, chosen: Iterable[tuple[Extraction, int]], sort: str = "rank") -> list[Row]:
    placed, known = cache(corpus.review.placed), cache(corpus.candidates.known)
    return [
        Row(
            extraction.language.code,
            headword := extraction.candidates.headwords[candidate],
            (decision := placed(extraction).decisions.get(candidate, _UNDECIDED)).edited or headword,
            int(extraction.candidates.frequency[candidate]),
            float(extraction.ranking.score[candidate]),
            _sorted_by(extraction, candidate, sort),
            bool(extraction.likely[candidate]),
            bool(extraction.ranking.is_name[candidate]),
            bool(known(extraction)[candidate]),
            len(extraction.variants.get(candidate, ())),
            decision.status,
            decision.concept > 0,
        )
        for extraction, candidate in chosen
    ]


def _sorted_by(extraction: Extraction, candidate: int, sort: str) -> float | None:
    if sort == "documents":
        return float(extraction.evidence.document_frequency[candidate])
    return float(extraction.measure(sort)[candidate]) if sort in MEASURES else None


def without(selection: Selection, terms: Iterable[Key]) -> Selection:
    """A selection less some candidates, named by language and headword."""
    return replace(selection, numbers=selection.numbers[~_named(selection.index, terms)[selection.numbers]])


def starting_row(selection: Selection, term: Key | None) -> int:
    """Where reviewing goes on: at the term or, without one, at the first undecided row. 0 if that is far off."""
    if not len(selection):
        return 0
    index = selection.index
    if term:
        wanted = _named(index, [term])
    else:
        wanted = (
            np.concatenate([selection.corpus.review.statuses(each) for each in index.values()]) == UNDECIDED
        )
    return int(wanted[selection.numbers[:FURTHEST_START]].argmax())


def _named(index: Index, terms: Iterable[Key]) -> Bools:
    """[candidates in all languages]"""
    named = np.zeros(index.size, bool)
    for language, headword in terms:
        if language in index and (candidate := index[language].by_headword.get(headword)) is not None:
            named[index[language].first_id + candidate] = True
    return named
