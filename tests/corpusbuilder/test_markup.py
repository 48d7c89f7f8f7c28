"""HTML, Markdown, other XML, CoNLL-U and existing TEI."""

import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from termloom.corpusbuilder import Document, update_header
from termloom.corpusbuilder.header import read_metadata
from termloom.errors import TermloomError
from termloom.tagger.markup.reading import read_text
from termloom.tei import TEI_NS, parse_xml
from termloom.workspace.converting import write_untagged
from tests.corpusbuilder.files import blocks, convert, find, in_this_process, refusal, results
from tests.samples import WIND

MARKDOWN = """\
---
title: "Wind: a guide"
author: [A. One, B. Two]
date: 2020-05-01
---
# Rotors {#rotors}

A *pitch* **system**[^1] costs $5 or $6, see [the site](http://example.org/a b) and <http://example.org/ñ>.

## Power

> It grows as $v^3$, says `power()`; put it in <title> too.

    return v ** 3

| a | b |
|---|---|
| 1 | 2 |

1. one
   - inner

<!-- a comment -->
[^1]: A note.
"""


def test_markdown_keeps_its_structure(tei_all):
    document = convert("a.md", MARKDOWN)
    tei_all.assertValid(parse_xml(document.tei))
    assert document.metadata == {"title": "Wind: a guide", "author": "A. One; B. Two", "date": "2020-05-01"}
    for path, expected in {
        "/t:body/t:div/t:head": ["Rotors"],
        "//t:div/t:div/t:head": ["Power"],
        "//t:emph | t:text//t:hi[@rend='bold']": ["pitch", "system"],
        "//t:p/t:note": ["A note."],
        "//t:ref/@target": ["http://example.org/%C3%B1"],
        "//t:quote//t:formula | t:text//t:code": ["v^3", "power()"],
        "//t:eg": ["return v ** 3"],
        "//t:cell[@role='label']": ["a", "b"],
        "//t:list[@rend='numbered']//t:list/t:item": ["inner"],
    }.items():
        assert find(document, path) == expected
    assert b"comment" not in document.tei


def test_a_page_loses_its_navigation_and_nothing_else():
    page = f"""<title>Wind</title><header><a href="/">Home</a></header><nav><a href="a">Menu</a></nav>
    <div class="site-menu"><a href="b">Shop</a></div><script>var x</script><div hidden>Unseen</div>
    <article class="has-sidebar"><header><h1>Rotors</h1></header><p>{WIND}<aside>A tip</aside></article>
    <footer>Copyright</footer></body></html><p>After the end"""
    assert blocks(convert("a.html", page)) == ["Rotors", " ".join(WIND.split()), "A tip", "After the end"]


@pytest.mark.parametrize(
    ("page", "path", "expected"),
    [
        ("<table><tr><td rowspan=2 colspan=3>a<td>b<tr><td>c</table>", "//t:cell[@rows=2][@cols=3]", ["a"]),
        ("<table><caption>Loads</caption><tr><td>a<td>b</table>", "//t:table/t:head", ["Loads"]),
        ("<table><tr><td><h1>Top</h1>text<td>more</table>", "/t:body/t:div/t:head", ["Top"]),
        (
            "<figure><img src=a.png alt=x><figcaption><p>A hub</figcaption></figure>",
            "//t:figure/t:head",
            ["A hub"],
        ),
        ("<a href='http://example.org'><p>one<p>two</a>", "//t:p/t:ref", ["one", "two"]),
        ("<a href='javascript:x()'>a</a><a href='file:///a'>b</a>", "//t:ref[not(@target)]", ["a", "b"]),
        ("<p>x <math><mfrac><mi>a</mi><mi>b</mi></mfrac></math>", "//t:formula", ["(a)/(b)"]),
        ("<dl><dt>hub<dd>The centre<dt>yaw<dd>A turn</dl>", "//t:item", ["hub The centre", "yaw A turn"]),
        ("<font>x " * 300, "//t:p", [" ".join("x" * 300)]),
        (f"<pre>{WIND}</pre>", "//t:eg", []),
    ],
)
def test_html_structure(page, path, expected):
    assert find(convert("a.html", page), path) == expected


@pytest.mark.parametrize(
    ("name", "page", "expected"),
    [
        (
            "word.html",
            '<p>wind<a href="#_ftn1" name="_ftnref1">[1]</a> farm<a class=msocomanchor href="#_msocom_1">[A1]</a>'
            '<p><a href="#_ftnref1" name="_ftn1">[1]</a> aside</p><div class=msocomtxt><p>remark</div>',
            ["wind farm", "aside"],
        ),
        (
            "google.html",
            '<p>wind<sup><a href="#ftnt1">[1]</a></sup> farm<sup><a href="#cmnt1">[a]</a></sup></p><div><p>'
            '<a href="#ftnt_ref1" id="ftnt1">[1]</a> aside</div><div><p><a href="#cmnt_ref1">[a]</a>remark</div>',
            ["wind farm", "aside"],
        ),
        ("a.html", "<h2><button>Rotors</button></h2>hub <button>Copy</button>", ["Rotors", "hub"]),
        (
            "a.html",
            "<a href=a>Wind</a><a href=b>Sun</a> <span>tur</span><span>bine</span>",
            ["Wind Sun turbine"],
        ),
        ("a.html", '<span style="display: block">wind</span>farm', ["wind", "farm"]),
        ("a.html", "<pre><div>x = 1</div><div>y = 2</div></pre>", ["x = 1 y = 2"]),
        (
            "a.mhtml",
            'Content-Type: multipart/related; boundary="B"\r\n\r\n--B\r\nContent-Type: text/html\r\n'
            "Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>caf=C3=A9 tur=\r\nbine\r\n--B--\r\n",
            ["café turbine"],
        ),
        ("a.md", "The <del> and <video> tags.", ["The <del> and <video> tags."]),
        ("a.md", '+++\ntitle = "Wind"\ndate = 2020-01-01\n+++\nRotors', ["Rotors"]),
        (
            "feed.xml",
            "<item><text>&lt;p>Wind &lt;b>farm&lt;/b>&lt;/p>hub</text></item>",
            ["Wind farm", "hub"],
        ),
        ("a.xml", "<p>By <name><last>Betz</last><first>Albert</first></name>.</p>", ["By Betz Albert."]),
        ("a.xml", "<para>wind<citation>BETZ</citation></para>", ["wind[BETZ]"]),
        ("a.xml", '<p>wind<xref rid="b1">1</xref> caf&eacute;</p>', ["wind café"]),
        (
            "a.xml",
            '<!DOCTYPE a [<!ENTITY % more SYSTEM "more.ent"> %more; <!ENTITY own "farm">]><a>wind &own;</a>',
            ["wind farm"],
        ),
    ],
)
def test_no_word_is_lost_or_fused(name, page, expected):
    assert blocks(convert(name, page)) == expected


def test_no_term_crosses_a_line_break_in_a_list():
    assert blocks(convert("a.html", "wind turbine<br>rotor blade")) == ["wind turbine", "rotor blade"]


NAMES = (
    "p div b a ul li table tr td h1 h3 pre code blockquote figure figcaption caption q dl dt dd dfn sup em"
)
TAGS = [f"<{slash}{name}>" for name in NAMES.split() for slash in ("", "", "/")]
TAGS += [
    "<br>",
    "<img src='%[ x'>",
    "<a href='#x y' id='x y'>",
    "<a href='a:[%#b#'>",
    "<span role=doc-pagebreak></span>",
]
TAGS += ["<a role=doc-noteref href=#n></a>", "<p id=n>", "<p>References<p>Smith, J. (2001)"]
SOUP = st.lists(st.sampled_from(TAGS + ["w", " w "] * 20), min_size=5, max_size=40)


@settings(max_examples=150)
@given(SOUP)
def test_any_html_gives_valid_tei_with_all_its_words(tei_all, parts):
    page = "w" + "".join(parts)
    document = convert("a.html", page)
    tei_all.assertValid(parse_xml(document.tei))
    assert find(document, "")[0].count("w") == page.count("w")


def test_other_xml_has_blocks_and_phrases():
    xml = """<!DOCTYPE book SYSTEM "book.dtd"><book><title>Wind</title><chapter><title>Rotors</title>
    <para>A wind <emphasis>tur</emphasis>bine caf&eacute;<footnote><para>Aside</para></footnote>.</para></chapter>
    <record><name>rotor</name><name>blade</name></record></book>"""
    document = convert("a.xml", xml)
    assert blocks(document) == ["Wind", "Rotors", "A wind turbine café.", "Aside", "rotor", "blade"]
    assert find(document, "//t:div/t:div/t:head") == ["Rotors"]


def test_docbook_keeps_its_captions_index_and_metadata(tei_all):
    xml = """<book><info><title>Wind</title><author><first>Ann</first><last>Lee</last><email>x</email></author>
    <date>2020</date></info>
    <para>The rotor<indexterm><primary>rotor</primary></indexterm> hub.</para>
    <figure><title>A blade</title><mediaobject><imagedata fileref="a.png"/></mediaobject></figure>
    <table><title>Sizes</title><tgroup><row><entry morerows="1">a</entry><entry>b</entry></row></tgroup></table>
    </book>"""
    document = convert("a.xml", xml)
    tei_all.assertValid(parse_xml(document.tei))
    assert document.metadata == {"title": "Wind", "author": "Ann Lee", "date": "2020"}
    assert "The rotor hub." in blocks(document)
    assert find(document, "//t:index/t:term") == ["rotor"]
    assert find(document, "//t:head[../self::t:figure or ../self::t:table]") == ["A blade", "Sizes"]
    assert find(document, "//t:cell[@rows=2]") == ["a"]


XML_NAMES = (
    "para title figure caption table row entry list item fn code pre b xref indexterm graphic ref-list ref x"
)
XML_TREES = st.recursive(
    st.sampled_from(["wind", " ", '<graphic href="a.png"/>', "<br/>"]),
    lambda inner: st.builds(
        "<{0}>{1}</{0}>".format, st.sampled_from(XML_NAMES.split()), st.lists(inner, max_size=4).map("".join)
    ),
    max_leaves=15,
)


@settings(max_examples=100)
@given(st.lists(XML_TREES, max_size=4))
def test_any_xml_gives_valid_tei_with_all_its_words(tei_all, trees):
    xml = f"<doc><para>wind</para>{''.join(trees)}</doc>"
    document = convert("a.xml", xml)
    tei_all.assertValid(parse_xml(document.tei))
    assert " ".join(blocks(document)).count("wind") == xml.count("wind")


def test_xml_never_reads_another_file(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("confidential")
    entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]><a>text &e;</a>'
    include = f'<a xmlns="http://www.w3.org/2001/XInclude">text <include parse="text" href="{secret.as_uri()}"/></a>'
    document = convert("a.xml", entity)
    assert blocks(document) == ["text"]
    assert document.notices == ["Entities that the file does not hold itself are left out: &e;"]
    assert blocks(convert("a.xml", include)) == ["text"]


@pytest.mark.parametrize("form", [str, Path.as_uri])
def test_a_dtd_is_never_read(tmp_path, form):
    (dtd := tmp_path / "own.dtd").write_text('<!ENTITY e "confidential">')
    with pytest.raises(TermloomError, match="'e' not defined"):
        parse_xml(f'<!DOCTYPE a SYSTEM "{form(dtd)}"><a>&e;</a>')
    dtd.write_text("not a DTD")
    assert parse_xml(f'<!DOCTYPE a SYSTEM "{form(dtd)}"><a>text</a>').text == "text"


def test_entities_may_not_run_away():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    assert "entities" in refusal("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "wind">{entities}]><a>&e9;</a>')


CONLLU = """# newdoc
1\tPales\tpale\tNOUN\t_\tNumber=Plur\t0\troot\t_\t_
2-3\tdu\t_\t_\t_\t_\t_\t_\t_\t_
2\tde\tde\tADP\t_\t_\t4\tcase\t_\t_
3\tle\tle\tDET\t_\t_\t4\tdet\t_\t_
4\trotor\trotor\tNOUN\t_\t_\t1\tnmod\t_\tSpaceAfter=No
4.1\tx\t_\t_\t_\t_\t_\t_\t_\t_
5\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_
"""


def test_conllu_keeps_its_analysis():
    text = read_text(convert("a.txt", CONLLU).tei)
    assert text.string.strip() == "Pales du rotor."
    assert text.given.lemmas == ["pale", "de", "rotor", "."]
    assert text.given.tags[:2] == ["NOUN|Number=Plur", "ADP"]
    assert "Line 9" in refusal("a.conllu", CONLLU + "6\tcut short")


@given(st.lists(st.sampled_from([*CONLLU.splitlines(), "", "# newpar", "1-\t" * 10, "2-1" + "\t<" * 9])))
def test_any_conllu_gives_tei_or_names_the_fault(lines):
    [result] = results("a.conllu", "#\n" + "\n".join(lines))
    assert find(result, "//t:s") if isinstance(result, Document) else "CoNLL-U" in result.message


def tei(text, attributes=""):
    return f"<TEI {attributes}><teiHeader><odd/></teiHeader><text><body><p>{text}</p></body></text></TEI>"


def test_existing_tei_is_kept_as_it_is():
    original = "<?xml-model href='a'?>" + tei(
        "a <x:y xmlns:x='urn:x'/><!--c--> b", f'xmlns="{TEI_NS}" xml:lang="ga"'
    )
    document = convert("a.xml", original, None)
    assert document.language == "ga"
    assert etree.canonicalize(document.tei.decode(), with_comments=True) == etree.canonicalize(
        original, with_comments=True
    )


def test_a_tei_corpus_is_split():
    corpus = f"""<teiCorpus xmlns="{TEI_NS}" xml:lang="eu"><teiHeader/>{tei("bat", "xml:id='x'")}
    <teiCorpus>{tei("aon", "xml:lang='gle'")}</teiCorpus></teiCorpus>"""
    found = [(d.name, d.language, blocks(d)) for d in results("a.xml", corpus, None)]
    assert found == [("a.xml/x.xml", "eu", ["bat"]), ("a.xml/2.xml", "ga", ["aon"])]


def test_a_tei_corpus_keeps_its_own_header(tmp_path):
    header = "<teiHeader><fileDesc><titleStmt><title>All</title><author>Ann</author></titleStmt></fileDesc></teiHeader>"
    corpus = f'<teiCorpus xmlns="{TEI_NS}">{header}{tei("one", "")}{tei("two", "")}</teiCorpus>'
    first, second = results("a.xml", corpus)
    assert (first.original, second.original) == (corpus.encode(), second.tei)
    assert (second.metadata["collection"], second.metadata["author"]) == ("All", "Ann")
    (file := tmp_path / "a.xml").write_text(corpus)
    with in_this_process():
        write_untagged(file, "en", written := io.BytesIO())
    assert read_metadata(parse_xml(written.getvalue())) == {"title": "All", "author": "Ann"}


def test_the_header_can_be_changed(tei_all):
    fields = {"title": "A <b>", "author": "Ó Néill", "date": "2020", "subject area": "wind"}
    changed = update_header(convert("a.txt", WIND).tei, "eu", fields)
    tei_all.assertValid(root := parse_xml(changed))
    assert read_metadata(root) == fields
    assert set(root.xpath("//@xml:lang | //@ident")) == {"eu"}
    tei_all.assertValid(
        root := parse_xml(update_header(changed, metadata={"subject area": "", "author": ""}))
    )
    assert list(read_metadata(root)) == ["title", "date"]
