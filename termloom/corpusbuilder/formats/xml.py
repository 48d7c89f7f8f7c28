"""XML of any vocabulary. TEI and XHTML go to their own readers."""

import html.entities
import re

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats import read_as, tei
from termloom.corpusbuilder.formulas import formula
from termloom.corpusbuilder.nodes import Child, Node, cell, heading, link, number, styled, text_of
from termloom.corpusbuilder.plain import text_blocks
from termloom.corpusbuilder.writing import draft
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.tei import XML_LANG, Element, local_name, parse_xml

# What DocBook, JATS, DITA and their like call things.
_NAMES = {
    "p": "p para simpara paragraph",
    "list": "list ul ol itemizedlist orderedlist variablelist steps",
    "item": "item li listitem list-item varlistentry step",
    "table": "table informaltable simpletable",
    "row": "row tr strow",
    "note": "fn footnote",
    "quote": "blockquote disp-quote lq",
    "eg": "pre programlisting screen codeblock preformat",
    "code": "code literal codeph monospace command filename tt",
    "emph": "em emphasis",
    "formula": "tex-math",
    "lb": "br break",
}
_TAG_OF = {name: tag for tag, names in _NAMES.items() for name in names.split()}
_STYLES = {"b": "bold", "bold": "bold", "strong": "bold", "i": "italic", "italic": "italic", "u": "underline"}
_STYLES |= {"sup": "superscript", "superscript": "superscript", "sub": "subscript", "subscript": "subscript"}
_HEADING = re.compile(r"title|head|heading|headline|article-title|h[1-6]")
_WORDS = frozenset({"w", "word", "token", "tok", "pc"})
_ENTITY = re.compile(r"<!\[CDATA\[(?:.*?\]\]>|.*)|&(\w+;)", re.S)


def read(data: bytes) -> Draft | list[Draft]:
    text = decode(data).lstrip().rstrip("\x1a")
    if re.search(r"<!DOCTYPE html|<html[\s>]", text[:2000], re.I) and not re.search(r"<TEI\b", text[:2000]):
        return read_as("html", data)
    root = parse_xml(_spell_out_entities(text))
    name = local_name(root)
    if name in tei.ROOTS:
        return tei.read_tree(root)
    if name in ("tbx", "martif"):
        raise TermloomError("This is a termbase, not a document. Import it as a termbase.")
    return draft(_element(root, 1, False), {"language": root.get(XML_LANG) or root.get("lang")})


def _spell_out_entities(text: str) -> str:
    """The standard entities, such as &eacute;, whose DTD we will not fetch."""
    own = {f"{name};" for name in re.findall(r"<!ENTITY\s+(\w+)", text)} | {
        "amp;",
        "lt;",
        "gt;",
        "quot;",
        "apos;",
    }

    def spell(match: re.Match[str]) -> str:
        characters = html.entities.html5.get(match[1] or "") if match[1] not in own else None
        return "".join(f"&#{ord(character)};" for character in characters) if characters else match[0]

    return _ENTITY.sub(spell, text) if "<!DOCTYPE" in text[:5000] else text


def _element(element: Element, depth: int, in_text: bool) -> list[Child]:
    """An unknown element is a phrase where text stands beside it, and a block elsewhere."""
    name = local_name(element).lower()
    if name in ("", "comment", "remark", "draft-comment", "del", "binary-data", "binary"):
        return []
    if name == "math":
        return [formula(element)]
    has_text = in_text or any(text and text.strip() for text in (element.text, *(e.tail for e in element)))
    has_text = has_text or _TAG_OF.get(name) == "p" or _HEADING.fullmatch(name) is not None
    children: list[Child] = [element.text or ""]
    for child in element:
        children += [*_element(child, depth + 1, has_text), child.tail or ""]
    if name in _TAG_OF:
        tag = _TAG_OF[name]
        return [Node(tag, [text_of(Node("", children))] if tag == "formula" else children)] + (
            children if tag == "lb" else []
        )
    if name in _STYLES:
        return styled(children, [_STYLES[name]])
    if _HEADING.fullmatch(name) and not in_text:
        return [heading(depth + (int(name[1]) if len(name) == 2 else 0), children)]
    if (
        name in ("td", "th", "entry", "stentry")
        and local_name(next(element.iterancestors(), element)) in _NAMES["row"].split()
    ):
        return [cell(children, number(element.get("colspan")), number(element.get("rowspan")), name == "th")]
    address = next((value for key, value in element.items() if key.endswith(("href", "url"))), "")
    if in_text or name in _WORDS:
        return [link(address, children)] if address else [*children, " " if name in _WORDS else ""]
    if len(element) == 0 and "\n\n" in (element.text or "").strip():  # a whole text in one element
        return list(text_blocks(element.text or ""))
    return [Node("div", children)]
