"""Terms that cross another term or other markup, and so become spans that point at their ends."""

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.markup.fitting import Pieces
from termloom.tagger.markup.insertions import Insertions, Strings, escape, strings
from termloom.tagger.markup.labels import Terms
from termloom.tei import XML_ID


def keep_nested(first: Ints, end: Ints, score: Floats) -> Bools:
    """Which runs of tokens to keep so that none crosses another, the best and then the longest first."""
    order = np.argsort(first, kind="stable")
    rank = np.empty(len(first), np.int64)
    rank[np.lexsort((first, first - end, -score))] = np.arange(len(first))
    pairs, left, step = [np.zeros((2, 0), np.int64)], np.arange(len(first)), 1
    # Compare each run with the next, the one after that, and so on, for as long as they overlap it.
    while len(left := left[left + step < len(first)]):
        left = left[first[order[left + step]] < end[order[left]]]
        a, b = order[left], order[left + step]
        cross = (first[a] < first[b]) & (end[a] < end[b])
        pairs.append(np.sort([rank[a[cross]], rank[b[cross]]], axis=0))
        step += 1
    better, worse = np.concatenate(pairs, axis=1)  # [pairs that cross]
    by_rank = np.argsort(better)
    dropped = set()
    for winner, loser in zip(better[by_rank].tolist(), worse[by_rank].tolist(), strict=True):
        if winner not in dropped:
            dropped.add(loser)
    return ~np.isin(rank, list(dropped))


class Pointers:
    """Gives a token an id once a span points at it."""

    def __init__(self, pieces: Pieces, opening: Strings, insertions: Insertions, stem: str) -> None:
        self.pieces, self.opening, self.insertions, self.stem = pieces, opening, insertions, stem
        self.named: set[int] = set()  # the document's own elements that now have an id of ours

    def to(self, piece: Ints) -> Strings:
        distinct, inverse = np.unique(piece, return_inverse=True)
        holders = [self.pieces.nesting.opaque[node] for node in self.pieces.node[distinct].tolist()]
        pairs = zip(distinct.tolist(), holders, strict=True)
        return strings([self._word(each) if node < 0 else self._holder(node) for each, node in pairs])[
            inverse
        ]

    def _word(self, piece: int) -> str:
        name = f"{self.stem}w{piece + 1}"
        self.opening[piece] = f'{self.opening[piece][:-1]} xml:id="{name}">'
        return name

    def _holder(self, node: int) -> str:
        outline = self.pieces.nesting.outline
        if own := outline.nodes[node].get(XML_ID):
            return escape(own)
        name = f"{self.stem}e{node}"
        if node not in self.named:
            self.named.add(node)
            self.insertions.add_text(outline.content_start[node] - 1, f' xml:id="{name}"')
        return name


def span_group(terms: Terms, crossing: Ints, pointers: Pointers, tl: str | None, ours: str) -> str:
    if not len(crossing):
        return ""
    crossing = crossing[np.lexsort((terms.end[crossing], terms.first[crossing]))]
    offsets = pointers.pieces.offsets
    ends = pointers.to(np.concatenate([offsets[terms.first[crossing]], offsets[terms.end[crossing]] - 1]))
    used = np.unique(terms.label[crossing]).tolist()
    described = {label: terms.labels[label].as_span(tl) + ours for label in used}
    rows = zip(*ends.reshape(2, -1).tolist(), terms.label[crossing].tolist(), strict=True)
    spans = "".join(
        [f'<span from="#{first}" to="#{last}"{described[label]}/>' for first, last, label in rows]
    )
    return f'<spanGrp type="terms" n="{pointers.stem}">{spans}</spanGrp>'
