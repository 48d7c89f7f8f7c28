"""The words of one corpus: how each is compared, and how it is spelt in a headword."""

import re
import weakref
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.language import Language
from termloom.tagger.terms.capitals import Capitals
from termloom.tagger.terms.grammar import Role
from termloom.tagger.terms.grouping import Hashes, heaviest
from termloom.tagger.terms.lemmas import Lemmas
from termloom.tagger.terms.loading import morphology_class
from termloom.tagger.terms.morphology import Word
from termloom.tagger.terms.readings import NOMINAL, Readings
from termloom.tagger.tokens import Tokens

HYPHENS = re.compile(r"[-‐‑–](?:(?<!\d.)|(?!\d))| ")  # "1-2" is not "12"
ROLES = (Role.FIXED, Role.HEAD, Role.INFLECTED)

Kept = TypeVar("Kept")
_kept: dict[tuple[int, object], Any] = {}


def kept_with(owner: object, build: Callable[[], Kept], key: object = None) -> Kept:
    """Build something once, and keep it for as long as its owner lives."""
    place = (id(owner), key)
    if place not in _kept:
        _kept[place] = build()
        weakref.finalize(owner, _kept.pop, place, None)
    return _kept[place]


def lexicon_of(tokens: Tokens, language: Language) -> "Lexicon":
    return kept_with(tokens, lambda: Lexicon(Readings(tokens, language)), id(language))


class Lexicon:
    def __init__(self, readings: Readings) -> None:
        self.readings = readings
        self.morphology = morphology_class(readings.language)(readings)
        self.lemmas = Lemmas(readings, self.morphology)
        self.capitals = Capitals(readings, self.lemmas)
        size = len(readings) * len(ROLES)
        self._keys = Hashes(np.zeros(size, np.uint64), np.full(size, -1, np.int32))  # filled as needed

    def words(self, reading: Ints, forms: list[str] | None = None) -> Iterator[Word]:
        """Readings as morphology takes them, perhaps with other capitals."""
        readings, lemmas = self.readings, self.lemmas
        word, tag = readings.word[reading].tolist(), readings.tag[reading].tolist()
        lemma = lemmas.of_reading[reading].tolist()
        normal = [readings.normal_words[number] for number in word]
        bare = zip(normal, lemma, self.capitals.acronym[word].tolist(), strict=True)
        columns = (
            forms or map(readings.tokens.words.__getitem__, word),
            normal,
            [form if acronym else lemmas.strings[number] or form for form, number, acronym in bare],
            map(readings.upos.__getitem__, tag),
            map(readings.features.__getitem__, tag),
            map(lemmas.genders.__getitem__, lemma),
        )
        return map(Word, *columns)

    def hash(self, strings: list[str]) -> Hashes:
        """Of normalised words, whatever their hyphens and spelling variants."""
        lines = self.morphology.fold("\n".join(strings).replace("’", "'"))
        return Hashes.of(HYPHENS.sub("", lines).split("\n") if strings else [])

    def keys(self, reading: Ints, role: Ints) -> Hashes:
        """What identifies each word of a term: its form if it is fixed, and else its dictionary form."""
        entry = np.where(role < len(ROLES), role, Role.FIXED).astype(np.int64) * len(self.readings) + reading
        missing = np.zeros(len(self._keys.value), bool)
        missing[entry] = True
        missing &= self._keys.length < 0
        for role_missing, each in zip(missing.reshape(len(ROLES), -1), ROLES, strict=True):
            wanted = np.flatnonzero(role_missing)
            found = self._find_keys(wanted, each)
            wanted += each * len(self.readings)
            self._keys[wanted] = found
        return self._keys[entry]

    @cached_property
    def bare_nouns(self) -> Bools:
        """Which readings need no morphology. [readings]"""
        return self.lemmas.uninflected & self.readings.tagged(*NOMINAL)

    @cached_property
    def surfaces(self) -> Hashes:
        """Of the words as they are inflected. [words]"""
        return self.hash(self.readings.normal_words)

    @cached_property
    def lexemes(self) -> Hashes:
        """One hash for all forms of a word. A form has one, so that equal text always matches. [words]"""
        readings = self.readings
        weights = readings.count * np.where(readings.tagged(*NOMINAL), 3, 1)
        usual = heaviest(readings.form, weights, len(readings.tokens.words))[readings.form_of_word]
        used = np.flatnonzero(usual < len(readings))
        adjective = readings.tagged("ADJ")[usual[used]]
        found = self.keys(usual[used], np.where(adjective, Role.INFLECTED, Role.HEAD))
        # A participle is its own headword, but here it goes with the other forms of its verb.
        verbs = np.flatnonzero(readings.tagged("VERB", "AUX")[usual[used]])
        stems = self.hash(
            [self.lemmas.strings[n] for n in self.lemmas.of_reading[usual[used[verbs]]].tolist()]
        )
        found[verbs] = stems
        lexemes = self.surfaces[np.arange(len(usual))]
        lexemes[used] = found
        return lexemes

    @cached_property
    def sorted_lexemes(self) -> Ints:
        return np.sort(self.lexemes.value)

    def _find_keys(self, reading: Ints, role: Role) -> Hashes:
        keys = self.surfaces[self.readings.word[reading]]
        if role != Role.FIXED:
            changing = np.flatnonzero(~self.bare_nouns[reading] | (role == Role.INFLECTED))
            keys[changing] = self.hash(self.morphology.keys(self.words(reading[changing]), role == Role.HEAD))
        return keys
