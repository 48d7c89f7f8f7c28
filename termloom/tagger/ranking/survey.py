"""What the text around and inside the candidates looks like, beyond the counts of `Evidence`."""

from enum import IntEnum
from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Floats, Ints
from termloom.tagger.candidates import Candidates
from termloom.tagger.measures import Evidence
from termloom.tagger.measures.runs import Runs
from termloom.tagger.ranking.spelling import Spelling
from termloom.tagger.tokens import Flag

FUNCTION_WORD = 1000  # per million
OPERATORS = "=+<>×÷−±≤≥≈≠∑∫√∂∞^{}\\|"
CELL = 8  # tokens; an occurrence's surroundings are its cell and the cells on each side
EVERYWHERE = slice(None)
SAMPLE = 24  # occurrences of a candidate that are looked at


class Kind(IntEnum):
    """Word classes and marks, as coarse as holds across languages."""

    NOUN = 0
    NAME = 1
    ADJECTIVE = 2
    VERB = 3
    NUMBER = 4
    DETERMINER = 5
    ADPOSITION = 6
    CONJUNCTION = 7
    OTHER = 8
    OPEN = 9
    CLOSE = 10
    COMMA = 11
    LINK = 12
    QUOTE = 13
    SYMBOL = 14
    STOP = 15  # also what lies beyond the edge of a sentence


TAGS = {
    "NOUN": Kind.NOUN,
    "PROPN": Kind.NAME,
    "X": Kind.NAME,
    "ADJ": Kind.ADJECTIVE,
    "VERB": Kind.VERB,
    "AUX": Kind.VERB,
    "NUM": Kind.NUMBER,
    "DET": Kind.DETERMINER,
    "ADP": Kind.ADPOSITION,
    "CCONJ": Kind.CONJUNCTION,
    "SYM": Kind.SYMBOL,
    "PUNCT": Kind.SYMBOL,
}
MARKS = {
    "([": Kind.OPEN,
    ")]": Kind.CLOSE,
    ",;": Kind.COMMA,
    "-‐‑/": Kind.LINK,
    "\"'‘’“”„«»": Kind.QUOTE,
    ".:?!": Kind.STOP,
}


def sample_occurrences(candidates: Candidates, chosen: Ints, most: int) -> tuple[Runs, Ints]:
    """Some occurrences of each chosen candidate, evenly spread."""
    frequency = candidates.frequency[chosen]
    runs = Runs(np.minimum(frequency, most))
    place = np.arange(runs.offsets[-1]) - runs.first[runs.owner]
    steps = (place * (frequency / runs.counts)[runs.owner]).astype(np.intp)
    return runs, candidates.offsets[chosen][runs.owner] + steps


class Survey:
    """Methods that take `at` answer for those token positions. They keep nothing, to save memory."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.written = Spelling(evidence.tokens.words)
        candidates = evidence.candidates
        self.sample, occurrence = sample_occurrences(candidates, np.arange(len(candidates)), SAMPLE)
        self.start = candidates.start[occurrence]  # [sample]
        self.last = self.start + candidates.size[occurrence] - 1  # [sample]
        self.maximal = candidates.maximal[occurrence]  # [sample]

    @cached_property
    def lemmas(self) -> Spelling:
        return Spelling(self.evidence.lemmas)

    @cached_property
    def kind(self) -> Ints:
        """[tokens] int8"""
        tokens = self.evidence.tokens
        by_tag = np.array([TAGS.get(tag.partition("|")[0], Kind.OTHER) for tag in tokens.tags], np.int8)
        by_word = np.full(len(tokens.words), -1, np.int8)
        short = np.flatnonzero(self.written.length == 1)
        for marks, kind in MARKS.items():
            by_word[short[np.isin(self.written.characters[self.written.letters.first[short]], [*marks])]] = (
                kind
            )
        marked = by_word[tokens.word]
        return np.where(marked >= 0, marked, by_tag[tokens.tag])

    @cached_property
    def parts(self) -> dict[str, Ints]:
        """The other lemma that each begins, and ends, with, as in a closed compound; or -1. [lemmas]"""
        spelling, eligible = self.lemmas, self.evidence.lemma_count > 1
        return {
            "first": spelling.longest_part(spelling.beginnings(), eligible),
            "last": spelling.longest_part(spelling.endings(), eligible),
        }

    @cached_property
    def _is_content(self) -> Bools:
        """Which of `Evidence.words` are no function words. A head always counts."""
        evidence = self.evidence
        kept = self.kind[evidence.words[1]] <= Kind.NUMBER
        kept[evidence.word_at(evidence.candidates.head)] = True
        return kept

    @cached_property
    def content(self) -> Runs:
        """Each candidate's content words."""
        return Runs(self.evidence.words[0].count(self._is_content))

    @cached_property
    def content_lemma(self) -> Ints:
        return self.evidence.word_lemma[self._is_content]

    @cached_property
    def head(self) -> Ints:
        """The head's lemma. [candidates]"""
        return self.evidence.word_lemma[self.evidence.word_at(self.evidence.candidates.head)]

    @cached_property
    def modifier(self) -> Ints:
        """The lemma at the end away from the head, whatever the language's word order. [candidates]"""
        first = self.content_lemma[self.content.first]
        return np.where(first == self.head, self.content_lemma[self.content.offsets[1:] - 1], first)

    def notation(self, at: Ints | slice = EVERYWHERE) -> Bools:
        """Operators, and lone letters that are no common word."""
        return self._is_notation[self.evidence.lemma[at]]

    @cached_property
    def _is_notation(self) -> Bools:
        lone = (self.lemmas.alphabetic == 1) & (self.evidence.listed_frequency < FUNCTION_WORD)
        return lone | (self.lemmas.count(OPERATORS) > 0)

    def plural(self, at: Ints | slice = EVERYWHERE) -> Bools:
        tokens = self.evidence.tokens
        return np.array(["Number=Plur" in tag for tag in tokens.tags], bool)[tokens.tag[at]]

    def capitalised(self, at: Ints | slice = EVERYWHERE) -> Bools:
        return self.written.capitalised[self.evidence.tokens.word[at]]

    def case_is_free(self, at: Ints | slice = EVERYWHERE) -> Bools:
        """Where a capital tells something: not in a heading or at the start of a sentence."""
        return self.evidence.tokens.flags[at] & (Flag.SENTENCE_START | Flag.HEADING) == 0

    @cached_property
    def acronyms(self) -> tuple[Ints, Ints]:
        from termloom.tagger.ranking.variants import find_acronyms

        return find_acronyms(self)

    def density(self, marked: Bools) -> Floats:
        """The share of marked tokens in each occurrence's surroundings. [sample]"""
        padded = np.pad(marked, (CELL, CELL + -len(marked) % CELL), "symmetric")
        counts = np.bitwise_count(padded.view(np.uint64))  # a cell's eight booleans are one number
        return (counts[:-2] + counts[1:-1] + counts[2:])[self.start // CELL] / np.float32(3 * CELL)
