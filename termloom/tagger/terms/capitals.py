"""Tell the capitals of names and acronyms from those of sentence starts and headings."""

from itertools import compress

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.terms.grouping import heaviest
from termloom.tagger.terms.lemmas import Lemmas
from termloom.tagger.terms.letters import truths
from termloom.tagger.terms.readings import Readings, chunks, sentence_opens
from termloom.tagger.tokens import Flag

OPENERS = frozenset(':"“„«‘•·-–—*>|.')  # a capital after one of these says as little as a sentence's first
LONGEST_ACRONYM = 5
LONGEST_FUNCTION_WORD = 4  # a title leaves such words in lower case
LOWER_CASE_BIAS = 4  # labels and defined terms capitalise common nouns, but names are seldom in lower case


class Capitals:
    def __init__(self, readings: Readings, lemmas: Lemmas) -> None:
        self.readings, self.lemmas = readings, lemmas
        tokens, words = readings.tokens, len(readings.tokens.words)
        self._opener = truths(map(OPENERS.__contains__, tokens.words))
        self._prose = readings.letters.has_letter & ~readings.letters.has_capital
        self._prose &= readings.letters.length > LONGEST_FUNCTION_WORD
        self._shouted = readings.letters.all_capitals.copy()  # [words] ordinary words in capitals
        self._shouted[readings.letters.all_capitals] = (
            readings.language.general_frequency(list(compress(tokens.words, readings.letters.all_capitals)))
            > 1
        )
        self._name = readings.tagged("PROPN")
        self.doubtful = np.zeros(len(tokens), bool)  # [tokens] its place may be all that gives it a capital
        trusted = np.zeros(words, np.int64)
        for chunk in chunks(tokens):
            self.doubtful[chunk] = self._doubt(chunk)
            trusted += np.bincount(tokens.word[chunk][~self.doubtful[chunk]], minlength=words)
        weights = trusted * np.where(readings.letters.has_capital, 1, LOWER_CASE_BIAS)
        usual = heaviest(readings.form_of_word, weights, words)[readings.form_of_word]
        self._usual = np.where(trusted[usual] > 0, usual, -1)  # [words] its spelling where capitals count
        self.acronym = (
            readings.letters.all_capitals & (readings.letters.length <= LONGEST_ACRONYM) & (trusted > 0)
        )
        self._common = np.zeros(len(lemmas.strings), bool)  # [lemmas] some form is in lower case
        self._common[lemmas.of_reading[~readings.letters.has_capital[readings.word]]] = True

    def plain(self, reading: int) -> str:
        """A word as it would stand in the middle of a sentence."""
        readings = self.readings
        word, usual = readings.tokens.words[readings.word[reading]], self._usual[readings.word[reading]]
        if usual >= 0:
            known = readings.tokens.words[usual]
            return word.lower() if known.islower() else known if known.lower() == word.lower() else word
        name = self._name[reading] and not self._common[self.lemmas.of_reading[reading]]
        if word.isupper() and len(word) > 1:
            if not self._shouted[readings.word[reading]] or (name and len(word) < LONGEST_ACRONYM):
                return word
            return word.title() if name else word.lower()
        inner_capital = any(part[1:] != part[1:].lower() for part in word.split("-"))
        return word if name or inner_capital else word.lower()

    def _doubt(self, chunk: slice) -> Bools:
        readings, tokens = self.readings, self.readings.tokens
        word = tokens.word[chunk]
        opens = sentence_opens(tokens, chunk)[:-1]
        opens[0] = True
        capital, letter = readings.letters.has_capital[word], readings.letters.has_letter[word]
        sentence = np.cumsum(opens) - 1
        letters_before: Ints = np.cumsum(letter) - letter
        first: Bools = letters_before == letters_before[opens][sentence]
        first[1:] |= self._opener[word[:-1]]
        later = np.pad(capital & ~opens, (0, 2))
        begins_name = later[1:-1] & (later[2:] | self._name[readings.of_token[chunk]])
        first &= ~begins_name
        title = ~np.logical_or.reduceat(self._prose[word], np.flatnonzero(opens))
        loud, shouted = np.pad(readings.letters.all_capitals[word], 1), self._shouted[word]
        shouting = shouted & (loud[:-2] | loud[2:] | (readings.letters.length[word] > LONGEST_ACRONYM))
        return capital & (shouting | first | title[sentence] | (tokens.flags[chunk] & Flag.HEADING != 0))
