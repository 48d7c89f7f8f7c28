import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from termloom.errors import TermloomError
from termloom.exchange.entries import Entry, Term
from termloom.exchange.sheets import COLUMNS, read_sheet, sheet_rows
from termloom.exchange.tables import write_csv, write_xlsx
from termloom.exchange.tbx import V3, V2008, is_tbx, read_tbx, write_tbx

WORDS = st.lists(
    st.sampled_from(["wind", "=1+1", "<b>x", "R&D", '"', "'", "ć", "a;b,c", "-", "007"]), max_size=3
)
LINE = WORDS.map(" ".join)
TEXT = st.lists(LINE.filter(bool), max_size=2).map("\n".join)
TERMS = st.builds(
    Term,
    text=LINE.filter(bool),
    language=st.sampled_from(["en", "eu", "ga"]),
    status=st.sampled_from(["accepted", "rejected", "maybe", ""]),
    definition=TEXT,
    subject=LINE,
    note=TEXT,
    context=LINE,
    source=LINE,
    part_of_speech=st.sampled_from(["", "noun", "properNoun", "verbal noun"]),
    gender=st.sampled_from(["", "feminine", "common"]),
    headword=st.sampled_from(["", "as extracted"]),
    dated=st.sampled_from(["", "2026-03-01T10:00:00+00:00"]),
)
ENTRIES = st.lists(st.lists(TERMS, min_size=1, max_size=4).map(Entry), min_size=1, max_size=3)


def by_language(entries):
    return [entry.by_language() for entry in entries]


def as_tbx(entries, dialect):
    write_tbx(stream := io.BytesIO(), entries, "<title> & co", dialect)
    return stream.getvalue()


def sheet(text):
    return read_sheet("t.csv", text.encode(), {"en": "en", "ga": "ga", "irish": "ga"}.get)


@pytest.fixture(scope="module")
def schemas(shared):
    folder = shared / "data/schemas"
    return {
        V3: [etree.RelaxNG(file=str(folder / "tbx-v3/TBXcoreStructV03_TBX-Basic_integrated.rng"))],
        V2008: [
            etree.RelaxNG(file=str(folder / "tbx-2008/TBXcoreStructV02.rng")),
            etree.DTD(str(folder / "tbx-2008/TBXcoreStructV02.dtd")),
            etree.DTD(str(folder / "tbx-2008/TBXBasiccoreStructV02.dtd")),
        ],
    }


@given(ENTRIES, st.sampled_from([V3, V2008]))
def test_tbx_is_read_back_without_loss(entries, dialect):
    assert by_language(read_tbx("t.tbx", as_tbx(entries, dialect))) == by_language(entries)


@given(entries=ENTRIES, dialect=st.sampled_from([V3, V2008]))
def test_tbx_is_valid(schemas, entries, dialect):
    for schema in schemas[dialect]:
        schema.assertValid(etree.fromstring(as_tbx(entries, dialect)))


@given(ENTRIES, st.sampled_from([write_csv, write_xlsx]))
def test_a_sheet_is_read_back_without_loss(entries, write):
    write(stream := io.BytesIO(), COLUMNS, sheet_rows(entries))
    assert by_language(read_sheet("t", stream.getvalue(), lambda name: None)) == by_language(entries)


def test_statuses_are_tbxs_own():
    terms = [Term("wind turbine", "en"), Term("WT", "en"), Term("windmill", "en", "rejected")]
    statuses = etree.fromstring(as_tbx([Entry(terms)], V2008)).xpath("//termNote/text()")
    assert statuses == ["preferredTerm-admn-sts", "admittedTerm-admn-sts", "deprecatedTerm-admn-sts"]


@pytest.mark.parametrize(
    "entry",
    [
        '<termEntry><langSet xml:lang="ga"><tig><term>mol</term>{}</tig></langSet></termEntry>',
        '<termEntry><langSet lang="ga"><ntig><termGrp><term>m<hi>o</hi>l</term>'
        "{}</termGrp></ntig></langSet></termEntry>",
        '<conceptEntry xmlns="urn:iso:std:iso:30042:ed-2"><langSec xml:lang="ga"><termSec><term>\n mol\n</term>'
        "{}</termSec></langSec></conceptEntry>",
    ],
)
@pytest.mark.parametrize(
    "note",
    [
        '<termNote type="partOfSpeech">noun</termNote>',
        '<m:partOfSpeech xmlns:m="urn:m">noun</m:partOfSpeech>',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_shape_of_tbx_imports(entry, note, encoding):
    data = f"<martif><text><body>{entry.format(note)}</body></text></martif>".encode(encoding)
    assert is_tbx("download", data)
    assert read_tbx("t", data) == [Entry([Term("mol", "ga", part_of_speech="noun")])]


def test_real_termbases(shared):
    lens = read_tbx("t", (shared / "data/schemas/tbx-2008/TBX-basic-sample.tbx").read_bytes())[
        2
    ].by_language()
    assert [term.status for term in lens["en"]] == [
        "accepted",
        "accepted",
        "rejected",
        "accepted",
        "rejected",
    ]
    assert (lens["fr"][0].text, lens["fr"][0].gender) == ("lentille progressive", "feminine")
    assert lens["de"][0].definition.startswith("corrective lenses")
    mozilla = read_tbx("t", (shared / "data/parallel/formats/mozilla-en-sl.tbx").read_bytes())
    assert len(mozilla) == 95
    assert [term.text for term in mozilla[0].terms] == ["nonprofit", "neprofiten"]


@given(ENTRIES, st.data())
def test_damaged_tbx_is_read_or_refused(entries, data):
    whole = as_tbx(entries, V3)
    start = data.draw(st.integers(0, len(whole)))
    try:
        found = read_tbx("t.tbx", whole[:start] + whole[start + data.draw(st.integers(1, 200)) :])
    except TermloomError as error:
        assert "t.tbx" in str(error)
    else:
        assert all(term.text for entry in found for term in entry.terms)


def test_tbx_never_reads_another_file(tmp_path):
    (secret := tmp_path / "secret").write_text("secret", encoding="utf-8")
    entry = '<termEntry><langSet xml:lang="en"><tig><term>&x;</term></tig></langSet></termEntry>'
    with pytest.raises(TermloomError, match="not well-formed"):
        read_tbx(
            "t",
            f'<!DOCTYPE martif [<!ENTITY x SYSTEM "{secret.as_uri()}">]><martif>{entry}</martif>'.encode(),
        )


def test_a_column_for_each_language():
    hub = Term("hub", "en", definition="The centre")
    expected = [Entry([hub, replace(hub, text="mol", language="ga")]), Entry([Term("lann", "ga")])]
    assert sheet("EN;Term (Irish);Definition\nhub;mol;The centre\n;lann;\n") == expected


def test_a_list_with_a_title_and_a_header():
    assert sheet("Wind energy\n\nTerm\nhub\n") == [Entry([Term("hub")])]


def test_a_plain_list_may_hold_anything():
    lines = ["<b>x", "en", "blade, rotor", "term", "status", "=1+1"]
    assert not is_tbx("list.txt", "\n".join(lines).encode())
    assert read_sheet("list.txt", "\n".join(lines).encode(), {"en": "en"}.get) == [
        Entry([Term(x)]) for x in lines
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("hub\tmol\nblade\tlann\n", "needs a header"), ("term,status,Status\nhub,yes,no\n", "two columns")],
)
def test_an_ambiguous_table_is_refused(text, cause):
    with pytest.raises(TermloomError, match=cause):
        sheet(text)
