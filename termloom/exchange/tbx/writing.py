"""Entries to TBX-Basic, one at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from termloom import __version__
from termloom.errors import TermloomError
from termloom.exchange.entries import GENDERS, Entry, Term
from termloom.tei import xml_safe

OWN = "termloom:"


@dataclass(frozen=True)
class Dialect:
    root: str
    attributes: str
    entry: str
    language: str
    term: str
    parts_of_speech: tuple[str, ...]
    encoding: str = ""


V3 = Dialect(
    "tbx",
    'xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"',
    "conceptEntry",
    "langSec",
    "termSec",
    ("noun", "verb", "adjective", "adverb", "other"),
)
V2008 = Dialect(
    "martif",
    'type="TBX-Basic"',
    "termEntry",
    "langSet",
    "tig",
    (*V3.parts_of_speech, "properNoun"),
    '<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>',
)


def write_tbx(stream: IO[bytes], entries: Iterable[Entry], title: str, dialect: Dialect = V3) -> None:
    remaining = iter(entries)
    first = next(remaining, None)
    if first is None:
        raise TermloomError("There are no terms to export, and a TBX file must hold at least one.")
    root = dialect.root
    stream.write(
        f'<?xml version="1.0" encoding="UTF-8"?>\n'
        f"<{root} {dialect.attributes} xml:lang={_language(first.terms[0].language)}>\n"
        f"  <{root}Header><fileDesc><titleStmt><title>{_text(title)}</title></titleStmt>"
        f"<sourceDesc><p>Termloom {__version__}</p></sourceDesc></fileDesc>{dialect.encoding}</{root}Header>\n"
        "  <text><body>\n".encode()
    )
    for number, entry in enumerate(chain([first], remaining), 1):
        stream.write("".join(f"    {line}\n" for line in _entry(entry, f"c{number}", dialect)).encode())
    stream.write(f"  </body></text>\n</{root}>\n".encode())


def _entry(entry: Entry, name: str, dialect: Dialect) -> Iterator[str]:
    ids = {id(term): f"{name}-t{number}" for number, term in enumerate(entry.terms, 1)}
    yield f'<{dialect.entry} id="{name}">'
    yield from _shared("  ", "subjectField", {ids[id(term)]: term.subject for term in entry.terms})
    for language, terms in entry.by_language().items():
        yield f"  <{dialect.language} xml:lang={_language(language)}>"
        yield from _shared("    ", "definition", {ids[id(term)]: term.definition for term in terms})
        for term in terms:
            yield f'    <{dialect.term} id="{ids[id(term)]}">'
            yield from (f"      {line}" for line in _term(term, term is terms[0], dialect))
            yield f"    </{dialect.term}>"
        yield f"  </{dialect.language}>"
    yield f"</{dialect.entry}>"


def _shared(indent: str, category: str, values: dict[str, str]) -> Iterator[str]:
    """TBX-Basic describes a concept and not its terms, so one that they do not share points at its term."""
    same = len(set(values.values())) == 1
    for target, value in list(values.items())[: 1 if same else None]:
        if value:
            pointer = "" if same else f' target="{target}"'
            yield f'{indent}<descrip type="{category}"{pointer}>{_text(value)}</descrip>'


def _term(term: Term, preferred: bool, dialect: Dialect) -> Iterator[str]:
    own = {}
    yield f"<term>{_text(term.text)}</term>"
    for name, category, allowed in (
        ("part_of_speech", "partOfSpeech", dialect.parts_of_speech),
        ("gender", "grammaticalGender", (*GENDERS.values(), "other")),
    ):
        if value := getattr(term, name):
            if value not in allowed:
                own[name], value = value, "noun" if value == "properNoun" else "other"
            yield f'<termNote type="{category}">{value}</termNote>'
    status = {"accepted": "preferred" if preferred else "admitted", "rejected": "deprecated"}.get(term.status)
    if status:
        yield f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>'
    else:
        own["status"] = term.status or "open"
    source = f'<admin type="source">{_text(term.source)}</admin>' if term.source else ""
    if term.context:
        yield f'<descripGrp><descrip type="context">{_text(term.context)}</descrip>{source}</descripGrp>'
    elif source:
        yield source
    if term.note:
        yield f"<note>{_text(term.note)}</note>"
    if term.dated:
        change = '<transac type="transactionType">modification</transac>'
        yield f"<transacGrp>{change}<date>{term.dated[:10]}</date></transacGrp>"
    if term.headword not in ("", term.text):
        own["headword"] = term.headword
    for name, value in own.items():
        yield f'<admin type="projectSubset">{OWN}{name}={_text(value)}</admin>'


def _text(text: str) -> str:
    return escape(xml_safe(text), {"\r": "&#13;"})


def _language(code: str) -> str:
    return quoteattr(code or "und")
