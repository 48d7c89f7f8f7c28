"""A part of a TEI document as HTML.

Only the tags and attributes named here are ever written, and no address of the document's becomes a link or
is fetched, so a document can neither run script nor call out.
"""

import re
from collections.abc import Iterator
from html import escape

from markupsafe import Markup

from termloom.tagger.markup import elements
from termloom.tei import Element
from termloom.workspace.reader.layout import Mark, Piece

TAGS = {"emph": "em", "code": "code", "eg": "pre", "figure": "figure", "table": "table", "list": "ul"}
# A child's tag, where its parent decides it. The empty name stands for any other child.
CHILD_TAGS = {
    "table": {"row": "tr", "head": "caption", "": "caption"},
    "row": {"cell": "td", "": "td"},
    "list": {"": "li"},
    "figure": {"head": "figcaption"},
}
STYLES = {"bold", "italic", "underline", "strikethrough", "smallcaps", "superscript", "subscript", "simple"}
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=\s]*")


def to_html(tree: Piece) -> Markup:
    return Markup("".join(_write(tree, "", 0)))


def _write(piece: Piece | str, parent: str, depth: int) -> Iterator[str]:
    if isinstance(piece, str):
        yield escape(piece)
    elif isinstance(piece.source, Mark):
        tag, attributes = _mark(piece.source)
        yield _start(tag, attributes)
        for child in piece.content:
            yield from _write(child, "", depth)
        yield f"</{tag}>"
    elif piece.name == "lb":
        yield "" if piece.source.get("break") == "no" else "<br>"
    elif piece.name == "graphic":
        yield _picture(piece.source)
    elif piece.name != "binaryObject" and not (piece.name == "pb" and parent in ("table", "row")):
        tag, attributes = _element(piece, piece.source, parent, depth)
        yield _start(tag, attributes)
        for child in _reading(piece):
            yield from _write(child, piece.name, depth + piece.name.startswith("div"))
        yield f"</{tag}>"


def _start(tag: str, attributes: dict[str, object]) -> str:
    written = (f' {name}="{escape(str(value))}"' for name, value in attributes.items() if value is not None)
    return f"<{tag}{''.join(written)}>"


def _mark(mark: Mark) -> tuple[str, dict[str, object]]:
    if mark.headword is None:
        return "mark", {}
    place = {"data-at": mark.position, "data-size": mark.size}
    return "span", {"data-term": mark.headword, "data-status": mark.status or "", **place}


def _element(piece: Piece, element: Element, parent: str, depth: int) -> tuple[str, dict[str, object]]:
    name, styles = piece.name, element.get("rend", "").split()
    inline = name in elements.INLINE or name in ("note", "s", "pb") or name.startswith("{")
    by_parent = CHILD_TAGS.get(parent, {})
    tag = by_parent.get(name) or by_parent.get("") or TAGS.get(name, "span" if inline else "div")
    classes = ["tei-" + name.rpartition("}")[2], *(style for style in styles if style in STYLES)]
    attributes: dict[str, object] = {}
    if name == "head" and parent.startswith(("div", "body")):
        tag, attributes = f"h{min(max(depth, 1) + 1, 6)}", {"data-node": piece.node}
    elif tag == "td":
        tag = "th" if element.get("role") == "label" else "td"
        attributes = {"rowspan": element.get("rows"), "colspan": element.get("cols")}
    elif tag == "ul" and ("numbered" in styles or element.get("type") == "ordered"):
        tag, attributes = "ol", {"start": piece.continued + 1}
    elif name == "pb":
        attributes = {"data-page": element.get("n")}
    elif name == "ref":
        attributes = {"title": element.get("target")}
    elif name == "quote" and (parent in elements.CONTAINERS or element.find("{*}p") is not None):
        tag = by_parent.get("", "blockquote")
    return tag, {"class": " ".join(classes), **attributes}


def _reading(piece: Piece) -> list[Piece | str]:
    """The content as it was analysed: one of any alternatives, and a space between words that lack one."""
    if piece.name not in elements.READINGS:
        pairs = zip(["", *piece.content], piece.content, strict=False)
        return [each for last, child in pairs for each in ([" ", child] if _touch(last, child) else [child])]
    children = [child for child in piece.content if isinstance(child, Piece)]
    preferred = [child for name in elements.READINGS[piece.name] for child in children if child.name == name]
    return [*(preferred or children)[:1]]


def _touch(first: Piece | str, second: Piece | str) -> bool:
    """Whether these are two separate words of another tool's, with nothing between them."""
    return all(
        isinstance(each, Piece)
        and each.name == "w"
        and not isinstance(each.source, Mark)
        and each.source.get("join") not in (side, "both")
        for each, side in ((first, "right"), (second, "left"))
    )


def _picture(graphic: Element) -> str:
    url = graphic.get("url", "")
    if not PICTURE.fullmatch(url):
        return '<span class="missing-picture">Picture not in the file</span>'
    return _start("img", {"src": url, "alt": ""})  # its description follows as text
