"""Guesses the structure of plain text. No character but a line-end hyphen is dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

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
    for place, paragraph in enumerate(found):
        content = spellings.join(paragraph.lines) if len(paragraph.lines) > 1 else paragraph.lines[0]
        following = found[place + 1] if place + 1 < len(found) else None
        turn: list[Child] = [Node("pb", [], {"n": str(paragraph.page)})] if paragraph.page != page else []
        page = paragraph.page
        if previous and runs_on(previous, content):  # across a page break, or in double-spaced text
            drop, between = spellings.separator(previous, content)
            last = blocks[-1].children
            last[-1] = str(last[-1])[: len(str(last[-1])) - drop] + between
            last += [*turn, content]
        elif following and len(content) <= LONGEST_HEADING and _is_underline(following, paragraph):
            underlines += [] if following.lines[0][0] in underlines else following.lines[0][0]
            blocks.append(heading(underlines.index(following.lines[0][0]) + 1, [*turn, content]))
        elif following and paragraph.stands_alone and _is_heading(content, following):
            numbers = _SECTION_NUMBER.match(content)
            blocks.append(heading(10 + (min(numbers[0].count("."), 5) if numbers else 0), [*turn, content]))
        elif BULLET.match(content) and content[0] not in "–—":  # a dash opens a line of dialogue
            blocks.append(Node("item", [*turn, content]))
        else:
            blocks.append(Node("p", [*turn, content]))
        previous = paragraph.lines[-1] if blocks[-1].tag != "head" else ""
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
            yield _Paragraph([run[0].lstrip()], True, page)
            continue
        for rule, lines in groupby(run, _UNDERLINE.fullmatch):
            for paragraph in [list(lines)] if rule else paragraphs(list(lines), width):
                yield _Paragraph(paragraph, False, page)


def _is_underline(paragraph: _Paragraph, above: _Paragraph) -> bool:
    line = paragraph.lines[0]
    if paragraph.stands_alone or above.stands_alone or not _UNDERLINE.fullmatch(line):
        return False
    return abs(len(line) - len(above.lines[0])) < 4 and not _UNDERLINE.fullmatch(above.lines[0])


def _is_heading(line: str, following: _Paragraph) -> bool:
    """A short line with no stop, above prose."""
    if len(line) > LONGEST_HEADING or not (line[0].isupper() or line[0].isdigit()):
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
