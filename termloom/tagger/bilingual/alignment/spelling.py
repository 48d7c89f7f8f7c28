"""What spelling says about words before any alignment: shared stems, and likely cognates."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from termloom.arrays import Floats, Ints, Numbering

STEM_LENGTH = 5


def plain(word: str) -> str:
    """Without capitals and accents."""
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFD", word.casefold()) if not unicodedata.combining(c))


def stems_of(words: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct stems, and each word's stem. Stem 0 is kept for padding."""
    stems = Numbering({"": 0})
    stem = stems.number(plain(word)[:STEM_LENGTH] or "?" for word in words)
    return list(stems), stem


def letter_pairs(words: Sequence[str]) -> Ints:
    """Each word's pairs of neighbouring letters, hashed into a set of 128 bits. [2, words]"""

    def bits(word: str) -> tuple[int, int]:
        pairs = zip("^" + word, word, strict=False)
        return divmod(sum({1 << ((ord(a) * 31 + ord(b)) * 2654435761 >> 11) % 128 for a, b in pairs}), 2**64)

    return np.array([bits(word) for word in words], np.uint64).reshape(-1, 2).T.copy()


def likeness(these: Ints, those: Ints) -> Floats:
    """Dice's coefficient of two rows of `letter_pairs`. [words]"""
    shared, one, other = (
        np.bitwise_count(a).sum(axis=0, dtype=np.float32) for a in (these & those, these, those)
    )
    return 2 * shared / np.maximum(one + other, 1)
