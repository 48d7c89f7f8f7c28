"""XPath's axes for a whole set of context nodes at once. Sets of nodes are sorted arrays."""

from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from termloom.arrays import Bools, Ints, offsets_of
from termloom.database.xpath.nodes import KINDS, NodeTable

_PAIRS = {
    "self": "self",
    "child": "parent",
    "descendant": "ancestor",
    "descendant-or-self": "ancestor-or-self",
    "following-sibling": "preceding-sibling",
    "following": "preceding",
}
INVERSE: Final = _PAIRS | {backward: forward for forward, backward in _PAIRS.items()}


class Unsupported(Exception):
    """The index cannot answer this, or the answer is an error. Either way, Saxon is asked."""


def along(table: NodeTable, axis: str, context: Ints, candidates: Ints) -> Bools:
    """Which candidates lie on the axis of some context node. [candidates]"""
    skip = 0 if axis.endswith("-or-self") else 1
    match axis.removesuffix("-or-self"):
        case "self":
            return table.mask(context).take(candidates)
        case "child":
            return table.mask(context).take(table.parent.take(candidates))
        case "parent":
            return table.mask(table.parent.take(context)).take(candidates)
        case "descendant":
            return _covered(*_inside(table, context, candidates, skip), len(candidates))
        case "ancestor":
            low, high = _inside(table, candidates, context, skip)
            return low < high
    # The other axes: a candidate must lie beyond the nearest context node of its group.
    if axis.endswith("sibling"):
        group, candidate_group = table.parent.take(context), table.parent.take(candidates)
    else:
        group, candidate_group = table.document_of(context), table.document_of(candidates)
    if axis.startswith("following"):
        bound = np.full(len(table) + 1, len(table), np.int32)  # [groups]
        np.minimum.at(bound, group, table.end.take(context))
        return (candidates >= bound.take(candidate_group)) & (candidate_group >= 0)
    bound = np.zeros(len(table) + 1, np.int32)
    np.maximum.at(bound, group, context.astype(np.int32))
    return (table.end.take(candidates) <= bound.take(candidate_group)) & (candidate_group >= 0)


def _inside(table: NodeTable, outer: Ints, inner: Ints, skip: int) -> tuple[Ints, Ints]:
    """The run of `inner` nodes that lie within each `outer` one. [outer], twice"""
    return np.searchsorted(inner, outer + skip), np.searchsorted(inner, table.end.take(outer))


def _covered(low: Ints, high: Ints, size: int) -> Bools:
    """Which of `size` places lie in any of the runs."""
    if not len(low):
        return np.zeros(size, bool)
    if (low[1:] >= high[:-1]).all():  # the runs are apart and in order: lay gaps and runs end to end
        lengths = np.diff(np.column_stack([low, high]).ravel(), prepend=0, append=size)
        return np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    changes = np.bincount(low, minlength=size + 1) - np.bincount(high, minlength=size + 1)
    return np.cumsum(changes[:size]) > 0


@dataclass(frozen=True)
class Runs:
    """What each context node reaches, which positions and counts need: `order[low[i] : high[i]]`."""

    order: Ints  # numbers of candidates
    low: Ints  # [context]
    high: Ints  # [context]
    backward: bool = False  # position 1 is the last of a run

    def keep(self, kept: Bools) -> "Runs":
        """Without the candidates that fail a predicate. `kept` is [candidates]."""
        staying = kept.take(self.order)
        before = offsets_of(staying.view(np.int8))
        return replace(
            self, order=self.order[staying], low=before.take(self.low), high=before.take(self.high)
        )

    def cut(self, window: slice) -> "Runs":
        """The same slice of every run."""
        size = self.high - self.low
        start, stop = (
            size if bound is None else np.clip(size + bound if bound < 0 else bound, 0, size)
            for bound in (window.start, window.stop)
        )
        stop = np.maximum(start, stop)
        if self.backward:
            return replace(self, low=self.high - stop, high=self.high - start)
        return replace(self, low=self.low + start, high=self.low + stop)

    def reached(self, size: int) -> Bools:
        """Which of the `size` candidates are in some run."""
        found = np.zeros(size, bool)
        filled = np.flatnonzero(self.low < self.high)
        found[self.order[_covered(self.low[filled], self.high[filled], len(self.order))]] = True
        return found


def runs(table: NodeTable, axis: str, context: Ints, candidates: Ints) -> Runs:
    order = np.arange(len(candidates))
    if axis.startswith("descendant"):
        return Runs(order, *_inside(table, context, candidates, int(axis == "descendant")))
    if axis == "following":
        last = table.end[table.roots][table.document_of(context)]
        return Runs(order, np.searchsorted(candidates, table.end[context]), np.searchsorted(candidates, last))
    if axis.startswith("ancestor"):
        return _ancestors(table, context if axis.endswith("self") else table.parent[context], candidates)
    if axis in ("self", "parent"):
        target = context if axis == "self" else table.parent[context]
        return Runs(order, np.searchsorted(candidates, target), np.searchsorted(candidates, target + 1))
    if axis == "preceding":  # it skips ancestors, so it is no run
        raise Unsupported
    # Sorted by parent and then by node, the children of one node are a run.
    parent = table.parent.take(candidates)
    keys = (parent.astype(np.int64) << 32) + candidates
    order = np.argsort(keys, kind="stable")[np.count_nonzero(parent < 0) :]
    keys = keys.take(order)
    family = (context if axis == "child" else table.parent.take(context)).astype(np.int64) << 32
    low = np.searchsorted(keys, family + context + 1 if axis == "following-sibling" else family)
    high = np.searchsorted(keys, family + context if axis == "preceding-sibling" else family + (1 << 32))
    return Runs(order, low, high, backward=axis == "preceding-sibling")


def _ancestors(table: NodeTable, nodes: Ints, candidates: Ints) -> Runs:
    """The candidates among each node and its ancestors, nearest first."""
    number = np.full(len(table) + 1, -1, np.int32)  # [nodes + 1] into candidates
    number[candidates] = np.arange(len(candidates))
    levels = [number.take(nodes)]
    while (nodes >= 0).any():
        nodes = np.where(nodes >= 0, table.parent.take(nodes), -1)
        if (level := number.take(nodes)).max() >= 0:
            levels.append(level)
    found = np.column_stack(levels)  # [context, levels]
    offsets = offsets_of(np.count_nonzero(found >= 0, axis=1))
    return Runs(found[found >= 0], offsets[:-1], offsets[1:])


def neighbours(table: NodeTable, axis: str, context: Ints) -> tuple[Ints, Runs]:
    """`following-sibling::*[1]` or its mirror, by hopping from node to node: the elements, and each one's run."""
    link = table.next_sibling if axis == "following-sibling" else table.previous_sibling
    is_element = table.label_name >= len(KINDS)  # [labels]
    target = link.take(context)  # [context]; -1 for none
    moving = np.flatnonzero(target >= 0)
    while len(moving := moving[~is_element.take(table.label.take(target.take(moving)))]):
        target[moving] = link.take(target.take(moving))
        moving = moving[target.take(moving) >= 0]
    found = np.flatnonzero(table.mask(target)[:-1])
    number = np.zeros(len(table) + 1, np.int32)
    number[found] = np.arange(len(found))
    low = number.take(target)
    return found, Runs(np.arange(len(found)), low, low + (target >= 0))
