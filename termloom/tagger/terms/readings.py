"""The distinct (word, lemma, tag) triples of a corpus. All work on strings is done once for each."""

import re
import weakref
from collections.abc import Iterator
from functools import cached_property
from operator import truth
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.terms.grouping import group
from termloom.tagger.tokens import Flag, Tokens

if TYPE_CHECKING:
    from termloom.tagger.language import Language

CHUNK = 2**19  # tokens matched at a time, which bounds the memory
OPENING = Flag.SENTENCE_START | Flag.BLOCK_START
NOMINAL = ("NOUN", "PROPN", "X")
# Addresses, paths, file names, identifiers and placeholders.
NOT_A_WORD = re.compile(
    r"[\\_=<>{}\[\]|@$%~^*`].|.[\\_=<>{}\[\]|@$%~^*`]|:\S|/.*/|^/.|^[a-z\d.-]*\.[a-z]{2}|.{64}"
)
SYMBOL = re.compile(r"[α-ωΑ-Ωϕϑϵ][a-zA-Z]|\W*[a-zA-Zα-ωΑ-Ωϕϑϵа-яА-Я][\d.]*$")
LETTER = re.compile(r"[^\W\d_]")


def chunks(tokens: Tokens) -> Iterator[slice]:
    """Runs of about CHUNK tokens that end where a sentence does."""
    begin = 0
    while begin < len(tokens):
        end = min(begin + CHUNK, len(tokens))
        later = np.flatnonzero(tokens.flags[end : end + CHUNK] & Flag.SENTENCE_START)
        end += int(later[0]) if len(later) else len(tokens.flags[end : end + CHUNK])
        yield slice(begin, end)
        begin = end


def sentence_opens(tokens: Tokens, chunk: slice) -> Bools:
    """Which tokens no span may run on into. [chunk + 1]"""
    opens = np.append(tokens.flags[chunk] & OPENING != 0, True)
    documents = tokens.document_offsets
    opens[documents[(documents >= chunk.start) & (documents < chunk.stop)] - chunk.start] = True
    return opens


def truths(values: Iterator[object]) -> Bools:
    return np.frombuffer(bytearray(map(truth, values)), bool)


class Readings:
    """Arrays are [readings] unless they say otherwise."""

    def __init__(self, tokens: Tokens, language: "Language") -> None:
        self.tokens: Tokens = weakref.proxy(tokens)  # whoever caches this must not keep the tokens alive
        self.language = language
        self.of_token = np.empty(len(tokens), np.int32)  # [tokens]
        keys: list[Ints] = [np.zeros(0, np.int64)]
        parts = list(chunks(tokens))
        for chunk in parts:
            key: Ints = tokens.word[chunk].astype(np.int64) * len(tokens.lemmas) + tokens.lemma[chunk]
            key = key * len(tokens.tags) + tokens.tag[chunk]
            members, self.of_token[chunk] = group(key)
            keys.append(key[members])
        every = np.concatenate(keys)
        members, numbers = group(every)
        self.count: Ints = np.zeros(len(members), np.int64)
        for chunk, known in zip(parts, np.cumsum([len(part) for part in keys]), strict=False):
            self.of_token[chunk] = numbers[known:][self.of_token[chunk]]
            np.add.at(self.count, self.of_token[chunk], 1)
        rest, self.tag = np.divmod(every[members], max(len(tokens.tags), 1))
        self.word, self.lemma = np.divmod(rest, max(len(tokens.lemmas), 1))

        parsed = [tag.split("|") for tag in tokens.tags]
        self.upos = [parts[0] for parts in parsed]  # [tags]
        self.features = [dict(part.partition("=")[::2] for part in parts[1:]) for parts in parsed]  # [tags]

    def __len__(self) -> int:
        return len(self.word)

    def tagged(self, *upos: str) -> Bools:
        return truths(tag in upos for tag in self.upos)[self.tag]

    @cached_property
    def normal_words(self) -> list[str]:
        """[words]"""
        return self.language.spelling.normalise_all(self.tokens.words)

    @cached_property
    def normal_lemmas(self) -> list[str]:
        """[lemmas]"""
        return self.language.spelling.normalise_all(self.tokens.lemmas)

    @cached_property
    def forms(self) -> dict[str, int]:
        """A number for each normalised word: the last of `tokens.words` that gives it."""
        return dict(zip(self.normal_words, range(len(self.normal_words)), strict=True))

    @cached_property
    def form_of_word(self) -> Ints:
        """[words]"""
        return np.fromiter(map(self.forms.__getitem__, self.normal_words), np.int32)

    @cached_property
    def form(self) -> Ints:
        return self.form_of_word[self.word]

    @cached_property
    def has_letter(self) -> Bools:
        """[words]"""
        return truths(map(LETTER.search, self.tokens.words))

    @cached_property
    def has_capital(self) -> Bools:
        """[words]"""
        return self.has_letter & truths(map(str.__ne__, self.tokens.words, map(str.lower, self.tokens.words)))

    @cached_property
    def all_capitals(self) -> Bools:
        """[words]"""
        return truths(map(str.isupper, self.tokens.words)) & (self.word_lengths > 1)

    @cached_property
    def word_lengths(self) -> Ints:
        """[words]"""
        return np.fromiter(map(len, self.tokens.words), np.int32)

    @cached_property
    def is_symbol(self) -> Bools:
        """Letters that name a variable, a cell or an item: "x", "B2", "a.", "λr". [words]"""
        return truths(map(SYMBOL.match, self.tokens.words))

    @cached_property
    def not_a_word(self) -> Bools:
        """[words]"""
        return truths(len(w) > 63 if w.isalpha() else NOT_A_WORD.search(w) for w in self.tokens.words)
