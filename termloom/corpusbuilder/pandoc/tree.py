"""Pandoc's document tree (pandoc-types 1.23) as our nodes."""

from collections.abc import Callable
from itertools import chain
from typing import Any, TypeAlias

from termloom.corpusbuilder.nodes import (
    Child,
    Node,
    anchor,
    cell,
    descendants,
    heading,
    link,
    styled,
    text_of,
)
from termloom.corpusbuilder.pandoc.marks import index_entry, read_marks, without_marks

Json: TypeAlias = Any
Picture: TypeAlias = Callable[[str, str], Node]  # makes a figure from an address and a description

_STYLES = {
    "Emph": "italic",
    "Strong": "bold",
    "Underline": "underline",
    "Strikeout": "strikethrough",
    "SmallCaps": "smallcaps",
    "Superscript": "superscript",
    "Subscript": "subscript",
}


class Mapper:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.linked: set[str] = set()
        self.places: list[tuple[str, list[Child]]] = []  # each identifier, and where its anchor would go

    def document(self, tree: Json) -> tuple[list[Child], dict[str, str]]:
        children = self.all(tree["blocks"])
        for name, content in self.places:
            if name in self.linked:
                content.insert(0, anchor(name))
        return children, {key: self._meta(value) for key, value in tree["meta"].items()}

    def _meta(self, value: Json) -> str:
        if value["t"] == "MetaList":
            return "; ".join(map(self._meta, value["c"]))
        if value["t"] in ("MetaInlines", "MetaBlocks"):
            return text_of(Node("", self.all(value["c"])))
        return value["c"] if value["t"] == "MetaString" else ""

    def all(self, elements: Json) -> list[Child]:
        children: list[Child] = []
        for element in elements:
            kind, content = element["t"], element.get("c")
            if kind == "Str":
                children += read_marks(content)
            elif kind in _STYLES:
                children += styled(self.all(content), [_STYLES[kind]])
            else:
                children += self._inline(kind, content) or self._block(kind, content)
        return children

    def _named(self, attributes: Json, children: list[Child]) -> list[Child]:
        if attributes[0]:
            self.places.append((attributes[0], children))
        return children

    def _inline(self, kind: str, content: Json) -> list[Child]:
        match kind:
            case "LineBreak":
                return [Node("lb")]
            case "Quoted":
                start, end = "‘’" if content[0]["t"] == "SingleQuote" else "“”"
                return [start, *self.all(content[1]), end]
            case "Cite":
                return self.all(content[1])
            case "Code":
                return [Node("code", [without_marks(content[1])])]
            case "Math":
                return [Node("formula", [without_marks(content[1])], {"notation": "TeX"})]
            case "Link":
                self.linked.add(content[2][0].removeprefix("#"))
                return [link(content[2][0], self._named(content[0], self.all(content[1])))]
            case "Image":
                return [self.picture(content[2][0], text_of(Node("", self.all(content[1]))))]
            case "Note":
                return [Node("note", self.all(content))]
            case "Span":
                return self._span(*content)
        return []

    def _span(self, attributes: Json, content: Json) -> list[Child]:
        name, classes, values = attributes[0], attributes[1], dict(attributes[2])
        children = self.all(content)
        if "indexref" in classes:
            return [index_entry(values.get("entry", "")), *children]
        if "pagebreak" in " ".join([*classes, values.get("role", ""), values.get("type", "")]):
            text = text_of(Node("", children)).strip()
            label = values.get("title") or values.get("aria-label") or (text if len(text) < 12 else "")
            return [Node("pb", [], {"n": label} if label else {}), *(children if len(text) >= 12 else [])]
        return [anchor(name), *children] if name and not children else children

    def _block(self, kind: str, content: Json) -> list[Child]:
        match kind:
            case "Para" | "Plain":
                return [_paragraph(self.all(content))]
            case "Header":
                return [heading(content[0], self._named(content[1], self.all(content[2])))]
            case "LineBlock":
                return [Node("p", [child for line in content for child in (*self.all(line), Node("lb"))])]
            case "CodeBlock":
                marks = [
                    child for child in read_marks(content[1]) if isinstance(child, Node) and child.tag == "pb"
                ]
                return [Node("eg", [without_marks(content[1])]), *marks]
            case "BlockQuote":
                return [Node("quote", self.all(content))]
            case "BulletList":
                return [self._list("bulleted", content)]
            case "OrderedList":
                return [self._list("numbered", content[1])]
            case "DefinitionList":
                entries = [
                    chain([{"t": "Para", "c": [{"t": "Strong", "c": term}]}], *texts)
                    for term, texts in content
                ]
                return [self._list("simple", entries)]
            case "Table":
                return [Node("div", [Node("caption", self.all(content[1][1])), self._table(*content[3:])])]
            case "Figure":
                return [Node("div", [*self.all(content[2]), Node("caption", self.all(content[1][1]))])]
            case "Div" if not {"toc", "landmarks", "page-list"} & set(content[0][1]):
                return [Node("div", self._named(content[0], self.all(content[1])))]
        return []

    def _list(self, rend: str, items: Json) -> Node:
        return Node("list", [Node("item", self.all(item)) for item in items], {"rend": rend})

    def _table(self, head: Json, bodies: Json, foot: Json) -> Node:
        groups = [
            (head[1], True),
            *(group for body in bodies for group in ((body[2], True), (body[3], False))),
        ]
        rows: list[Child] = [
            Node(
                "row",
                [cell(self.all(blocks), width, height, is_label) for _, _, height, width, blocks in cells],
            )
            for group, is_label in [*groups, (foot[1], False)]
            for _, cells in group
        ]
        return Node("table", rows)


def _paragraph(children: list[Child]) -> Node:
    """A paragraph, or what a mark in it says that it is."""
    for node in descendants(children, stop="note"):
        if node.tag in ("caption", "eg"):
            role, node.tag = node.tag, "hi"  # the mark is spent: `shaping` drops an empty phrase
            return Node(role, children)
    return Node("p", children)
