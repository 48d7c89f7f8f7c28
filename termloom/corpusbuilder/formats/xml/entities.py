"""Entities that are defined outside a file, in a DTD or another file that we never read."""

import html.entities
import re

_INTERNAL = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+["']""")
_PARAMETER = re.compile(r"(?<=[\s>\[])%[\w.-]+;(?=\s*[<%\]])")
_SUBSET_END = re.compile(r"\]\s*>")
# CDATA and comments are matched so as to be skipped.
_REFERENCE = re.compile(r"<!\[CDATA\[(?:.*?\]\]>|.*)|<!--(?:.*?-->|.*)|&([\w.-]+);", re.S)
_PREDEFINED = frozenset({"amp", "lt", "gt", "quot", "apos"})
EXAMPLES = 5


def settle_entities(text: str) -> tuple[str, list[str]]:
    """The XML with standard entities, such as &eacute;, spelled out and unknown ones left out; and a notice."""
    known = _PREDEFINED.union(_INTERNAL.findall(text))
    missing: dict[str, None] = {}

    def settle(reference: re.Match[str]) -> str:
        name = reference[1]
        if name is None or name in known:
            return reference[0]
        if characters := html.entities.html5.get(f"{name};"):
            return "".join(f"&#{ord(character)};" for character in characters)
        missing[reference[0]] = None
        return " "

    if "<!ENTITY" in text and (end := _SUBSET_END.search(text)):
        text = _PARAMETER.sub("", text[: end.end()]) + text[end.end() :]
    text = _REFERENCE.sub(settle, text)
    shown = " ".join(list(missing)[:EXAMPLES]) + (" …" if len(missing) > EXAMPLES else "")
    return text, [f"Entities that the file does not hold itself are left out: {shown}"] if missing else []
