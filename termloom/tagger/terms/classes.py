"""Which of a grammar's tests each reading passes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import repeat

import numpy as np

from termloom.arrays import Bools, Ints, Numbering
from termloom.tagger.terms.grammar import SHAPES, Check, Logic, Test
from termloom.tagger.terms.grouping import group
from termloom.tagger.terms.letters import truths
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.readings import Readings

OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV", "X")
LETTER_SHAPES = {
    "capitalised": "has_capital",
    "acronym": "all_capitals",
    "digits": "has_digit",
    "hyphenated": "hyphenated",
    "letter": "is_symbol",
}  # the other shapes are the lemma's
SHAPE_BITS = {shape: 1 << bit for bit, shape in enumerate(SHAPES)}
SPELT, BARRED = 1 << len(SHAPES), 2 << len(SHAPES)


def classify(lexicon: Lexicon, tests: list[Test]) -> tuple[list[int], Ints]:
    """The distinct sets of tests passed, a bit for each test, and each reading's set."""
    checks = _checks(tests)
    kinds = _Kinds(lexicon, checks)
    passed = np.zeros((len(kinds.tag), len(tests) + 1), bool)
    for column, test in enumerate(tests):
        passed[:, column] = kinds.passes(test) & (kinds.shape & BARRED == 0)
    rows = [int.from_bytes(row.tobytes(), "little") for row in np.packbits(passed, axis=1, bitorder="little")]
    numbers = {row: number for number, row in enumerate(dict.fromkeys([0, *rows]))}
    return list(numbers), np.array([numbers[row] for row in rows], np.int32)[kinds.of_reading]


def feature_masks(readings: Readings, feature: str) -> Ints:
    """A bit for each value that a tag allows; all bits where it lacks the feature. [tags]"""
    bits = Numbering()
    values, value = readings.values_of(feature)
    return np.array([sum({1 << bits[v] % 31 for v in each if v}) or -1 for each in values], np.int32)[value]


def _checks(tests: Iterable[Test]) -> set[Check]:
    seen: set[Test] = set()
    waiting = list(tests)
    while waiting:
        test = waiting.pop()
        if isinstance(test, Logic) and test not in seen:
            waiting += test.operands
        seen.add(test)
    return {test for test in seen if isinstance(test, Check)}


class _Lists:
    """Sorts strings by the word lists that hold them."""

    def __init__(self, readings: Readings, checks: list[Check], strings: list[str]) -> None:
        holders: dict[str, frozenset[Check]] = defaultdict(frozenset)
        for check in checks:
            for entry in readings.language.spelling.normalise_all(check.values):
                holders[entry] |= {check}
        self.sets = [frozenset[Check]()]
        self.number = np.zeros(len(strings), np.int64)  # [strings] into `sets`
        whole = np.flatnonzero(truths(map(holders.__contains__, strings)))
        self._add(whole, [strings[place] for place in whole.tolist()], holders)
        endings = {entry[1:]: each for entry, each in holders.items() if entry[0] == "*" and entry[1:]}
        beginnings = {entry[:-1]: each for entry, each in holders.items() if entry[-1] == "*" and entry[1:]}
        for affixes, has, form in (
            (endings, str.endswith, r"(?:{})\Z"),
            (beginnings, str.startswith, "^(?:{})"),
        ):
            if affixes:
                # A string's longest affix decides which others it has.
                longest = re.compile(form.format("|".join(map(re.escape, sorted(affixes, key=len)[::-1]))))
                places = np.flatnonzero(truths(map(has, strings, repeat(tuple(affixes)))))
                found = [longest.findall(strings[place])[0] for place in places.tolist()]
                implied = {
                    affix: frozenset[Check]().union(*(affixes[part] for part in affixes if has(affix, part)))
                    for affix in set(found)
                }
                self._add(places, found, implied)

    def _add(self, places: Ints, entries: list[str], holders: dict[str, frozenset[Check]]) -> None:
        """Add the lists that hold each entry to those of the string in its place."""
        numbers = Numbering()
        entry, names = numbers.number(entries), list(numbers)
        members, pair = group(self.number[places] * len(names) + entry)
        before = zip(self.number[places[members]].tolist(), entry[members].tolist(), strict=True)
        self.number[places] = len(self.sets) + pair
        self.sets += [self.sets[old] | holders[names[new]] for old, new in before]


class _Kinds:
    """Readings that no check tells apart are one kind. There are few, so tests are cheap. Arrays: [kinds]"""

    def __init__(self, lexicon: Lexicon, checks: set[Check]) -> None:
        self.readings = readings = lexicon.readings
        forms = _Lists(readings, [c for c in checks if c.subject == "form"], readings.normal_words)
        lemmas = _Lists(readings, [c for c in checks if c.subject == "lemma"], lexicon.lemmas.strings)
        form, lemma = forms.number[readings.word], lemmas.number[lexicon.lemmas.of_reading]
        shape = (SPELT * readings.letters.has_letter + BARRED * readings.letters.not_a_word)[readings.word]
        for name in {check.values[0] for check in checks if check.subject == "shape"}:
            shape += SHAPE_BITS[name] * _has_shape(lexicon, name)
        key = ((readings.tag * len(forms.sets) + form) * len(lemmas.sets) + lemma) * 2 * BARRED + shape
        members, self.of_reading = group(key)
        self.tag, self.shape = readings.tag[members], shape[members]
        self.lists = {"form": (forms.sets, form[members]), "lemma": (lemmas.sets, lemma[members])}
        self.results: dict[Test, Bools] = {}

    def passes(self, test: Test) -> Bools:
        if test not in self.results:
            self.results[test] = self._check(test) if isinstance(test, Check) else self._combine(test)
        return self.results[test]

    def _combine(self, test: Logic) -> Bools:
        operands = [self.passes(operand) for operand in test.operands]
        if test.operator == "not":
            return ~operands[0]
        return (np.logical_and if test.operator == "and" else np.logical_or).reduce(operands)

    def _check(self, check: Check) -> Bools:
        if check.subject == "shape":
            return self.shape & SHAPE_BITS[check.values[0]] != 0
        if check.subject == "upos":
            # Taggers take stray signs for nouns.
            spelt = (self.shape & SPELT != 0) | (check.values[0] not in OPEN_CLASSES)
            return truths(map(check.values.__contains__, self.readings.upos))[self.tag] & spelt
        if check.subject == "feature":
            values, value = self.readings.values_of(check.feature)
            return ~truths(map(set(check.values).isdisjoint, values))[value][self.tag]
        sets, number = self.lists[check.subject]
        return truths(check in holders for holders in sets)[number]


def _has_shape(lexicon: Lexicon, name: str) -> Bools:
    """[readings]"""
    if name in LETTER_SHAPES:
        return getattr(lexicon.readings.letters, LETTER_SHAPES[name])[lexicon.readings.word]
    return getattr(lexicon.lemmas, name)
