"""PDF. PDFium gives characters and their places; the structure comes from our own rules of layout."""

import re
from contextlib import closing

import pypdfium2 as pdfium

from termloom.corpusbuilder.documents import DAMAGED, LOCKED, Draft
from termloom.corpusbuilder.documents import NOT_A_TEXT as NOT_A_TEXT
from termloom.corpusbuilder.formats.pdf.figures import draw_figures
from termloom.corpusbuilder.formats.pdf.furniture import remove_furniture
from termloom.corpusbuilder.formats.pdf.lines import Page, read_page
from termloom.corpusbuilder.formats.pdf.structure import build_nodes
from termloom.corpusbuilder.writing import draft
from termloom.errors import TermloomError

_LOCKS = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_NOT_A_TITLE = re.compile(r"^(Microsoft \w+ - |untitled|about:blank)|\.\w{3,4}$", re.I)
_OCR = "Run OCR on it, for instance with OCRmyPDF, and add the result."


def read(data: bytes) -> Draft:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        raise TermloomError(LOCKED if error.err_code in _LOCKS else DAMAGED) from error
    with closing(document):
        pages = [read_page(document, index) for index in range(len(document))]
        draw_figures(document, pages)
        information = document.get_metadata_dict()
    notices = _remove_unmapped(pages)
    remove_furniture(pages)
    if not any(page.lines for page in pages):
        raise TermloomError(f"The PDF has no text, so it is probably a scan. {_OCR}")
    for fault, advice in (
        ("scanned", "have only pictures and no text; a scan needs OCR"),
        ("damaged", "are damaged"),
    ):
        if labels := [page.label for page in pages if page.fault == fault and not page.lines]:
            shown = ", ".join(labels[:10]) + (", …" if len(labels) > 10 else "")
            notices.append(f"{len(labels)} of its {len(pages)} pages ({shown}) {advice}.")
    date = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", information["CreationDate"])
    metadata = {
        "title": "" if _NOT_A_TITLE.search(information["Title"]) else information["Title"],
        "author": information["Author"],
        "date": "-".join(date.groups()) if date else "",
    }
    return draft(build_nodes(pages), metadata, notices)


def _remove_unmapped(pages: list[Page]) -> list[str]:
    """Drop text whose font does not say which letters it draws, unless its codes happen to be right."""
    for page in pages:
        if _is_glyph_numbers("".join([line.text for line in page.lines])):
            for line in page.lines:
                line.is_unmapped = True
    unmapped = " ".join(line.text for page in pages for line in page.lines if line.is_unmapped)
    if not unmapped or _reads_as_words(unmapped):
        return []
    for page in pages:
        page.lines = [line for line in page.lines if not line.is_unmapped]
    share = len(unmapped) / (len(unmapped) + sum(len(line.text) for page in pages for line in page.lines))
    if share > 0.5:
        raise TermloomError(f"The PDF's fonts have no Unicode map, so its text comes out as nonsense. {_OCR}")
    return [f"{share:.0%} of its text is left out: its font has no Unicode map."] if share >= 0.01 else []


def _is_glyph_numbers(text: str) -> bool:
    """A font that numbers its glyphs from the start of ASCII yields mostly signs, and PDFium sees no fault."""
    start = text[:2000]
    if not re.search('[!"#]', text) or len(re.findall(r"[^\W\d_A-Z]{4}", start)) * 100 > len(start):
        return False
    signs = re.findall(r"[!-+]", text)
    return len(set(signs)) > 2 and len(signs) > 0.2 * len(text)


def _reads_as_words(text: str) -> bool:
    """Old TeX fonts have no map but use ASCII's codes."""
    letters, vowels = len(re.findall("[a-z]", text)), len(re.findall("[aeiou]", text))
    return letters > 0.5 * len(text) and 0.3 < vowels / letters < 0.55 and text.count(" ") > 0.08 * len(text)
