"""Find terms that someone typed, in any inflection."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from termloom.arrays import Ints, Numbering, offsets_of
from termloom.tagger.language import Language
from termloom.tagger.terms.grouping import Hashes, look_up
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.readings import OPENING, Readings
from termloom.tagger.terms.spans import span_keys
from termloom.tagger.tokens import Text, Tokens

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
        is_lemma = (known < 0) & look_up(lexicon.sorted_lexemes, own.surfaces.value)[0]
        lexemes[is_lemma] = own.surfaces[is_lemma]
        self._words = [each[typed.word] for each in (lexemes, own.surfaces, own.lexemes)]
        self._offsets = offsets
        self.spellings = [words.join(offsets).value for words in self._words]  # the likeliest first
        self.surface = self.spellings[1]

    def scanner(self) -> "Scanner":
        prefixes = [words.prefixes(self._offsets) for words in self._words]
        # The text may have "wind turbine" for a typed "wind-turbine".
        hyphenated = [term for term in self.terms if "-" in term]
        starts = [term[: part.end()] for term in hyphenated for part in PARTS.finditer(term)]
        lexicon = self.lexicon
        prefixes.append(lexicon.hash(lexicon.readings.language.spelling.normalise_all(starts)).value)
        return Scanner(lexicon, [lexicon.lexemes, lexicon.surfaces], self.spellings, np.concatenate(prefixes))


class Scanner:
    """Grows a span from every token, and gives up those that no term begins with."""

    def __init__(self, lexicon: Lexicon, kinds: list[Hashes], spellings: list[Ints], prefixes: Ints) -> None:
        """The text is read in each of `kinds` [words], and compared with each of `spellings` [terms]."""
        self.lexicon, self.kinds = lexicon, kinds
        self.keys, first = np.unique(np.concatenate(spellings), return_index=True)
        self.term = first % max(len(spellings[0]), 1)  # [keys]
        self.promising = np.zeros(2**FILTER_BITS, bool)
        self.promising[_bucket(prefixes)] = True
        self.begins = np.zeros(len(lexicon.surfaces.value), bool)  # [words]
        for hashes in self.kinds:
            self.begins |= self.promising[_bucket(hashes.value)] & (hashes.length > 0)

    def find(self, chunk: slice) -> tuple[Ints, Ints, Ints]:
        """The start, size and term of each occurrence, in the order of the text."""
        start = np.flatnonzero(self.begins.take(self.lexicon.readings.tokens.word[chunk])) + chunk.start
        parts = [part for hashes in self.kinds for part in self._grow(start, chunk.stop, hashes)]
        start, size, term = np.concatenate(parts, axis=1)
        first = np.unique(span_keys(start, size), return_index=True)[1]
        return start[first].astype(np.int32), size[first].astype(np.uint8), term[first]

    def _grow(self, start: Ints, stop: int, hashes: Hashes) -> Iterator[Ints]:
        tokens = self.lexicon.readings.tokens
        span = last = hashes[tokens.word[start]]
        for size in range(1, MAX_TOKENS + 1):
            whole, place = look_up(self.keys, span.value)
            whole &= last.length > 0
            yield np.stack([start[whole], np.full(whole.sum(), size), self.term[place[whole]]])
            going = np.flatnonzero(self.promising[_bucket(span.value)] & (start + size < stop))
            following = start[going] + size
            going = going[
                (tokens.flags[following] & OPENING == 0) & ~look_up(tokens.document_offsets, following)[0]
            ]
            if not len(going):
                return
            start = start[going]
            last = hashes[tokens.word[start + size]]
            span = span[going].followed_by(last)


def _bucket(hashes: Ints) -> Ints:
    mixed = hashes * np.uint64(0xD6E8FEB86659FD93)
    return (mixed >> np.uint64(64 - FILTER_BITS)).astype(np.intp)


@lru_cache(maxsize=4)
def _analyse(language: Language, terms: tuple[str, ...]) -> tuple[Tokens, Ints]:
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
