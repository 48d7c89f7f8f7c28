"""Which text and which tokens a node covers."""

from collections.abc import Iterator

import numpy as np

from termloom.arrays import Ints
from termloom.database.xpath.nodes import NodeTable
from termloom.tei import TEI, XML_ID


def _bounds(table: NodeTable, nodes: Ints) -> tuple[Ints, Ints]:
    """Offsets into `table.text`. A span covers what it points at. The nodes are of one document."""
    first, last = nodes.copy(), nodes.copy()
    is_span = np.array([name == TEI + "span" for name in table.names])[table.label_name[table.label[nodes]]]
    if len(spans := np.flatnonzero(is_span)):
        root = int(table.roots[table.document_of(nodes[:1])][0])
        ids = table.attribute(XML_ID, np.arange(root, table.end[root]))
        named = np.flatnonzero(ids >= 0)
        node_of = dict(zip(table.string_array[ids[named]], (named + root).tolist(), strict=True))
        ends = (table.attribute(name, nodes[spans]).tolist() for name in ("from", "to"))
        for span, *codes in zip(spans.tolist(), *ends, strict=True):
            targets = [node_of.get(table.strings[code][1:], -1) for code in codes if code >= 0]
            if targets and min(targets) >= 0:
                first[span], last[span] = min(targets), max(targets)
    return table.text_offset[first], table.text_offset[table.end[last]]


def text_ranges(table: NodeTable, nodes: Ints) -> Iterator[slice]:
    start, end = _bounds(table, nodes)
    return map(slice, start.tolist(), end.tolist())


def extents(table: NodeTable, nodes: Ints) -> tuple[Ints, Ints]:
    """Where each node starts and ends in the string value of its document."""
    start, end = _bounds(table, nodes)
    origin = table.text_offset[table.roots[table.document_of(nodes)]]
    return start - origin, end - origin


def token_runs(token_start: Ints, token_end: Ints, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The first token of each extent and how many follow it there without a gap; 0 if it has none.

    Tokens are in reading order, in which a note comes after its paragraph.
    """
    order = np.argsort(token_start, kind="stable")
    if not len(order):
        return np.zeros((2, len(start)), np.int64)  # type: ignore[return-value]
    low = np.searchsorted(np.maximum.accumulate(token_end[order]), start, side="right")
    high = np.where(end > start, np.searchsorted(token_start[order], end), low)
    first, size = order[np.minimum(low, len(order) - 1)], np.maximum(high - low, 0)
    jumps = np.cumsum(np.diff(order, prepend=-1) != 1)  # [tokens] out of reading order so far
    broken = np.flatnonzero((size > 1) & (jumps.take(low, mode="clip") != jumps.take(high - 1, mode="clip")))
    for extent in broken.tolist():
        inside = np.sort(order[low[extent] : high[extent]])
        first[extent] = inside[0]
        size[extent] = np.count_nonzero(inside - np.arange(len(inside)) == inside[0])
    return first, size
