"""Spans in their context, sorted by it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Ints
from termloom.errors import unknown
from termloom.tagger.tokens import Flag, Tokens
from termloom.workspace.reader.spans import Spans
from termloom.workspace.reader.survey import Survey, survey_of

# How far context reaches: at most this many tokens a side, and never past these bounds.
WIDTHS: dict[str, tuple[int, Callable[[Survey, Ints], tuple[Ints, Ints]]]] = {
    "line": (18, Survey.blocks),
    "sentence": (80, Survey.sentences),
    "wide": (70, Survey.documents),
}
ORDERS = ("document", "left", "right")
SORTED_WORDS = 3  # as far as their places in the alphabet fit in one 64-bit key


@dataclass(frozen=True)
class Line:
    left: str  # `left` and `right` hold the spaces around the hit
    hit: str
    right: str
    language: str
    document_id: int
    document_name: str
    page: str | None
    position: int  # of the hit's first token in its document
    size: int

    @property
    def text(self) -> str:
        return self.left + self.hit + self.right

    @property
    def source(self) -> str:
        return f"{self.document_name}, p. {self.page}" if self.page else self.document_name


def make_lines(spans: Spans, width: str, name_of: Callable[[int], str]) -> list[Line]:
    if width not in WIDTHS:
        raise unknown("width", width, WIDTHS)
    extraction, (reach, bounds) = spans.extraction, WIDTHS[width]
    survey, tokens = survey_of(extraction), extraction.tokens
    first = np.maximum(bounds(survey, spans.start)[0], spans.start - reach)
    last = np.minimum(bounds(survey, spans.end - 1)[1], spans.end + reach)
    columns = first, spans.start, spans.end, last, spans.document_ids, survey.documents(spans.start)[0]
    return [
        Line(
            _spell(tokens, left, start) + (_gap(tokens, start) if left < start else ""),
            _spell(tokens, start, end),
            (_gap(tokens, end) if end < right else "") + _spell(tokens, end, right),
            extraction.language.code,
            document,
            name_of(document),
            extraction.page_of(start),
            start - document_start,
            end - start,
        )
        for left, start, end, right, document, document_start in np.column_stack(columns).tolist()
    ]


def _spell(tokens: Tokens, start: int, end: int) -> str:
    cuts = [start, *(start + 1 + np.flatnonzero(tokens.flags[start + 1 : end] & Flag.BLOCK_START)), end]
    return " ¶ ".join(map(tokens.spell, cuts, cuts[1:]))


def _gap(tokens: Tokens, position: int) -> str:
    """What stands before a token."""
    if tokens.flags[position] & Flag.BLOCK_START:
        return " ¶ "
    return "" if tokens.flags[position - 1] & Flag.JOINED else " "


def sort_spans(spans: Spans, order: str) -> Spans:
    """By the words to the right, or by those to the left, nearest first. Lines without any come last."""
    if order not in ORDERS:
        raise unknown("order", order, ORDERS)
    if order == "document":
        return spans
    survey, tokens = survey_of(spans.extraction), spans.extraction.tokens
    first, last = survey.blocks(spans.start)
    nearest, step = (spans.start - 1, -1) if order == "left" else (spans.end, 1)
    is_mark = survey.tags_of("PUNCT", "SYM", "NUM")
    past_words = len(tokens.words)
    bits = (2 * past_words).bit_length()
    key = np.zeros(len(spans), np.int64)
    for distance in range(min(SORTED_WORDS, 63 // bits)):
        position = nearest + step * distance
        inside = (first <= position) & (position < last)
        position = np.where(inside, position, 0)
        # Words say more about a term than the punctuation and figures that an alphabet puts first.
        place = survey.word_order[tokens.word[position]] + past_words * is_mark[tokens.tag[position]]
        key = key << bits | np.where(inside, place, 2 * past_words)
    return spans[np.argsort(key, kind="stable")]
