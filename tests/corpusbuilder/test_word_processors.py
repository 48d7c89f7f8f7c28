"""DOCX, ODT, RTF and EPUB: what pandoc alone would lose or get wrong."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termloom.corpusbuilder.formats.rtf.mending import mend
from termloom.errors import TermloomError
from termloom.tei import parse_xml
from tests.corpusbuilder.files import PNG, blocks, convert, docx, epub, find, odt, refusal


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(*content, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(content)}</w:p>'


def field(instruction, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{s}"/></w:r>' for s in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(shown)}{end}"


def test_a_bookmark_gets_a_legal_identifier():
    bookmark = '<w:bookmarkStart w:id="1" w:name="7intro"/><w:bookmarkEnd w:id="1"/>'
    body = para(bookmark, run("Rotors")) + para(f'<w:hyperlink w:anchor="7intro">{run("back")}</w:hyperlink>')
    document = convert("a.docx", docx(body))
    assert find(document, "//@xml:id") == ["at-7intro"]
    assert find(document, "//t:ref/@target") == ["#at-7intro"]


BOX = f"<w:txbxContent>{para(run('rotor hub'))}</w:txbxContent>"
WORD_CASES = {
    "cross-reference": (para(run("See "), field(r"REF _Ref1 \h", "Table 2")), ["See Table 2"]),
    "rarer breaks": (
        para(run("a"), "<w:r><w:ptab/></w:r>", run("b"), "<w:r><w:cr/></w:r>", run("c")),
        ["a b", "c"],
    ),
    "simple field": (
        para(run("See "), f'<w:fldSimple w:instr="STYLEREF 1">{run("this")}</w:fldSimple>'),
        ["See this"],
    ),
    "citation": (
        para(run("As "), field('ADDIN ZOTERO_ITEM CSL_CITATION {"a', "Betz"), run(" says")),
        ["As Betz says"],
    ),
    "text box with its fallback": (
        para(
            run("The wind "),
            f'<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wps:txbx>{BOX}</wps:txbx></w:drawing>'
            f"</mc:Choice><mc:Fallback><w:pict><v:textbox>{BOX}</v:textbox></w:pict></mc:Fallback>"
            "</mc:AlternateContent></w:r>",
            run("turbine turns."),
        ),
        ["The wind turbine turns.", "rotor hub"],
    ),
    "content control": (
        f"<w:sdt><w:sdtPr/><w:sdtContent>{para(run('Kept'))}</w:sdtContent></w:sdt>",
        ["Kept"],
    ),
    "content control around a cell": (
        f"<w:tbl><w:tr><w:sdt><w:sdtContent><w:tc>{para(run('Kept'))}</w:tc></w:sdtContent></w:sdt></w:tr></w:tbl>",
        ["Kept"],
    ),
    "hidden text": (para(run("wind "), run("secret ", "<w:vanish/>"), run("farm")), ["wind farm"]),
    "moved text": (para(f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>"), ["new"]),
    "a word in two styles": (para(run("tur", "<w:b/>"), run("bine")), ["turbine"]),
    "front matter": (
        para(run("Rotors"), style="Title") + para(run("On lift"), style="Abstract") + para(run("Text")),
        ["Rotors", "On lift", "Text"],
    ),
}


@pytest.mark.parametrize("case", WORD_CASES)
def test_word_text(case):
    body, expected = WORD_CASES[case]
    assert blocks(convert("a.docx", docx(body, styles=["Title", "Abstract"]))) == expected


def test_a_link_in_a_note_has_the_notes_own_target():
    note = para(f'<w:hyperlink r:id="r1">{run("here")}</w:hyperlink>')
    document = convert("a.docx", docx(para(run("Text"), '<w:r><w:footnoteReference w:id="2"/></w:r>'), note))
    assert find(document, "//t:note/t:ref/@target") == ["http://example.org/a"]


def test_word_pages_formulas_and_pictures():
    turn, forced = "<w:r><w:lastRenderedPageBreak/></w:r>", '<w:r><w:br w:type="page"/></w:r>'
    formula = "<m:oMath><m:sSup><m:e><m:r><m:t>v</m:t></m:r></m:e>"
    formula += "<m:sup><m:r><m:t>3</m:t></m:r></m:sup></m:sSup></m:oMath>"
    picture = '<w:r><w:pict><v:shape><v:imagedata r:id="r2"/></v:shape></w:pict></w:r>'
    body = para(run("wind "), turn, run("farm"), forced) + para(turn, run("Power "), formula) + para(picture)
    document = convert("a.docx", docx(body))
    assert find(document, "//t:pb/@n") == ["1", "2", "3"]
    assert blocks(document)[0] == "wind farm"
    assert find(document, "//t:formula") == ["v^{3}"]
    assert find(document, "//t:graphic/@url")[0].startswith("data:image/png;base64,")


def test_text_that_pandoc_skips_is_reported():
    body = para(run("Kept")) + f"<w:novelty>{para(run('lost words ' * 30))}</w:novelty>"
    document = convert("a.docx", docx(body))
    assert "could not be read" in document.notices[0]


def cells(*contents):
    return (
        "<table:table-row>"
        + "".join(f"<table:table-cell>{c}</table:table-cell>" for c in contents)
        + "</table:table-row>"
    )


ODT_CASES = {
    "field": (
        "<text:p>On <text:date>1 May</text:date> it <text:meta>ran</text:meta></text:p>",
        ["On 1 May it ran"],
    ),
    "comment": (
        "<text:p>wind <office:annotation><text:p>no</text:p></office:annotation>farm</text:p>",
        ["wind farm"],
    ),
    "text box": (
        "<text:p>wind <draw:frame><draw:text-box><text:p>rotor hub</text:p></draw:text-box></draw:frame>farm</text:p>",
        ["wind farm", "rotor hub"],
    ),
    "box on the page": (
        "<draw:frame><draw:text-box><text:p>hub</text:p></draw:text-box></draw:frame>",
        ["hub"],
    ),
    "index": (
        "<text:bibliography><text:bibliography-source>x</text:bibliography-source><text:index-body>"
        "<text:p>Betz</text:p></text:index-body></text:bibliography>",
        ["Betz"],
    ),
    "list and table in a cell": (
        "<table:table><table:table-rows>"
        + cells(
            "<text:list><text:list-item><text:p>one</text:p></text:list-item></text:list>",
            f"<table:table>{cells('<text:p>two</text:p>')}</table:table>",
            '<text:h text:outline-level="1">three</text:h>',
        )
        + "</table:table-rows></table:table>",
        ["one", "two", "three"],
    ),
    "list in a note": (
        "<text:p>Text<text:note><text:note-citation>1</text:note-citation><text:note-body><text:list>"
        "<text:list-item><text:p>inner</text:p></text:list-item></text:list></text:note-body></text:note></text:p>",
        ["Text", "inner"],
    ),
    "note in a heading, with styles": (
        '<text:h text:outline-level="1"><text:span>A<text:s/>head</text:span><text:note><text:note-body>'
        "<text:p>aside</text:p></text:note-body></text:note></text:h>",
        ["A head", "aside"],
    ),
}


@pytest.mark.parametrize("case", ODT_CASES)
def test_opendocument_text(case):
    body, expected = ODT_CASES[case]
    assert blocks(convert("a.odt", odt(body))) == expected


def test_opendocument_structure():
    document = convert(
        "a.odt",
        odt(
            '<text:list><text:list-item><text:h text:outline-level="1">Rotors</text:h></text:list-item></text:list>'
            '<text:p>One <text:soft-page-break/>two <draw:frame><draw:text-box><text:p text:style-name="Caption">'
            '<text:span><draw:frame><draw:image xlink:href="Pictures/a.png"/></draw:frame></text:span>A hub</text:p>'
            "</draw:text-box></draw:frame></text:p>"
            "<text:p><draw:frame><draw:object><math><msup><mi>v</mi><mn>3</mn></msup></math></draw:object>"
            "</draw:frame></text:p>"
            '<text:p text:style-name="Preformatted_20_Text">x = 1</text:p>'
            '<text:p text:style-name="Preformatted_20_Text">y = 2</text:p>'
        ),
    )
    assert find(document, "//t:div/t:head") == ["Rotors"]
    assert find(document, "//t:pb/@n") == ["1", "2"]
    assert find(document, "//t:figure[starts-with(t:graphic/@url, 'data:')]/t:head") == ["A hub"]
    assert find(document, "//t:formula") == ["v^3"]
    assert find(document, "//t:eg") == ["x = 1 y = 2"]


FONTS = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}{\f2\fcharset128 Mincho;}}"
RTF_CASES = {
    "the font's character set": (r"{\f1 \'80\'e0\'ea} caf\'e9", ["Ђак café"]),
    "the letter after an escape": (r"zna\u269?enje \uc2\u269\'63\'63a", ["značenje ča"]),
    "two-byte characters": (r"\f2 \'83e\'83X", ["テス"]),
    "a surrogate pair": (r"a \u-10179?\u-8704? b", ["a 😀 b"]),
    "escaped syntax": (r"a\{b\}\\c", ["a{b}\\c"]),
    "tracked changes": (r"a {\deleted old }{\revised new} b", ["a new b"]),
    "headers and comments": (r"{\header top\par}{\*\annotation no}text{\*\unknown x}", ["text"]),
    "text box": (
        r"wind {\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt rotor hub\par}}{\shprslt rotor hub}}farm\par next",
        ["wind farm", "rotor hub", "next"],
    ),
    "field": (
        r'a {\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt link}} {\field{\*\fldinst REF x}{\fldrslt b}}',
        ["a link b"],
    ),
    "a line end as paragraph end": ("one\\\ntwo", ["one", "two"]),
    "special characters": (r"a\emdash b\~c tur\-bine \lquote d\rquote ", ["a—b c turbine ‘d’"]),
    "optional note": (r"wind{\super\chftn{\*\footnote\chftn\pard aside\par}} farm", ["wind farm", "aside"]),
    "a column break": (r"wind\column farm", ["wind", "farm"]),
    "shown in capitals": (r"{\caps wind} farm{\tc entry}", ["wind farm"]),
    "a brace too many": (r"one\par} two\par", ["one", "two"]),
}


@pytest.mark.parametrize("case", RTF_CASES)
def test_rtf_text(case):
    body, expected = RTF_CASES[case]
    assert blocks(convert("a.doc", rf"{{\rtf1\ansi\ansicpg1252\deff0{FONTS}{body}}}")) == expected


def test_rtf_pictures_and_pages():
    picture = rf"{{\*\shppict{{\pict\pngblip {PNG.hex()}}}}}{{\nonshppict{{\pict\wmetafile8 00}}}}"
    document = convert("a.rtf", rf"{{\rtf1 one\page two {picture}\par}}")
    assert len(find(document, "//t:pb")) == 1
    assert [url[:14] for url in find(document, "//t:graphic/@url")] == ["data:image/png"]


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                *"{}\\ a",
                "\\u",
                "\\uc",
                "\\'",
                "e9",
                "\\bin",
                "-",
                "55357",
                "\\*",
                "\\pict",
                "\\f",
                "\\sp",
                "\\shptxt",
                "\\par",
            ]
        )
    )
)
def test_any_rtf_is_mended_or_refused(parts):
    try:
        mended, _ = mend(("{\\rtf1" + "".join(parts) + "}").encode())
    except TermloomError as error:
        assert "damaged" in str(error)
    else:
        assert mended.startswith(b"{\\rtf1")


def test_a_book_keeps_its_title_page_notes_and_pages():
    first = (
        '<section epub:type="titlepage"><h1>Wind</h1></section><nav epub:type="toc"><a href="p1.xhtml">Menu</a></nav>'
        '<p>The wind<a epub:type="noteref" href="p1.xhtml#n">1</a> <span epub:type="pagebreak" title="7"/>farm'
        '<a epub:type="noteref" href="#m">2</a> <img src="a.png" alt="hub"/></p>'
        '<aside epub:type="footnote" id="m"><p>Near</p></aside>'
    )
    document = convert(
        "a.epub", epub(first, '<aside epub:type="footnote" id="n"><p>Far</p></aside><p>End</p>')
    )
    assert sorted(blocks(document)) == ["End", "Far", "Near", "The wind farm", "Wind"]
    assert find(document, "//t:note") == ["Far", "Near"]
    assert find(document, "//t:pb/@n") == ["7"]
    assert find(document, "//t:graphic/@url")[0].startswith("data:")


def test_locked_documents_are_refused():
    assert "password" in refusal("a.odt", odt("", manifest="<manifest:encryption-data/>"))
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="book/p0.xhtml"/></e>'}
    assert "DRM" in refusal("a.epub", epub("<p>x</p>", extra=lock))
    assert "password" in refusal("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))


def test_rtf_merged_cells(tei_all):
    rows = [
        r"\trowd\trhdr\clmgf\cellx1000\clmrg\cellx2000\clvmgf\cellx3000\intbl a\cell\cell b\cell\row",
        r"\intbl c\cell d\cell\cell{\trowd\cellx1005\cellx2000\clvmrg\cellx3000\row}",  # defined last, as in Word
        r"\trowd\cellx1000\cellx3000\intbl e\cell f\cell\row",
        r"\intbl g\cell h\cell\row",
    ]
    document = convert(
        "a.rtf", r"{\rtf1{\info{\creatim\yr2020\mo3\dy4}}" + "".join(rows) + r"\pard after\par}"
    )
    tei_all.assertValid(parse_xml(document.tei))
    assert find(document, "//t:row") == ["a b", "c d", "e f", "g h"]
    assert len(find(document, "//t:cell")) == 8
    assert find(document, "//t:cell[@cols=2]") == ["a", "f", "h"]
    assert find(document, "//t:cell[@rows=2][@role='label']") == ["b"]
    assert find(document, "/t:body/t:p") == ["after"]
    assert document.metadata["date"] == "2020-03-04"


@pytest.mark.parametrize("columns", [1, 3])
def test_a_word_table_keeps_cells_past_its_grid_and_its_first_row(columns):
    rows = ("".join(f"<w:tc>{para(run(text))}</w:tc>" for text in row) for row in ("ab", "cde"))
    grid = "<w:tblGrid>" + '<w:gridCol w:w="9"/>' * columns + "</w:tblGrid>"
    table = f"<w:tbl>{grid}{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
    assert blocks(convert("a.docx", docx(table))) == list("abcde")


def test_word_headings_and_page_breaks_that_are_set_on_the_paragraph():
    head = f'<w:p><w:pPr><w:pageBreakBefore/><w:outlineLvl w:val="0"/></w:pPr>{run("Rotors")}</w:p>'
    document = convert("a.docx", docx(para(run("Before")) + head + para(run("After"))))
    assert find(document, "//t:div/t:head[t:pb]") == ["Rotors"]
