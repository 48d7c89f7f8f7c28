"""XLIFF 1.2 with its dialect SDLXLIFF, and XLIFF 2."""

from collections.abc import Iterator

from termloom.exchange.memories.codes import inline_text
from termloom.exchange.memories.units import ORIGINAL, TRANSLATION, Unit
from termloom.tei import XML_LANG, Element

FORMATTING = {"bpt", "ept", "it", "bx", "ex", "sc", "ec"}
PLACEHOLDERS = {"ph", "x", "cp"}
UNTRANSLATED = {"new", "needs-translation"}
# The other "needs-" states concern layout, or ask for a review of an adaptation.
FUZZY = {"needs-l10n", "needs-review-translation", "needs-review-l10n"}
CONFIRMED = {"translated", "signed-off", "final"}
SUGGESTED = {"fuzzy-match", "mt-suggestion", "tm-suggestion"}


def read_xliff(root: Element) -> Iterator[Unit]:
    for file in root.iter("{*}file"):
        source = file.get("source-language") or root.get("srcLang")
        target = file.get("target-language") or root.get("trgLang")
        for unit in file.iter("{*}trans-unit", "{*}unit"):
            if _is_translatable(unit):
                yield from _version_1(unit, source, target)
                for segment in unit.iterchildren("{*}segment"):
                    yield _version_2(segment, source, target)


def _is_translatable(unit: Element) -> bool:
    said = (element.get("translate") for element in (unit, *unit.iterancestors()))
    return next(filter(None, said), "yes") != "no"


def _version_1(unit: Element, source: str | None, target: str | None) -> Iterator[Unit]:
    original, translation = unit.find("{*}source"), unit.find("{*}target")
    if original is None:
        return
    about = {} if translation is None else dict(translation.attrib)
    source = source or original.get(XML_LANG) or ORIGINAL
    target = target or about.get(XML_LANG) or TRANSLATION
    state, approved = about.get("state"), unit.get("approved") == "yes"
    suggested = about.get("state-qualifier") in SUGGESTED and state not in CONFIRMED
    fuzzy = not approved and (state in FUZZY or suggested)
    translated = approved or state not in UNTRANSLATED

    originals, translations = _segments(unit.find("{*}seg-source")), _segments(translation)
    if not originals or not translations:
        yield Unit({source: _text(original), target: _text(translation)}, fuzzy, translated)
        return
    levels = {segment.get("id"): segment.get("conf", "") for segment in unit.iterfind("{*}seg-defs/{*}seg")}
    for key, text in originals.items():
        level = levels.get(key.replace("_x0020_", " "), "")  # Trados escapes the ids of split segments
        draft = level == "Draft" or level.startswith("Rejected")
        yield Unit({source: text, target: translations.get(key, "")}, fuzzy or draft, translated)


def _segments(element: Element | None) -> dict[str, str]:
    marks = () if element is None else element.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid") or str(place): _text(mark) for place, mark in enumerate(marks)}


def _version_2(segment: Element, source: str | None, target: str | None) -> Unit:
    texts = {
        source or ORIGINAL: _text(segment.find("{*}source")),
        target or TRANSLATION: _text(segment.find("{*}target")),
    }
    # "initial" is also the default, which many tools leave on finished text; only a stated one counts.
    return Unit(texts, fuzzy=segment.get("state") == "initial")


def _text(element: Element | None) -> str:
    return "" if element is None else inline_text(element, FORMATTING, PLACEHOLDERS)
