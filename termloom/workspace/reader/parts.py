"""One part of a document, with its terms and the hits of a search marked."""

from dataclasses import dataclass

import numpy as np

from termloom.database.documents import DocumentInfo
from termloom.errors import NotFoundError
from termloom.workspace.extraction import Extraction
from termloom.workspace.ledger import STATUSES, UNDECIDED, Placed
from termloom.workspace.reader.layout import Layout, Mark, Piece
from termloom.workspace.reader.spans import Spans


@dataclass(frozen=True)
class Place:
    """Tokens of a document, counted from its start."""

    document_id: int
    position: int
    size: int = 1


@dataclass(frozen=True)
class Part:
    document: DocumentInfo
    layout: Layout
    number: int
    tree: Piece

    @property
    def is_last(self) -> bool:
        return self.number + 1 == len(self.layout)


def offset_of(extraction: Extraction, document_id: int) -> int | None:
    """The position of a document's first token in its language, if the index has the document."""
    number = int(np.searchsorted(extraction.document_ids, document_id))
    if extraction.document_ids[number : number + 1].tolist() != [document_id]:
        return None
    return int(extraction.tokens.document_offsets[number])


def step_from(hits: Spans, place: Place | None, step: int) -> tuple[Place, int]:
    """The hit after a place (step 1), before it (-1) or at it or else next (0), and its number. It wraps round."""
    if not len(hits):
        raise NotFoundError("There are no hits to show.")
    extraction, number = hits.extraction, 0
    if place and (offset := offset_of(extraction, place.document_id)) is not None:
        before = np.searchsorted(hits.start, offset + place.position, side="right" if step > 0 else "left")
        number = (int(before) - (step < 0)) % len(hits)
    hit = hits[number : number + 1]
    document = int(hit.document_ids[0])
    return Place(
        document, int(hit.start[0]) - (offset_of(extraction, document) or 0), int(hit.size[0])
    ), number


def mark_terms(
    extraction: Extraction, placed: Placed, offset: int, low: int, high: int, shown: int
) -> list[Mark]:
    """The likely, decided and shown candidates between two positions of the document at `offset`."""
    candidates = extraction.candidates
    inside = np.flatnonzero((candidates.start >= offset + low) & (candidates.start < offset + high))
    owner = np.searchsorted(candidates.offsets, inside, side="right") - 1
    keep = extraction.likely[owner] | (placed.statuses[owner] != UNDECIDED) | (owner == shown)
    columns = candidates.start[inside] - offset, candidates.size[inside], owner, placed.statuses[owner]
    return [
        Mark(start, size, candidates.headwords[candidate], STATUSES[status])
        for start, size, candidate, status in np.column_stack(columns)[keep].tolist()
    ]
