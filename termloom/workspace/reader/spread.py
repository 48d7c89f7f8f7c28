"""How a term is spread over the documents."""

from dataclasses import dataclass

import numpy as np

from termloom.workspace.reader.spans import Spans

STRETCHES = 120


@dataclass(frozen=True)
class Spread:
    """The language's documents lie end to end, and are cut into stretches of equal length."""

    stretches: list[int]  # occurrences in each
    borders: list[float]  # between documents, from 0 to 1; none if they are too many to draw
    documents: int  # how many hold the term
    richest: list[tuple[int, int]]  # for the documents that have most: their first span, and how many


def find_spread(spans: Spans, most: int = 5) -> Spread:
    tokens = spans.extraction.tokens
    edges = np.linspace(0, len(tokens), STRETCHES + 1)
    offsets = tokens.document_offsets
    firsts = np.searchsorted(spans.start, offsets)  # [documents + 1]
    counts = np.diff(firsts)
    richest = [d for d in np.argsort(-counts, kind="stable")[:most].tolist() if counts[d]]
    return Spread(
        np.diff(np.searchsorted(spans.start, edges)).tolist(),
        (offsets[1:-1] / len(tokens)).tolist() if len(counts) <= STRETCHES // 2 else [],
        int(np.count_nonzero(counts)),
        [(int(firsts[d]), int(counts[d])) for d in richest],
    )
