"""Merged cells. Pandoc ignores a row's definition, so that travels through it as a mark in the first cell."""

import json
from bisect import bisect_right
from dataclasses import dataclass, field

from termloom.corpusbuilder.nodes import Child, Node, cell, descendants, text_of
from termloom.corpusbuilder.pandoc.marks import mark

_JOINS = {b"clmrg": "left", b"clvmrg": "above"}
SLACK = 20  # twips by which the edges of one column differ from row to row


@dataclass
class RowDefinition:
    """What follows `\\trowd`, which may stand before a row's cells, after them, or only in an earlier row."""

    cells: list[tuple[int, str]] = field(default_factory=list)  # its right edge, and the cell that it joins
    is_header: bool = False
    joins: str = ""  # of the cell being defined

    def read(self, word: bytes, value: int) -> None:
        if word == b"cellx":
            self.cells.append((value, self.joins))
            self.joins = ""
        elif word == b"trhdr":
            self.is_header = True
        elif word in _JOINS:
            self.joins = self.joins or _JOINS[word]

    def as_mark(self, count: int) -> str:
        """For a row of so many cells."""
        return mark("row", json.dumps([self.is_header, self.cells[:count]]))


def merge_cells(table: Node) -> None:
    """Give cells their spans, and drop the empty rows and cells that pandoc pads a table with."""
    rows = [(row, *_definition(row)) for row in table.children if isinstance(row, Node)]
    edges = sorted({edge for _, _, cells in rows for edge, _ in cells})
    edges = [edge for place, edge in enumerate(edges) if not place or edge - edges[place - 1] > SLACK]
    above: dict[int, Node] = {}  # the last cell that started in each column
    for row, is_header, definitions in rows:
        if not definitions:
            continue
        kept: list[Node] = []
        column = 0
        for old, (edge, joins) in zip(row.children, definitions, strict=False):
            assert isinstance(old, Node)
            width = max(bisect_right(edges, edge) - column, 1)
            if joins == "above" and column in above:
                _absorb(above[column], old, "rows", 1)
            elif joins == "left" and kept:
                _absorb(kept[-1], old, "cols", width)
            else:
                kept.append(cell(old.children, width, is_label=is_header))
                above[column] = kept[-1]
            column += width
        row.children = [*kept, *filter(_has_content, row.children[len(definitions) :])]
    table.children = [row for row, _, definitions in rows if definitions or _has_content(row)]


def _definition(row: Node) -> tuple[bool, list[tuple[int, str]]]:
    written = (node.attributes["row"] for node in descendants(row.children[:1]) if "row" in node.attributes)
    is_header, cells = json.loads(next(written, "[false, []]"))
    return is_header, cells


def _absorb(owner: Node, other: Node, direction: str, span: int) -> None:
    owner.attributes[direction] = str(int(owner.attributes.get(direction, 1)) + span)
    owner.children += other.children


def _has_content(part: Child) -> bool:
    return bool(text_of(part).strip()) or any(node.tag == "figure" for node in descendants([part]))
