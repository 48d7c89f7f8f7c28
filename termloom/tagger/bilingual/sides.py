"""One language's half of a parallel text, word by word.

A word here is a token or, where a token has hyphens, one of its parts: a compound such as letra-tamaina
translates two words, and must be aligned with each.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

import numpy as np

from termloom.arrays import Bools, Ints, Numbering, offsets_of, owners, ranges
from termloom.progress import Progress, silent
from termloom.tagger.language import Language
from termloom.tagger.terms.grouping import group, heaviest
from termloom.tagger.terms.lexicon import lexicon_of
from termloom.tagger.tokens import Flag, Text, Tokens, join_tokens

HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
NOUNS = {"NOUN", "PROPN"}
NOMINALS = NOUNS | {"ADJ"}
FUNCTION_WORDS = {"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"}
UNITS_A_BATCH = 20_000
NOMINAL_WEIGHT = 8  # a term is a noun phrase, so one reading as a noun outweighs several as a verb


class Kind:
    CONTENT: Final = 0
    FUNCTION: Final = 1  # a stop word: it may stand inside a term, and is left out when terms are compared
    BARRIER: Final = 2  # punctuation


@dataclass
class Words:
    """Runs of words: the units of a side, or terms that were typed."""

    form: Ints  # [words] into Side.strings, normalised
    noun: Ints  # [words] likewise: the form's lemma as a noun or adjective, or else the form itself
    lemma: Ints  # [words] likewise: the form's lemma, whatever its part of speech
    kind: Ints  # [words] a Kind
    offsets: Ints  # [runs + 1]

    @cached_property
    def run(self) -> Ints:
        """The run that each word is in. [words]"""
        return owners(self.offsets)

    @cached_property
    def is_content(self) -> Bools:
        return self.kind == Kind.CONTENT


class Side:
    """A form has one lemma and one kind throughout, by majority, so that a tagger's slip loses no match."""

    def __init__(self, language: Language, units: Sequence[str], progress: Progress = silent) -> None:
        self.language = language
        self.tokens, self.token_start, self.token_end, unit_offsets = _analyse(language, units, progress)
        self.strings = Numbering()
        form, lemma, self.first_word = self._split(
            _with_settled_lemmas(self.tokens, language)
        )  # first_word: [tokens + 1]
        self.token = owners(self.first_word)  # [words]

        size = len(self.strings)
        nominal = self.tagged(NOMINALS)
        weight = np.where(nominal, NOMINAL_WEIGHT, 1)
        self._lemma = _commonest(form, lemma, weight, size)  # [strings] each of these three
        self._noun = np.where(
            _majority(form, nominal, weight, size), self._lemma, np.arange(size, dtype=np.int32)
        )
        self._kind = _kinds(list(self.strings), _majority(form, self.tagged(FUNCTION_WORDS), None, size))
        self._is_form = np.bincount(form, minlength=size) > 0
        kind = _in_compounds(self._kind[form], self.first_word)
        kind[self.tagged(NOUNS) & self.spelt(lambda word: len(word) > 1 and word.isupper())] = (
            Kind.CONTENT
        )  # WHO
        self.words = Words(form, self._noun[form], self._lemma[form], kind, self.first_word[unit_offsets])

    def tagged(self, parts_of_speech: set[str]) -> Bools:
        """[words]"""
        return _tagged(self.tokens, parts_of_speech)[self.token]

    def has_feature(self, feature: str) -> Bools:
        """[words]"""
        return np.array([feature in tag for tag in self.tokens.tags], bool)[self.tokens.tag][self.token]

    @cached_property
    def stands_out(self) -> Bools:
        """Capitalised inside a sentence, as a label or a defined term is. [words]"""
        return self.spelt(lambda word: word[:1].isupper()) & ~self.tokens.has(Flag.SENTENCE_START)[self.token]

    def spelt(self, test: Callable[[str], bool]) -> Bools:
        """Whether each word's token, as written, passes a test. [words]"""
        return np.array([test(word) for word in self.tokens.words], bool)[self.tokens.word][self.token]

    def read(self, terms: Sequence[str]) -> Words:
        """Typed terms as this side's words. Only a form that the side lacks is left to the tagger."""
        tokens, _, _, offsets = _analyse(self.language, terms, silent)
        form, guess, first_word = self._split(tokens)
        known = len(self._is_form)
        # A word that the text has only in other inflections is most often the lemma itself.
        guess = np.where(np.isin(form, self._lemma[self._is_form]), form, guess)

        def look_up(table: Ints, otherwise: Ints) -> Ints:
            found = otherwise.copy()
            for spelling in (guess, form):
                seen = np.flatnonzero(spelling < known)
                seen = seen[self._is_form[spelling[seen]]]
                found[seen] = table[spelling[seen]]
            return found

        strings = list(self.strings)
        kind = _kinds([strings[f] for f in form], _tagged(tokens, FUNCTION_WORDS)[owners(first_word)])
        noun, lemma = look_up(self._noun, guess), look_up(self._lemma, guess)
        return Words(
            form, noun, lemma, _in_compounds(look_up(self._kind, kind), first_word), first_word[offsets]
        )

    def locate(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Where the tokens that hold each span of words start and end in their unit's text."""
        return self.token_start[self.token[start]], self.token_end[self.token[end - 1]]

    def _split(self, tokens: Tokens) -> tuple[Ints, Ints, Ints]:
        """Each word's form and lemma, and each token's first word."""
        normalise = self.language.spelling.normalise_all
        spellings, lemmas = normalise(tokens.words), normalise(tokens.lemmas)
        kinds, kind = np.unique(
            tokens.word.astype(np.int64) * len(lemmas) + tokens.lemma, return_inverse=True
        )
        forms, bases, counts = [], [], []
        for word, lemma in zip(*(a.tolist() for a in np.divmod(kinds, max(1, len(lemmas)))), strict=True):
            parts, lemma_parts = HYPHEN.split(spellings[word]), HYPHEN.split(lemmas[lemma])
            if len(parts) != len(lemma_parts):  # the hyphen joins an affix: n-athair, API-a
                parts, lemma_parts = [spellings[word]], [lemmas[lemma]]
            forms += parts
            bases += lemma_parts
            counts.append(len(parts))
        sizes = np.array(counts, np.int32)[kind]
        places = ranges(offsets_of(counts)[kind], sizes)
        return self.strings.number(forms)[places], self.strings.number(bases)[places], offsets_of(sizes)


def _analyse(language: Language, units: Sequence[str], progress: Progress) -> tuple[Tokens, Ints, Ints, Ints]:
    """The tokens, where each starts and ends in its unit, and each unit's first token."""
    parts, empty = [], np.zeros(0, np.int32)
    starts, ends, counts = [empty], [empty], [empty]
    for first in range(0, len(units), UNITS_A_BATCH):
        progress(f"Analysing the {language.name} text", first, len(units))
        batch = units[first : first + UNITS_A_BATCH]
        (analysis,) = language.analyse([Text("\n".join(batch))])
        places = offsets_of([len(unit) + 1 for unit in batch])
        bounds = np.searchsorted(analysis.start, places)
        unit_start = places[owners(bounds)].astype(np.int32)
        # Rankers ask how a term spreads over documents, and a memory has none: runs of units stand in.
        analysis.tokens.document_offsets = np.unique(np.append(bounds[::200], bounds[-1]))
        parts.append(analysis.tokens)
        starts.append(analysis.start - unit_start)
        ends.append(analysis.end - unit_start)
        counts.append(np.diff(bounds))
    return (
        join_tokens(parts),
        np.concatenate(starts),
        np.concatenate(ends),
        offsets_of(np.concatenate(counts)),
    )


def _with_settled_lemmas(tokens: Tokens, language: Language) -> Tokens:
    """The lemmas that headwords are made from, in which the whole text has corrected the tagger."""
    lexicon = lexicon_of(tokens, language)
    return replace(
        tokens, lemmas=lexicon.lemmas.strings, lemma=lexicon.lemmas.of_reading[lexicon.readings.of_token]
    )


def _tagged(tokens: Tokens, parts_of_speech: set[str]) -> Bools:
    return np.array([tag.partition("|")[0] in parts_of_speech for tag in tokens.tags], bool)[tokens.tag]


def _kinds(strings: list[str], is_function: Bools) -> Ints:
    is_word = np.array([any(map(str.isalnum, string)) for string in strings], bool)
    return np.where(is_word, np.where(is_function, Kind.FUNCTION, Kind.CONTENT), Kind.BARRIER).astype(np.int8)


def _in_compounds(kind: Ints, first_word: Ints) -> Ints:
    """No part of a hyphenated token is a stop word: en-tête is not tête."""
    sizes = np.diff(first_word)
    return np.where(np.repeat(sizes > 1, sizes), np.int8(Kind.CONTENT), kind)


def _majority(form: Ints, holds: Bools, weight: Ints | None, size: int) -> Bools:
    """Whether something holds for most of each form's weight. [size]"""
    votes = np.where(holds, 1, -1) * (1 if weight is None else weight)
    return np.bincount(form, votes, size) > 0


def _commonest(form: Ints, value: Ints, weight: Ints, size: int) -> Ints:
    """Each form's value of most weight; a string that is no form keeps its own number. [size]"""
    members, ballot = group(form.astype(np.int64) * size + value)
    winner = heaviest(form[members], np.bincount(ballot, weight), size)
    return np.where(winner < len(members), np.append(value[members], 0)[winner], np.arange(size)).astype(
        np.int32
    )
