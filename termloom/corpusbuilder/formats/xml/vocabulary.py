"""What DocBook, JATS, DITA and their like call things, and a guess at any other element."""

import re

from lxml import etree

from termloom.corpusbuilder.formats.html.body import read_body
from termloom.corpusbuilder.formats.html.page import parse_page
from termloom.corpusbuilder.formulas import formula
from termloom.corpusbuilder.nodes import Child, Node, cell, heading, link, number, styled
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.plain import text_blocks
from termloom.tei import XML_LANG, Element, local_name

_NAMES = {
    "p": "p para simpara paragraph",
    "div": "ref-list fig figure informalfigure table-wrap boxed-text sidebar def listitem",
    "list": "list ul ol dl itemizedlist orderedlist variablelist simplelist def-list steps",
    "item": "item li list-item varlistentry dlentry def-item member step biblioentry bibliomixed",
    "table": "table informaltable simpletable",
    "row": "row tr strow",
    "caption": "caption",
    "note": "fn footnote",
    "quote": "blockquote disp-quote lq",
    "eg": "pre programlisting screen codeblock preformat",
    "code": "code literal codeph monospace command filename tt",
    "emph": "em emphasis",
}
_TAG_OF = {name: tag for tag, names in _NAMES.items() for name in names.split()}
# Names whose meaning depends on the parent's.
_TAG_WITHIN = {(parent, "title"): "caption" for parent in ("fig", "figure", "table")}
_TAG_WITHIN |= {("caption", "title"): "p", ("ref-list", "ref"): "item"}
_TAG_WITHIN |= {(parent, "listitem"): "item" for parent in ("itemizedlist", "orderedlist")}
_STYLES = {"b": "bold", "bold": "bold", "strong": "bold", "i": "italic", "italic": "italic", "u": "underline"}
_STYLES |= {"sup": "superscript", "superscript": "superscript", "sub": "subscript", "subscript": "subscript"}
_UNSEEN = frozenset(
    {"", "comment", "remark", "draft-comment", "del", "binary-data", "binary", "script", "style"}
)
_PICTURES = frozenset({"graphic", "inline-graphic", "imagedata", "image", "img"})
_CELLS = frozenset({"td", "th", "entry", "stentry"})
_WORDS = frozenset({"w", "word", "token", "tok", "pc"})
_HEADING = re.compile(r"title|head|heading|headline|article-title|h[1-6]")
_ESCAPED_HTML = re.compile(r"</(?:p|div|a|b|li)>|<br\b")
_FRONT_MATTER = re.compile(r"\w*info|front|prolog|meta(?:data)?|header")
_FIELDS = {
    "author": ("{*}author", "{*}contrib", "{*}creator"),
    "date": ("{*}date", "{*}pubdate", "{*}pub-date"),
}
_NAME_OR_DATE = etree.XPath(
    ".//text()[not(ancestor::*[contains(' aff affiliation address email xref ', concat(' ', local-name(), ' '))])]"
)


def read_metadata(root: Element) -> dict[str, str | None]:
    found = {"language": root.get(XML_LANG) or root.get("lang")}
    for front in root:
        for key, names in _FIELDS.items() if _FRONT_MATTER.fullmatch(local_name(front)) else ():
            for element in front.iter(*names):
                found.setdefault(key, " ".join(_NAME_OR_DATE(element)))
    return found


def read_element(element: Element, parent: str = "", depth: int = 1, in_text: bool = False) -> list[Child]:
    """An unknown element is a phrase where text stands beside it, and a block elsewhere."""
    name = local_name(element).lower()
    if name in _UNSEEN:
        return []
    if whole := _read_whole(element, name, in_text):
        return whole
    tag = _TAG_WITHIN.get((parent, name)) or _TAG_OF.get(name)
    has_own_text = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
    is_phrasal = tag == "p" or name in _STYLES or _HEADING.fullmatch(name) is not None
    has_text = has_own_text or is_phrasal or (in_text and tag in (None, "code", "emph"))
    # Elements with no text between them are the fields of a record, such as a surname and a forename.
    gap = "" if has_own_text or is_phrasal or tag in ("code", "emph") else " "
    children: list[Child] = [element.text or ""]
    for child in element:
        separator = gap if child.getnext() is not None else ""
        children += [*read_element(child, name, depth + 1, has_text), child.tail or separator]
    if tag == "caption":  # its title and paragraphs make one heading
        parts = (
            [*part.children, " "] if isinstance(part, Node) and part.tag == "p" else [part]
            for part in children
        )
        return [Node(tag, [phrase for part in parts for phrase in part])]
    if tag:
        return [Node(tag, children)]
    if name in ("br", "break"):
        return [Node("lb"), *children]
    if name in _STYLES:
        return styled(children, [_STYLES[name]])
    if _HEADING.fullmatch(name) and not in_text:
        return [heading(depth + (int(name[1]) if len(name) == 2 else 0), children)]
    if name in _CELLS and _TAG_OF.get(parent) == "row":
        rows = number(element.get("rowspan")) + number(element.get("morerows"), 0)
        return [cell(children, number(element.get("colspan")), rows, name == "th")]
    if name == "citation" and parent in (
        "para",
        "simpara",
    ):  # DocBook leaves the brackets to its style sheets
        return ["[", *children, "]"]
    if name in _WORDS:
        return [*children, " "]
    if in_text:
        address = _address(element)
        return [link(address, children)] if address or name == "xref" else children
    return [Node("div", children)]


def _read_whole(element: Element, name: str, in_text: bool) -> list[Child]:
    """An element that is read as one thing, and not child by child; empty for any other."""
    if name == "math":
        return [formula(element)]
    if name == "tex-math":
        return [Node("formula", ["".join(element.itertext())], {"notation": "TeX"})]
    if name == "indexterm":
        terms: list[Child] = [Node("term", [text]) for text in element.itertext() if text.strip()]
        return [Node("index", terms)]
    if len(element):
        return []
    text = element.text or ""
    if name in _PICTURES and not text.strip() and (address := _address(element)):
        return [Pictures().at(address)]
    if in_text or _TAG_OF.get(name, "div") not in ("div", "item") or name in _CELLS:
        return []
    if _ESCAPED_HTML.search(text):  # as in a news feed
        return [Node("div", read_body(parse_page(text), Pictures()))]
    return list(text_blocks(text)) if "\n\n" in text.strip() and name not in _TAG_OF else []


def _address(element: Element) -> str:
    return next(
        (value for key, value in element.items() if key.endswith(("href", "url", "fileref", "src"))), ""
    )
