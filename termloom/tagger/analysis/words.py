"""The distinct words of a batch, looked up once for both the tagger and the lemmatiser."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from termloom.arrays import Ints, offsets_of, owners, ranges
from termloom.tagger.analysis.hashing import Hashes, Strings, combine
from termloom.tagger.analysis.lexicon import Lexicon
from termloom.tagger.analysis.spelling import Spelling

UNCASED, LOWER, TITLE, UPPER, MIXED = range(5)
_SHORTEST_TAIL, _LONGEST_TAIL = 4, 14
_SHORTEST_STEM, _LONGEST_ENDING = 3, 9
LIKELY_LEMMA = 5  # in the last column of Lexicon.guess, which runs from 1 to 8


def case_of(word: str) -> int:
    if word.islower():
        return LOWER
    if word.istitle() or (word[:1].isupper() and word[1:].islower()):
        return TITLE
    if word.isupper():
        return UPPER
    return UNCASED if word == word.lower() else MIXED


class Words:
    """Every array has one item for each word, unless it says otherwise."""

    def __init__(self, written: Sequence[str], spelling: Spelling, lexicon: Lexicon) -> None:
        self.written, self.spelling, self.lexicon = written, spelling, lexicon
        self.case = np.fromiter(map(case_of, written), np.int8, len(written))
        self.plain = spelling.normalise_all(written)
        self.spellings = self.plain.copy()  # the plain words, then those of the unmutated ones that differ
        self.own = np.arange(len(written))
        self.bare = self.own.copy()  # where the unmutated word is in `spellings`
        unmutated = spelling.unmutate_all(self.plain)
        if unmutated is not self.plain:
            mutated = [number for number, word in enumerate(unmutated) if word != self.plain[number]]
            self.bare[mutated] = len(written) + np.arange(len(mutated))
            self.spellings += [unmutated[number] for number in mutated]
        self.strings = Strings(self.spellings)

        self.verbatim = self.strings.after_last("%$@/\\{_")[self.own] > 0  # addresses and code do not inflect
        self.after_hyphen = self.strings.after_last("-")  # [spellings]

        rows = lexicon.table.find(self.strings.whole)  # [spellings]
        self.own_row, bare_row = rows[self.own], rows[self.bare]
        by_bare = (lexicon.entry[self.own_row] == 0) & (lexicon.entry[bare_row] > 0) | (self.own_row == 0)
        self.found_as = np.where(by_bare, self.bare, self.own)
        self.row = rows[self.found_as]  # in the lexicon: of the word, the unmutated word or the tail
        self.tail = np.zeros(len(written), np.int64)  # the length of a compound's known last part
        self._find_tails()
        self.rule = lexicon.rule[self.row]
        unmutates = lexicon.rule_unmutates[self.rule] > 0
        self.rule_source = np.where(unmutates, self.bare, self.found_as)  # the spelling that the rule edits
        self.rule_stem = np.maximum(self.strings.length[self.rule_source] - lexicon.rule_cut[self.rule], 0)

    def __len__(self) -> int:
        return len(self.written)

    def _find_tails(self) -> None:
        unknown = np.flatnonzero(self.row == 0)
        length = self.strings.length[unknown]
        longest = np.minimum(length - 2, _LONGEST_TAIL)
        hyphen = self.after_hyphen[unknown]
        hyphenated = (hyphen > 0) & (length - hyphen >= 3)
        longest[hyphenated] = (length - hyphen)[hyphenated]
        counts = np.where(hyphenated, 1, np.maximum(longest - _SHORTEST_TAIL + 1, 0))
        word = unknown[owners(offsets_of(counts))]  # [tries], the longest tail of each word first
        start = ranges(length - longest, counts)
        rows = self.lexicon.table.find(self.strings.part(word, start, self.strings.length[word]))
        known = np.flatnonzero((self.lexicon.entry[rows] > 0) | (self.lexicon.seen[rows] > 2))
        known = known[np.diff(word[known], prepend=-1) > 0]
        self.row[word[known]] = rows[known]
        self.tail[word[known]] = self.strings.length[word[known]] - start[known]

    def roots(self) -> tuple[Hashes, Hashes, Ints]:
        """Each word's lemma in the dictionaries, or else the longest lemma that it begins with.

        Gives the root, what follows it in the word, and its row in the lexicon.
        """
        lexicon, strings = self.lexicon, self.strings
        source, stem = self.rule_source.copy(), self.rule_stem.copy()
        unlisted = np.flatnonzero((self.rule == 0) | (self.tail > 0))
        length = strings.length[source[unlisted]]
        counts = np.clip(length - _SHORTEST_STEM, 0, _LONGEST_ENDING)
        word = unlisted[owners(offsets_of(counts))]  # [tries], the longest stem of each word first
        end = strings.length[source[word]] - ranges(np.ones_like(counts), counts)
        rows = lexicon.table.find(strings.part(source[word], 0, end))
        known = np.flatnonzero((lexicon.lemma_of[rows] > 0) | (lexicon.guess[rows, 3] >= LIKELY_LEMMA))
        known = known[np.diff(word[known], prepend=-1) > 0]
        stem[word[known]] = end[known]
        added = lexicon.endings.whole[self.rule]
        added[word[known]] = 0
        root = strings.joined(source, 0, stem, added)
        ending = combine(strings.part(source, stem, strings.length[source]), added)
        return root, ending, lexicon.table.find(root)

    def shapes(self) -> Hashes:
        """Words alike but for their letters and digits share a shape: "x-0" for "covid-19"."""
        shapes = ["x" if word.isalpha() else _shape(word) for word in self.plain]
        return Strings(shapes).whole


_RUNS = re.compile(r"([^\W\d_]+)|\d+")


@lru_cache(maxsize=2**15)
def _shape(word: str) -> str:
    return _RUNS.sub(lambda run: "x" if run[1] else "0", word[:24])[:6]
