"""Cuts text into tokens. Each distinct run of characters between spaces, a chunk, is cut only once."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from termloom.arrays import Bools, Ints, Numbering, offsets_of, ranges
from termloom.tagger.analysis.hashing import code_points

_IS_SPACE = np.zeros(0x3002, bool)  # by code point; no space lies beyond U+3000
_IS_SPACE[[*range(9, 14), *range(28, 33), 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]] = True
_IS_SPACE[[0x2028, 0x2029, 0x202F, 0x205F, 0x3000]] = True
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"

# \w leaves out combining marks, joiners and the soft hyphen, which all belong to their word.
_LETTER = (
    r"[\w\u00ad\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0900-\u0963"
    r"\u0966-\u0dff\u0e31-\u0e4e\u1ab0-\u1aff\u1dc0-\u1dff\u200c\u200d\u20d0-\u20ff\ufe00-\ufe0f]"
)
_ADDRESS = r"""(?:(?:https?|ftp|file)://|www\.)[^<>"“”«»]*[\w/=#]|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]+)+"""
_PATH = r"(?<![\w/.-])(?:[~.]{0,2}/\w[\w.-]*+/[\w./-]*[\w/]|[A-Z]:\\[\w.\\-]*\w|(?:[\w.-]++/)++[\w-]+\.[a-z]{1,4}\b)"
_PLACEHOLDER = (
    r"%(?:\d\$|\(\w{1,40}\))?(?:[-.\d]{0,4}l{0,2}[sdufixS]\b|[A-Z][A-Z_\d]+%?)|%\d(?![\d,.]\d|\d)"
    r"|\$?\{\$?[\w.-]{0,40}\}|\$\(\w{1,40}\)|\$[A-Za-z_]\w*\$?|&\w{2,30};"
)
_INITIALS = r"(?:[^\W\d_]\.){2,}(?!\w)"
# Inside a word: a hyphen or apostrophe, the point of a file name, the separators of a number, AT&T.
_LINK = r"[-‐‑'’]|\.(?=[a-z\d])|(?<=\d)[,:/](?=\d)|(?<=[A-Z])&(?=[A-Z])"
_WORD = rf"{_LETTER}+(?:(?:{_LINK}){_LETTER}+)*(?:(?<=\b[A-Z])(?:\+\+|#)(?!\w))?"
_TOKEN = rf"{_INITIALS}|{_WORD}|[.!?]+|-+|=+|\*+|."
_PLAIN, _ANY = re.compile(_TOKEN), re.compile(f"{_ADDRESS}|{_PATH}|{_PLACEHOLDER}|{_TOKEN}")
_NOT_PLAIN = re.compile(r"[/\\@%${&]|www")  # without one of these, the quicker pattern cuts alike
_KEEP_POINT = " "  # no chunk holds a space, so it can mark the ones whose point belongs to the word


@dataclass
class Pieces:
    """Tokens before tagging."""

    words: list[str]  # as they stand in the text
    word: Ints  # [tokens]
    start: Ints  # [tokens]
    end: Ints  # [tokens]


def _none_common(words: Sequence[str]) -> Bools:
    return np.zeros(len(words), bool)


class Tokeniser:
    """The `[tokens]` table of a language.toml. `are_common` tells the words that often open a sentence."""

    def __init__(
        self, settings: Mapping[str, Any], are_common: Callable[[Sequence[str]], Bools] = _none_common
    ) -> None:
        self._are_common = are_common
        self._split_once = lru_cache(maxsize=2**16)(self._split)
        self._abbreviations = frozenset(settings.get("abbreviations", []))
        self._proclitic = re.compile(rf"(?:{_any_of(settings.get('proclitics', []))})(?=\w|$)", re.I)
        self._enclitic = re.compile(rf"(?<=\w)(?:{_any_of(settings.get('enclitics', []))})$", re.I)
        ordinal = r"|[\d.]{0,9}\d|[IVXL]{1,6}" if settings.get("ordinal_point") else ""
        self._may_keep_point = re.compile(rf"[(\[\"“„«]?(?:[^\W\d_]{ordinal})\.")

    def cut(self, string: str) -> Pieces:
        for character in _INVISIBLE:
            string = string.replace(character, " ")
        codes = code_points(string)
        edges = np.flatnonzero(np.diff(_IS_SPACE.take(codes, mode="clip"), prepend=True, append=True))
        chunks = Numbering()
        chunk = chunks.number(string.split())  # [chunks in the text]
        line_starts = np.searchsorted(edges[::2], np.flatnonzero(codes == ord("\n")))
        self._decide_points(chunks, chunk, line_starts - 1)

        split = self._split_once
        parts = [(text,) if text.isalpha() else split(text) for text in chunks]
        counts = np.fromiter(map(len, parts), np.int64, len(parts))  # [distinct chunks]
        words = Numbering()
        part_word = words.number(chain.from_iterable(parts))  # [parts of distinct chunks]
        part_size = np.fromiter(map(len, words), np.int64, len(words))[part_word]
        first_part, before = offsets_of(counts)[:-1], offsets_of(part_size)
        part_start = before[:-1] - np.repeat(before[first_part], counts)  # within its chunk

        token_counts = counts[chunk]
        part = ranges(first_part[chunk], token_counts)  # [tokens]
        start = np.repeat(edges[::2], token_counts) + part_start[part]
        return Pieces(list(words), part_word[part], start, start + part_size[part])

    def _decide_points(self, chunks: Numbering, chunk: Ints, line_ends: Ints) -> None:
        """Renumber the initials and ordinals ("J. Smith", "2. maj") that do not end a sentence."""
        texts = list(chunks)
        doubtful = np.zeros(len(texts), bool)
        matches = self._may_keep_point.fullmatch
        doubtful[[number for number, text in enumerate(texts) if text[-1] == "." and matches(text)]] = True
        is_doubtful = doubtful[chunk]
        is_doubtful[line_ends[line_ends >= 0]] = False
        positions = np.flatnonzero(is_doubtful[:-1])
        following = [texts[number] for number in chunk[positions + 1].tolist()]
        common = self._are_common([text.rstrip(",") for text in following]).tolist()
        for position, after, is_common in zip(positions.tolist(), following, common, strict=True):
            text = texts[chunk[position]]
            if not after[0].isupper() or (not is_common and text.isupper()):
                chunk[position] = chunks[text + _KEEP_POINT]

    def _split(self, text: str) -> Sequence[str]:
        if text[-1] in ",;:.)" and text[:-1].isalpha() and not self._completes(text[:-1], text[-1]):
            return text[:-1], text[-1]
        if text[-1] == _KEEP_POINT:
            return (text[:-1],) if text[0].isalnum() else (text[0], text[1:-1])
        tokens: list[str] = []
        for token in (_ANY if _NOT_PLAIN.search(text) else _PLAIN).findall(text):
            if token.isalnum():
                tokens.append(token)
            elif tokens and self._completes(tokens[-1], token):
                tokens[-1] += token
            elif len(token) == 1 or not ("'" in token or "’" in token or "-" in token):
                tokens.append(token)
            else:
                tokens += self._without_clitics(token)
        return tokens

    def _completes(self, word: str, mark: str) -> bool:
        if mark == ".":
            return word in self._abbreviations or (word.istitle() and word.lower() in self._abbreviations)
        return mark in "'’" and len(word) > 1 and self._proclitic.fullmatch(word + mark) is not None

    def _without_clitics(self, token: str) -> list[str]:
        tokens = [token]
        if (match := self._proclitic.match(token)) and match.end() < len(token):
            tokens = [match[0], token[match.end() :]]
        if match := self._enclitic.search(tokens[-1]):
            tokens[-1:] = [tokens[-1][: match.start()], match[0]]
        return tokens


def _any_of(clitics: list[str]) -> str:
    return "|".join(re.escape(clitic).replace("'", "['’]") for clitic in clitics) or "(?!)"
