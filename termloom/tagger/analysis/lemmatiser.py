"""Lemmas: every learned edit rule that fits a word proposes one, and a linear model picks among them."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termloom.arrays import Floats, Ints, offsets_of, owners, ranges
from termloom.tagger.analysis.hashing import Hashes, Keys, KeyTable, Strings, combine
from termloom.tagger.analysis.spelling import shared_length
from termloom.tagger.analysis.words import LOWER, MIXED, TITLE, UPPER, Words

WEIGHT_BITS = 18
LONGEST_CUT = 10
_CHUNK = 4096  # readings at a time, to stay in the cache
_LISTED, _SHEDS_ENDING = 2, 8
_BEFORE_ENDING = re.compile(r"[A-Z][A-Z\d]+(?=[a-z]+$)|.{2,}(?=[-'][a-z]+$)")


@dataclass
class Readings:
    """Distinct pairs of a word and a tag."""

    word: Ints  # [readings]
    tag: Hashes  # [readings]
    upos: Hashes  # [readings]

    @classmethod
    def of(cls, word: Ints, tag: Ints, tags: list[str]) -> "Readings":
        unmarked = [name.partition("|Term=")[0] for name in tags]
        parts_of_speech = [name.partition("|")[0] for name in tags]
        return cls(word, Strings(unmarked).whole[tag], Strings(parts_of_speech).whole[tag])

    def __getitem__(self, which: slice) -> "Readings":
        return Readings(self.word[which], self.tag[which], self.upos[which])


@dataclass
class Proposals:
    """Possible lemmas, those of one reading together: `words.spellings[source][:stem] + endings[ending]`."""

    reading: Ints  # [proposals]
    source: Ints  # [proposals]
    stem: Ints  # [proposals]
    ending: Ints  # [proposals]


@dataclass
class Lemmatiser:
    rule_keys: Keys  # [word endings] sorted; each is a part of speech with the letters that a rule cuts
    first_rule: Ints  # [word endings + 2] where the rules of each row of the keys start
    rule_ending: Ints  # [rules] numbers into `endings`
    endings: list[str]  # the lexicon's, with the same numbers, then our own
    lemma_keys: Keys  # [lemmas] sorted; the treebank's lemmas, alone and with their part of speech
    lemma_forms: Ints  # [lemmas + 1] how many forms of each it holds
    weights: Floats  # [2 ** WEIGHT_BITS]
    exception_keys: Keys  # [exceptions] sorted; a word with a tag or a part of speech
    exceptions: list[str]  # [exceptions + 1]

    @cached_property
    def _tables(self) -> tuple[KeyTable, KeyTable, KeyTable]:
        return KeyTable(self.rule_keys), KeyTable(self.lemma_keys), KeyTable(self.exception_keys)

    @cached_property
    def _endings(self) -> Strings:
        return Strings(self.endings)

    def lemmatise(self, words: Words, readings: Readings) -> list[str]:
        """The lemma of each reading, normalised."""
        lemmas, spellings, endings = [], words.spellings, self.endings
        marks = boundaries(words)
        for start in range(0, len(readings.word), _CHUNK):
            some = readings[start : start + _CHUNK]
            proposals = self.propose(words, some, marks)
            features, prior, _ = self.features(words, some, proposals, marks)
            best = best_of_each(self.weights.take(features).sum(axis=0) + prior, proposals.reading)
            edits = (column[best].tolist() for column in (proposals.source, proposals.stem, proposals.ending))
            lemmas += [
                spellings[source][:stem] + endings[end] for source, stem, end in zip(*edits, strict=True)
            ]
        whole, find = words.strings.whole[readings.word], self._tables[2].find
        by_tag = find(combine(whole, readings.tag, 1))
        exception = np.where(by_tag > 0, by_tag, find(combine(whole, readings.upos)))
        for reading in np.flatnonzero(words.verbatim[readings.word]).tolist():
            lemmas[reading] = words.plain[readings.word[reading]]
        for reading in np.flatnonzero(exception).tolist():
            lemmas[reading] = self.exceptions[exception[reading]]
        return lemmas

    def propose(self, words: Words, readings: Readings, marks: Ints) -> Proposals:
        strings, word = words.strings, readings.word
        every = np.arange(len(word))
        mutated = np.flatnonzero(words.bare[word] != word)
        reading = np.concatenate([every, mutated])  # [spellings of readings]
        source = np.concatenate([word, words.bare[word[mutated]]])
        length = strings.length[source]

        counts = np.minimum(length, LONGEST_CUT + 1)
        tried = owners(offsets_of(counts))  # [cuts]
        cut, end = ranges(np.zeros_like(counts), counts), length[tried]
        letters = strings.part(source[tried], end - np.maximum(cut, 1), end)
        rows = self._tables[0].find(rule_hashes(letters, readings.upos[reading[tried]], cut))
        fits = np.flatnonzero(rows)
        first = self.first_rule[rows[fits]]
        rules = self.first_rule[rows[fits] + 1] - first
        fit = np.repeat(fits, rules)  # [rules that fit]

        listed = np.flatnonzero(words.rule[word])
        found = Proposals(
            np.concatenate([reading, reading[tried[fit]], listed]),
            np.concatenate([source, source[tried[fit]], words.rule_source[word[listed]]]),
            np.concatenate([length, (end - cut)[fit], words.rule_stem[word[listed]]]),
            np.concatenate([0 * length, self.rule_ending[ranges(first, rules)], words.rule[word[listed]]]),
        )
        # A hyphen before a case ending goes with it: API-aren.
        hyphen = marks[0, found.source]
        found.stem -= (found.stem == hyphen) & (hyphen > 1) & (self._endings.length[found.ending] == 0)
        order = np.argsort(
            found.reading.astype(np.uint16 if len(word) <= _CHUNK else np.int64), kind="stable"
        )
        return Proposals(found.reading[order], found.source[order], found.stem[order], found.ending[order])

    def features(
        self, words: Words, readings: Readings, proposals: Proposals, marks: Ints, own: Hashes | None = None
    ) -> tuple[Ints, Floats, Hashes]:
        """Numbers into `weights` [features, proposals], a score to start from, and each proposed lemma's hash.

        Training passes each reading's `own` lemma, which must not vouch for itself.
        """
        strings, lexicon, endings = words.strings, words.lexicon, self._endings
        source, stem, ending = proposals.source, proposals.stem, proposals.ending
        word, tag, upos = (
            column[proposals.reading] for column in (readings.word, readings.tag, readings.upos)
        )
        length, added, added_length = strings.length[source], endings.whole[ending], endings.length[ending]
        lemma = strings.joined(source, 0, stem, added)
        unchanged = (stem == length) & (added_length == 0)
        unmutated = source != word
        rule = combine(strings.part(source, stem, length), added)
        tagged_rule, upos_rule = combine(rule, tag), combine(rule, upos)
        before = [strings.part(source, np.maximum(stem - size, 0), stem) for size in (1, 2, 3)]

        def lemma_ending(size: int) -> Hashes:
            from_added = np.minimum(added_length, size)
            rest = endings.part(ending, added_length - from_added, added_length)
            return strings.joined(source, np.maximum(stem - size + from_added, 0), stem, rest)

        # An unknown compound is judged by its last part.
        row, judged = lexicon.table.find(lemma), lemma.copy()
        start = np.where(words.tail[word] > 0, length - words.tail[word], marks[0, source])
        compound = (row == 0) & (start > 0) & (start < stem - 1)
        at = np.flatnonzero(compound)
        judged[at] = strings.joined(source[at], start[at], stem[at], added[at])
        row[at] = lexicon.table.find(judged[at])
        taught, taught_as = (
            self.lemma_forms[self._tables[1].find(h)] for h in (judged, combine(judged, upos))
        )
        if own is not None:
            is_own = judged == own[proposals.reading]
            taught, taught_as = taught - (is_own & (taught > 0)), taught_as - (is_own & (taught_as > 0))

        listed_rule = words.rule[word]
        listed = strings.joined(words.rule_source[word], 0, words.rule_stem[word], endings.whole[listed_rule])
        agrees = (listed_rule > 0) * (1 + (lemma == listed) + 2 * (words.tail[word] > 0))
        state = combine(upos, unchanged * 2 + compound)
        seen, guess = lexicon.seen[row].astype(np.int64), lexicon.guess[row]
        at_mark = (stem + 1 == marks[0, source]) + 2 * (stem == marks[1, source]) + 4 * (marks[1, source] > 0)
        columns: list[tuple[Ints, Ints | int]] = [
            (upos_rule, words.case[word]),
            (tagged_rule, 0),
            *((upos_rule, letters) for letters in before),
            (tagged_rule, before[0]),
            (upos, lemma_ending(2)),
            (upos, lemma_ending(4)),
            (tag, agrees * 2 + unchanged),
            (state, agrees * 2 + (ending == listed_rule)),
            (state, lexicon.lemma_of[row]),
            (state, np.minimum(taught, 2) * 4 + np.minimum(taught_as, 3)),
            (state, seen * 16 + lexicon.seen[words.row[word]]),
            (state, guess[:, 0] // 8 * 16 + guess[:, 3].astype(np.int64)),
            (tag, lexicon.entry[row].astype(np.int64) * (lexicon.lemma_of[row] > 0)),
            (combine(tag, unmutated), strings.part(word, 0, np.minimum(strings.length[word], 2))),
            (
                combine(upos, unmutated),
                strings.part(word, 0, np.minimum(strings.length[word], 2)) * unmutated,
            ),
            (unmutated * 8 + at_mark, np.minimum(stem, 4) * 8 + words.case[word]),
        ]
        features = np.empty((len(columns), len(source)), np.int32)
        for number, (first, second) in enumerate(columns):
            features[number] = combine(first + np.uint64(number), second) >> np.uint64(64 - WEIGHT_BITS)
        # Treebanks hold too few acronyms with endings (CPUak, API-aren) to teach what is plain to see.
        sheds_ending = (stem == marks[1, source]) & (added_length == 0) & ~unchanged & ~unmutated
        return features, np.float32(_LISTED) * (agrees == 2) + np.float32(_SHEDS_ENDING) * sheds_ending, lemma


def rule_hashes(letters: Hashes, upos: Hashes, cut: Ints) -> Hashes:
    """What rules are filed under: the letters that they cut, or the last letter if they only add."""
    return combine(letters, upos, cut == 0)


def boundaries(words: Words) -> Ints:
    """For each spelling, the offset past its last hyphen, and where a foreign stem may end. [2, spellings]"""
    marks = np.zeros((2, len(words.spellings)), np.int64)
    marks[0] = words.after_hyphen
    for number in np.flatnonzero((words.case == MIXED) | (marks[0, words.own] > 0)).tolist():
        if stem := _BEFORE_ENDING.match(words.spelling.to_latin(words.written[number])):
            marks[1, number] = stem.end()
    return marks


def best_of_each(scores: Floats, group: Ints) -> Ints:
    """The position of the first highest score in each group. The groups are 0, 1, ... in order."""
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    highest = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[group])
    return highest[np.diff(group[highest], prepend=-1) > 0]


def restore_capitals(lemmas: list[str], words: Words, word: Ints, upos: list[str]) -> None:
    """Give the lemmas of names and acronyms the capitals of their words."""
    lexicon = words.lexicon
    ordinary = (lexicon.lemma_of[words.row] > 0) | (lexicon.seen[words.row] > 3)
    for reading in np.flatnonzero(words.case[word] > LOWER).tolist():
        number, kind = word[reading], upos[reading]
        case, written = words.case[number], words.written[number]
        if case == TITLE:
            keeps = kind == "PROPN"
        elif case == UPPER:
            keeps = kind == "PROPN" or (kind in _NOMINAL and (len(written) < 4 or not ordinary[number]))
        else:
            keeps = kind == "PROPN" or (kind in _NOMINAL and words.bare[number] == number)
        if keeps:
            lemmas[reading] = _with_capitals(lemmas[reading], words.spelling.to_latin(written))


_NOMINAL = frozenset(["NOUN", "X", "SYM", "NUM"])


def _with_capitals(lemma: str, written: str) -> str:
    if written.isupper():
        return lemma.upper()
    lower = written.lower()
    start = max(lower.find(lemma[:2], 0, 4), 0)  # past a mutation: hÉireann
    size = shared_length(lemma, lower[start:])
    restored = written[start : start + size] + lemma[size:]
    return restored if size > 1 and len(lower) == len(written) else lemma[:1].upper() + lemma[1:]
