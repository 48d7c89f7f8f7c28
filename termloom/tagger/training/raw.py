"""Raw text, cut into tokens: evidence of which words exist and of the company that they keep."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from termloom.arrays import Floats, Numbering
from termloom.tagger.analysis.batch import cut_texts
from termloom.tagger.analysis.lexicon import Lexicon
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.tokens import Flag, Text

_NEIGHBOURS = 24
LONGEST_SENTENCE = 200  # tokens; longer ones are learned from in parts


class RawText:
    def __init__(
        self, paragraphs: Sequence[str], tokeniser: Tokeniser, spelling: Spelling, by_line: bool = False
    ) -> None:
        batch = cut_texts([Text("\n".join(paragraphs))], tokeniser)
        self.written, self.word = batch.pieces.words, batch.pieces.word
        self.sentence_start = (
            batch.flags & (Flag.BLOCK_START if by_line else Flag.SENTENCE_START)
        ) > 0  # [tokens]
        plain = Numbering()
        self.plain_word = plain.number(spelling.normalise_all(self.written))[self.word]  # [tokens]
        self.plain = list(plain)
        self.counts = np.bincount(self.plain_word, minlength=len(plain))  # [plain]

    def __len__(self) -> int:
        return len(self.word)

    def sentences(self) -> Iterator[slice]:
        for start, end in pairwise([*np.flatnonzero(self.sentence_start).tolist(), len(self)]):
            yield from (
                slice(at, min(at + LONGEST_SENTENCE, end)) for at in range(start, end, LONGEST_SENTENCE)
            )

    def frequencies(self) -> dict[str, float]:
        """Of each normalised word, per million tokens."""
        pairs = zip(self.plain, (self.counts * 1e6 / max(len(self), 1)).tolist(), strict=True)
        return {word: frequency for word, frequency in pairs if word[:1].isalpha() and len(word) < 40}

    def neighbours(self, lexicon: Lexicon) -> Floats:
        """How often each word has a capital, and each of the commonest words before and after it. [rows, ...]"""
        rows = len(lexicon.keys) + 1
        if not len(self):
            return np.zeros((rows, 0), np.float16)
        row = lexicon.rows(self.plain)[self.plain_word]  # [tokens]
        rank = np.minimum(np.argsort(np.argsort(-self.counts, kind="stable")), _NEIGHBOURS)[self.plain_word]
        counts = np.zeros((rows, 2 * _NEIGHBOURS + 3), np.float32)
        np.add.at(counts, (row[1:], rank[:-1]), 1)
        np.add.at(counts, (row[:-1], _NEIGHBOURS + 1 + rank[1:]), 1)
        capital = np.array([word[0].isupper() for word in self.written])[self.word]
        np.add.at(counts[:, -1], row[capital & ~self.sentence_start], 1)
        counts /= np.bincount(row, minlength=rows)[:, None] + 1
        return (2 * np.sqrt(counts)).astype(np.float16)
