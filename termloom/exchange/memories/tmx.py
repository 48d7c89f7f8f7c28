"""TMX 1.1 to 1.4."""

from collections.abc import Iterator

from termloom.exchange.memories.codes import inline_text
from termloom.exchange.memories.units import Unit
from termloom.tei import XML_LANG, Element

FORMATTING = {"bpt", "ept", "it"}
PLACEHOLDERS = {"ph", "ut"}


def read_tmx(root: Element) -> Iterator[Unit]:
    for unit in root.iter("{*}tu"):
        texts: dict[str, str] = {}
        for variant in unit.iterchildren("{*}tuv"):
            language = variant.get(XML_LANG) or variant.get("lang")  # the latter before TMX 1.3
            for segment in variant.iterchildren("{*}seg") if language else ():
                texts.setdefault(language or "", inline_text(segment, FORMATTING, PLACEHOLDERS))
        yield Unit(texts)
