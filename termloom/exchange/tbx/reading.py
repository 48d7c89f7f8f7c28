"""TBX of either generation, in any dialect and style, to entries."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.exchange.entries import Entry, Term, read_status
from termloom.exchange.tbx.writing import OWN
from termloom.tei import XML_LANG, Element, local_name, parse_xml

_FIELDS = {
    "definition": "definition",
    "subjectField": "subject",
    "note": "note",
    "usageNote": "note",
    "context": "context",
    "source": "source",
    "partOfSpeech": "part_of_speech",
    "grammaticalGender": "gender",
    "administrativeStatus": "status",
    "usageStatus": "status",
    "normativeAuthorization": "status",
}
_OWN_FIELD = re.compile(f"{OWN}(status|headword|part_of_speech|gender)=(.*)", re.DOTALL)
_GROUPS = {"termGrp", "descripGrp", "adminGrp", "termNoteGrp"}
_Facts = dict[tuple[str | None, str], list[str]]  # by the id that they point at, if any, and the field


def is_tbx(name: str, data: bytes) -> bool:
    """Whether the file is meant as XML. A list may start with the term "<b>"."""
    start = data[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return name.lower().endswith((".tbx", ".xml")) or start.startswith((b"<?xml", b"<!", b"<tbx", b"<martif"))


def read_tbx(name: str, data: bytes) -> list[Entry]:
    try:
        root = parse_xml(decode(data).lstrip())
    except TermloomError as error:
        raise type(error)(f"{name}: {error}") from error
    if local_name(root) not in ("tbx", "martif"):
        raise TermloomError(
            f"{name} is not TBX: its root element is '{local_name(root)}', not tbx or martif."
        )
    entries = (Entry(list(_terms(name, entry))) for entry in root.iter("{*}conceptEntry", "{*}termEntry"))
    return [entry for entry in entries if entry.terms]


def _terms(name: str, entry: Element) -> Iterator[Term]:
    of_entry = _facts(entry)
    for section in entry.iterchildren("{*}langSec", "{*}langSet"):
        of_language, found = _facts(section), []
        for group in section.iterchildren("{*}termSec", "{*}tig", "{*}ntig"):
            element = next(group.iter("{*}term"), None)
            if element is None or not (text := " ".join(_content(element).split())):
                continue
            fields: dict[str, Any] = {}
            for facts in (of_entry, of_language, _facts(group)):
                for target in (None, group.get("id"), element.get("id")):
                    fields |= {
                        field: "\n".join(values) for (to, field), values in facts.items() if to == target
                    }
            stated = fields.pop("status", "accepted").partition("\n")[0]
            status = "" if stated == "open" else read_status(stated)
            language = section.get(XML_LANG) or section.get("lang") or ""
            term = Term(text, language.strip(), status, place=f"{name}, line {element.sourceline}")
            found.append((_rank(stated), replace(term, **fields)))
        yield from (term for _, term in sorted(found, key=lambda pair: pair[0]))


def _rank(status: str) -> bool:
    """A term that is marked as preferred comes first."""
    return not status.casefold().startswith("preferred")


def _facts(parent: Element) -> _Facts:
    """The data categories at one level, whether attributes name them (DCA) or elements do (DCT)."""
    facts: _Facts = {}
    for element in _ungrouped(parent):
        category = element.get("type") or local_name(element)
        if category == "projectSubset" and (own := _OWN_FIELD.fullmatch(_content(element))):
            facts[None, own[1]] = [own[2]]
        elif category in _FIELDS and (value := _content(element)):
            points_at_term = category in ("definition", "subjectField")
            facts.setdefault(
                (element.get("target") if points_at_term else None, _FIELDS[category]), []
            ).append(value)
    return facts


def _ungrouped(parent: Element) -> Iterator[Element]:
    for child in parent:
        if local_name(child) in _GROUPS:
            yield from _ungrouped(child)
        elif local_name(child):
            yield child


def _content(element: Element) -> str:
    """Its text, without the native codes that inline markup may hold."""
    parts = [element.text or ""]
    for child in element:
        parts += [_content(child) if local_name(child) in ("hi", "foreign") else "", child.tail or ""]
    text = "".join(parts)
    return text if local_name(element) in ("hi", "foreign") else unicodedata.normalize("NFC", text.strip())
