"""The loose tree that readers build. Tags are TEI's, but anything may stand inside anything.

Beside TEI's own tags there is `caption`, which belongs to the picture or table next to it. A `head` has a
`level`, and a `div` only groups: sections come from the headings. `shaping` makes the tree valid.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(slots=True)
class Node:
    tag: str
    children: list[Child] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)

    def holding(self, children: list[Child]) -> Node:
        """The same element around other content."""
        return Node(self.tag, children, self.attributes)


Child: TypeAlias = Node | str

NOT_PROSE = frozenset({"code", "eg", "formula", "figDesc", "index", "listBibl"})


def heading(level: int, children: list[Child]) -> Node:
    return Node("head", children, {"level": str(level)})


def styled(children: list[Child], styles: Iterable[str]) -> list[Child]:
    """Content in the given styles, which are values of `rend`."""
    rend = sorted(styles)
    return [Node("hi", children, {"rend": " ".join(rend)})] if rend else children


def link(target: str, children: list[Child]) -> Node:
    return Node("ref", children, {"target": target})


def anchor(name: str) -> Node:
    """The place that links to `#name` lead to."""
    return Node("anchor", [], {"name": name})


def cell(children: list[Child], columns: int = 1, rows: int = 1, is_label: bool = False) -> Node:
    attributes = {name: str(span) for name, span in (("cols", columns), ("rows", rows)) if span > 1}
    return Node("cell", children, attributes | ({"role": "label"} if is_label else {}))


def number(value: str | None, default: int = 1) -> int:
    """A count that a file gives as an attribute, which may be anything."""
    value = (value or "").strip()
    return int(value) if value.isdecimal() and len(value) < 9 else default


def descendants(children: Iterable[Child], stop: str = "") -> Iterator[Node]:
    """Every node, but for those with the tag `stop` and all inside them."""
    for child in children:
        if not isinstance(child, str) and child.tag != stop:
            yield child
            if len(child.children) != 1 or not isinstance(child.children[0], str):
                yield from descendants(child.children, stop)


def text_of(child: Child, without: frozenset[str] = frozenset()) -> str:
    """All the text inside, but for that of the given tags."""
    if isinstance(child, str):
        return child
    if child.tag in without:
        return " "
    if len(child.children) == 1 and isinstance(text := child.children[0], str) and child.tag == "p":
        return text + "\n"
    text = "".join([part if isinstance(part, str) else text_of(part, without) for part in child.children])
    return text + "\n" if child.tag in ("p", "div", "item", "cell", "lb") else text
