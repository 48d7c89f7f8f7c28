"""PDF layout, on pages that are drawn here."""

import base64
import textwrap
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.corpusbuilder import Document
from termloom.tei import parse_xml
from tests.corpusbuilder.files import blocks, convert, find, pdf, results
from tests.samples import OFFSHORE, WIND

PROSE = " ".join((WIND + OFFSHORE).split())


def column(lines, x=50, y=100):
    return [(x, y + 12 * place, line) for place, line in enumerate(lines)]


@pytest.mark.parametrize("order", ["by column", "right first", "by line"])
def test_columns_are_read_in_order_however_they_are_drawn(order):
    lines = textwrap.wrap(PROSE, 46)
    left, right = column(lines[:10]), column(lines[10:], x=270)
    drawn = {"by column": left + right, "right first": right + left}.get(order)
    drawn = drawn or sorted(left + right, key=lambda line: line[1])
    document = convert("a.pdf", pdf([(130, 60, "A title that spans both columns", 16, "B"), *drawn]))
    assert " ".join(blocks(document)) == "A title that spans both columns " + PROSE


def test_a_paragraph_crosses_pages_without_their_furniture():
    lines = textwrap.wrap(PROSE, 60)
    pages = [
        [(50, 40, f"Wind report, {chapter}"), *column(lines[start : start + 4]), (250, 760, f"Page {number}")]
        for number, (start, chapter) in enumerate(
            [(0, "rotors"), (4, "rotors"), (8, "rotors"), (12, "cables")], 41
        )
    ]
    document = convert("a.pdf", pdf(*pages))
    assert " ".join(blocks(document)) == PROSE
    assert len(blocks(document)) < 4
    assert find(document, "//t:pb/@n") == ["41", "42", "43", "44"]


def test_a_word_broken_across_pages_is_one_word():
    first = [
        *textwrap.wrap(PROSE, 70)[:2],
        "and the sentence goes on to the very end of this page with a tur-",
    ]
    document = convert("a.pdf", pdf(column(first), column(["bine that is on the next."])))
    assert blocks(document)[-1].endswith("with a turbine that is on the next.")


def test_line_end_hyphens_follow_the_documents_spelling():
    lines = [
        "Our low-carbon plans call for a new and much larger offshore tur-",
        "bine, since the region has long needed a source of cheap low-",
        "carbon power.",
    ]
    [text] = blocks(convert("a.pdf", pdf(column(lines))))
    assert "offshore turbine," in text
    assert "cheap low-carbon power" in text


def test_pages_that_are_all_alike_keep_their_text():
    assert blocks(convert("a.pdf", pdf(*[column(["Rotor hub."])] * 2))) == ["Rotor hub."] * 2


def test_chapter_headings_are_not_running_headers():
    lines = textwrap.wrap(PROSE, 70)
    pages = [column(lines[place : place + 2]) for place in range(0, 12, 2)]
    for number, page in enumerate(pages[::3], 1):
        page.insert(0, (50, 60, f"Chapter {number}", 18, "B"))
    assert find(convert("a.pdf", pdf(*pages)), "//t:head") == ["Chapter 1", "Chapter 2"]


def test_headings_lists_code_notes_and_references():
    page = [
        (50, 70, "1 Rotors", 14, "B"),
        *column(textwrap.wrap(PROSE, 70)[:4]),
        (50, 170, "1.1 Blades", 10, "B"),
        (50, 190, "Blades are made of glass"),
        (150, 186, "1", 6),
        (156, 190, "fibre."),
        *column(["• pitch system", "• yaw drive"], y=215),
        (50, 260, "power = speed ** 3", 10, "C"),
        (50, 290, "References", 14, "B"),
        *column(["[1] A. Betz. Wind energy. 1926.", "[2] H. Glauert. Airscrews. 1935."], y=310),
        (50, 600, "1 Or of carbon.", 8),
    ]
    document = convert("a.pdf", pdf(page))
    assert find(document, "//t:div/t:div/t:head") == ["1.1 Blades"]
    assert find(document, "//t:p[contains(., 'glass')]/t:note") == ["Or of carbon."]
    assert "Blades are made of glass fibre." in blocks(document)
    assert find(document, "//t:item") == ["• pitch system", "• yaw drive"]
    assert find(document, "//t:eg") == ["power = speed ** 3"]
    assert len(find(document, "//t:div[@type='bibliography']/t:p")) == 2


WORDS = [
    "1",
    "2",
    "wind-",
    "turbine",
    "• Rotor",
    "A long line of prose, which fills the column.",
    "x = 1",
    "Table 1: a",
]
LINE = st.tuples(
    st.sampled_from([50, 60, 270]), st.integers(3, 20).map(lambda n: n * 12), st.sampled_from(WORDS),
    st.sampled_from([0, 6, 10, 14]), st.sampled_from("RBC"),
)  # fmt: skip


@given(st.lists(st.lists(LINE, max_size=15), min_size=1, max_size=3))
def test_any_layout_gives_valid_tei_or_has_no_text(tei_all, pages):
    [result] = results("a.pdf", pdf(*pages))
    if isinstance(result, Document):
        tei_all.assertValid(parse_xml(result.tei))
    else:
        assert "no text" in result.message


@pytest.mark.parametrize("caption_y", [160, 295])
def test_a_figure_is_drawn_with_its_caption(tei_all, caption_y):
    lines = textwrap.wrap(PROSE, 70)
    page = [*column(lines[:3]), (50, caption_y, "Figure 1: A red rotor"), *column(lines[3:6], y=330)]
    document = convert("a.pdf", pdf(page, drawing="q 1 0 0 rg 60 520 150 100 re f Q "))
    tei_all.assertValid(parse_xml(document.tei))
    assert find(document, "//t:figure/t:head") == ["Figure 1: A red rotor"]
    [url] = find(document, "//t:graphic/@url")
    png = base64.b64decode(url.removeprefix("data:image/png;base64,"))
    assert zlib.decompress(png.partition(b"IDAT")[2]) == (b"\0" + b"\xff\0\0" * 300) * 200
