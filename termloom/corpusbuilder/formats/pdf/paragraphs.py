"""Finds paragraphs in blocks, tells their kinds, and follows them across columns and pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from termloom.corpusbuilder.formats.pdf.figures import FIGURE_CAPTION
from termloom.corpusbuilder.formats.pdf.layout import Block, Norms
from termloom.corpusbuilder.formats.pdf.lines import SUPERSCRIPTS, Line
from termloom.corpusbuilder.wrapping import BULLET, ends_sentence

NOTE_MARK = re.compile(rf"[{SUPERSCRIPTS}]+|\d{{1,3}}(?=[.)]? ?[^\W\da-zа-я])|[*†‡]+")
_ENTRY = re.compile(r"\[[\w+ -]{1,12}\] ")
_TABLE_CAPTION = r"(?:tab(?:le|leau|la|ela?)|tábla|табела) ?[A-Z]?[\d.]*\d\s*[.:–—-] |\d+\. taula\b"
_CAPTION = re.compile(f"{FIGURE_CAPTION}|{_TABLE_CAPTION}", re.I)
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s*\w{1,4}$")
_WORD = re.compile(r"[^\W\dA-Z_]{4}")
_RELATION = re.compile("[=≤≥≈≡∑∫∈]")
_NUMBERED = re.compile(r"\d+(\.\d*)* ")
LONGEST_HEADING = 200  # characters


@dataclass
class Paragraph:
    kind: str  # p, head, item, caption, eg, formula, row or note
    lines: list[Line]
    is_indented: bool = False
    ends_full: bool = False  # its last line reaches the margin


def find_paragraphs(pages: list[list[Block]], norms: Norms) -> list[Paragraph]:
    found: list[Paragraph] = []
    open_note: Paragraph | None = None  # one that breaks off in mid-sentence
    for blocks in pages:
        rows = _table_rows([line for block in blocks for line in block.lines if line.gaps], norms)
        notes: list[Paragraph] = []
        for block in blocks:
            for place, paragraph in enumerate(_split(block, norms, rows)):
                is_low = _is_under_the_text(paragraph, blocks, norms)
                if is_low and (NOTE_MARK.match(paragraph.lines[0].text) or (place and notes)):
                    paragraph.kind, open_note = "note", paragraph
                    notes.append(paragraph)
                elif is_low and open_note and _goes_on_with(open_note, paragraph):
                    open_note.lines += paragraph.lines
                elif host := _host(found, paragraph, norms, starts_block=place == 0):
                    host.lines += paragraph.lines
                    host.ends_full = paragraph.ends_full
                else:
                    found.append(paragraph)
        found += notes
    return list(_gather_formulas(found))


def _gather_formulas(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """A displayed formula comes as a run of scraps with signs and no words."""

    def is_scrap(paragraph: Paragraph) -> bool:
        return paragraph.kind in ("p", "row") and not any(_WORD.search(line.text) for line in paragraph.lines)

    for are_scraps, group in groupby(paragraphs, is_scrap):
        run = list(group)
        lines = [line for paragraph in run for line in paragraph.lines] if are_scraps else []
        if any(_RELATION.search(line.text) for line in lines) and len(lines) < 50:
            yield Paragraph("formula", lines)
        else:
            yield from run


def _goes_on_with(note: Paragraph, paragraph: Paragraph) -> bool:
    last, first = note.lines[-1], paragraph.lines[0]
    return first.page - last.page < 2 and first.size == last.size and not ends_sentence(last.text)


def _table_rows(gapped: list[Line], norms: Norms) -> set[int]:
    """The lines, by `id`, whose gaps line up with a neighbour's or are very wide. A bullet's gap makes no table."""
    lines = [
        line for line in gapped if not _is_list_line(line) and not _CONTENTS_LINE.search(line.text[-30:])
    ]
    rows = {
        id(line)
        for line in lines
        if not _is_prominent(line, norms)
        and len(line.gaps) < line.text.count(" ")  # else it is justified, and stretched by a long next word
        and any(gap.right - gap.left > 3 * line.size for gap in line.gaps)
    }
    for line, below in pairwise(lines):
        shared = sum(any(a.left < b.right and b.left < a.right for b in below.gaps) for a in line.gaps)
        if 0 < below.y - line.y < 6 * line.size and shared * 2 > max(len(line.gaps), len(below.gaps)):
            rows |= {id(line), id(below)}
    return rows


def _is_list_line(line: Line) -> bool:
    start = line.text[: line.gaps[0].offset]
    return len(line.gaps) == 1 and bool(
        BULLET.match(line.text) or _ENTRY.match(line.text) or re.fullmatch(r"[A-Z]?[\d.]+", start)
    )


def _split(block: Block, norms: Norms, rows: set[int]) -> Iterator[Paragraph]:
    def kind_of(line: Line) -> str:
        return "row" if id(line) in rows else "eg" if line.is_monospaced and not norms.is_monospaced else "p"

    kinds = [kind_of(line) for line in block.lines]
    for place in range(1, len(kinds)):  # a long name in code type may fill a line of prose
        above = block.lines[place - 1]
        if kinds[place - 1 : place + 2] == ["p", "eg", "p"] and not ends_sentence(above.text):
            kinds[place] = "p"
    for kind, group in groupby(zip(kinds, block.lines, strict=True), lambda pair: pair[0]):
        lines = [line for _, line in group]
        if kind != "p":
            yield Paragraph(kind, lines)
            continue
        start = 0
        for end in range(1, len(lines) + 1):
            if end == len(lines) or _breaks(lines[start], lines[end - 1], lines[end], block, norms):
                first, last = lines[start], lines[end - 1]
                is_indented = end - start > 1 and first.left - lines[start + 1].left > 0.5 * first.size
                ends_full = _is_full(last, "Averylongword", block, norms)
                yield Paragraph(_kind(lines[start:end], norms), lines[start:end], is_indented, ends_full)
                start = end


def _is_full(line: Line, following: str, block: Block, norms: Norms) -> bool:
    """Whether the next word would not have fitted on the line."""
    width = line.right - line.left
    word = (len(following.split(" ", 1)[0]) + 3) * width / len(line.text)
    is_long = width > 0.6 * norms.width or (
        following[0].islower() and line.text.count(" ") > 2 and len(block.lines) > 2
    )
    return line.right + 1.2 * word > block.right and is_long


def _is_hyphenated(line: Line) -> bool:
    return line.text[-1] in "-\u00ad" and line.text[-2:-1].isalpha()


def _breaks(first: Line, line: Line, below: Line, block: Block, norms: Norms) -> bool:
    """Whether a paragraph that starts with `first` ends between two lines of one block."""
    is_full, is_lower = _is_full(line, below.text, block, norms), below.text[0].islower()
    has_stop = ends_sentence(line.text.rstrip(SUPERSCRIPTS))
    if _CONTENTS_LINE.search(line.text[-30:]):
        return True
    if BULLET.match(below.text) or _ENTRY.match(below.text) or (below.text[0] in SUPERSCRIPTS and has_stop):
        is_sibling = (
            bool(BULLET.match(first.text) or _ENTRY.match(first.text))
            and abs(first.left - below.left) < line.size
        )
        if has_stop or not is_full or is_sibling or below.text[0] in "•▪\uf0b7":
            return True
    # In ragged prose a line may fall well short, for instance before a long address.
    is_loose = is_full or (line is not first and line.right - line.left > 0.6 * norms.width)
    if _is_hyphenated(line) or (is_lower and is_loose and not has_stop and line.size < 1.3 * below.size):
        return False
    if abs(line.size - below.size) > 0.08 * line.size or line.is_bold != below.is_bold:
        return _is_prominent(first, norms) or _is_prominent(below, norms) or has_stop or not is_full
    if _is_prominent(line, norms):  # a heading wraps short of the margin, or is centred
        is_long = line.right - line.left > 0.6 * norms.width
        return bool(_NUMBERED.match(below.text)) or line.text[-1] in "!?" or not (is_long or is_lower)
    shift = (below.left - line.left) / line.size
    if shift > 0.5:  # a first line's indent, or the rest of a hanging paragraph
        return not is_full or (
            has_stop
            and (line is not first or below.right > block.right - 2 * line.size)
            and not BULLET.match(first.text)
            and not _ENTRY.match(first.text)
        )
    if shift < -0.5 and line is not first and has_stop:
        return True
    return not is_full


def _is_prominent(line: Line, norms: Norms) -> bool:
    return line.size > 1.12 * norms.size or (
        line.is_bold and not norms.is_bold and line.size > 0.88 * norms.size
    )


def _kind(lines: list[Line], norms: Norms) -> str:
    text = lines[0].text
    if _CAPTION.match(text):
        return "caption"
    if len(lines) <= 4 and all(_is_prominent(line, norms) for line in lines):
        whole = " ".join(line.text for line in lines)
        is_sentence = whole[-1] in ".,;" and len(whole) > 60 and lines[0].size <= 1.12 * norms.size
        is_entry = _CONTENTS_LINE.search(whole[-30:]) or (
            lines[-1].gaps and whole.rpartition(" ")[2].isdecimal()
        )
        if (
            len(whole) <= LONGEST_HEADING
            and sum(map(str.isalpha, whole)) > 1
            and not is_sentence
            and not is_entry
        ):
            return "head"
    return "item" if BULLET.match(text) and text[0] not in "–—" else "p"


def _is_under_the_text(paragraph: Paragraph, blocks: list[Block], norms: Norms) -> bool:
    """Small type below all the body text of its column, where footnotes are."""
    line = paragraph.lines[0]
    if line.size > 0.93 * norms.size or paragraph.kind not in ("p", "item"):
        return False
    column = [block for block in blocks if block.left < line.right and line.left < block.right]
    tops = [block.top for block in column if block.lines[0].size >= 0.95 * norms.size]
    return bool(tops) and max(tops) < line.y


def _host(found: list[Paragraph], paragraph: Paragraph, norms: Norms, starts_block: bool) -> Paragraph | None:
    """The earlier paragraph that this one goes on with, past any notes, captions and tables between them."""
    first = paragraph.lines[0]
    if not starts_block or paragraph.kind != "p":
        return None
    is_next = True
    for earlier in found[:-30:-1]:
        last = earlier.lines[-1]
        if last.page < first.page - 2 or (earlier.kind == "head" and last.size >= norms.size):
            return None
        if (
            earlier.kind in ("p", "item")
            and abs(last.size - first.size) <= 0.08 * first.size
            and last.turn == first.turn
        ):
            is_lower, has_stop = first.text[0].islower(), ends_sentence(last.text.rstrip(SUPERSCRIPTS))
            if _is_hyphenated(last) or (is_lower and earlier.ends_full and last.text[-1] != "."):
                return earlier if is_lower or is_next else None
            is_new_column = (
                is_next and (last.page < first.page or first.y < last.y) and not _ENTRY.match(first.text)
            )
            # After a stop, only the lack of an indent shows that the paragraph goes on.
            goes_on = not has_stop or (earlier.is_indented and len(paragraph.lines) > 1)
            is_listed = _CONTENTS_LINE.search(last.text[-30:])
            is_open = earlier.ends_full and goes_on and not is_listed
            return earlier if is_open and is_new_column and not paragraph.is_indented else None
        is_next = is_next and earlier.kind == "note"
    return None
