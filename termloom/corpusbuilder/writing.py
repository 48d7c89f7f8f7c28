"""Writes a reader's tree as the body of a TEI document."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote, unquote

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.languages import take_sample
from termloom.corpusbuilder.nodes import NOT_PROSE, Child, Node, descendants, text_of
from termloom.corpusbuilder.plain import free_prose
from termloom.corpusbuilder.references import mark_references
from termloom.corpusbuilder.shaping import BLOCKS, is_bare, shape
from termloom.errors import TermloomError
from termloom.limits import XML_DEPTH
from termloom.tei import xml_safe

LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SCHEME = re.compile(r"([^/?#:]*):(.?)")
_LINK_SCHEMES = frozenset({"http", "https", "ftp", "mailto", "tel", "urn", "doi"})
_ON_ITS_OWN_LINE = BLOCKS | {"listBibl", "bibl"}


def draft(
    children: Sequence[Child],
    metadata: Mapping[str, str | None] | None = None,
    notices: Iterable[str] = (),
) -> Draft:
    """The end of every reader. `metadata` may hold title, author, date and language."""
    blocks = mark_references(free_prose(shape(list(children))))
    if not any(text_of(block, frozenset({"figDesc"})).strip() for block in blocks):
        has_pictures = any(node.tag == "figure" for node in descendants(blocks))
        advice = " If its pictures show text, run OCR on them first." if has_pictures else ""
        raise TermloomError(f"The document is empty: it holds no text.{advice}")
    found = {key: tidy(value).strip() for key, value in (metadata or {}).items() if value and value.strip()}
    first = next((block for block in blocks[:5] if block.tag == "head"), None)
    if first is not None and (title := tidy(text_of(first, frozenset({"note", "figure"}))).strip()):
        found.setdefault("title", title[:200])
    language = found.pop("language", "")
    step = len(blocks) // 200 + 1
    sample = take_sample(" ".join([text_of(block, NOT_PROSE) for block in blocks[::step]]))
    return Draft(_Writer(blocks).body(), sample, found, language, notices=list(notices))


def tidy(text: str) -> str:
    """Running text in NFC, with plain letters for ligatures and single spaces."""
    if not text.isprintable():
        text = xml_safe(text).replace("\t", " ").replace("\n", " ").replace("\r", " ")
    while "  " in text:
        text = text.replace("    ", " ").replace("  ", " ")
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text.translate(LIGATURES) if _LIGATURE.search(text) else text)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def start_tag(tag: str, attributes: Mapping[str, str]) -> str:
    """A start tag without its closing bracket."""
    values = (escape(tidy(value)).replace('"', "&quot;") for value in attributes.values())
    return f"<{tag}" + "".join(map(' {}="{}"'.format, attributes, values))


def legal_address(address: str) -> str:
    """An address as a legal URI; empty for one that would run a script or open a local file."""
    address = address.strip()
    scheme = _SCHEME.match(address)
    if scheme and not (scheme[1].lower() in _LINK_SCHEMES and scheme[2] not in ("", "#")):
        return ""
    if address.endswith("//"):
        return ""
    start, sign, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", xml_safe(address)).partition("#")
    kept = "/:?@!$&'()*+,;=%"
    return quote(start, kept) + sign + quote(fragment, kept)


class _Writer:
    def __init__(self, blocks: list[Node]) -> None:
        self.blocks = blocks
        self.deepest = XML_DEPTH.value
        self.identifiers: dict[str, str] = {}  # by the name of the anchor
        self.written: set[str] = set()
        taken: set[str] = set()
        for node in descendants(blocks):
            if node.tag == "anchor" and (name := node.attributes["name"]) not in self.identifiers:
                # The prefix makes any name legal, and keeps it apart from the identifiers of candidates.
                identifier = "at-" + re.sub("[^A-Za-z0-9_-]", "_", name[:60])
                identifier += f".{len(taken)}" if identifier in taken else ""
                taken.add(identifier)
                self.identifiers[name] = identifier

    def body(self) -> str:
        parts: list[str] = []
        levels: list[int] = []  # of the open sections
        for block in self.blocks:
            if block.tag == "p" and not block.attributes and is_bare(block.children):
                parts.append(f"<p>{escape(tidy(str(block.children[0]))).strip(' ')}</p>\n")
                continue
            if block.tag == "head":
                attributes = dict(block.attributes)
                level = int(attributes.pop("level"))
                while levels and levels[-1] >= level:
                    levels.pop()
                    parts.append("</div>\n")
                levels.append(level)
                parts.append(start_tag("div", attributes) + ">\n")
                block = Node("head", block.children)
            written = self._element(block, 4 + len(levels))  # below TEI, text and body
            parts.append(written if written.endswith("\n") else written + "\n")
        if all(block.tag in ("figure", "pb", "anchor") for block in self.blocks):
            parts.append("<p/>\n")  # a body must hold a block
        return "".join(parts) + "</div>\n" * len(levels)

    def _element(self, node: Node, depth: int) -> str:
        if depth > self.deepest:
            raise XML_DEPTH.error("The document's nesting")
        tag, attributes = node.tag, node.attributes
        if tag == "lb":
            return f" {start_tag(tag, attributes)}/>"  # without the space, it could be one broken word
        if tag == "anchor":
            identifier = self.identifiers[attributes["name"]]
            is_new = identifier not in self.written
            self.written.add(identifier)
            return f'<anchor xml:id="{identifier}"/>' if is_new else ""
        if tag == "ref":
            attributes = self._target(attributes["target"])
        if tag == "eg":
            content = escape(unicodedata.normalize("NFC", xml_safe(text_of(node))))
        else:
            content = self._content(node.children, depth + 1)
        start = start_tag(tag, attributes) if attributes else f"<{tag}"
        if tag in _ON_ITS_OWN_LINE:
            # The line feeds keep words apart for tools that read only the text of the XML.
            inner = content if tag == "eg" else content.strip(" \n")
            return f"{start}>{inner}</{tag}>\n"
        if tag == "note":
            content = " " + content.lstrip()  # likewise
        return f"{start}>{content}</{tag}>" if content else f"{start}/>"

    def _content(self, children: list[Child], depth: int) -> str:
        parts: list[str] = []
        text: list[str] = []  # neighbouring strings are tidied as one: an accent may start the second
        for child in children:
            if isinstance(child, str):
                text.append(child)
                continue
            if text:
                parts.append(escape(tidy("".join(text))) + ("\n" if child.tag in _ON_ITS_OWN_LINE else ""))
                text = []
            parts.append(self._element(child, depth))
        return "".join(parts) + escape(tidy("".join(text)))

    def _target(self, address: str) -> dict[str, str]:
        if address.startswith("#"):
            identifier = self.identifiers.get(address[1:]) or self.identifiers.get(unquote(address[1:]))
            return {"target": f"#{identifier}"} if identifier else {}
        return {"target": legal} if (legal := legal_address(address)) else {}
