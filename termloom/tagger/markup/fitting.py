"""Where an element can go round a run of tokens and leave the document well-formed and valid."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from termloom.arrays import Bools, Ints, offsets_of
from termloom.tagger.markup import elements
from termloom.tagger.markup.reading import Reading


class Extent(NamedTuple):
    """A stretch of the XML, and the elements that hold its two ends."""

    start: int
    end: int
    start_node: int
    end_node: int


class Nesting:
    """What each node of the document lets us put inside it."""

    def __init__(self, reading: Reading) -> None:
        self.outline = outline = reading.outline
        self.spans_blocks = reading.spans_blocks
        count = len(outline.nodes)
        self.opaque = [-1] * count  # [nodes] the outermost element round it that may hold none of ours
        in_sentence = [False] * count
        for node, (name, parent) in enumerate(zip(outline.names, outline.parent, strict=True)):
            if node and self.opaque[parent] >= 0:
                self.opaque[node] = self.opaque[parent]
            elif node and (name in elements.OPAQUE or name.startswith("{")):
                self.opaque[node] = node
            in_sentence[node] = name == "s" or (in_sentence[parent] and name not in elements.ASIDES)
        self.in_sentence: Bools = np.array(in_sentence)  # [nodes] inside one of the document's own `s`
        is_wrapper = np.array([name in elements.WRAPPERS for name in outline.names])
        self.is_open: Bools = (np.array(self.opaque) < 0) & ~is_wrapper  # [nodes]

    def widen(self, extent: Extent, previous_end: int, next_start: int) -> Extent | int:
        """Take in whole elements until both ends have one parent that is open, or give the node in the way.

        An element that also holds the token before or after cannot be taken in.
        """
        outline = self.outline
        start, end, left, right = extent
        while left != right or not self.is_open[left]:
            # A descendant's number is higher than its ancestors', so the higher one must climb.
            node = max(left, right)
            if node == 0 or node in self.spans_blocks or not self._is_inline(node):
                return node
            if node == left:
                if previous_end > outline.start[node]:
                    return node
                start, left = outline.start[node], outline.parent[node]
            if node == right:
                if next_start < outline.end[node]:
                    return node
                end, right = outline.end[node], outline.parent[node]
        return Extent(start, end, left, right)

    def _is_inline(self, node: int) -> bool:
        names = self.outline.names
        inline = names[node] in elements.INLINE or names[node].startswith("{")
        return inline and names[self.outline.parent[node]] not in elements.CONTAINERS

    def names_within(self, extent: Extent) -> set[str]:
        """The elements that would be children of one put round this extent."""
        outline, found = self.outline, set()
        node = bisect_left(outline.start, extent.start)
        while node < len(outline.start) and outline.start[node] < extent.end:
            found.add(outline.names[node])
            node = outline.after[node]
        return found - {""}


class Pieces:
    """Tokens as stretches of XML that lie in one parent. A token that other markup cuts has several."""

    def __init__(
        self, nesting: Nesting, start: Ints, end: Ints, node: Ints, counts: Ints, block: Ints
    ) -> None:
        self.nesting = nesting
        self.start, self.end, self.node = start, end, node  # [pieces]
        self.offsets = offsets_of(counts)  # [tokens + 1] into the pieces
        self.block = np.repeat(block, counts)  # [pieces]

    @cached_property
    def _lists(self) -> tuple[list[int], ...]:
        previous_end, next_start = neighbours(self.start, self.end, self.block)
        return tuple(each.tolist() for each in (self.start, self.end, self.node, previous_end, next_start))

    def _widen(self, first: int, last: int) -> Extent | int:
        start, end, node, previous_end, next_start = self._lists
        extent = Extent(start[first], end[last], node[first], node[last])
        return self.nesting.widen(extent, previous_end[first], next_start[last])

    def fit(self, first_token: Ints, end_token: Ints) -> tuple[Ints, Ints]:
        """The XML offsets of an element round each run of tokens; -1 where one cannot go."""
        first, last = self.offsets[first_token], self.offsets[end_token] - 1
        start, end = self.start[first], self.end[last]
        one_block = self.block[first] == self.block[last]
        plain = (self.node[first] == self.node[last]) & self.nesting.is_open[self.node[first]]
        start[~one_block] = end[~one_block] = -1
        for run in np.flatnonzero(one_block & ~plain).tolist():
            extent = self._widen(int(first[run]), int(last[run]))
            start[run], end[run] = extent[:2] if isinstance(extent, Extent) else (-1, -1)
        return start, end

    def split(self, first_token: int, end_token: int) -> Iterator[Extent]:
        """The longest stretches of a run of tokens in one block that elements can go round, in order."""
        outline, (start, _, node, *_) = self.nesting.outline, self._lists
        waiting = [(int(self.offsets[first_token]), int(self.offsets[end_token]) - 1)]
        while waiting:
            first, last = waiting.pop()
            found = self._widen(first, last)
            if isinstance(found, Extent):
                yield found
                continue
            holds_first = found <= node[first] < outline.after[found]
            edge = outline.end[found] if holds_first else outline.start[found]
            cut = bisect_left(start, edge, first, last + 1)
            if cut <= last:  # or else the whole run is inside an element that may hold none of ours
                waiting += [(cut, last), (first, cut - 1)]


def neighbours(start: Ints, end: Ints, block: Ints) -> tuple[Ints, Ints]:
    """Where the item before each ends and the item after it starts; out of reach across a block's edge."""
    previous_end, next_start = np.full(len(start), -1), np.full(len(start), np.iinfo(np.int64).max)
    same = np.flatnonzero(block[1:] == block[:-1])
    previous_end[same + 1], next_start[same] = end[same], start[same + 1]
    return previous_end, next_start
