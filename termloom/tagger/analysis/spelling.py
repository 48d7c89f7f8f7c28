"""How a language's words are compared: letter case, script and initial mutations."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

_PLAIN_MARKS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u00ad": ""}


def as_written(text: str) -> str:
    """The spelling that `Tokens.words` holds."""
    return unicodedata.normalize("NFC", text.replace("\u00ad", ""))


def shared_length(first: str, second: str) -> int:
    """How many letters two words begin with alike."""
    size = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        size += 1
    return size


class Spelling:
    """The `[spelling]` table of a language.toml."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        latin_of: dict[str, str] = settings.get("cyrillic", {})
        both_cases = latin_of | {letter.upper(): latin.title() for letter, latin in latin_of.items()}
        self._latin_of = str.maketrans(both_cases)
        self._cyrillic_of = {latin: letter for letter, latin in both_cases.items()}
        self._cyrillic_of |= {latin.upper(): letter.upper() for letter, latin in latin_of.items()}
        self._latin_letter = re.compile("|".join(sorted(self._cyrillic_of, key=len, reverse=True)))
        self._cyrillic_letter = re.compile(f"[{''.join(both_cases)}]") if latin_of else None
        self._respellings = _rewrites(settings.get("respellings", []))
        self._mutations = _rewrites(settings.get("mutations", []))

    def to_latin(self, text: str) -> str:
        """The text in Latin letters, where the language has two scripts."""
        if not (self._cyrillic_letter and self._cyrillic_letter.search(text)):
            return text
        # One capital becomes two letters: Љубав is Ljubav, but ЉУБАВ is LJUBAV.
        latin = text.translate(self._latin_of)
        return re.sub(
            r"(?:Lj|Nj|Dž)(?=[A-ZČĆŠĐŽ])|(?<=[A-ZČĆŠĐŽ])(?:Lj|Nj|Dž)\b", lambda m: m[0].upper(), latin
        )

    def to_cyrillic(self, text: str) -> str:
        """The text in Cyrillic letters. lj, nj and dž always become one letter."""
        if not self._cyrillic_of:
            return text
        return self._latin_letter.sub(lambda match: self._cyrillic_of[match[0]], text)

    def in_script_of(self, word: str, lemma: str) -> str:
        """A Latin lemma in its word's script. Their shared letters come from the word: инјекција has no њ."""
        if (latin := self.to_latin(word)) == word:
            return lemma
        ends = [0, *accumulate(len(letter.translate(self._latin_of)) for letter in word)]
        size = bisect_right(ends, shared_length(latin.lower(), lemma.lower())) - 1
        cut = ends[size]
        start = word[:size] if latin[:cut] == lemma[:cut] else word[:size].lower()
        return start + self.to_cyrillic(lemma[cut:])

    def normalise(self, text: str) -> str:
        """Lower case, one script, one kind of apostrophe and hyphen."""
        if not text.isascii():
            for mark, plain in _PLAIN_MARKS.items():
                text = text.replace(mark, plain)
            text = self.to_latin(unicodedata.normalize("NFC", text))
        for pattern, replacement in self._respellings:
            text = pattern.sub(replacement, text)
        return text.lower()

    def normalise_all(self, words: Sequence[str]) -> list[str]:
        normalised = self.normalise("\n".join(words)).split("\n")
        return normalised if len(normalised) == len(words) else [self.normalise(word) for word in words]

    def unmutate_all(self, normalised: list[str]) -> list[str]:
        """Each word without what may be a mutation or an inflectional prefix."""
        if not self._mutations or not normalised:
            return normalised
        lines = "\n".join(normalised)
        for pattern, replacement in self._mutations:
            lines = pattern.sub(replacement, lines)
        return lines.split("\n")


def _rewrites(pairs: list[list[str]]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in pairs]
