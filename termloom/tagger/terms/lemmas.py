"""Settle each word's lemma by what the whole corpus shows, so that a tagger's slips split no term."""

from functools import cached_property
from itertools import chain, compress, repeat

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering, offsets_of, owners
from termloom.tagger.terms.grouping import group, heaviest
from termloom.tagger.terms.letters import truths
from termloom.tagger.terms.morphology import Morphology
from termloom.tagger.terms.readings import NOMINAL, Readings

NAME_VOTE = 0.05  # a tagger leaves a word that it takes for a name as it is, which says little
COMMON = 500  # per million
NEARLY_ALWAYS = 0.9
ATTESTED, SHORTER_BIAS = 2, 10


class Lemmas:
    def __init__(self, readings: Readings, morphology: Morphology) -> None:
        self.readings, self.morphology = readings, morphology
        self._numbers = Numbering()
        if morphology.has_cases:
            _retag_nouns(readings)
        # Some treebanks mark the parts of a compound.
        lemmas = [lemma.replace("+-+", "-").replace("_", "") for lemma in readings.normal_lemmas]
        given = self._numbers.number(morphology.mend(lemmas))
        self.of_reading = self._vote(given[readings.lemma])  # [readings] into `strings`
        self._replace_ghosts()
        self.strings = list(self._numbers)  # normalised

    @cached_property
    def uninflected(self) -> Bools:
        """Which are spelt as their lemma. [readings]"""
        forms = self.readings.forms
        form_of_lemma = np.fromiter(map(forms.get, self.strings, repeat(-1)), np.int32)
        return form_of_lemma[self.of_reading] == self.readings.form

    @cached_property
    def known(self) -> Bools:
        """Which have a lemma that the general language has. [readings]"""
        return (self._frequencies[0] > 0)[self.of_reading]

    @cached_property
    def common(self) -> Bools:
        """Which are everyday words. [readings]"""
        return (self._frequencies[1] >= COMMON)[self.of_reading]

    @cached_property
    def genders(self) -> list[str]:
        """The gender that the nouns of each lemma have most often, or "". [strings]"""
        readings, names = self.readings, Numbering({"": 0})
        gender = names.number(features.get("Gender", "") for features in readings.features)[readings.tag]
        votes = np.zeros((len(self.strings), len(names)), np.float32)
        np.add.at(
            votes, (self.of_reading, gender), readings.count * (readings.tagged(*NOMINAL) & (gender > 0))
        )
        return np.array(list(names), object)[votes.argmax(axis=1)].tolist()

    @cached_property
    def _frequencies(self) -> tuple[Floats, Floats]:
        return self.readings.frequencies(self.strings)

    def _vote(self, lemma: Ints) -> Ints:
        """The commonest lemma of the same form in the same kind of word."""
        readings = self.readings
        kinds = Numbering().number("NOUN" if upos in NOMINAL else upos for upos in readings.upos)
        members, voters = group(readings.form.astype(np.int64) * len(kinds) + kinds[readings.tag])
        ballots, ballot = group(voters.astype(np.int64) * len(self._numbers) + lemma)
        votes = np.bincount(ballot, np.where(readings.tagged("PROPN", "X"), NAME_VOTE, 1) * readings.count)
        return lemma[ballots[heaviest(voters[ballots], votes, len(members))]][voters]

    def _replace_ghosts(self) -> None:
        """Where the general language lacks a noun's lemma, take a better attested one that the form allows."""
        readings, strings = self.readings, list(self._numbers)
        nominal = readings.tagged(*NOMINAL)
        counts = np.bincount(self.of_reading, readings.count * nominal, len(strings))
        suspects = np.flatnonzero(nominal & ~self._are_general(strings)[self.of_reading])
        members, suspect = group(readings.form[suspects])
        lemma = self.of_reading[suspects[members]]  # [distinct forms of the suspects]
        forms = map(readings.normal_words.__getitem__, readings.form[suspects[members]].tolist())
        given = map(strings.__getitem__, lemma.tolist())
        choices = [
            dict.fromkeys([each, *self.morphology.rivals(form)])
            for each, form in zip(given, forms, strict=True)
        ]
        contested = np.fromiter(map(len, choices), np.int32) > 1
        choices = list(compress(choices, contested.tolist()))
        rivals = list(chain.from_iterable(choices))
        offsets = offsets_of(list(map(len, choices)))
        owner, length = owners(offsets), np.fromiter(map(len, rivals), np.int32)
        support = self._support(
            rivals, length < length[offsets[owner]], dict(zip(strings, counts.tolist(), strict=True))
        )
        best = heaviest(owner, support, len(choices))
        lemma[contested] = self._numbers.number(map(rivals.__getitem__, best.tolist()))
        self.of_reading[suspects] = lemma[suspect]

    def _support(self, lemmas: list[str], shorter: Bools, counts: dict[str, float]) -> Floats:
        """Most for a lemma that the corpus has as a word, then for one whose last part is a known lemma.

        Of two that are both attested, the longer is likely the one that kept an ending.
        """
        forms, ends = self.readings.forms, [lemma.rpartition("-")[2] for lemma in lemmas]
        count = np.fromiter(map(counts.get, lemmas, repeat(0)), float)
        end_count = np.fromiter(map(counts.get, ends, repeat(0)), float) * truths(
            map(forms.__contains__, ends)
        )
        general = self._are_general(ends)
        attested = (count > 0) & (truths(map(forms.__contains__, lemmas)) | general & shorter)
        support = (ATTESTED + count) * np.where(shorter, SHORTER_BIAS, 1)
        return np.where(attested, support, general + end_count / (end_count + 1))

    def _are_general(self, lemmas: list[str]) -> Bools:
        """Where nouns have cases, a true lemma is known in other forms too."""
        as_form, as_lemma = self.readings.frequencies(lemmas)
        return (as_form > 0) & ((as_lemma > as_form) | (not self.morphology.has_cases))


def _retag_nouns(readings: Readings) -> None:
    """Case endings make nouns look like adjectives. A form that is nearly always a noun is taken for one."""
    words, as_noun = len(readings.tokens.words), readings.count * readings.tagged("NOUN")
    nouns, totals = (np.bincount(readings.form, counts, words) for counts in (as_noun, readings.count))
    stray = np.flatnonzero(readings.tagged("ADJ", "ADV") & (nouns >= NEARLY_ALWAYS * totals)[readings.form])
    usual = heaviest(readings.form, as_noun, words)[readings.form[stray]]
    readings.tag[stray], readings.lemma[stray] = readings.tag[usual], readings.lemma[usual]
