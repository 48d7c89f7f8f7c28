"""The order of the list: the ranker's, with the undecided candidates moved by what decisions teach."""

from __future__ import annotations

import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Ints
from termloom.errors import TermloomError
from termloom.tagger.ranking import rerank
from termloom.workspace.extraction import Index
from termloom.workspace.ledger import ACCEPTED, REJECTED, UNDECIDED

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus


@dataclass
class Order:
    index: Index
    revision: int  # of the last decision that it has learned from
    learned: Ints  # [candidates in all languages] corpus-wide numbers, best first


class Learning:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._order: Order | None = None
        self._working = threading.Lock()
        self._started = threading.Lock()  # held from the start of a background thread to its end

    def order(self, index: Index, wait: bool = True) -> Order:
        """Without `wait`, answer with the last order and let the next one be learned in the background."""
        order = self._order
        if (
            order is None
            or order.index is not index
            or (wait and order.revision != self._corpus.review.revision)
        ):
            return self._learn(index)
        if order.revision != self._corpus.review.revision:
            self.start()
        return order

    def start(self) -> None:
        """Learn from the latest decisions in the background, unless that is under way."""

        def work() -> None:
            try:
                with suppress(TermloomError):  # the corpus may be gone, and the next request says so
                    self._learn(self._corpus.index())
            finally:
                self._started.release()

        if self._started.acquire(blocking=False):
            threading.Thread(target=work, name="learning").start()

    def _learn(self, index: Index) -> Order:
        with self._working:
            old, revision = self._order, self._corpus.review.revision
            if old and old.index is index and old.revision == revision:
                return old
            by_score = index.by_score
            learned = by_score.copy()
            for extraction in index.values():
                statuses = self._corpus.review.statuses(extraction)
                accepted, rejected = (np.flatnonzero(statuses == status) for status in (ACCEPTED, REJECTED))
                if len(accepted) or len(rejected):
                    # Decided candidates, and those of other languages, keep their places.
                    movable = np.zeros(index.size, bool)
                    movable[extraction.first_id : extraction.first_id + len(statuses)] = statuses == UNDECIDED
                    places = np.flatnonzero(movable[by_score])
                    priority = rerank(extraction.evidence, extraction.ranking, accepted, rejected)
                    moved = by_score[places]
                    learned[places] = moved[np.argsort(-priority[moved - extraction.first_id], kind="stable")]
            self._order = Order(index, revision, learned)
            return self._order
