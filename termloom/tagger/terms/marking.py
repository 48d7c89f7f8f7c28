"""The spans that a language takes for terms before any ranking."""

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.language import Language
from termloom.tagger.terms.lexicon import lexicon_of
from termloom.tagger.terms.loading import load_grammar
from termloom.tagger.terms.matching import TermMatcher
from termloom.tagger.terms.readings import chunks
from termloom.tagger.tokens import Tokens

MAX_LENGTH = 8


def longest_spans(tokens: Tokens, language: Language) -> tuple[Ints, Ints]:
    """The start and size of spans that do not overlap: from left to right, always the longest."""
    grammar = load_grammar(language)
    rules, barring = grammar.of_kind("span") or grammar.of_kind("term"), grammar.of_kind("never", "unmarked")
    matcher = TermMatcher(lexicon_of(tokens, language), rules, barring, MAX_LENGTH)
    longest = np.zeros(len(tokens), np.uint8)
    for chunk in chunks(tokens):
        spans = matcher.terms(chunk)
        np.maximum.at(longest, spans.start, spans.size)
    starts, free = [], 0
    possible = np.flatnonzero(longest)
    for start, size in zip(possible.tolist(), longest[possible].tolist(), strict=True):
        if start >= free:
            starts.append(start)
            free = start + size
    chosen = np.array(starts, np.int32)
    return chosen, longest[chosen]
