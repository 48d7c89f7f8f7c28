"""Settle each word's lemma by what the whole corpus shows, so that a tagger's slips split no term."""

from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering, offsets_of, owners
from termloom.tagger.terms.grouping import group, heaviest
from termloom.tagger.terms.morphology import Morphology
from termloom.tagger.terms.readings import NOMINAL, Readings

NAME_VOTE = 0.05  # a tagger leaves a word that it takes for a name as it is, which says little
COMMON = 500  # per million
ATTESTED, SHORTER_BIAS = 2, 10
ESTABLISHED = 0.5  # per million: the dictionary form of so common a word would be known too


class Lemmas:
    def __init__(self, readings: Readings, morphology: Morphology) -> None:
        self.readings, self.morphology = readings, morphology
        self._numbers = Numbering()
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
        form_of_lemma = np.fromiter((forms.get(lemma, -1) for lemma in self.strings), np.int32)
        return form_of_lemma[self.of_reading] == self.readings.form

    @cached_property
    def known(self) -> Bools:
        """Which have a lemma that the general language has. [readings]"""
        return self._are_general(self.strings)[self.of_reading]

    @cached_property
    def common(self) -> Bools:
        """Which are everyday words. [readings]"""
        return (self.readings.language.lemma_frequency(self.strings) >= COMMON)[self.of_reading]

    @cached_property
    def genders(self) -> list[str]:
        """The gender that the nouns of each lemma have most often, or "". [strings]"""
        readings, names = self.readings, Numbering({"": 0})
        gender = names.number(features.get("Gender", "") for features in readings.features)[readings.tag]
        votes = np.zeros((len(self.strings), len(names)), np.float32)
        np.add.at(
            votes, (self.of_reading, gender), readings.count * (readings.tagged(*NOMINAL) & (gender > 0))
        )
        return np.array(list(names))[votes.argmax(axis=1)].tolist()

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
        pairs = zip(
            readings.form[suspects[members]].tolist(),
            self.of_reading[suspects[members]].tolist(),
            strict=True,
        )
        choices = [
            [strings[lemma], *self.morphology.rivals(readings.normal_words[form])] for form, lemma in pairs
        ]
        rivals = [rival for each in choices for rival in each]
        support = self._support(rivals, dict(zip(strings, counts.tolist(), strict=True)))
        offsets = offsets_of(list(map(len, choices)))
        owner, length = owners(offsets), np.fromiter(map(len, rivals), np.int32)
        # Of two lemmas that the corpus both has as words, the longer is the one that kept an ending.
        shorter = (support > ATTESTED) & (length < length[offsets[owner]])
        best = heaviest(owner, np.where(shorter, support * SHORTER_BIAS, support), len(choices))
        self.of_reading[suspects] = self._numbers.number(rivals[place] for place in best.tolist())[suspect]

    def _support(self, lemmas: list[str], counts: dict[str, float]) -> Floats:
        """Most for a lemma that the corpus has as a word, then for a general one, then for its last part."""
        forms = self.readings.forms
        attested = np.array([counts.get(lemma, 0) if lemma in forms else 0 for lemma in lemmas])
        ends = [lemma.rpartition("-")[2] for lemma in lemmas]
        end_count = np.array([counts.get(end, 0) if end in forms else 0 for end in ends])
        elsewhere = self._are_general(ends) + end_count / (end_count + 1)
        return np.where(attested > 0, ATTESTED + attested, elsewhere)

    def _are_general(self, lemmas: list[str]) -> Bools:
        language = self.readings.language
        frequency = language.general_frequency(lemmas)
        established = (frequency >= ESTABLISHED) & (not self.morphology.has_cases)
        return (frequency > 0) & (established | (language.lemma_frequency(lemmas) > 0))
