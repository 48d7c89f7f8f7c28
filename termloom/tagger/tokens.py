"""What analysis reads (`Text`) and what it gives (`Analysis`, `Tokens`)."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Final

import numpy as np

from termloom.arrays import Bools, Ints, Numbering, offsets_of


class Flag:
    """The bits of `Tokens.flags`. Those from HEADING on are zones: they come from the TEI structure."""

    SENTENCE_START: Final = 1
    BLOCK_START: Final = 2
    JOINED: Final = 4  # no space follows the token
    HEADING: Final = 8
    EMPHASIS: Final = 16
    INDEX: Final = 32  # an index entry, a keyword, or a term that the author marked
    LIST: Final = 64
    TABLE: Final = 128
    NOTE: Final = 256
    LINK: Final = 512
    CODE: Final = 1024
    FORMULA: Final = 2048
    BIBLIOGRAPHY: Final = 4096
    FOREIGN: Final = 8192


@dataclass
class GivenTokens:
    """Another tool's tokens in a `Text`. Lemmas and tags are None where it gave none."""

    start: Ints  # [tokens] offsets into Text.string
    end: Ints  # [tokens]
    sentence_start: Bools  # [tokens]
    lemmas: list[str] | None = None  # [tokens]
    tags: list[str] | None = None  # [tokens] spelt as in Tokens.tags


@dataclass
class Text:
    """A document's running text. A line feed ends a block (paragraph, heading, cell), and nothing else."""

    string: str
    zones: list[tuple[int, int, int]] = field(default_factory=list)  # start, end, Flag; they may overlap
    pages: list[tuple[int, str]] = field(default_factory=list)  # start, label
    given: GivenTokens | None = None


@dataclass
class Tokens:
    """The tokens of one or more documents in one language, as numbers into three vocabularies."""

    words: list[str]  # as written, in NFC and without soft hyphens
    lemmas: list[str]
    tags: list[str]  # UPOS, then any features: "NOUN|Case=Gen|Number=Sing"
    word: Ints  # [tokens] int32
    lemma: Ints  # [tokens] int32
    tag: Ints  # [tokens] int32
    flags: Ints  # [tokens] uint16
    document_offsets: Ints  # [documents + 1]

    def __len__(self) -> int:
        return len(self.word)

    def has(self, flag: int) -> Bools:
        """Which tokens carry any bit of the flag. [tokens]"""
        return (self.flags & flag) != 0

    def document_of(self, positions: Ints) -> Ints:
        """The number, from 0, of the document that holds each token position."""
        return np.searchsorted(self.document_offsets, positions, side="right") - 1

    def spell(self, start: int, end: int) -> str:
        """The text of a run of tokens, spaced as in the document."""
        pairs = zip(self.word[start:end].tolist(), self.flags[start:end].tolist(), strict=True)
        return "".join([self.words[w] if f & Flag.JOINED else self.words[w] + " " for w, f in pairs]).rstrip()


@dataclass
class Analysis:
    """One document's tokens, and where they lie in its `Text`."""

    tokens: Tokens
    start: Ints  # [tokens] int32 offsets into Text.string
    end: Ints  # [tokens] int32
    page_starts: Ints  # [pages] the first token of each page
    page_labels: list[str]  # [pages]


def join_tokens(parts: Iterable[Tokens]) -> Tokens:
    """Put documents end to end, with shared vocabularies."""
    words, lemmas, tags = Numbering(), Numbering(), Numbering()
    # These grow in place. A list of small arrays, and then their concatenation, would take twice the memory.
    word, lemma, tag, flags = bytearray(), bytearray(), bytearray(), bytearray()
    sizes: list[int] = []
    for part in parts:
        word += words.number(part.words).take(part.word).data
        lemma += lemmas.number(part.lemmas).take(part.lemma).data
        tag += tags.number(part.tags).take(part.tag).data
        flags += np.ascontiguousarray(part.flags, np.uint16).data
        sizes += np.diff(part.document_offsets).tolist()
    return Tokens(
        list(words),
        list(lemmas),
        list(tags),
        np.frombuffer(word, np.int32),
        np.frombuffer(lemma, np.int32),
        np.frombuffer(tag, np.int32),
        np.frombuffer(flags, np.uint16),
        offsets_of(sizes),
    )


def keep_tokens(tokens: Tokens, keep: Bools) -> Tokens:
    """Only some of the tokens. A block starts after each gap, so that nothing spans one."""
    positions = np.flatnonzero(keep)
    flags = tokens.flags[positions]
    flags[np.diff(positions, prepend=-2) > 1] |= Flag.SENTENCE_START | Flag.BLOCK_START
    return replace(
        tokens,
        word=tokens.word[positions],
        lemma=tokens.lemma[positions],
        tag=tokens.tag[positions],
        flags=flags,
        document_offsets=np.searchsorted(positions, tokens.document_offsets),
    )
