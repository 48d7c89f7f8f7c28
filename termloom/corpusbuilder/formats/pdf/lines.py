"""A page's lines, with their places and fonts. Asking PDFium about every character would take too long."""

import ctypes
import math
import re
import unicodedata
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from termloom.tei import xml_safe

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", SUPERSCRIPTS)
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")  # PDFium ends a hyphenated line with U+FFFE alone
_NUMBER = re.compile(r"[0-9]+")
_SPACE = re.compile(r" +")
_PRIVATE = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_BOLD = re.compile(rb"bold|black|heavy|demi|medi\b|medi[^u]|[-.]B\b|[CS][MF]\w*BX|CMB\d", re.I)
_MONOSPACED = re.compile(rb"courier|mono(?!type)|monl|consol|menlo|typewriter|[CS][MF]\w*TT", re.I)
# TeX's older fonts draw an accent, then its letter.
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile("([´¨ˆ˜ˇ])([aeiıoucnAEIOUCN]|(?<=ˇ)[szSZ])")
# An old TeX font with no map has its ligatures at these codes.
_TEX_LIGATURES = str.maketrans(
    {"\x0b": "ff", "\x0c": "fi", "\x0e": "ffi", "\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi"}
)
_TEX_LIGATURE = re.compile(r"[\x0b\x0c\x0e\x1b-\x1e](?=[a-z])")


class Gap(NamedTuple):
    """A space wide enough to part two cells or columns."""

    offset: int  # in the line's text
    left: float
    right: float


@dataclass(slots=True)
class Line:
    """Places are in points, turned so that the line runs left to right; `y` grows downwards."""

    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float
    is_bold: bool
    is_monospaced: bool
    is_unmapped: bool
    turn: int  # quarter turns
    page: int
    gaps: list[Gap] = field(default_factory=list)
    picture: bytes = b""  # a PNG, where the line starts a figure's caption


@dataclass
class Page:
    label: str  # what the file calls it; may be empty
    height: float = 0.0
    lines: list[Line] = field(default_factory=list)  # in the order in which they are drawn
    fault: str = ""  # "scanned" or "damaged"


def read_page(document: pdfium.PdfDocument, index: int) -> Page:
    try:
        with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
            _, bottom, _, top = page.get_bbox()
            lines = _Characters(text_page, index, top).lines(page.get_width())
            is_scan = len(lines) < 4 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            return Page(document.get_page_label(index), top - bottom, lines, "scanned" if is_scan else "")
    except pdfium.PdfiumError:
        return Page("", fault="damaged")


@lru_cache(maxsize=1000)
def _font_kind(name: bytes) -> tuple[bool, bool]:
    """Whether it is bold, and whether monospaced. The prefix of a subset is random letters."""
    name = name.rpartition(b"+")[2]
    return bool(_BOLD.search(name)), bool(_MONOSPACED.search(name))


class _Characters:
    def __init__(self, text_page: pdfium.PdfTextPage, page: int, top: float) -> None:
        self.handle, self.page, self.top = text_page.raw, page, top
        self.matrix, self.box, self.name = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.create_string_buffer(128)
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        count = text_page.count_chars()
        self.text = text_page.get_text_range() if count else ""
        if len(self.text) != count:  # it left characters out or paired them, so offsets would be wrong
            codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join("\ufffe" if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)

    def lines(self, page_width: float) -> list[Line]:
        spans = [
            (match.start(), match.start() + len(match[0].rstrip())) for match in _LINE.finditer(self.text)
        ]
        spans = [part for span in spans for part in self._unfold(*span)]
        lines = [self._line(*span) for span in spans]
        # Columns that were drawn line by line across the page show in a few of its wide lines.
        wide = [place for place, line in enumerate(lines) if line.right - line.left > 0.55 * page_width]
        probes = wide[len(wide) // 8 :: len(wide) // 4 + 1]
        has_gutter = sum(bool(self._gaps(lines[place], spans[place][0])) for place in probes) > 1
        joined: list[Line] = []
        for line, (start, _) in zip(lines, spans, strict=True):
            is_too_wide_for_its_text = line.right - line.left > 0.56 * line.size * len(line.text)
            if has_gutter or is_too_wide_for_its_text:
                line.gaps = self._gaps(line, start)
            if joined and _is_same_line(joined[-1], line):
                _extend(joined[-1], line, has_space=self.text[start - 3 : start - 2] == " ")
            else:
                joined.append(line)
        for line in joined:
            text = mend_letters(line.text)
            if text != line.text:
                line.gaps = [
                    gap._replace(offset=len(mend_letters(line.text[: gap.offset]))) for gap in line.gaps
                ]
                line.gaps = [gap for gap in line.gaps if 0 < gap.offset < len(text)]
                line.text = text
        return [line for line in joined if line.text]

    def _unfold(self, start: int, end: int) -> list[tuple[int, int]]:
        """PDFium misses the end of a line when the next starts with a raised mark."""
        first, last = self._origin(start), self._origin(end - 1)
        if abs(first[1] - last[1]) < 5 or abs(first[0] - last[0]) < 0.01:
            return [(start, end)]
        spans = []
        for space in _SPACE.finditer(self.text, start, end):
            before, after = self._origin(space.start() - 1), self._origin(space.end())
            if after[0] < before[0] - 20 and after[1] < before[1] - 2:
                spans.append((start, space.start()))
                start = space.end()
        return [*spans, (start, end)]

    def _origin(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self.handle, index, self.x, self.y)
        return self.x.value, self.y.value

    def _size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self.handle, index, self.matrix)
        return abs(raw.FPDFText_GetFontSize(self.handle, index)) * math.hypot(self.matrix.c, self.matrix.d)

    def _font(self, index: int) -> tuple[bool, bool]:
        raw.FPDFText_GetFontInfo(self.handle, index, self.name, len(self.name), None)
        return _font_kind(self.name.value)

    def _extent(self, index: int, turn: int) -> tuple[float, float]:
        """Where a character starts and ends along its line."""
        box = self.box
        raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        if turn == 0:
            return box.left, box.right
        return ((box.bottom, box.top), (-box.right, -box.left), (-box.top, -box.bottom))[turn - 1]

    def _line(self, start: int, end: int) -> Line:
        """The font is that of a letter in the middle: the ends may be bullets or note calls."""
        text, last = self.text[start:end], end - 1
        middle = (start + last) // 2
        while middle < last and not self.text[middle].isalpha():
            middle += 1
        size = self._size(middle)
        turn = round(math.atan2(self.matrix.b, self.matrix.a) / (math.pi / 2)) % 4
        across, up = self._origin(middle)
        y = (self.top - up, across, up, -across)[turn]
        is_bold, is_monospaced = self._font(middle)
        if is_bold or is_monospaced:
            letters = [index for index in range(start, end) if self.text[index].isalpha()] or [middle]
            kinds = [self._font(letters[place * (len(letters) - 1) // 4]) for place in (0, 1, 3, 4)]
            is_bold = is_bold and all(bold for bold, _ in kinds)
            is_monospaced = is_monospaced and all(monospaced for _, monospaced in kinds)
        for digits in _NUMBER.finditer(text):
            if len(digits[0]) < 4 and self._is_raised(start + digits.start(), size, y):
                text = text[: digits.start()] + digits[0].translate(_RAISE) + text[digits.end() :]
        is_unmapped = raw.FPDFText_HasUnicodeMapError(self.handle, middle) == 1
        if is_unmapped:  # one odd symbol does not condemn its line
            is_unmapped = (
                sum(raw.FPDFText_HasUnicodeMapError(self.handle, i) for i in range(start, end))
                > len(text) / 2
            )
        elif not text.isprintable():
            is_unmapped = len(_PRIVATE.findall(text)) > 1 + len(text) / 2
        left, right = self._extent(start, turn)[0], self._extent(last, turn)[1]
        left, right = min(left, right), max(left, right)  # a script may run right to left
        text = text.replace("\ufffe", "-")
        return Line(
            text, left, right, y, max(round(size, 1), 1), is_bold, is_monospaced, is_unmapped, turn, self.page
        )

    def _is_raised(self, index: int, size: float, y: float) -> bool:
        return self._size(index) <= 0.85 * size and self.top - self._origin(index)[1] < y - 0.15 * size

    def _gaps(self, line: Line, start: int) -> list[Gap]:
        if line.is_monospaced:
            return []
        spaces = [
            Gap(
                space.start(),
                self._extent(start + space.start() - 1, line.turn)[1],
                self._extent(start + space.end(), line.turn)[0],
            )
            for space in _SPACE.finditer(line.text)
        ]
        # Justified text may have wide spaces, but then all of them are.
        narrowest = min((gap.right - gap.left for gap in spaces), default=0)
        least = min(max(0.9 * line.size, 2 * narrowest), 2 * line.size)
        return [gap for gap in spaces if gap.right - gap.left > least]


def mend_letters(text: str) -> str:
    if not text.isprintable():
        text = _TEX_LIGATURE.sub(lambda code: code[0].translate(_TEX_LIGATURES), text)
        text = xml_safe(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")).strip()
    return _LOOSE_ACCENT.sub(
        lambda m: unicodedata.normalize("NFC", m[2].replace("ı", "i") + _ACCENTS[m[1]]), text
    )


def _is_same_line(line: Line, piece: Line) -> bool:
    """PDFium breaks a line where its baseline shifts, as it does around a superscript."""
    size = max(line.size, piece.size)
    is_beside = -0.5 * size < piece.left - line.right < size and line.turn == piece.turn
    return is_beside and abs(piece.y - line.y) < 0.6 * min(size, 2 * min(line.size, piece.size))


def _extend(line: Line, piece: Line, has_space: bool) -> None:
    if line.text.isdecimal() and line.size < 0.85 * piece.size and line.y < piece.y:
        line.text = line.text.translate(_RAISE)
    elif piece.text.isdecimal() and piece.size < 0.85 * line.size and piece.y < line.y:
        piece.text = piece.text.translate(_RAISE)
    if len(piece.text) > len(line.text):
        line.y, line.size, line.is_bold = piece.y, piece.size, piece.is_bold
        line.is_monospaced, line.is_unmapped = piece.is_monospaced, piece.is_unmapped
    line.text += " " if has_space or piece.left - line.right > 0.15 * line.size else ""
    line.gaps += [gap._replace(offset=gap.offset + len(line.text)) for gap in piece.gaps]
    line.text += piece.text
    line.right = piece.right
