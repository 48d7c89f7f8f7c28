"""HTML's elements as TEI's. Markdown and EPUB come this way too."""

import re
from urllib.parse import unquote

from termloom.corpusbuilder.formulas import formula
from termloom.corpusbuilder.nodes import Child, Node, anchor, cell, descendants, heading, link, number, styled
from termloom.corpusbuilder.pictures import Pictures
from termloom.tei import Element

_TAGS = {
    "p": "p", "blockquote": "quote", "pre": "eg", "li": "item", "tr": "row", "br": "lb", "em": "emph", "q": "q",
    "dfn": "term", "code": "code", "kbd": "code", "samp": "code", "tt": "code", "caption": "caption",
    "figcaption": "caption",
}  # fmt: skip
_STYLES = {
    "b": "bold", "strong": "bold", "i": "italic", "cite": "italic", "var": "italic", "u": "underline",
    "s": "strikethrough", "strike": "strikethrough", "sup": "superscript", "sub": "subscript",
}  # fmt: skip
_GROUPS = re.compile(
    "div|section|article|main|header|footer|aside|nav|address|center|details|summary|fieldset|legend|form"
    "|figure|hgroup|hr|body|dd|dt|option"
)
_LISTS = {"ul": "bulleted", "menu": "bulleted", "ol": "numbered"}
_NOTE_CALL = re.compile(r"noteref|footnote-ref|footnote-?anchor|sdfootnoteanc", re.I)
_BACK_LINK = re.compile(r"backlink|backref|footnote-back|reversefootnote|sdfootnotesym", re.I)
# Word and Google Docs tell a note's call and its way back only by their addresses.
_OFFICE_CALL = re.compile(r"#(?:_ftn|_edn|ftnt)\d")
_OFFICE_BACK_LINK = re.compile(r"#(?:_ftnref|_ednref|ftnt_ref)\d")
_BOX = re.compile(r"display:\s*(?:block|flex|grid|list-item|table)")
_CSS = {"bold": re.compile(r"font-weight:\s*(?:bold|[7-9]00)"), "italic": re.compile(r"font-style:\s*italic")}


def read_body(body: Element, pictures: Pictures) -> list[Child]:
    return _Body(body, pictures).children(body)


def _kind(element: Element) -> str:
    """All that an element says about its purpose."""
    address = element.get("href", "")
    implied = (
        "noteref" if _OFFICE_CALL.match(address) else "backlink" if _OFFICE_BACK_LINK.match(address) else ""
    )
    return " ".join([implied, *[element.get(name, "") for name in ("class", "role", "epub:type", "rel")]])


def _are_set_apart(element: Element, following: Element | None) -> bool:
    """Whether only a style sheet parts two neighbours, as it does the links "Home" and "About"."""
    if following is None or not {element.tag, following.tag} <= {"a", "span", "label", "time"}:
        return False
    last, first = (element.text or "")[-1:], (following.text or "")[:1]
    return len(element) == 0 and last.islower() and first.isupper()


class _Body:
    def __init__(self, body: Element, pictures: Pictures) -> None:
        self.pictures = pictures
        links = [a for a in body.iter("a") if a.get("href", "").startswith("#")]
        self.linked = {unquote(a.attrib["href"][1:]) for a in links if not _BACK_LINK.search(_kind(a))}
        self.notes: dict[Element, Element] = {}  # by the link that calls each
        calls = [a for a in links if _NOTE_CALL.search(_kind(a) + _kind(next(a.iterancestors("sup"), a)))]
        named = body.xpath(".//a[@name] | .//*[@id]") if calls else []
        targets = {element.get("id") or element.get("name"): element for element in named}
        for call in calls:
            note = targets.pop(call.attrib["href"][1:], None)
            if note is not None and note.tag in ("a", "span", "sup"):  # only the note's number
                note = next(note.iterancestors("p", "li", "aside"), None)
            # A call inside a note stays a link, so notes can neither loop nor go missing.
            if note is not None and note not in call.iterancestors():
                self.notes[call] = note
        self.moved = set(self.notes.values())
        self.notes = {
            call: note for call, note in self.notes.items() if self.moved.isdisjoint(call.iterancestors())
        }
        self.moved = set(self.notes.values())

    def children(self, parent: Element) -> list[Child]:
        children: list[Child] = [parent.text] if parent.text else []
        for element in parent:
            if element not in self.moved:
                children += self._anchored(element) if element.attrib else self._element(element)
            if element.tail:
                children.append(element.tail)
            elif _are_set_apart(element, element.getnext()):
                children.append(" ")
        return children

    def _anchored(self, element: Element) -> list[Child]:
        children = self._element(element)
        name = element.get("id") or element.get("name")
        if name in self.linked:
            first = children[0] if children else ""
            is_holder = isinstance(first, Node) and first.tag in ("p", "head", "item", "cell", "div")
            (first.children if is_holder else children).insert(0, anchor(name))  # type: ignore[union-attr]
        return children

    def _element(self, element: Element) -> list[Child]:
        tag = str(element.tag)
        kind = _kind(element) if element.attrib else ""
        if tag in ("head", "title") or (tag == "a" and _BACK_LINK.search(kind)) or "katex-html" in kind:
            return []
        if element in self.notes:
            return [Node("note", self.children(self.notes[element]), {"place": "foot"})]
        if "pagebreak" in kind and len(text := "".join(element.itertext()).strip()) < 12:
            label = element.get("title") or element.get("aria-label") or text
            return [Node("pb", [], {"n": label} if label else {})]
        if tag == "img":
            is_spacer = min(number(element.get("width"), 9), number(element.get("height"), 9)) < 3
            return [] if is_spacer else [self.pictures.at(element.get("src", ""), element.get("alt", ""))]
        if tag in ("math", "m:math", "mml:math"):
            return [formula(element)]
        if "math" in kind.split() and len(element) == 0:
            tex = Node("formula", [(element.text or "").strip()], {"notation": "TeX"})
            return [Node("p", [tex]) if tag == "div" else tex]
        return self._around(element, tag, self.children(element))

    def _around(self, element: Element, tag: str, children: list[Child]) -> list[Child]:
        if tag in _TAGS:
            return [Node(_TAGS[tag], children)]
        if tag in _STYLES:
            is_call = tag == "sup" and any(a in self.notes for a in element.iter("a"))
            return children if is_call else styled(children, [_STYLES[tag]])
        if tag == "a" and element.get("href"):
            return [link(element.attrib["href"], children)]
        if tag in _LISTS:
            return [Node("list", children, {"rend": _LISTS[tag]})]
        if tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
            return [heading(int(tag[1]), children)]
        if tag in ("td", "th"):
            return [
                cell(children, number(element.get("colspan")), number(element.get("rowspan")), tag == "th")
            ]
        if tag == "table":
            return [_table(element, children)]
        if tag == "dl":
            return [Node("list", children, {"rend": "simple"})]
        if tag == "dt":
            return [Node("item", [Node("p", styled(children, ["bold"]))])]
        style = element.get("style", "")
        if _GROUPS.fullmatch(tag) or _BOX.search(style):
            return [Node("div", children)]
        return styled(children, [rend for rend, rule in _CSS.items() if rule.search(style)])


def _table(element: Element, children: list[Child]) -> Node:
    """A table that only lays out the page gives up its content, so that headings there start sections."""
    has_headings = element.xpath("boolean(.//td//h1 | .//td//h2)") and element.find(".//th") is None
    if element.get("role") == "presentation" or has_headings or element.xpath("count(.//td | .//th) = 1"):
        for node in list(descendants(children, stop="table")):
            node.tag = "div" if node.tag in ("row", "cell") else node.tag
        return Node("div", children)
    captions = [child for child in children if isinstance(child, Node) and child.tag == "caption"]
    rows = [child for child in children if not (isinstance(child, Node) and child.tag == "caption")]
    return Node("div", [*captions, Node("table", rows)])
