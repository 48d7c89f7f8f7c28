"""Finding headwords as the user types, whatever the case, accents, hyphens or script."""

import re
import unicodedata

import numpy as np

from termloom.arrays import Bools
from termloom.tagger.language import Language

_ACCENTS = re.compile("[\u0300-\u036f]+")
_SPELLINGS = {"đ": "dj", "-": " ", "‐": " ", "’": "'", "œ": "oe"}


def fold(text: str, language: Language) -> str:
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", language.normalise(text))).casefold()
    for letter, plain in _SPELLINGS.items():
        text = text.replace(letter, plain)
    return text


class Headwords:
    """One language's folded headwords as a single array of UTF-8, with a line feed after each."""

    def __init__(self, headwords: list[str], language: Language) -> None:
        self._language = language
        self.folded = fold("\n".join([*headwords, ""]), language)
        self._bytes = np.frombuffer(self.folded.encode(), np.uint8)
        self._ends = np.flatnonzero(self._bytes == ord("\n"))

    def contain(self, query: str) -> Bools:
        """Which hold every word of the query. [candidates]"""
        matches = np.ones(len(self._ends), bool)
        for word in set(fold(query, self._language).split()):
            letters = word.encode(errors="replace")
            starts = np.flatnonzero(self._bytes[: max(len(self._bytes) - len(letters), 0)] == letters[0])
            for offset, letter in enumerate(letters[1:], 1):
                if not len(starts := starts[self._bytes[offset:][starts] == letter]):
                    break
            found = np.zeros(len(self._ends), bool)
            found[np.searchsorted(self._ends, starts)] = True
            if not (matches := matches & found).any():
                break
        return matches
