"""Removes running headers, footers and page numbers, and gives each page its label."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from termloom.corpusbuilder.formats.pdf.lines import Line, Page

MARGIN = 0.2  # of the page's height
MOST_ROWS = 4  # in a header or a footer
_ROMAN = r"\b(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})\b"
_NUMERAL = re.compile(rf"\d+|{_ROMAN}")
_PAGE_NUMBER = re.compile(rf"\W*(?:(?:page|p\.) )?(?:\d{{1,4}}|{_ROMAN})(?: ?(?:/|of) ?\d+)?\W*", re.I)
_PRINTED_BY_BROWSER = re.compile(r"(https?|file)://\S+ \d+/\d+$|\d+/\d+/\d+, \d+:\d\d")
_OUTER_NUMBER = re.compile(r"^\W{0,2}(\d{1,5})\b|\b(\d{1,5})\W{0,2}$")


def remove_furniture(pages: list[Page]) -> None:
    """A place in the margin holds furniture if most lines there recur or carry their page's number."""
    sizes = [line.size for page in pages for line in page.lines]
    body_size = median(sizes) if sizes else 0
    marginal = [line for page in pages for line in _marginal(page)]
    offset = _numbering(marginal, len(pages))
    furniture = {
        id(line) for line in marginal if _PAGE_NUMBER.fullmatch(line.text) and line.size < 1.3 * body_size
    }
    everywhere = Counter((line.turn, round(line.y)) for page in pages for line in page.lines)
    for place in _places(marginal):
        pages_with = Counter(key for key, _ in {(_key(line), line.page) for line in place})
        # "Chapter 3" recurs too, but it is large and on few pages.
        is_small = median(line.size for line in place) <= 1.15 * body_size
        least = 2 if is_small else max(2, 0.4 * len(pages))
        sure = [
            line
            for line in place
            if pages_with[_key(line)] >= least or (is_small and offset in _offsets(line))
        ]
        lines_here = sum(everywhere[key] for key in {(line.turn, round(line.y)) for line in place})
        if len(sure) > lines_here / 2:
            largest = max(line.size for line in sure)
            furniture |= {id(line) for line in (place if len(sure) > 2 else sure) if line.size <= largest}
    # A first or a landscape page has the same words in another place.
    known = {_key(line) for line in marginal if id(line) in furniture and len(line.text) > 10}
    furniture |= {id(line) for line in marginal if _key(line) in known and line.size <= 1.15 * body_size}
    furniture |= {id(line) for line in marginal if _PRINTED_BY_BROWSER.match(line.text)}
    if len(furniture) == len(sizes) and not any(page.fault for page in pages):
        furniture = set()  # short pages that are all alike, and no scan with a stamp
    for index, page in enumerate(pages):
        page.lines = [line for line in page.lines if id(line) not in furniture]
        page.label = page.label or str(
            index + offset if offset is not None and index + offset > 0 else index + 1
        )


def _marginal(page: Page) -> Iterator[Line]:
    """The lines at the top and bottom that white space parts from the rest, and any few that run sideways."""
    turns = Counter(line.turn for line in page.lines)
    yield from (line for line in page.lines if line.turn and turns[line.turn] <= MOST_ROWS)
    upright = sorted((line for line in page.lines if not line.turn), key=lambda line: line.y)
    for lines in (upright, upright[::-1]):
        rows = end = 0
        for count, (line, inner) in enumerate(pairwise([*lines, None]), 1):
            assert line is not None
            is_top = lines is upright
            if rows == MOST_ROWS or (line.y if is_top else page.height - line.y) > MARGIN * page.height:
                break
            distance = abs(inner.y - line.y) if inner else page.height
            rows += distance > 0.5 * line.size
            is_outer_type = (
                rows == 1 and not end and distance > line.size and inner and inner.size != line.size
            )
            end = count if distance > 1.7 * line.size or is_outer_type else end
        yield from lines[:end]


def _places(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines of all pages, grouped by their height."""
    place: list[Line] = []
    for line in sorted(lines, key=lambda line: (line.turn, line.y)):
        if place and (line.turn != place[0].turn or line.y - place[0].y > 2):
            yield place
            place = []
        place.append(line)
    if place:
        yield place


def _key(line: Line) -> str:
    """What stays the same from page to page."""
    return "".join(_NUMERAL.sub("", line.text).split())


def _offsets(line: Line) -> set[int]:
    """For each number at an end of the line, how far it is from the page's index."""
    return {int(first or last) - line.page for first, last in _OUTER_NUMBER.findall(line.text)}


def _numbering(marginal: list[Line], pages: int) -> int | None:
    """What to add to a page's index to get its printed number."""
    votes = Counter(
        offset for offset, _ in {(offset, line.page) for line in marginal for offset in _offsets(line)}
    )
    return next((offset for offset, count in votes.most_common(1) if count >= max(2, 0.4 * pages)), None)
