"""TEI's names, and the one safe XML parser."""

import re
from typing import Any, Final, TypeAlias

from lxml import etree

from termloom.errors import TermloomError
from termloom.limits import XML_DEPTH

Element: TypeAlias = etree._Element

TEI_NS: Final = "http://www.tei-c.org/ns/1.0"
XML_NS: Final = "http://www.w3.org/XML/1998/namespace"
TERMLOOM_NS: Final = "urn:termloom"
NAMESPACES: Final = {"tei": TEI_NS, "tl": TERMLOOM_NS}

TEI: Final = f"{{{TEI_NS}}}"  # TEI + "p" is lxml's name for a paragraph
XML_ID: Final = f"{{{XML_NS}}}id"
XML_LANG: Final = f"{{{XML_NS}}}lang"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _NothingOutside(etree.Resolver):
    """With `collect_ids=False`, libxml2 loads a document's DTD whatever `load_dtd` says. It gets an empty one."""

    def resolve(self, system_url: str | None, public_id: str | None, context: Any) -> Any:
        return self.resolve_string("", context)


def parse_xml(data: bytes | str) -> Element:
    """The root of a document. Never reads a file or the network, and refuses runaway entities and depth.

    Bytes are read in the encoding that they declare; a string's declaration is ignored.
    """
    parser = etree.XMLParser(
        encoding="utf-8" if isinstance(data, str) else None,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        collect_ids=False,  # a repeated xml:id is invalid, but no reason to refuse a document
        huge_tree=True,  # our own limits apply; libxml2 still bounds the growth of entities
    )
    parser.resolvers.add(_NothingOutside())
    try:
        root = etree.fromstring(data.encode() if isinstance(data, str) else data, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise XML_DEPTH.error("The document's nesting") from error
        if "amplification" in error.msg:
            raise TermloomError("The XML's entities expand to far more than the file's size.") from error
        raise TermloomError(f"The XML is not well-formed: {' '.join(error.msg.split())}.") from error
    check_depth(root)
    return root


def check_depth(root: Element) -> None:
    """Refuse a tree that is nested past the limit."""
    deepest = min(XML_DEPTH.value, 2048)  # libxml2 parses no deeper
    if root.xpath("boolean(" + "/".join("*" * deepest) + ")"):
        raise XML_DEPTH.error("The document's nesting")


def serialise(root: Element) -> bytes:
    """A whole document in UTF-8, with the comments and instructions around its root but no DOCTYPE."""
    nodes = [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    parts = [etree.tostring(node, encoding="utf-8", with_tail=False) for node in nodes]
    return b"\n".join([b'<?xml version="1.0" encoding="UTF-8"?>', *parts, b""])


def local_name(element: Element) -> str:
    """An element's name without its namespace; empty for a comment or an instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def xml_safe(text: str) -> str:
    """The text with a space for each character that XML cannot hold."""
    return _NOT_XML.sub(" ", text)
