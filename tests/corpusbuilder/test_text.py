"""Plain text: wrapped lines, hyphens, encodings and reference lists."""

import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.corpusbuilder import Source
from termloom.workspace import Workspace
from tests.corpusbuilder.files import blocks, convert, find, in_this_process, results
from tests.samples import BASQUE, OFFSHORE, WIND

PARAGRAPHS = [paragraph.strip() for text in (WIND, OFFSHORE) for paragraph in text.split("\n\n")]


@pytest.mark.parametrize("width", [28, 40, 60, 72, 80, 100])
def test_hard_wrapped_lines_rejoin(width):
    text = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert blocks(convert("a.txt", text)) == PARAGRAPHS


def test_indented_paragraphs_need_no_blank_lines():
    text = "\n".join(textwrap.fill(paragraph, 70, initial_indent="    ") for paragraph in PARAGRAPHS)
    assert blocks(convert("a.txt", text)) == PARAGRAPHS


@pytest.mark.parametrize(
    "items",
    [
        ["wind turbine", "rotor blade", "pitch system", "yaw drive"],
        [
            "doubly fed induction generator",
            "permanent magnet synchronous motor",
            "horizontal axis wind turbine rotor",
        ]
        * 3,
        [
            "- the rotor blades of the wind turbine are inspected every year,",
            "- the gearbox is inspected too.",
        ],
        ["The rotor blades are inspected every year.", "The gearbox is inspected every second year."] * 3,
    ],
)
def test_the_lines_of_a_list_stay_apart(items):
    assert blocks(convert("a.txt", "\n".join(items))) == items
    wrapped = [textwrap.fill(paragraph, 72) for paragraph in PARAGRAPHS]
    assert blocks(convert("a.txt", "\n\n".join([*wrapped, "\n".join(items)]))) == PARAGRAPHS + items


@pytest.mark.parametrize(
    ("broken", "elsewhere", "expected"),
    [
        ("tur-\nbine", "", "turbine"),
        ("low-\ncarbon", "It is low-carbon.", "low-carbon"),
        ("data-\ncategories", "A data-category.", "data-categories"),
        ("co-\noperate", "We cooperate, cooperate and co-operate.", "cooperate"),
        ("wind-\nand solar", "", "wind- and solar"),
        ("3-\nphase", "", "3-phase"),
        ("tur\u00ad\nbine", "", "turbine"),
    ],
)
def test_line_end_hyphens_follow_the_documents_spelling(broken, elsewhere, expected):
    text = f"The first line of this paragraph is long, and it ends with the {broken} here.\n\n{elsewhere}"
    assert f" the {expected} here." in blocks(convert("a.txt", text))[0]


def test_ligatures_and_colour_codes_leave_plain_words():
    assert blocks(convert("a.txt", "The \x1b[32mair\ufb02ow\x1b[0m is e\ufb03cient. " * 20))[0].startswith(
        "The airflow is efficient."
    )


def test_a_sentence_goes_on_across_a_form_feed():
    document = convert(
        "a.txt", "The sentence runs to the very end of the page, where a wind\n\fturbine stands."
    )
    assert blocks(document) == ["The sentence runs to the very end of the page, where a wind turbine stands."]
    assert find(document, "//t:pb/@n") == ["1", "2"]


TEXT = BASQUE + "\nIruñeko ñabardurak eta Añorgako txokoa aipatzen dira, “oso” zaharrak baitira.\n"
WRAPPERS = {
    "txt": "{}",
    "md": "# Izenburua\n\n{}",
    "html": '<html><head><meta charset="utf-8"></head><body><p>{}</p></body></html>',
    "htm": '<html><head><meta charset="windows-1252"></head><body><p>{}</p></body></html>',
    "xml": '<?xml version="1.0" encoding="UTF-8"?><doc><p>{}</p></doc>',
    "tei": '<?xml version="1.0" encoding="ISO-8859-1"?><TEI><text><body><p>{}</p></body></text></TEI>',
}


@pytest.mark.parametrize("extension", WRAPPERS)
def test_encodings_line_ends_and_normal_forms_make_no_difference(extension):
    text = WRAPPERS[extension].format(TEXT)
    copies = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")]
    copies += [text.replace("\n", end).encode() for end in ("\r\n", "\r")]
    copies.append(unicodedata.normalize("NFD", text).encode())
    expected = blocks(convert(f"a.{extension}", text))
    assert "Iruñeko" in expected[-1]
    for copy in copies:
        found = blocks(convert(f"a.{extension}", copy))
        assert [unicodedata.normalize("NFC", block) for block in found] == expected


@pytest.mark.parametrize("extension", ["txt", "md", "html", "xml", "tei"])
def test_a_file_saved_again_gives_the_same_candidates(extension, tmp_path):
    def candidates(data):
        with in_this_process():
            corpus, _ = Workspace(tmp_path).extract([Source(f"a.{extension}", data)])
        found = corpus.index()["eu"].candidates
        return dict(zip(found.headwords, found.frequency.tolist(), strict=True))

    text = WRAPPERS[extension].format(TEXT)
    expected = candidates(text.encode())
    assert any("ñ" in headword for headword in expected)
    assert candidates(text.replace("\n", "\r\n").encode("cp1252")) == expected
    assert candidates(unicodedata.normalize("NFD", text).replace("\n", "\r").encode("utf-16")) == expected


ENTRIES = [
    f"Smith, J. and Ó Néill, A. ({year}). Rotor loads. Wind Studies, 4, 1-9." for year in range(2001, 2006)
]


@pytest.mark.parametrize("title", ["References", "7. Bibliografia", "ЛИТЕРАТУРА", "Tagairtí:", ""])
def test_a_reference_list_is_marked_and_ends(title):
    entries = ENTRIES[:2] if title else ENTRIES
    document = convert("a.txt", "\n".join([PARAGRAPHS[0], title, *entries, *PARAGRAPHS]))
    assert find(document, "//t:bibl") == entries


def test_a_section_called_references_may_be_prose():
    marked = "//t:div[@type='bibliography']/t:head"
    assert find(convert("a.md", "# References\n\n" + "\n\n".join(PARAGRAPHS)), marked) == []
    assert find(convert("a.md", "# References\n\n- " + "\n- ".join(ENTRIES[:2])), marked) == ["References"]


@given(
    st.lists(
        st.sampled_from(
            ["wind", "Rotor.", "é", "<&>", " ", "  ", "\n", "\n\n", "\f", "\t", "===", "1. ", "• ", "x" * 50]
        )
    )
)
def test_no_character_is_lost_or_made_up(parts):
    text = "Start " + "".join(parts)
    [document] = results("a.txt", text)
    assert "".join(find(document, "")[0].split()) == "".join(text.split())
