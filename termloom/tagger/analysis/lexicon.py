"""What a language knows of each word out of context. Words are stored only as keys."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.tagger.analysis.hashing import Keys, KeyTable, Strings

_STEPS_A_DECADE = 24
_RAREST = 1e-3  # per million


def frequency_steps(per_million: Floats) -> Ints:
    """Frequencies as bytes on a logarithmic scale, in steps of a tenth. 0 is "never seen"."""
    steps = np.log10(np.maximum(per_million, _RAREST) / _RAREST) * _STEPS_A_DECADE
    return np.where(per_million > 0, np.clip(np.rint(steps), 1, 255), 0).astype(np.uint8)


def per_million(steps: Ints) -> Floats:
    return np.where(steps > 0, _RAREST * 10 ** (steps / _STEPS_A_DECADE), 0).astype(np.float32)


@dataclass
class Lexicon:
    """Every column has a row for each key, after row 0, which is all zeros: the unknown word."""

    keys: Keys  # [words] sorted
    form_frequency: Ints  # [rows] in general language, as frequency_steps
    lemma_frequency: Ints  # [rows] likewise
    seen: Ints  # [rows] orders of magnitude of its frequency in any text or list, technical ones too
    entry: Ints  # [rows] words that the dictionaries describe alike share a number
    lemma_of: Ints  # [rows] a bit for each kind of word that the dictionaries list it as a lemma of
    guess: Ints  # [rows, 4] likeliest part of speech, the next, gender and number, whether it is a lemma
    rule: Ints  # [rows] the rule that gives its lemma in the dictionaries, or 0
    rule_unmutates: Ints  # [rules] 1 where the rule starts from the unmutated word
    rule_cut: Ints  # [rules] how many letters it takes off the end
    rule_endings: list[str]  # [rules] what it puts in their place

    @classmethod
    def empty(cls) -> "Lexicon":
        zero, guess = np.zeros(1, np.uint8), np.zeros((1, 4), np.uint8)
        return cls(np.zeros(0, np.uint32), zero, zero, zero, zero, zero, guess, zero, zero, zero, [""])

    @cached_property
    def table(self) -> KeyTable:
        return KeyTable(self.keys)

    @cached_property
    def endings(self) -> Strings:
        return Strings(self.rule_endings)

    def rows(self, normalised: list[str]) -> Ints:
        return self.table.find(Strings(normalised).whole)
