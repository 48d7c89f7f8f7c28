"""XML of any vocabulary. TEI and XHTML go to their own readers."""

import re

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats import read_as, tei
from termloom.corpusbuilder.formats.xml.entities import settle_entities
from termloom.corpusbuilder.formats.xml.vocabulary import read_element, read_metadata
from termloom.corpusbuilder.writing import draft
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.tei import local_name, parse_xml

# Word and LibreOffice can save a document as one XML file, whose settings and field codes would pass for text.
_OFFICE = re.compile(r"schemas\.microsoft\.com/office/|opendocument:xmlns:office")


def read(data: bytes) -> list[Draft]:
    text = decode(data).lstrip().rstrip("\x1a")
    if re.search(r"<!DOCTYPE html|<html[\s>]", text[:2000], re.I) and not re.search(r"<TEI\b", text[:2000]):
        return read_as("html", data)
    text, notices = settle_entities(text)
    root = parse_xml(text)
    name = local_name(root)
    if name in ("tbx", "martif"):
        raise TermloomError("This is a termbase, not a document. Import it as a termbase.")
    if _OFFICE.search(str(root.tag)):
        raise TermloomError("This is an office program's own XML. Save it as .docx or .odt first.")
    drafts = tei.read_tree(root) if name in tei.ROOTS else [draft(read_element(root), read_metadata(root))]
    drafts[0].notices += notices
    return drafts
