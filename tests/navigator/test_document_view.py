"""A document as HTML, in parts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from termloom.corpusbuilder import Source
from termloom.navigator.tei_html import to_html
from termloom.tagger.language import load_language
from termloom.tagger.markup.reading import read_text
from termloom.workspace import Workspace
from termloom.workspace.reader import Place, layout
from termloom.workspace.reader.layout import Layout, Mark


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body></text></TEI>'.encode()


def lay_out(body):
    return Layout(tei(body), load_language("en").analyse([read_text(tei(body))])[0])


def shown(body):
    return html.fromstring(to_html(lay_out(body).piece(0, [])))


words = st.lists(st.sampled_from(["wind", "rotor", "é", "&amp;", "&lt;b&gt;", "."]), min_size=1).map(" ".join)
inline = st.lists(words | words.map("<hi>{}</hi>".format) | words.map("<note>{}</note>".format), max_size=4)
block = st.tuples(
    st.sampled_from(
        ["<p>{}</p>", "<list><item>{}</item></list>", "<table><row><cell>{}</cell></row></table>"]
    ),
    inline.map(" ".join),
).map(lambda pair: pair[0].format(pair[1]))


@given(st.lists(block, min_size=1, max_size=6).map("".join), st.integers(5, 80), st.randoms())
def test_parts_and_marks_lose_and_repeat_nothing(body, part_size, chance):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "PART", part_size)
        laid = lay_out(body)
    tokens = len(laid.token_start)
    starts = [chance.randrange(tokens) for _ in range(min(tokens, 6))]
    marks = [Mark(at, chance.randint(1, min(4, tokens - at)), f"t{n}") for n, at in enumerate(starts)]
    parts = [html.fromstring(to_html(laid.piece(number, marks))) for number in range(len(laid))]
    assert "".join(part.text_content() for part in parts) == "".join(laid.outline.nodes[0].itertext())
    for mark in (mark for mark in marks if "<note>" not in body):
        marked = "".join(
            e.text_content() for part in parts for e in part.xpath(f"//*[@data-term='{mark.headword}']")
        )
        xml = laid.outline.xml[
            laid.token_start[mark.position] : laid.token_end[mark.position + mark.size - 1]
        ]
        assert marked == html.fromstring(f"<div>{xml}</div>").text_content()


@pytest.mark.parametrize("separator", ["</p><p>", " "], ids=["paragraphs", "one paragraph"])
def test_a_long_document_has_short_parts(separator):
    laid = lay_out("<p>" + separator.join(["The rotor turns in the wind all day."] * 2000) + "</p>")
    assert len(laid) > 5
    assert max(len(laid.tokens_in(number)) for number in range(len(laid))) < layout.PART


def test_the_structure_is_kept():
    page = shown(
        '<div><head>One</head><div><head>Two</head><list rend="numbered"><item>a</item></list></div>'
        '<table><head>Sizes</head><row><cell role="label" cols="2">b</cell></row><pb n="4"/></table>'
        '<p>c<note>d</note><pb n="5"/><choice><sic>teh</sic><corr>the</corr></choice><del>gone</del></p>'
        '<figure><graphic url="data:image/png;base64,AAAA"/><head>Hub</head></figure></div>'
    )
    for path in [
        "h2[.='One']",
        "h3[.='Two']",
        "ol/li",
        "table/caption",
        "tr/th[@colspan=2]",
        "*[@data-page=5]",
    ]:
        assert page.xpath(f"//{path}"), path
    assert page.xpath("//figure[img][figcaption='Hub']") and page.xpath("//*[@class='tei-note'][.='d']")
    assert "cdtheHub" in page.text_content()


def test_another_tools_words_do_not_run_together():
    page = shown('<p><w>near</w><w join="right">Co</w><w>rk</w><pc>.</pc></p>')
    assert page.text_content() == "near Cork."


def test_a_document_can_neither_run_script_nor_call_out():
    page = shown(
        '<p onclick="a()" rend="x&quot; onclick=&quot;a()"><ref target="javascript:a()">link</ref>'
        '<graphic url="https://other.example/a.png"/><graphic url="data:image/svg+xml;base64,AAAA"/>'
        '<script xmlns="http://www.w3.org/1999/xhtml">a()</script> &lt;img src=x&gt;</p>'
        '<table><row><cell cols="&quot; hx-get=&quot;/">x</cell></row></table>'
    )
    assert {element.tag for element in page.iter()} == {"div", "span", "table", "tr", "td"}
    assert {name for element in page.iter() for name in element.attrib} == {"class", "title", "colspan"}


def test_a_place_is_marked_in_its_part_and_its_line_names_its_page():
    filler = "<p>" + "The wind blows over the sea. " * 30 + "</p>"
    body = f'<pb n="i"/>{filler * 40}<pb n="7"/><p>A <hi>gear</hi>box fails.</p>'
    corpus = Workspace().extract([Source("book.xml", tei(body))], "en")[0]
    [line] = corpus.reader.lines(corpus.reader.search("en", "gearbox"))
    assert line.source == "book.xml, p. 7"
    part = corpus.reader.part(line.document_id, place=Place(line.document_id, line.position))
    assert part.is_last and part.number > 0
    assert [mark.text_content() for mark in html.fromstring(to_html(part.tree)).iter("mark")] == [
        "gear",
        "box",
    ]
