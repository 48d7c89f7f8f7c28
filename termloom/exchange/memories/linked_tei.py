"""A memory as TEI: documents for each language, whose paragraphs point at their translations."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lxml import etree

from termloom.errors import TermloomError
from termloom.exchange.memories.codes import clean, without_shortcuts
from termloom.exchange.memories.reading import read_units
from termloom.exchange.memories.units import ORIGINAL, TRANSLATION, File, subtags
from termloom.tei import TEI, TEI_NS, XML_ID, XML_LANG, Element, serialise, xml_safe

UNITS_A_DOCUMENT = 2000  # so that a document stays quick to show, tag and query


class Side(NamedTuple):
    name: str
    language: str | None  # None where the memory does not say
    tei: bytes


def sides_of(file: File, only: str | None = None) -> dict[str, list[str]]:
    """Each language's text in a TMX, XLIFF or PO file, or only one's, by unit; empty where a unit lacks it."""
    sides: dict[str, list[str]] = {}
    number = 0
    for number, unit in enumerate(read_units(file), 1):
        texts = {tag: clean(text) for tag, text in unit.texts.items()}
        if len(texts) == 2:
            texts = dict(zip(texts, without_shortcuts(*texts.values()), strict=True))
        original = next(iter(texts.values()), "")
        for place, (tag, text) in enumerate(texts.items()):
            side = sides.setdefault(subtags(tag)[0], [])
            is_sound = place == 0 or (unit.translated and not unit.fuzzy and text != original)
            if len(side) < number and is_sound:
                side += [*[""] * (number - 1 - len(side)), text]
    sides = {code: side + [""] * (number - len(side)) for code, side in sides.items() if any(side)}
    if not sides:
        raise TermloomError(f"{file.name}: It holds no text.")
    if only is None:
        return sides
    code = subtags(only)[0]
    # Where a catalogue does not say, its originals are English, as gettext has it.
    if asked := sides.get(code) or sides.get(ORIGINAL if code == "en" else TRANSLATION):
        return {code: asked}
    raise TermloomError(f"{file.name}: It has no text in '{only}'. Its languages are: {', '.join(sides)}.")


def linked_tei(name: str, sides: Mapping[str, Sequence[str]]) -> Iterator[Side]:
    """The documents of a memory, given each language's text unit by unit.

    An `xml:id` holds a digest of the text, so that links hold among all the documents of a corpus.
    """
    total = max(map(len, sides.values()), default=0)
    for part, first in enumerate(range(0, total, UNITS_A_DOCUMENT), 1):
        texts = {code: side[first : first + UNITS_A_DOCUMENT] for code, side in sides.items()}
        prefixes = {code: _prefix(code, side) for code, side in texts.items()}
        for code, side in texts.items():
            label = code.strip("()") + (f", part {part}" if total > UNITS_A_DOCUMENT else "")
            language = None if code in (ORIGINAL, TRANSLATION) else code
            root, body = _skeleton(f"{name} ({label})", name, language)
            for place, text in enumerate(side):
                if not text:
                    continue
                number = place + 1
                paragraph = etree.SubElement(body, TEI + "p", {XML_ID: f"{prefixes[code]}-{number}"})
                paragraph.set("n", str(first + number))
                if others := [other for other in texts if other != code and texts[other][place]]:
                    paragraph.set("corresp", " ".join(f"#{prefixes[other]}-{number}" for other in others))
                paragraph.text, paragraph.tail = text, "\n"
            if len(body):
                yield Side(f"{name} ({label}).xml", language, serialise(root))


def _prefix(code: str, side: Sequence[str]) -> str:
    """From the text alone, so that two memories with one side in common point at the same document."""
    digest = hashlib.sha256("\n".join(side).encode()).hexdigest()[:8]
    return f"{re.sub('[^a-z]', '', code) or 'u'}-{digest}"


def _skeleton(title: str, origin: str, language: str | None) -> tuple[Element, Element]:
    def path(parent: Element, *names: str) -> Element:
        for name in names:
            parent = etree.SubElement(parent, TEI + name)
        return parent

    root = etree.Element(TEI + "TEI", nsmap={None: TEI_NS})
    description = path(root, "teiHeader", "fileDesc")
    path(description, "titleStmt", "title").text = xml_safe(title)
    path(description, "publicationStmt", "p").text = "Unpublished."
    path(description, "sourceDesc", "p").text = xml_safe(f"One side of the translation memory {origin}.")
    text = path(root, "text")
    if language:
        text.set(XML_LANG, xml_safe(language))
    return root, path(text, "body")
