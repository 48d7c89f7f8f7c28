"""A TEI document as one string, and where each node lies in it. Tagging only inserts into this string."""

import re
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from termloom.tei import TEI, Element, parse_xml

# lxml writes no CDATA and escapes ">" in attributes, so this finds exactly the markup.
_MARKUP = re.compile(r"<!--.*?-->|<\?.*?\?>|<[^>]*>", re.DOTALL)


@dataclass
class Outline:
    """Nodes (elements, comments, instructions) are numbered in document order, the root as 0."""

    xml: str  # the root element
    nodes: list[Element]  # [nodes]
    parent: list[int]  # [nodes] -1 for the root
    after: list[int]  # [nodes] the first node past its descendants
    start: list[int]  # [nodes] offsets into xml: the "<" of the start tag
    content_start: list[int]  # [nodes] past the start tag
    content_end: list[int]  # [nodes] the "<" of the end tag; `end` for an empty element
    end: list[int]  # [nodes] past the end tag

    @cached_property
    def names(self) -> list[str]:
        """A TEI element's local name, "{namespace}name" for another, "" for other nodes. [nodes]"""
        return [node.tag.removeprefix(TEI) if isinstance(node.tag, str) else "" for node in self.nodes]

    def children(self, node: int) -> list[int]:
        found, child = [], node + 1
        while child < self.after[node]:
            found.append(child)
            child = self.after[child]
        return found


def outline_of(tei: bytes) -> Outline:
    root = parse_xml(tei)
    xml = etree.tostring(root, encoding="unicode", with_tail=False)
    nodes = list(root.iter())
    parent, after, start, content_start, content_end, end = ([0] * len(nodes) for _ in range(6))
    current, count = -1, 0
    for match in _MARKUP.finditer(xml):
        left, right = match.span()
        kind = xml[left + 1]
        if kind == "/":
            content_end[current], end[current], after[current] = left, right, count
            current = parent[current]
            continue
        parent[count], start[count], content_start[count] = current, left, right
        if kind in "!?" or xml[right - 2] == "/":
            content_end[count], end[count], after[count] = right, right, count + 1
        else:
            current = count
        count += 1
    return Outline(xml, nodes, parent, after, start, content_start, content_end, end)
