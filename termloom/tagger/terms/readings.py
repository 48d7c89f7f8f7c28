"""The distinct (word, lemma, tag) triples of a corpus. All work on strings is done once for each."""

import weakref
from collections.abc import Iterator
from functools import cached_property
from itertools import repeat

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering
from termloom.tagger.analysis.lexicon import per_million
from termloom.tagger.language import Language
from termloom.tagger.terms.grouping import group
from termloom.tagger.terms.letters import Letters, truths
from termloom.tagger.tokens import Flag, Tokens

CHUNK = 2**19  # tokens matched at a time, which bounds the memory
OPENING = Flag.SENTENCE_START | Flag.BLOCK_START
NOMINAL = ("NOUN", "PROPN", "X")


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


class Readings:
    """Arrays are [readings] unless they say otherwise."""

    def __init__(self, tokens: Tokens, language: Language) -> None:
        self.tokens: Tokens = weakref.proxy(tokens)  # whoever caches this must not keep the tokens alive
        self.language, self.letters = language, Letters(tokens.words)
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
        pairs = {part: part.partition("=")[::2] for part in set().union(*parsed)}
        self.features = [dict(map(pairs.__getitem__, parts[1:])) for parts in parsed]  # [tags]

    def __len__(self) -> int:
        return len(self.word)

    def tagged(self, *upos: str) -> Bools:
        return truths(map(upos.__contains__, self.upos))[self.tag]

    def values_of(self, feature: str) -> tuple[list[list[str]], Ints]:
        """A feature's distinct lists of values, and each tag's list."""
        numbers = Numbering()
        value = numbers.number(map(dict.get, self.features, repeat(feature), repeat("")))
        return [each.split(",") for each in numbers], value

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

    def frequencies(self, normalised: list[str]) -> tuple[Floats, Floats]:
        """Per million words of general language: of each string as a form, and as a lemma with all its forms."""
        general = self.language.lexicon
        rows = general.rows(normalised)
        return per_million(general.form_frequency[rows]), per_million(general.lemma_frequency[rows])
