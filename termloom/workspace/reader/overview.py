"""The figures of a corpus, and the values that its candidates can be filtered by."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from termloom.database.documents import DocumentInfo
from termloom.workspace.extraction import Extraction
from termloom.workspace.ledger import STATUSES, UNDECIDED

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

SCORE_BINS = 50
MOST_CHOICES = 300


@dataclass(frozen=True)
class Figures:
    code: str
    name: str
    documents: int
    words: int
    candidates: int
    likely: int
    likely_decided: int
    statuses: dict[str, int]  # how many are accepted, rejected and maybe
    cutoff: float
    scores: list[int]  # how many candidates in each equal step from 0 to 1


def count_figures(corpus: Corpus, extraction: Extraction, words: int) -> Figures:
    statuses = corpus.review.statuses(extraction)
    counts = np.bincount(statuses, minlength=len(STATUSES)).tolist()
    return Figures(
        extraction.language.code,
        extraction.language.name,
        len(extraction.document_ids),
        words,
        len(extraction.candidates),
        int(extraction.likely.sum()),
        int((statuses[extraction.likely] != UNDECIDED).sum()),
        {status: count for status, count in zip(STATUSES, counts, strict=True) if status},
        extraction.cutoff,
        np.histogram(extraction.ranking.score, SCORE_BINS, (0, 1))[0].tolist(),
    )


@dataclass(frozen=True)
class Facets:
    """No list is longer than a menu can be."""

    languages: dict[str, str]  # names by code
    patterns: list[str]  # commonest first
    documents: list[DocumentInfo]
    metadata: list[tuple[str, str]]  # fields and values


def find_facets(corpus: Corpus) -> Facets:
    index, documents = corpus.index(), corpus.documents.list()
    patterns: Counter[str] = Counter()
    for candidates in (extraction.candidates for extraction in index.values()):
        patterns += Counter(
            dict(zip(candidates.patterns, np.bincount(candidates.pattern).tolist(), strict=False))
        )
    metadata = Counter(pair for info in documents for pair in info.metadata.items() if pair[0] != "title")
    return Facets(
        {code: extraction.language.name for code, extraction in index.items()},
        [pattern for pattern, _ in patterns.most_common(MOST_CHOICES)],
        sorted(documents, key=lambda info: info.name.casefold())[:MOST_CHOICES],
        sorted(pair for pair, _ in metadata.most_common(MOST_CHOICES)),
    )
