"""Guesses the structure of plain text. No character but a line-end hyphen is dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from termloom.corpusbuilder.hyphens import Spellings
from termloom.corpusbuilder.nodes import Child, Node, heading, text_of
from termloom.corpusbuilder.shaping import shape
from termloom.corpusbuilder.wrapping import BULLET, ends_sentence, paragraphs, runs_on, wrapping_width

_UNDERLINE = re.compile(r"([-=~^*#_+\"'`])\1{2,}")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SECTION_NUMBER = re.compile(r"\d+(\.\d+)*")
LONGEST_HEADING = 80  # characters


@dataclass(slots=True)
class _Paragraph:
    lines: list[str]
    stands_alone: bool  # blank lines are above and below it
    is_rule: bool  # a line of dashes or the like, right under or above text
    page: int


def plain_lines(text: str) -> str:
    """The text with line feeds for line ends, and without what terminals and old editors leave in it."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return (_COLOUR.sub("", text) if "\x1b" in text else text).replace("\0", "").rstrip("\x1a")


def text_blocks(text: str) -> list[Node]:
    text = plain_lines(text)
    found = list(_paragraphs(text))
    spellings = Spellings(text)
    blocks: list[Node] = []
    underlines: list[str] = []  # in order of first use, which gives their levels
    page = 0 if "\f" in text.strip() else 1
    previous = ""  # the last line of the last paragraph
    for paragraph, following in pairwise([*found, _Paragraph([" "], False, False, 0)]):
        lines = paragraph.lines
        text = spellings.join(lines) if len(lines) > 1 else lines[0]
        content: list[Child] = [text]
        if paragraph.page != page:
            page = paragraph.page
            content.insert(0, Node("pb", [], {"n": str(page)}))
        if previous and text[0].islower() and runs_on(previous, text):  # a page break, or double spacing
            drop, between = spellings.separator(previous, text)
            last = blocks[-1].children
            last[-1] = str(last[-1])[: len(str(last[-1])) - drop] + between
            last += content
        elif following.is_rule and _is_underline(following, paragraph):
            underlines += [] if following.lines[0][0] in underlines else following.lines[0][0]
            blocks.append(heading(underlines.index(following.lines[0][0]) + 1, content))
        elif paragraph.stands_alone and len(text) <= LONGEST_HEADING and _is_heading(text, following):
            numbers = _SECTION_NUMBER.match(text)
            blocks.append(heading(10 + (min(numbers[0].count("."), 5) if numbers else 0), content))
        else:  # a dash opens a line of dialogue, not an item
            blocks.append(Node("item" if BULLET.match(text) and text[0] not in "–—" else "p", content))
        previous = lines[-1] if blocks[-1].tag != "head" else ""
    return blocks


def _paragraphs(text: str) -> Iterator[_Paragraph]:
    runs = [
        (number, list(run))
        for number, page in enumerate(text.split("\f"), 1)
        for has_text, run in groupby(map(str.rstrip, page.splitlines()), bool)
        if has_text
    ]
    width = wrapping_width([run for _, run in runs])
    for page, run in runs:
        if len(run) == 1:
            yield _Paragraph([run[0].lstrip()], True, False, page)
            continue
        for rule, lines in groupby(run, _UNDERLINE.fullmatch):
            for paragraph in [list(lines)] if rule else paragraphs(list(lines), width):
                yield _Paragraph(paragraph, False, bool(rule), page)


def _is_underline(rule: _Paragraph, above: _Paragraph) -> bool:
    is_title = len(above.lines) == 1 and not above.stands_alone and not above.is_rule
    return (
        is_title
        and len(above.lines[0]) <= LONGEST_HEADING
        and abs(len(rule.lines[0]) - len(above.lines[0])) < 4
    )


def _is_heading(line: str, following: _Paragraph) -> bool:
    """A short line with no stop, above prose."""
    if not (line[0].isupper() or line[0].isdigit()):
        return False
    is_title = not ends_sentence(line) and line[-1] != "," and any(map(str.isalpha, line))
    is_above_prose = sum(map(len, following.lines)) > LONGEST_HEADING and not following.lines[0][0].islower()
    return is_title and is_above_prose


def free_prose(blocks: list[Node]) -> list[Node]:
    """Where a document is nearly all preformatted prose, as an RFC's page is, read that as plain text."""
    code = " ".join([text_of(block) for block in blocks if block.tag == "eg"])
    words = code.split()
    if not words or sum(word.strip(".,").isalpha() for word in words) < 0.8 * len(words):
        return blocks
    if sum(len(text_of(block)) for block in blocks if block.tag != "eg") * 4 > len(code):
        return blocks
    return [
        part
        for block in blocks
        for part in (shape(list(text_blocks(text_of(block)))) if block.tag == "eg" else [block])
    ]
