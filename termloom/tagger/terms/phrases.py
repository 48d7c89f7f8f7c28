"""Find terms that someone typed, in any inflection."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Ints, Numbering, offsets_of
from termloom.tagger.terms.grouping import Hashes, look_up
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.readings import Readings, sentence_opens
from termloom.tagger.tokens import Text, Tokens

if TYPE_CHECKING:
    from termloom.tagger.language import Language

MAX_TOKENS = 255
PARTS = re.compile(r"[^\s-]+")
FILTER_BITS = 22


def tidy(term: str) -> str:
    return " ".join(unicodedata.normalize("NFC", term).replace("\xad", "").split())


class Phrases:
    """Typed terms, hashed word by word as the corpus is. Arrays: [terms]"""

    def __init__(self, lexicon: Lexicon, terms: Sequence[str]) -> None:
        self.lexicon, self.terms = lexicon, list(map(tidy, terms))
        typed, offsets = _analyse(lexicon.readings.language, tuple(self.terms))
        own = Lexicon(Readings(typed, lexicon.readings.language))
        # The corpus has seen its words in context, so its lemmas come first. The tagger's are a second try.
        forms = lexicon.readings.forms
        known = np.array([forms.get(word, -1) for word in own.readings.normal_words], np.int64)
        lexemes = own.lexemes[np.arange(len(known))]
        lexemes[known >= 0] = lexicon.lexemes[known[known >= 0]]
        # A typed word that the corpus has only in other inflections is most often the lemma itself.
        is_lemma = (known < 0) & np.isin(own.surfaces.value, lexicon.lexemes.value)
        lexemes[is_lemma] = own.surfaces[is_lemma]
        self._words = [each[typed.word] for each in (lexemes, own.surfaces, own.lexemes)]
        self._offsets = offsets
        self.spellings = [words.join(offsets).value for words in self._words]  # the likeliest first
        self.surface = self.spellings[1]

    def scanner(self) -> "Scanner":
        return Scanner(self.lexicon, self.spellings, self._prefixes())

    def _prefixes(self) -> Ints:
        """The hashes of each term's first word, first two words, and so on."""
        found = [np.zeros(0, np.uint64)]
        for words in self._words:
            place, end = self._offsets[:-1], self._offsets[1:]
            prefix = Hashes(np.zeros(len(place), np.uint64), np.zeros(len(place), np.int32))
            for _ in range(MAX_TOKENS):
                going = place < end
                if not going.any():
                    break
                place, end = place[going], end[going]
                prefix = prefix[going].followed_by(words[place])
                found.append(prefix.value)
                place = place + 1
        # The text may have "wind turbine" for a typed "wind-turbine".
        hyphenated = [term for term in self.terms if "-" in term]
        starts = [term[: part.end()] for term in hyphenated for part in PARTS.finditer(term)]
        found.append(self.lexicon.hash(self.lexicon.readings.language.spelling.normalise_all(starts)).value)
        return np.concatenate(found)


class Scanner:
    """Grows a span from every token, and gives up those that no term begins with."""

    def __init__(self, lexicon: Lexicon, spellings: list[Ints], prefixes: Ints) -> None:
        self.lexicon = lexicon
        self.keys, first = np.unique(np.concatenate(spellings), return_index=True)
        self.term = first % max(len(spellings[0]), 1)  # [keys]
        self.promising = np.zeros(2**FILTER_BITS, bool)
        self.promising[_bucket(prefixes)] = True

    def find(self, chunk: slice) -> tuple[Ints, Ints, Ints]:
        """The start, size and term of each occurrence, in the order of the text."""
        parts = [*self._grow(chunk, self.lexicon.lexemes), *self._grow(chunk, self.lexicon.surfaces)]
        start, size, term = np.concatenate([np.zeros((3, 0), np.int64), *parts], axis=1)
        first = np.unique(start << 8 | size, return_index=True)[1]
        return (start[first] + chunk.start).astype(np.int32), size[first].astype(np.uint8), term[first]

    def _grow(self, chunk: slice, hashes: Hashes) -> list[Ints]:
        tokens = self.lexicon.readings.tokens
        word, opens = tokens.word[chunk], sentence_opens(tokens, chunk)
        start = np.flatnonzero((self.promising[_bucket(hashes.value)] & (hashes.length > 0))[word])
        span, found = hashes[word[start]], []
        for size in range(1, MAX_TOKENS + 1):
            whole, place = look_up(self.keys, span.value)
            whole &= hashes.length[word[start + size - 1]] > 0
            found.append(np.stack([start[whole], np.full(whole.sum(), size), self.term[place[whole]]]))
            going = self.promising[_bucket(span.value)] & ~opens[start + size]
            if not going.any():
                break
            start = start[going]
            span = span[going].followed_by(hashes[word[start + size]])
        return found


def _bucket(hashes: Ints) -> Ints:
    mixed = hashes * np.uint64(0xD6E8FEB86659FD93)
    return (mixed >> np.uint64(64 - FILTER_BITS)).astype(np.intp)


@lru_cache(maxsize=4)
def _analyse(language: "Language", terms: tuple[str, ...]) -> tuple[Tokens, Ints]:
    """The terms' tokens, and where each term's begin. [terms + 1]"""
    if not language.has_model:
        lines = [re.findall(r"\w+(?:['’-]\w+)*|\S", term) for term in terms]
        words = Numbering()
        word = words.number(word for line in lines for word in line)
        zeros = np.zeros(len(word), np.uint16)
        tokens = Tokens(list(words), list(words), ["X"], word, word, zeros, zeros, np.array([0, len(word)]))
        return tokens, offsets_of([len(line) for line in lines])
    analysis = language.analyse([Text("\n".join(terms))])[0]
    return analysis.tokens, np.searchsorted(analysis.start, offsets_of([len(term) + 1 for term in terms]))
