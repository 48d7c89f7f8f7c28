"""Inline codes and placeholders, which are no part of a term.

Formatting vanishes, since it may stand inside a term or a word. A placeholder stands for other words, so it
leaves a gap that no term can span.
"""

import html
import re
import unicodedata
from collections.abc import Container

from termloom.tei import Element, local_name, xml_safe

GAP = " … "
BREAKS = {"br", "p", "li", "div", "td", "th", "tr", "lb", "h1", "h2", "h3", "h4", "ul", "ol"}

TAG = re.compile(r"""</?([A-Za-z_][\w:.-]*)(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*\s*(/?)>""")
PLACEHOLDER = re.compile(
    r"""%[A-Z][A-Z_]{2,}[0-9]*%?                                        # %PRODUCTNAME
    | (?<![0-9])%(?:[0-9]+\$|\(\w+\))?[-+#]?[0-9]*(?:\.[0-9*]+)?(?:ll?|[hz])?[a-zA-Z@](?![a-z]{2})  # printf
    | (?<![\w])%[0-9]\b(?![.,][0-9]) | [%$]?\{\{?[^{}\n]{0,60}\}\}?     # %1, {name}, {{name}}, ${name}
    | \$\(\w+\) | \$[A-Za-z_]\w*\$? | \#[0-9]\b""",
    re.VERBOSE,
)
ENTITY = re.compile(r"&#?[\w.]{1,40};")
SPECIAL = re.compile(r"[<%${&#]")
LETTER = re.compile(r"[^\W\d_]")
SHORTCUT = re.compile(r"(\w*)[_&~]([^\W_]+)")


def inline_text(element: Element, formatting: Container[str], placeholders: Container[str]) -> str:
    """An XML segment's text, given the names of the elements that hold native code and not words."""
    parts = [element.text or ""]
    for child in element:
        name = local_name(child)
        if name in placeholders:
            code = (child.text or "").strip()
            is_break = (child.get("ctype") or child.get("type")) == "lb" or child.get("subType") == "xlf:lb"
            # Some tools wrap formatting tags as placeholders; `clean` knows what each tag leaves.
            parts.append(" " if is_break else code if TAG.fullmatch(code) else GAP)
        elif name and name not in formatting and child.get("mtype") != "x-sdl-deleted":
            parts.append(inline_text(child, formatting, placeholders))
        parts.append(child.tail or "")
    return "".join(parts)


def clean(text: str) -> str:
    """One line without codes, or nothing where no letter is left."""
    if SPECIAL.search(text):
        text = PLACEHOLDER.sub(GAP, ENTITY.sub(_entity, TAG.sub(_tag, text)))
    if not text.isprintable():
        text = xml_safe(text)
    return unicodedata.normalize("NFC", " ".join(text.split())) if LETTER.search(text) else ""


def _tag(match: re.Match[str]) -> str:
    return " " if match[1].lower() in BREAKS else GAP if match[2] else ""


def _entity(match: re.Match[str]) -> str:
    character = html.unescape(match[0])
    return character if len(character) == 1 else GAP


def without_shortcuts(source: str, target: str) -> tuple[str, str]:
    """Take the keyboard shortcut's mark out of a label: "_Open", "E&xit".

    A mark inside a word counts only if both sides have one, in different words: "file_name" and "R&D" stay.
    """
    if len(source) > 80 or not any(mark in source for mark in "_&~"):
        return source, target
    here, there = SHORTCUT.findall(source), SHORTCUT.findall(target)
    if len(here) != 1 or len(there) > 1:
        return source, target
    before, after = here[0]
    if not after[0].isalpha() or (before and (not there or here == there or (before + after).isupper())):
        return source, target
    return SHORTCUT.sub(r"\1\2", source), SHORTCUT.sub(r"\1\2", target)
