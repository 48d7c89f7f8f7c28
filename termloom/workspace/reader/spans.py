"""Runs of tokens in one language: a candidate's occurrences, or the hits of a search."""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.workspace.extraction import Extraction


@dataclass(frozen=True)
class Spans:
    extraction: Extraction
    start: Ints  # [spans] token positions
    size: Ints  # [spans] in tokens

    @classmethod
    def of_candidate(cls, extraction: Extraction, candidate: int, whole: bool = False) -> "Spans":
        """With `whole`, only the occurrences that are not part of a longer candidate."""
        candidates = extraction.candidates
        own = candidates.occurrences(candidate)
        spans = cls(extraction, candidates.start[own], candidates.size[own])
        return spans[candidates.maximal[own]] if whole else spans

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, chosen: Ints | Bools | slice) -> "Spans":
        return Spans(self.extraction, self.start[chosen], self.size[chosen])

    @property
    def end(self) -> Ints:
        return self.start.astype(np.int64) + self.size

    @property
    def document_ids(self) -> Ints:
        """[spans]"""
        return self.extraction.document_ids[self.extraction.tokens.document_of(self.start)]

    def sample(self, most: int) -> "Spans":
        """At most this many, evenly spread."""
        return self[:: -(-len(self) // most) or 1]
