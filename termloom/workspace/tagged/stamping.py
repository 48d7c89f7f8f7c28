"""One language's occurrences by document, labelled with their statistics and decisions."""

from __future__ import annotations

import hashlib
import zlib
from functools import cached_property

import numpy as np

from termloom import __version__
from termloom.arrays import Bools, Ints, ranges
from termloom.tagger.markup.labels import Label, Terms, measure_attributes
from termloom.workspace.extraction import Extraction
from termloom.workspace.ledger import ACCEPTED, Placed


class Postings:
    """What stays the same for as long as an extraction does."""

    def __init__(self, extraction: Extraction) -> None:
        self.numbers = {document: number for number, document in enumerate(extraction.document_ids.tolist())}
        self._start, self._offsets = extraction.candidates.start, extraction.tokens.document_offsets
        self.labels: dict[int, Label] = {}  # undecided, of the candidates that occur more than once

    @cached_property
    def _by_position(self) -> tuple[Ints, Ints]:
        order = np.argsort(self._start, kind="stable").astype(np.int32)
        return order, np.searchsorted(self._start[order], self._offsets)

    def within(self, number: int) -> Ints:
        """The occurrences in a document."""
        order, offsets = self._by_position
        return order[offsets[number] : offsets[number + 1]]


class Stamper:
    """One language's statistics and decisions."""

    def __init__(self, extraction: Extraction, postings: Postings, placed: Placed, tag_all: bool) -> None:
        self.extraction, self.postings, self.placed, self.tag_all = extraction, postings, placed, tag_all

    def is_tagged(self, candidates: Ints) -> Bools:
        return (
            self.extraction.likely[candidates] | (self.placed.statuses[candidates] == ACCEPTED) | self.tag_all
        )

    def terms(self, document: int) -> Terms:
        candidates, number = self.extraction.candidates, self.postings.numbers[document]
        found = self.postings.within(number)
        found = found[self.is_tagged(candidates.owner[found])]
        owner = candidates.owner[found]
        distinct, label = np.unique(owner, return_inverse=True)
        first = candidates.start[found] - self.extraction.tokens.document_offsets[number]
        score = self.extraction.ranking.score[owner]
        return Terms(self.labels(distinct), label, first, first + candidates.size[found], score)

    def labels(self, chosen: Ints) -> list[Label]:
        kept, numbers = self.postings.labels, chosen.tolist()
        new = self._new_labels(np.array([each for each in numbers if each not in kept], np.int64))
        kept.update((candidate, label) for candidate, label in new.items() if label.frequency > 1)
        labels = [new.get(each) or kept[each] for each in numbers]
        for place, candidate in enumerate(numbers):
            if decision := self.placed.decisions.get(candidate):
                headword = decision.edited or labels[place].headword
                labels[place] = labels[place]._replace(headword=headword, status=decision.status)
        return labels

    def _new_labels(self, chosen: Ints) -> dict[int, Label]:
        extraction, candidates = self.extraction, self.extraction.candidates
        code, headwords, patterns = extraction.language.code, candidates.headwords, candidates.patterns
        measures = {name: values[chosen] for name, values in extraction.ranking.measures.items()}
        columns = (
            chosen,
            candidates.pattern[chosen],
            candidates.frequency[chosen],
            extraction.ranking.score[chosen],
        )
        rows = zip(
            *(column.tolist() for column in columns), measure_attributes(measures, len(chosen)), strict=True
        )
        return {
            each: Label(
                extraction.first_id + each, code, headwords[each], patterns[pattern], count, score, None, rest
            )
            for each, pattern, count, score, rest in rows
        }

    def version(self, document: int) -> str:
        return f"{self._basis}-{self._decided[self.postings.numbers[document]]:x}"

    @cached_property
    def _basis(self) -> str:
        each = self.extraction
        # An index that is being replaced has no key.
        key = each.key or (each.document_ids.tolist(), zlib.crc32(each.ranking.score.tobytes()))
        basis = repr((__version__, key, each.first_id, each.cutoff, self.tag_all))
        return hashlib.sha256(basis.encode()).hexdigest()[:16]

    @cached_property
    def _decided(self) -> list[int]:
        """A checksum of the decisions that show in each document. [documents]"""
        candidates, tokens = self.extraction.candidates, self.extraction.tokens
        shown = {each: d for each, d in self.placed.decisions.items() if d.status or d.edited}
        chosen = np.array(list(shown), np.int64)
        chosen = chosen[self.is_tagged(chosen)]
        said = (f"{each} {shown[each].status} {shown[each].edited}".encode() for each in chosen.tolist())
        digests = np.frombuffer(
            b"".join(hashlib.blake2b(each, digest_size=8).digest() for each in said), np.uint64
        )
        counts = candidates.frequency[chosen]
        documents = tokens.document_of(candidates.start[ranges(candidates.offsets[chosen], counts)])
        sums = np.zeros(len(self.postings.numbers), np.uint64)
        np.add.at(sums, documents, np.repeat(digests, counts))
        return sums.tolist()
