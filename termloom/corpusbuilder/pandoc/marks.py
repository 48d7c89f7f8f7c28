"""Carries what pandoc has no place for, such as page breaks, through it as text between two noncharacters."""

import re

from termloom.corpusbuilder.nodes import Child, Node, anchor

_MARK = re.compile("\ufdd0(\\w+):([0-9a-f]*)\ufdd1")


def mark(kind: str, value: str = "") -> str:
    """The kind is pb, text, formula, anchor, index or row; or caption or eg, for the paragraph that holds it."""
    return f"\ufdd0{kind}:{value.encode().hex()}\ufdd1"


def without_marks(text: str) -> str:
    return _MARK.sub("", text)


def read_marks(text: str) -> list[Child]:
    if "\ufdd0" not in text:
        return [text]
    first, *rest = _MARK.split(text)
    children: list[Child] = [first]
    for kind, digits, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        value = bytes.fromhex(digits).decode()
        if kind == "pb":
            children.append(Node("pb", [], {"n": value} if value else {}))
        elif kind == "text":
            children.append(value)
        elif kind == "formula":
            children.append(Node("formula", [value]))
        elif kind == "anchor":
            children.append(anchor(value))
        elif kind == "index":
            children.append(index_entry(value))
        elif kind == "row":
            children.append(Node("hi", [], {"row": value}))  # `shaping` drops an empty phrase
        elif kind in ("caption", "eg"):
            children.append(Node(kind))
        children.append(after)
    return children


def index_entry(words: str) -> Node:
    """An entry such as "turbine:offshore"."""
    return Node("index", [Node("term", [part]) for part in words.split(":") if part.strip()])


class Pages:
    """Counts pages. Their numbers are known only if the program recorded where its pages ran over."""

    def __init__(self, are_known: bool) -> None:
        self.are_known = are_known
        self.number = 0

    def turn(self) -> str:
        self.number += 1
        return mark("pb", str(self.number) if self.are_known else "")
