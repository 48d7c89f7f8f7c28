"""Look typed terms up among the candidates or in the text."""

from collections.abc import Sequence

import numpy as np

from termloom.arrays import Ints
from termloom.tagger.candidates import Candidates
from termloom.tagger.language import Language
from termloom.tagger.terms.grouping import group, heaviest, look_up
from termloom.tagger.terms.lexicon import Lexicon, kept_with, lexicon_of
from termloom.tagger.terms.phrases import Phrases, tidy
from termloom.tagger.terms.readings import chunks
from termloom.tagger.terms.spans import Spans
from termloom.tagger.terms.variants import hash_spans
from termloom.tagger.tokens import Tokens

SAMPLE = 200  # occurrences of each candidate, spread over the corpus, whose forms are indexed


def match_terms(tokens: Tokens, candidates: Candidates, language: Language, terms: Sequence[str]) -> Ints:
    """The candidate that each term is, or -1: by its headword, else by a form, else in any inflection."""
    index = kept_with(candidates, lambda: _Index(candidates))
    matches = np.array([index.headwords.get(tidy(term).lower(), -1) for term in terms], np.int32)
    rest = np.flatnonzero(matches < 0)
    if len(rest) and len(candidates):
        lexicon = lexicon_of(tokens, language)
        phrases = Phrases(lexicon, [terms[place] for place in rest.tolist()])
        forms, lexemes = index.tables(lexicon, candidates)
        tries = [(forms, phrases.surface), *((lexemes, spelling) for spelling in phrases.spellings)]
        for (keys, candidate), hashes in reversed(tries):
            found, place = look_up(keys, hashes)
            matches[rest[found]] = candidate[place[found]]
    return matches


def find_phrase(tokens: Tokens, language: Language, phrase: str) -> tuple[Ints, Ints]:
    """The start and size of each occurrence of a word or phrase, in any inflection."""
    scanner = Phrases(lexicon_of(tokens, language), [phrase]).scanner()
    found = [scanner.find(chunk) for chunk in chunks(tokens)]
    spans = Spans.concatenate([Spans(*columns) for columns in found])
    return spans.start, spans.size


class _Index:
    def __init__(self, candidates: Candidates) -> None:
        self.headwords = dict(zip(map(str.lower, candidates.headwords), range(len(candidates)), strict=True))
        self._tables: list[tuple[Ints, Ints]] = []

    def tables(self, lexicon: Lexicon, candidates: Candidates) -> list[tuple[Ints, Ints]]:
        """Sorted hashes with the commonest candidate of each: one table of forms and one of lexemes."""
        if not self._tables:
            stride = candidates.frequency // SAMPLE + 1
            owner = candidates.owner
            chosen = np.flatnonzero((np.arange(len(owner)) - candidates.offsets[owner]) % stride[owner] == 0)
            owner = owner[chosen]
            spans = Spans(candidates.start[chosen], candidates.size[chosen], owner)
            tables = []
            for words in (lexicon.surfaces, lexicon.lexemes):
                hashes = hash_spans(lexicon, words, spans)
                members, number = group(hashes)
                tables.append(
                    (hashes[members], owner[heaviest(number, candidates.frequency[owner], len(members))])
                )
            self._tables = tables
        return self._tables
