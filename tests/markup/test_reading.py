import pytest

from termloom.tagger.markup.reading import read_text
from termloom.tagger.tokens import Flag
from tests.markup.samples import tei


def blocks(body, language="en"):
    return [" ".join(line.split()) for line in read_text(tei(body, language)).string.splitlines()]


def zoned(text, flag):
    return " ".join(text.string[start:end].strip() for start, end, flags in text.zones if flags & flag)


def given_words(text):
    return [text.string[start:end] for start, end in zip(text.given.start, text.given.end, strict=True)]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ('tur<lb break="no"/>bine', "turbine"),
        ('tur\n  <lb break="no"/>\n  bine', "turbine"),
        ("tur-<lb/>\nbine", "turbine"),
        ("tur¬<lb/>bine", "turbine"),
        ('tur-<pb n="2"/><fw>Wind</fw>\n<lb/>bine', "turbine"),
        ("tur<lb/>bine, a turbine", "turbine, a turbine"),
        ("wind<lb/>farm", "wind farm"),
        ("wind <lb/>farm or windfarm", "wind farm or windfarm"),
        ("low-<lb/>carbon or low-carbon", "low-carbon or low-carbon"),
        ("Anglo-<lb/>Irish", "Anglo-Irish"),
        ("1990-<lb/>1995", "1990- 1995"),
        ("tur\xadbine and tur\xad\n <lb/>bine", "turbine and turbine"),
        ("<hi>T</hi>urbine", "Turbine"),
        ("<hi>tur-<lb/></hi>bine", "turbine"),
        ("tur<subst>\n<del>x</del>\n<add>b</add>\n</subst>ine", "turbine"),
        ("<persName><forename>Albert</forename><surname>Betz</surname></persName>", "Albert Betz"),
        ("tur<!-- x -->bine", "turbine"),
        ("<choice><sic>trubine</sic> <corr>turbine</corr></choice>s", "turbines"),
        ("<choice><abbr>WT</abbr><expan>wind turbine</expan></choice>", "wind turbine"),
        ("<choice><seg>one</seg><seg>two</seg></choice>", "one"),
        ("wind <del>mill</del><add>turbine</add>", "wind turbine"),
        ("<app><rdg>mill</rdg><lem>turbine</lem></app>", "turbine"),
        ('turbine<ref target="#n1">1</ref> blade', "turbine blade"),
        ('turbine<hi rend="superscript">1,2</hi> blade', "turbine blade"),
        ('km<hi rend="superscript">2</hi> of CO<hi rend="subscript">2</hi>', "km2 of CO2"),
        ('see <ref target="#t2">2</ref>', "see 2"),
        ("wind<gap/>blade", "wind blade"),
        ("R&amp;D &lt;b&gt;<![CDATA[ & more]]>", "R&D <b> & more"),
        ('a <x:y xmlns:x="urn:x">strange</x:y> <b>one</b>', "a strange one"),
    ],
)
def test_one_reading_of_whole_words(phrase, expected):
    assert blocks(f"<p>{phrase}</p>") == [expected]


def test_a_note_is_read_after_its_paragraph():
    body = "<p>The wind<note><p>Air.<note>Gas.</note></p></note> turbine<note>B</note>turns.</p><p>Next</p>"
    assert blocks(body) == ["The wind turbine turns.", "Air.", "Gas.", "B", "Next"]


def test_structure_ends_blocks():
    body = (
        '<head>Wind</head><p>a<lb type="hard"/>b<list><item>c</item><item>d</item></list>e</p>'
        "<table><row><cell>f</cell><cell>g</cell></row></table><cit><quote>h</quote><ref>i</ref></cit>"
    )
    assert blocks(body) == ["Wind", *"abcdefghi"]


def test_zones_and_pages():
    text = read_text(
        tei(
            '<pb n="iv"/><head>Wind <hi>farm</hi></head><p xml:lang="en-GB">a <pb/>long line with '
            '<q xml:lang="fr">le vent</q> <code>x</code></p><div type="bibliography"><p>Betz</p></div>'
        )
    )
    expected = {
        Flag.HEADING: "Wind farm",
        Flag.EMPHASIS: "farm",
        Flag.FOREIGN: "le vent",
        Flag.CODE: "x",
        Flag.BIBLIOGRAPHY: "Betz",
    }
    assert {flag: zoned(text, flag) for flag in expected} == expected
    assert [(text.string[at : at + 4], label) for at, label in text.pages] == [("Wind", "iv"), ("long", "2")]


def test_a_text_is_not_foreign_to_the_language_of_its_header():
    text = read_text(tei('<div xml:lang="eu"><p>Haize errota <q xml:lang="es">sí</q></p></div>', "en"))
    assert zoned(text, Flag.FOREIGN) == "sí"


def test_tokenised_tei_is_used_as_it_is():
    text = read_text(
        tei(
            '<head>A head.</head><p><s><w lemma="near" pos="ADP">near</w><name>\n<w join="right" '
            'msd="UPosTag=PROPN|Case=Nom">New York</w>\n</name> <pc>.</pc> <w pos="NN1">x</w></s>'
            '<s><hi><w part="I">tur</w></hi><w part="F">bine</w></s></p>'
        )
    )
    assert given_words(text) == ["A", "head", ".", "near", "New York", ".", "x", "turbine"]
    assert "New York." in text.string
    assert text.given.sentence_start.nonzero()[0].tolist() == [0, 3, 7]
    assert text.given.lemmas[2:5] == ["", "near", ""]
    assert text.given.tags[3:7] == ["ADP", "PROPN|Case=Nom", "", ""]


def test_a_few_marked_words_do_not_make_a_text_tokenised():
    assert read_text(tei("<p>The word <w>wind</w> has two quite different sounds.</p>")).given is None


def test_the_deepest_document_needs_no_deep_recursion():
    assert blocks("<p>" + "<note>" * 250 + "deep" + "</note>" * 250 + "</p>") == ["deep"]


def test_a_real_tokenised_novel(shared):
    text = read_text((shared / "data/documents/tei/SRP19141_MladenDj_KadSumeTalasi-L2.xml").read_bytes())
    assert len(text.given.start) == 10_378 + 1_952  # its w and pc
    assert given_words(text)[3:5] == ["Сава", "Дринчић"]
