"""A document in parts that are quick to show: its TEI structure, with spans of tokens marked in it."""

import heapq
import html
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.markup import elements
from termloom.tagger.markup.places import Places
from termloom.tagger.markup.reading import read
from termloom.tagger.tokens import Analysis
from termloom.tei import Element

PART = 6_000  # characters of text, about
MOST_HEADINGS = 300
HIDDEN = elements.UNREAD - {"figDesc", "desc"} | {"", "fw", "del", "index"}
# A part starts at a child of one of these, unless a single paragraph is too long for that.
DIVISIBLE = {"text", "front", "body", "back", "group", "list", "listBibl", "table", "lg", "div"}
DIVISIBLE |= {f"div{level}" for level in range(1, 8)}


@dataclass(frozen=True)
class Mark:
    """A span to highlight: a candidate, or else the place that was asked for."""

    position: int  # of its first token in the document
    size: int
    headword: str | None = None
    status: str | None = None


@dataclass
class Piece:
    """An element, or a mark, with as much of its content as lies in the part."""

    source: Element | Mark
    name: str = ""  # the element's
    node: int = 0  # the element's number in the document
    content: list["Piece | str"] = field(default_factory=list)
    continued: int = 0  # how many of its children earlier parts showed


@dataclass(frozen=True)
class Heading:
    node: int
    level: int
    text: str


class Layout:
    def __init__(self, tei: bytes, analysis: Analysis | None) -> None:
        reading = read(tei)
        self.outline, places = reading.outline, Places(reading)
        none = np.zeros(0, np.int64)
        self.token_start = places.xml_starts(analysis.start) if analysis else none  # [tokens] into the XML
        self.token_end = places.xml_ends(analysis.end) if analysis else none  # [tokens]
        self.cuts = self._cut(places)  # [parts + 1] into the XML

    def __len__(self) -> int:
        return len(self.cuts) - 1

    def _cut(self, places: Places) -> list[int]:
        outline = self.outline
        blocks = [
            start
            for start, parent in zip(outline.start, outline.parent, strict=True)
            if outline.names[parent] in DIVISIBLE
        ]
        # Text, and not markup or an embedded picture, is what counts towards a part's size.
        runs = np.flatnonzero(places.node >= 0)
        runs = runs[np.argsort(places.start[runs])]
        corners = np.column_stack([places.start[runs], places.end[runs]]).ravel()
        text_before = np.cumsum(np.diff(corners, prepend=0) * (np.arange(len(corners)) % 2))
        cuts, words = [0], np.sort(self.token_start)
        while len(corners):
            done = np.interp(cuts[-1], corners, text_before)
            if text_before[-1] - done < 2 * PART:
                break
            wanted, latest = np.interp([done + PART, done + 2 * PART], text_before, corners)
            block, word = bisect_right(blocks, wanted), np.searchsorted(words, wanted)
            if block < len(blocks) and blocks[block] <= latest:
                cuts.append(blocks[block])
            elif word < len(words):
                cuts.append(int(words[word]))
            else:
                break
        return [*cuts, len(outline.xml)]

    def part_at(self, xml_offset: int) -> int:
        return bisect_right(self.cuts, xml_offset) - 1

    def tokens_in(self, part: int) -> Ints:
        """The positions, rising, of the tokens that a part shows."""
        return np.flatnonzero((self.token_end > self.cuts[part]) & (self.token_start < self.cuts[part + 1]))

    @cached_property
    def contents(self) -> list[Heading]:
        """The sections' headings; of very many, those of the higher levels."""
        outline, found = self.outline, []
        for node, name in enumerate(outline.names):
            if name == "head" and outline.names[outline.parent[node]].startswith("div"):
                element = outline.nodes[node]
                level = sum(1 for _ in element.iterancestors("{*}div"))
                found.append(Heading(node, level, " ".join("".join(map(str, element.itertext())).split())))
        return sorted(sorted(found, key=lambda heading: heading.level)[:MOST_HEADINGS], key=lambda h: h.node)

    def piece(self, part: int, marks: list[Mark]) -> Piece:
        """The tree of one part. Of marks on the same tokens, the first is outermost."""
        return _Cutter(self, self.cuts[part], self.cuts[part + 1], marks).element(0)


class _Cutter:
    def __init__(self, layout: Layout, low: int, high: int, marks: list[Mark]) -> None:
        self.outline, self.low, self.high = layout.outline, low, high
        # A heap of the marks not yet placed, first and longest on top.
        self.marks = sorted(
            (int(layout.token_start[m.position]), -int(layout.token_end[m.position + m.size - 1]), order, m)
            for order, m in enumerate(marks)
        )

    def element(self, node: int) -> Piece:
        outline = self.outline
        piece = Piece(outline.nodes[node], outline.names[node], node)
        position = outline.content_start[node]
        for child in outline.children(node):
            if outline.end[child] <= self.low:
                piece.continued += outline.names[child] == "item"
            elif outline.start[child] >= self.high:
                break
            else:
                piece.content += self._text(position, outline.start[child])
                if outline.names[child] not in HIDDEN:
                    piece.content.append(self.element(child))
            position = outline.end[child]
        piece.content += self._text(position, outline.content_end[node])
        return piece

    def _text(self, start: int, end: int) -> Iterator["Piece | str"]:
        """A stretch of character data. A mark that runs past its end is cut there, and goes on later."""
        start, end = max(start, self.low), min(end, self.high)
        while start < end and self.marks and self.marks[0][0] < end:
            first, minus_last, order, mark = heapq.heappop(self.marks)
            first, last = max(first, start), -minus_last
            if last > end:
                heapq.heappush(self.marks, (end, minus_last, order, mark))
            if first < last:
                yield html.unescape(self.outline.xml[start:first])
                start = min(last, end)
                yield Piece(mark, content=list(self._text(first, start)))
        if start < end:
            yield html.unescape(self.outline.xml[start:end])
