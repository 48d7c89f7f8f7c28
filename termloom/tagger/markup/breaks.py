"""Whether a line break or a note's marker falls inside a word."""

import re
from functools import cached_property

from termloom.tagger.markup.elements import INLINE
from termloom.tagger.markup.runs import Runs
from termloom.tei import Element, local_name

_LAST_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)([-‐¬⸗]?)(\s*)\Z")
_FIRST_WORD = re.compile(r"(\s*)([^\W\d_]+)")
_SPELLING = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]+)(-[^\W\d_]+)?)")
_MARKER = re.compile(r"\s*[\[(]?(\d{1,4}([,–-] ?\d{1,4}){0,9}|[*†‡§]+)[\])]?\s*|\[\w{1,2}\]")
_MARKED = re.compile(r"([^\W\d_]{3}|[.,;:!?”’»\"])\Z")  # so that "km" and "10" keep their exponents


class LineBreaks:
    """Decides from `break`, from a hyphen, and from how the document spells the word elsewhere."""

    def __init__(self, root: Element) -> None:
        self.root = root

    @cached_property
    def spellings(self) -> set[str]:
        """Every word, and every two words with a hyphen between them."""
        found = set(_SPELLING.findall(" ".join(self.root.itertext()).casefold()))
        return {word for word, _ in found} | {word + rest for word, rest in found}

    def cross(self, milestone: Element, runs: Runs) -> None:
        """Join or part the text on the two sides of a line, column or page break."""
        stated = milestone.get("break")
        if runs.joining:
            return
        if stated == "yes":
            runs.separate(" ")
            return
        before = _LAST_WORD.search(runs.recent())
        left, hyphen, space = before.groups() if before else ("", "", "")
        gap, right = _next_word(milestone) if left else ("", "")
        if hyphen and (right or stated == "no"):
            runs.join()
            compound = f"{left}-{right}".casefold() in self.spellings
            if hyphen == "¬" or not (compound or (right[:1].isupper() and not left.isupper())):
                runs.drop(1)
        elif stated == "no" or (right and not space + gap and (left + right).casefold() in self.spellings):
            runs.join()
        else:
            runs.separate(" ")


def _next_word(milestone: Element) -> tuple[str, str]:
    """The space and the letters that follow, past the page furniture that often stands between."""
    node: Element | None = milestone
    for _ in range(5):
        if node is None or (node.tail or "").strip():
            break
        if (
            node.getnext() is None
            and (parent := node.getparent()) is not None
            and local_name(parent) in INLINE
        ):
            node = parent  # the break ends a phrase
            continue
        node = node.getnext()
        if node is not None and not str(node.tag).endswith("fw") and (node.text or "").strip():
            return _leading_word((milestone.tail or "") + (node.text or ""))
    return _leading_word("" if node is None else node.tail or "")


def _leading_word(text: str) -> tuple[str, str]:
    match = _FIRST_WORD.match(text)
    return (match[1], match[2]) if match else ("", "")


def is_note_marker(element: Element, name: str, runs: Runs) -> bool:
    """Whether this is the raised number or link that calls a note, as in "turbine¹"."""
    raised = name == "sup" or "sup" in element.get("rend", "") + element.get("rendition", "")
    if (
        not (raised or name == "ref")
        or len(element) > 2
        or not _MARKER.fullmatch("".join(element.itertext()))
    ):
        return False
    if name == "ref":
        return "note" in element.get("type", "").lower() or bool(runs.recent()[-1:].strip())
    return _MARKED.search(runs.recent()) is not None
