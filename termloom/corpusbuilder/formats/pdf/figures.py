"""The picture that belongs to a figure's caption: whatever is drawn between that and the prose above or below."""

import re
import struct
import zlib
from contextlib import closing, suppress
from itertools import islice

import pypdfium2 as pdfium

from termloom.corpusbuilder.formats.pdf.lines import Line, Page

FIGURE_CAPTION = r"(?:fig(?:ure|ura|uur|\.)|fíor|slika|слика) ?[A-Z]?[\d.]*\d\s*[.:–—-] |\d+\. irudia\b"
_STARTS_CAPTION = re.compile(FIGURE_CAPTION, re.I).match
MOST_FIGURES = 100  # in a document; no more would fit in its TEI
PROSE_LINE = 40  # characters; the labels in a drawing are shorter
SMALLEST, WIDEST_GAP = 20, 40  # points: a picture's sides, and its distance from its caption
LONGEST_SIDE = 700  # pixels

_Box = tuple[float, float, float, float]  # left, bottom, right, top, in PDF's own coordinates


def draw_figures(document: pdfium.PdfDocument, pages: list[Page]) -> None:
    """Give each caption's first line its picture."""
    captions = (line for page in pages for line in page.lines if not line.turn and _STARTS_CAPTION(line.text))
    for caption in islice(captions, MOST_FIGURES):
        # A picture that cannot be drawn costs no text.
        with suppress(pdfium.PdfiumError, ValueError), closing(document[caption.page]) as page:
            if not page.get_rotation() and (box := _find(page, pages[caption.page].lines, caption)):
                caption.picture = _draw(page, box)


def _find(page: pdfium.PdfPage, lines: list[Line], caption: Line) -> _Box | None:
    _, floor, _, ceiling = page.get_bbox()
    beside = [line for line in lines if line.left < caption.right and caption.left < line.right]
    prose = [line for line in beside if len(line.text) > PROSE_LINE or _STARTS_CAPTION(line.text)]
    left, right = min(line.left for line in prose), max(line.right for line in prose)
    baseline, heights = ceiling - caption.y, [ceiling - line.y for line in prose]
    above = min((height for height in heights if height > baseline + 1), default=ceiling)
    below = max((height for height in heights if height < baseline - SMALLEST), default=floor)
    drawn = [
        each.get_bounds()
        for each in page.get_objects(max_depth=1)
        if each.type != pdfium.raw.FPDF_PAGEOBJ_TEXT
    ]
    for low, high in ((baseline, above), (below, baseline)):
        parts = [
            box for box in drawn if low <= box[1] and box[3] <= high and box[0] < right and left < box[2]
        ]
        if parts:
            lefts, bottoms, rights, tops = zip(*parts, strict=True)
            box = min(lefts), min(bottoms), max(rights), max(tops)
            is_near = min(abs(box[1] - baseline), abs(box[3] - baseline)) < WIDEST_GAP
            if is_near and min(box[2] - box[0], box[3] - box[1]) > SMALLEST:
                return box
    return None


def _draw(page: pdfium.PdfPage, box: _Box) -> bytes:
    left, bottom, right, top = page.get_bbox()
    margins = [max(margin, 0) for margin in (box[0] - left, box[1] - bottom, right - box[2], top - box[3])]
    scale = min(2, LONGEST_SIDE / max(box[2] - box[0], box[3] - box[1]))
    bitmap = page.render(
        scale, crop=margins, rev_byteorder=True, force_bitmap_format=pdfium.raw.FPDFBitmap_BGR
    )
    return _png(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride)


def _png(pixels: bytes, width: int, height: int, stride: int) -> bytes:
    """RGB pixels as a PNG file, which is all that we would need an imaging library for."""
    rows = b"".join(b"\0" + pixels[start : start + 3 * width] for start in range(0, height * stride, stride))
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
