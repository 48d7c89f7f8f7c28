"""Rejoins lines, and decides each line-end hyphen from the document's own spellings."""

import re
import unicodedata
from collections import Counter
from functools import cached_property

SOFT_HYPHEN = "\u00ad"
HYPHENS = "-\u2010" + SOFT_HYPHEN
_JOINERS = HYPHENS + "–/"
_BREAK = re.compile(rf"[{HYPHENS}](?<=\w.) *\n\s*")
_WORD = re.compile(r"\w+(?:-\w+)*")
_LAST_WORD = re.compile(r"[\w-]*$")
# "wind- and solar power", in the languages that we ship.
_CONJUNCTIONS = frozenset("and or en of et ou y eta edo agus nó ili или".split())  # noqa: SIM905


class Spellings:
    """How a document spells its words where no line ends inside them."""

    def __init__(self, text: str) -> None:
        self.text = text  # with its line feeds; studied only if a line ends in a hyphen

    def separator(self, before: str, after: str) -> tuple[int, str]:
        """To join two lines: how many characters to drop from the first, and what to put between."""
        if before[-1:] == SOFT_HYPHEN:
            return 1, ""
        if before[-1:] in "–/" and before[-2:-1].strip():  # "2010–2020", or an address
            return 0, ""
        if len(before) < 2 or before[-1] not in HYPHENS or not before[-2].isalnum():
            return 0, " "
        left, right = _halves(before[:-1], after)
        if not right:
            return 0, " "
        is_real = self._evidence(left, right)
        if is_real is None:
            if right in _CONJUNCTIONS:
                return 0, " "
            is_real = self._guess(left, right)
        return (0 if is_real else 1), ""

    def join(self, lines: list[str]) -> str:
        if not any(line[-1:] in _JOINERS for line in lines):
            return " ".join(lines)
        parts = [lines[0]]
        for line in lines[1:]:
            if parts[-1][-1:] in _JOINERS:
                drop, between = self.separator(parts[-1], line)
                parts[-1] = parts[-1][: len(parts[-1]) - drop] + between
            else:
                parts.append(" ")
            parts.append(line)
        return "".join(parts)

    @cached_property
    def _pieces(self) -> list[str]:
        """The text, cut at each hyphen that ends a line."""
        return _BREAK.split(unicodedata.normalize("NFKC", self.text).replace("\u2010", "-"))

    @cached_property
    def _counts(self) -> Counter[str]:
        """Whole words, and each pair of neighbours in a hyphenated one."""
        chunks: Counter[str] = Counter()
        for place, piece in enumerate(self._pieces):
            chunks.update(piece.split()[1 if place else 0 : -1 if place + 1 < len(self._pieces) else None])
        counts: Counter[str] = Counter()
        for chunk, count in chunks.items():
            for word in [chunk.lower()] if chunk.isalpha() else _WORD.findall(chunk.lower()):
                if "-" in word:
                    parts = word.split("-")
                    for left, right in zip(parts, parts[1:], strict=False):  # noqa: RUF007
                        for key in (f"{left}-{right}", f"{left}-", f"-{right}"):
                            counts[key] += count
                else:
                    counts[word] += count
        return counts

    @cached_property
    def _stems(self) -> set[str]:
        """The words without their last letters, so that one inflection vouches for another."""
        return {word[:-cut] for word in self._counts if len(word) > 5 for cut in (1, 2, 3)}

    @cached_property
    def _votes(self) -> Counter[bool | None]:
        """How many line-end hyphens are known to be real, and how many to break a word."""
        pairs = zip(self._pieces, self._pieces[1:], strict=False)
        return Counter(self._evidence(*_halves(before, after)) for before, after in pairs)

    def _evidence(self, left: str, right: str) -> bool | None:
        """Whether the hyphen is real, by the commoner spelling of this very word."""
        left, right = left.lower().rpartition("-")[2], right.lower().partition("-")[0]
        hyphenated, solid = self._counts[f"{left}-{right}"], self._counts[left + right]
        return hyphenated > solid if hyphenated or solid else None

    def _guess(self, left: str, right: str) -> bool:
        if not (left[-1:].isalpha() and right[0].isalpha()) or left[-1].isupper() != right[0].isupper():
            return True  # "3-phase", "anti-Semitic", "EU-wide"
        in_compound = "-" in left or "-" in right
        left, right = left.lower().rpartition("-")[2], right.lower().partition("-")[0]
        counts = self._counts
        for spelling, is_real in ((f"{left}-{right}", True), (left + right, False)):
            cuts = [spelling[: len(spelling) - cut] for cut in range(min(4, len(right) - 2))]
            if any(stem in self._stems or stem in counts for stem in cuts):
                return is_real
        if len(left) < 2:
            return True
        are_words = [counts[left] + counts[f"{left}-"] > 0, counts[right] + counts[f"-{right}"] > 0]
        # Many programs never break a word. Then a known word before the hyphen is enough.
        real, broken = self._votes[True], self._votes[False]
        if (any(are_words) and real >= 5 and real > 4 * broken) or (
            are_words[0] and len(left) > 3 and not broken
        ):
            return True
        if in_compound:
            return all(are_words) or (any(are_words) and min(len(left), len(right)) > 3)
        seen_hyphenated = counts[f"{left}-"] > 0 or counts[f"-{right}"] > 0
        return all(are_words) and seen_hyphenated and len(left) > 2 and len(right) > 3


def _halves(before: str, after: str) -> tuple[str, str]:
    """The words on both sides of a hyphen."""
    left = _LAST_WORD.search(unicodedata.normalize("NFKC", before[-40:].rpartition(" ")[2]))
    right = _WORD.match(unicodedata.normalize("NFKC", after[:40]))
    return left[0] if left else "", right[0] if right else ""
