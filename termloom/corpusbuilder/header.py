"""The TEI header: writing it, reading it and changing it."""

from collections.abc import Mapping

from lxml import etree

from termloom.corpusbuilder.languages import language_tag
from termloom.corpusbuilder.writing import escape, tidy
from termloom.tei import NAMESPACES, TEI, TEI_NS, XML_LANG, Element, parse_xml, serialise

CORPUS_END = b"</teiCorpus>\n"
# Where each field stands below fileDesc. Any other is a note in notesStmt.
_PLACES = {"title": "titleStmt/title", "author": "titleStmt/author", "date": "sourceDesc/bibl/date"}
# For an element that we add, the siblings that TEI wants after it.
_BEFORE = {
    "teiHeader": "*",
    "fileDesc": "*",
    "titleStmt": "*",
    "title": "*",
    "notesStmt": "tei:sourceDesc",
    "profileDesc": "tei:revisionDesc",
}


def write_document(body: str, name: str, language: str, metadata: Mapping[str, str]) -> bytes:
    """A whole document around a body. `metadata` has a title."""
    tag = language_tag(language)
    title, author, date = (
        f"<{key}>{escape(tidy(metadata[key]))}</{key}>" if key in metadata else "" for key in _PLACES
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="{TEI_NS}" xml:lang="{tag}">
<teiHeader>
<fileDesc>
<titleStmt>{title}{author}</titleStmt>
<publicationStmt><p/></publicationStmt>
<sourceDesc><bibl><idno type="file">{escape(tidy(name))}</idno>{date}</bibl></sourceDesc>
</fileDesc>
<profileDesc><langUsage><language ident="{tag}"/></langUsage></profileDesc>
</teiHeader>
<text xml:lang="{tag}">
<body>
{body}</body>
</text>
</TEI>
""".encode()


def start_corpus(title: str, header: bytes = b"") -> bytes:
    """A `teiCorpus` up to its first document. The title is for one that has no header yet."""
    made = f"""<teiHeader><fileDesc><titleStmt><title>{escape(tidy(title))}</title></titleStmt>
<publicationStmt><p/></publicationStmt><sourceDesc><p/></sourceDesc></fileDesc></teiHeader>"""
    start = f'<?xml version="1.0" encoding="UTF-8"?>\n<teiCorpus xmlns="{TEI_NS}">\n'
    return start.encode() + (header or made.encode()) + b"\n"


def read_metadata(root: Element) -> dict[str, str]:
    """The title, author and date of any TEI document, and the fields that `update_header` added."""
    description = root.find("tei:teiHeader/tei:fileDesc", NAMESPACES)
    if description is None:
        return {}
    found = {}
    for key, paths in {
        "title": ["tei:titleStmt/tei:title"],
        "author": ["tei:titleStmt/tei:author"],
        "date": ["tei:sourceDesc/tei:bibl/tei:date", "tei:sourceDesc//tei:date", ".//tei:date"],
    }.items():
        elements = (element for path in paths for element in description.iterfind(path, NAMESPACES))
        found[key] = next(filter(None, map(_value, elements)), "")
    for note in description.iterfind("tei:notesStmt/tei:note[@type='metadata'][@n]", NAMESPACES):
        found[note.attrib["n"]] = _value(note)
    return {key: value for key, value in found.items() if value}


def _value(element: Element) -> str:
    texts = element.xpath(".//text()[not(parent::tei:idno)]", namespaces=NAMESPACES)
    return tidy(" ".join(texts)).strip() or element.get("when", "")


def update_header(
    tei: bytes, language: str | None = None, metadata: Mapping[str, str] | None = None
) -> bytes:
    """The document with another language or with fields set. An empty value clears its field."""
    root = parse_xml(tei)
    if language is not None:
        _set_language(root, language_tag(language))
    for key, value in (metadata or {}).items():
        _set_field(_reach(root, "teiHeader/fileDesc"), tidy(key).strip(), tidy(value).strip())
    return serialise(root)


def _set_language(root: Element, tag: str) -> None:
    text = root.find(TEI + "text")
    old = root.get(XML_LANG) if text is None else text.get(XML_LANG, root.get(XML_LANG))
    if text is not None:
        text.set(XML_LANG, tag)
    if root.get(XML_LANG) == old:
        root.set(XML_LANG, tag)
    for entry in root.iterfind("tei:teiHeader/tei:profileDesc/tei:langUsage/tei:language", NAMESPACES):
        if entry.get("ident") == old:
            entry.set("ident", tag)
            entry.text = None  # the old language's name


def _set_field(description: Element, key: str, value: str) -> None:
    if key in _PLACES:
        if key == "date" and description.find("tei:sourceDesc/tei:p", NAMESPACES) is not None:
            element = _reach(description, "sourceDesc/p/date")  # `bibl` may not stand beside `p`
        else:
            element = _reach(description, _PLACES[key])
        del element[:]
        element.attrib.pop("when", "")
        element.text = value
        return
    notes = _reach(description, "notesStmt")
    for note in notes.findall("tei:note[@type='metadata']", NAMESPACES):
        if note.get("n") == key:
            notes.remove(note)
    if value:
        etree.SubElement(notes, TEI + "note", type="metadata", n=key).text = value
    if len(notes) == 0:
        description.remove(notes)


def _reach(parent: Element, path: str) -> Element:
    """The first element on a path, made if need be."""
    for name in path.split("/"):
        child = parent.find(TEI + name)
        if child is None:
            later = parent.find(_BEFORE[name], NAMESPACES) if name in _BEFORE else None
            child = etree.SubElement(parent, TEI + name)
            if later is not None:
                later.addprevious(child)
        parent = child
    return parent
