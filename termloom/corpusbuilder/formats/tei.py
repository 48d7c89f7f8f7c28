"""TEI that already exists. It keeps all of its markup and its header, valid or not."""

from lxml import etree

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.header import read_metadata
from termloom.corpusbuilder.languages import take_sample
from termloom.errors import TermloomError
from termloom.tei import NAMESPACES, TEI, TEI_NS, XML_ID, XML_LANG, Element, local_name, parse_xml, serialise

ROOTS = ("TEI", "teiCorpus", "TEI.2", "teiCorpus.2")
_XINCLUDE = "{http://www.w3.org/2001/XInclude}include"
_TEXT = etree.XPath("tei:text | tei:sourceDoc", namespaces=NAMESPACES)


def read_tree(root: Element) -> list[Draft]:
    if not str(root.tag).startswith("{"):
        root = _in_namespace(root)
    includes = root.find(f".//{_XINCLUDE}") is not None
    documents = [element for element in root.iter(TEI + "TEI") if _has_text(element)]
    if not documents:
        hint = " It only includes other files: add those instead." if includes else ""
        raise TermloomError(f"The TEI document holds no text.{hint}")
    drafts = [_draft(root, serialise(root))] if documents == [root] else _split(root, documents)
    if includes:
        drafts[0].notices.append("The files that it includes (XInclude) were not read. Add them too.")
    return drafts


def _split(root: Element, documents: list[Element]) -> list[Draft]:
    """A corpus's documents. What their own headers do not say, the corpus's does."""
    inherited = read_metadata(root)
    if "title" in inherited:
        inherited["collection"] = inherited.pop("title")
    drafts = []
    for place in range(len(documents), 0, -1):  # inner ones leave their parents first
        document = documents[place - 1]
        part = _draft(
            document, etree.tostring(document, encoding="utf-8", xml_declaration=True, with_tail=False)
        )
        part.part, part.metadata = f"{document.get(XML_ID) or place}.xml", inherited | part.metadata
        drafts.append(part)
        if (parent := document.getparent()) is not None:
            parent.remove(document)
    if (header := root.find(TEI + "teiHeader")) is not None:
        drafts[-1].corpus_header = etree.tostring(header, encoding="utf-8", with_tail=False)
    return drafts[::-1]


def _has_text(document: Element) -> bool:
    return any(piece.strip() for text in _TEXT(document) for piece in text.itertext())


def _draft(document: Element, tei: bytes) -> Draft:
    text = _TEXT(document)[0]
    stated = text.xpath("string((. | tei:body)[@xml:lang][last()]/@xml:lang)", namespaces=NAMESPACES)
    used = document.xpath("tei:teiHeader//tei:langUsage/tei:language/@ident", namespaces=NAMESPACES)
    inherited = document.xpath("string(ancestor-or-self::*[@xml:lang][1]/@xml:lang)")
    # The root's xml:lang is often that of the header alone, which is mostly written in English.
    language = stated or (used[0] if len(used) == 1 else inherited)
    return Draft(
        tei.decode(),
        take_sample(" ".join(" ".join(text.itertext()).split())),
        read_metadata(document),
        str(language),
        language_is_stated=bool(stated) or not language.startswith("en"),
        is_whole=True,
    )


def _in_namespace(root: Element) -> Element:
    """TEI P4, or P5 written without its namespace, with the names that queries expect."""
    for element in root.iterfind(".//*[@lang]"):
        element.set(XML_LANG, element.attrib["lang"])
    for element in root.iter(*ROOTS):
        element.tag = local_name(element).removesuffix(".2")
    root.set("xmlns", TEI_NS)
    return parse_xml(serialise(root))
