import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termloom.tagger.markup.outline import outline_of
from termloom.tagger.markup.places import Places
from termloom.tagger.markup.reading import read
from termloom.tagger.markup.stripping import strip_tags
from termloom.tei import NAMESPACES, parse_xml
from tests.markup.samples import DOCUMENTS, analyse, tagged, tei

RUNS = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 4)), max_size=12)


def within(document, runs):
    count = len(analyse(read(document).text).tokens)
    return sorted({(at % count, min(count, at % count + size)) for at, size in runs}) if count else []


def skeleton(xml):
    """The body, with only the attributes that say how the pieces belong together."""
    body = re.search("<body>(.*)</body>", xml, re.DOTALL)[1]
    return re.sub(r' (?!part|resp)[\w:]+="[^"]*"', "", body)


def find(xml, path):
    return parse_xml(xml).xpath(path, namespaces=NAMESPACES)


@settings(max_examples=300)
@given(DOCUMENTS, RUNS, st.booleans())
def test_stripping_gives_the_document_back_and_every_occurrence_is_marked(document, runs, measures):
    runs = within(document, runs)
    xml = tagged(document, runs, measures=measures)
    assert strip_tags(xml.encode()) == outline_of(document).xml
    assert find(xml, "string(/)") == find(document, "string(/)")
    marked = find(xml, "//tei:term/@ref | //tei:span/@corresp")
    assert sorted(marked) == sorted(f"#c{number}" for number in range(len(runs)))
    ids = find(xml, "//@xml:id")
    assert len(ids) == len(set(ids))
    assert {pointer[1:] for pointer in find(xml, "//@from | //@to | //@resp")} <= set(ids)


@settings(max_examples=200)
@given(DOCUMENTS, RUNS)
def test_a_term_holds_its_own_words_and_no_others(document, runs):
    runs = within(document, runs)
    for term in find(tagged(document, runs), "//tei:term[@ref]"):
        unread = "ancestor::*[self::tei:note or self::tei:figure]"
        depth = term.xpath(f"count({unread})", namespaces=NAMESPACES)
        path = f".//text()[count({unread}) = {depth}][not(parent::tei:{' or parent::tei:'.join(SKIPPED)})]"
        held = "".join(term.xpath(path, namespaces=NAMESPACES))
        assert re.sub(r"[\s\xad-]", "", held) == re.sub(r"[\s-]", "", term.get("key"))


SKIPPED = ["sic", "rdg", "del", "fw"]


@settings(max_examples=200)
@given(document=DOCUMENTS, runs=RUNS)
def test_valid_tei_stays_valid(tei_all, document, runs):
    if tei_all.validate(parse_xml(document)):
        tei_all.assertValid(parse_xml(tagged(document, within(document, runs))))


@settings(max_examples=100)
@given(DOCUMENTS)
def test_offsets_lead_from_the_text_to_the_tree(document):
    reading = read(document)
    places, analysis, string = Places(reading), analyse(reading.text), reading.text.string
    value = reading.outline.nodes[0].xpath("string(/)")
    starts = places.in_string_value(places.xml_starts(analysis.start))
    ends = places.in_string_value(places.xml_ends(analysis.end))
    assert [value[at] for at in starts] == [string[at] for at in analysis.start]
    assert [value[at - 1] for at in ends] == [string[at - 1] for at in analysis.end]


@pytest.mark.parametrize(
    ("phrase", "runs", "expected"),
    [
        ("a b c.", [(0, 3), (1, 3)], "<s><term><w>a</w> <term><w>b</w> <w>c</w></term></term><pc>.</pc></s>"),
        ("<hi>a</hi> b", [(0, 2)], "<s><term><hi><w>a</w></hi> <w>b</w></term></s>"),
        ("<hi>tur</hi>bine", [], "<s><w><hi>tur</hi>bine</w></s>"),
        ("<hi>a tur</hi>bine", [], '<s><hi><w>a</w> <w part="I">tur</w></hi><w part="F">bine</w></s>'),
        (
            "<hi>a. b</hi> c",
            [],
            '<hi><s><w>a</w><pc>.</pc></s> <s part="I"><w>b</w></s></hi> <s part="F"><w>c</w></s>',
        ),
        (
            "a<note>n</note> b",
            [(0, 2)],
            "<s><term><w>a</w><note><s><w>n</w></s></note> <w>b</w></term></s>",
        ),
        ("<code>a</code> b", [(0, 2)], "<s><term><code>a</code> <w>b</w></term></s>"),
    ],
)
def test_where_the_elements_go(phrase, runs, expected):
    assert skeleton(tagged(tei(f"<p>{phrase}</p>"), runs)) == f"<p>{expected}</p>"


def test_the_weaker_of_two_crossing_terms_becomes_a_span():
    xml = tagged(tei("<p>wind turbine blade</p>"), [(0, 2), (1, 3)], measures=True)
    assert find(xml, "//tei:term/@key") == ["wind turbine"]
    (span,) = find(xml, "//tei:span[@tl:key = 'turbine blade'][@tl:cvalue = 2]")
    ends = [find(xml, f"string(//*[@xml:id = '{span.get(end)[1:]}'])") for end in ("from", "to")]
    assert ends == ["turbine", "blade"]


def test_a_documents_own_tokens_are_kept_and_ours_are_told_apart():
    xml = tagged(tei('<p><s><w lemma="x">wind</w> <w>farm</w></s></p>'), [(0, 2)])
    assert skeleton(xml) == '<p><s><term resp="#termloom"><w>wind</w> <w>farm</w></term></s></p>'


def test_an_export_can_be_tagged_and_stripped_again():
    export = tagged(tei("<p><term>wind</term> turbine blade</p>"), [(0, 2), (1, 3)], measures=True).encode()
    again = tagged(export, [(0, 2), (1, 3)], measures=True)
    assert strip_tags(again.encode()) == outline_of(export).xml
    assert len(ids := find(again, "//@xml:id")) == len(set(ids))


def test_a_prefix_for_tei_and_another_use_of_tl_are_respected():
    document = (
        b'<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0" xmlns:tl="urn:x"><t:p tl:a="1">a b c</t:p></t:TEI>'
    )
    xml = tagged(document, [(0, 2), (1, 3)], measures=True)
    assert len(find(xml, "//tei:s/tei:term[@tl:cvalue]/tei:w | //tei:span[@tl:cvalue]")) == 3
    assert strip_tags(xml.encode()) == document.decode()
