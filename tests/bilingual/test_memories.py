import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.errors import LimitError, TermloomError
from termloom.exchange.memories import File, Memory, linked_tei, read_memories, sides_of
from termloom.exchange.memories.codes import clean, without_shortcuts
from termloom.exchange.tables import write_xlsx
from termloom.tei import TEI, XML_ID, parse_xml

PAIRS = [("The font size", "Veličina fonta"), ("Open … now", "Otvori … odmah")]

TMX = """<tmx version="1.4"><header srclang="en"/><body>
<tu><tuv xml:lang="sr-Latn-RS"><seg>Veličina <hi>fonta</hi></seg></tuv>
    <tuv xml:lang="eu"><seg>Letra-tamaina</seg></tuv>
    <tuv xml:lang="EN-GB"><seg>The <bpt i="1">{\\b </bpt>f<ept i="1">}</ept>ont
    size&#x1E;</seg></tuv></tu>
<tu><tuv lang="en"><seg>Open <ph>name</ph> now</seg></tuv><tuv lang="sr"><seg>Otvori %s odmah</seg></tuv></tu>
<tu><tuv lang="en"><seg>Alone</seg></tuv></tu>
</body></tmx>"""
XLIFF_1 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
<file source-language="en-US" target-language="sr-Latn-RS"><body>
<trans-unit><source>The <g>font</g> size</source><target>Veličina fonta</target>
  <alt-trans><source>The size</source><target>Veličina</target></alt-trans></trans-unit>
<trans-unit><source>Open <x/> now</source><target state="final">Otvori <x/> odmah</target></trans-unit>
<trans-unit><source>Guess</source><target state="needs-review-translation">Nagađanje</target></trans-unit>
<trans-unit><source>Alone</source></trans-unit>
<group translate="no"><trans-unit><source>Code</source><target>Kod</target></trans-unit></group>
</body></file></xliff>"""
SDLXLIFF = """<xliff xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" version="1.2">
<file source-language="en-US" target-language="sr-Latn-RS"><body><trans-unit><source>All of it</source>
<seg-source><g><mrk mtype="seg" mid="1">The font size</mrk><mrk mtype="seg" mid="2">Open <x/> now</mrk></g>
  <mrk mtype="seg" mid="3">Guess</mrk><mrk mtype="seg" mid="4">Alone</mrk></seg-source>
<target><mrk mtype="seg" mid="1">Veličina <mrk mtype="x-sdl-deleted">slova</mrk>fonta</mrk>
  <mrk mtype="seg" mid="2">Otvori <x/> odmah</mrk><mrk mtype="seg" mid="3">Nagađanje</mrk>
  <mrk mtype="seg" mid="4"/></target>
<sdl:seg-defs><sdl:seg id="1" conf="Translated"/><sdl:seg id="3" conf="Draft"/></sdl:seg-defs>
</trans-unit></body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="sr"><file><unit>
<segment><source>The <pc>font</pc> size</source><target><sc/>Veličina fonta<ec/></target></segment>
<ignorable><source>between</source></ignorable>
<segment state="final"><source>Open <ph/> now</source><target>Otvori <ph/> odmah</target></segment>
<segment state="initial"><source>Guess</source><target>Nagađanje</target></segment>
<segment><source>Alone</source></segment></unit></file></xliff>"""
PO = r"""msgid ""
msgstr "Language: sr@latin\n"

msgid "The <b>font</b> _size"
msgstr "_Veličina fonta"

msgid "Open %(name)s now"
msgstr "Otvori %(name)s odmah"

#, fuzzy
msgid "Guess"
msgstr "Nagađanje"

msgid "Alone"
msgstr ""

#~ msgid "Old"
#~ msgstr "Staro"
"""
CSV = "id;Serbian;Source (en-GB)\n1;Veličina fonta;The font size\n2;Otvori {0} odmah;Open {0} now\n3;;Alone"
ENGLISH, SERBIAN = (
    "The font size\n\nOpen %1 now\nAlone\n",
    "Veličina fonta\r\n\r\nOtvori %1 odmah\r\n\r\n\r\n",
)


def xlsx():
    write_xlsx(stream := io.BytesIO(), ["ENG", "sr_RS"], [*PAIRS, ("Alone", None)])
    return stream.getvalue()


def read(files, source="en", target="sr"):
    given = [File(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
    (result,) = read_memories(given, source, target, {"serbian": "sr"})
    return result


@pytest.mark.parametrize(
    ("files", "fuzzy"),
    [
        ({"a.tmx": TMX}, 0),
        ({"a.xml": TMX.encode("utf-16")}, 0),
        ({"a.tmx.gz": gzip.compress(TMX.encode())}, 0),
        ({"a.xlf": XLIFF_1}, 1),
        ({"a.sdlxliff": SDLXLIFF}, 1),
        ({"a.XLIFF": XLIFF_2}, 1),
        ({"a.po": PO}, 1),
        ({"a.csv": CSV}, 0),
        ({"a.txt": CSV.replace(";", "\t").encode("utf-16")}, 0),
        ({"a.xlsx": xlsx()}, 0),
        ({"one.txt": ENGLISH, "two.txt": SERBIAN}, 0),
        ({"a.en-sr.sr": SERBIAN, "a.en-sr.en": ENGLISH}, 0),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else "",
)
def test_every_format_gives_the_same_units(files, fuzzy):
    memory = read(files)
    assert list(zip(memory.sources, memory.targets, strict=True)) == PAIRS
    assert (memory.skipped["untranslated"], memory.skipped["fuzzy"]) == (1, fuzzy)


@pytest.mark.parametrize("files", [{"a.po": PO}, {"a.xlf": XLIFF_1}, {"a.csv": CSV}])
def test_a_memory_reads_backwards(files):
    memory = read(files, "sr", "en")
    assert list(zip(memory.targets, memory.sources, strict=True)) == PAIRS


def test_plural_forms_and_an_undeclared_language():
    memory = read({"a.po": 'msgid "file"\nmsgid_plural "files"\nmsgstr[0] "spis"\nmsgstr[1] "spisi"'})
    assert (memory.sources, memory.targets) == (["file", "files"], ["spis", "spisi"])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.tmx": TMX}, "a.tmx has no text in 'ga'. Its languages are: EN-GB, en, eu, sr, sr-Latn-RS."),
        ({"a.po": PO}, "a.po has no text in 'ga'. Its languages are: sr@latin."),
        ({"a.csv": CSV}, "a.csv has no column for 'ga'"),
        ({"a.en": "a\nb\nc\n", "a.ga": "a\nb\n"}, "a.en has 3 lines and a.ga has 2"),
        ({"a.txt": "a\n"}, "Plain text needs a second file"),
        ({"a.tmx": "<tmx><body>"}, "a.tmx: The XML is not well-formed"),
        ({"a.tmx": "<html/>"}, "neither TMX nor XLIFF"),
        ({"a.tmx": "<tmx/>"}, "holds no translation units"),
        ({"a.po": 'msgid "a"\nnonsense'}, "syntax error at line 2"),
        ({"a.tsv.gz": b"\x1f\x8b no"}, "damaged gzip"),
    ],
)
def test_a_bad_memory_gets_its_cause(files, cause):
    error = read(files, target="ga")
    assert isinstance(error, TermloomError) and cause in str(error)


def test_the_size_limit_holds_after_unpacking(monkeypatch):
    monkeypatch.setenv("TERMLOOM_MAX_FILE_MB", "1")
    assert isinstance(read({"a.po.gz": gzip.compress(PO.encode().ljust(2**20))}), Memory)
    assert isinstance(read({"a.po.gz": gzip.compress(PO.encode().ljust(2**20 + 1))}), LimitError)


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("a %1$S b %d c %.2f d %PRODUCTNAME e %1", "a … b … c … d … e …"),
        ("a $(ARG1) b { -brand } c {{n}} d &brandName; e $name$", "a … b … c … d … e …"),
        ('<link xref="a>b">wind</link> turbine<br/>R&amp;D', "wind turbine R&D"),
        ("50% of 20%s, %25 more, $5, a < b > c", "50% of 20%s, %25 more, $5, a < b > c"),
        ("%s: 12", ""),
    ],
)
def test_placeholders_leave_a_gap_and_formatting_none(text, cleaned):
    assert clean(text) == cleaned


def test_only_shortcut_marks_go():
    assert without_shortcuts("E&xit", "I&zlaz") == ("Exit", "Izlaz")
    for pair in [("R&D costs", "F&E-Kosten"), ("Set file_name", "Zadaj file_name")]:
        assert without_shortcuts(*pair) == pair


@pytest.mark.parametrize(
    ("name", "target", "units", "skipped"),
    [
        ("four-languages.tmx", "sr", 1, 0),
        ("gnome-admin-guide-eu.po", "eu", 488, 171),
        ("matecat-2.0-segmented.xlf", "fr", 4, 0),
        ("ocelot-1.2.xlf", "fr", 13, 1),
        ("omegat-1.1.tmx", "fr", 2, 3),
        ("trados-untranslated.sdlxliff", "de", 0, 5),
    ],
)
def test_real_files(shared, name, target, units, skipped):
    memory = read({name: (shared / "data/parallel/formats" / name).read_bytes()}, target=target)
    assert (len(memory.sources), memory.skipped.total()) == (units, skipped)


def test_paragraphs_point_at_their_translations():
    documents = {
        side.language: parse_xml(side.tei) for side in linked_tei("a", sides_of(File("a.po", PO.encode())))
    }
    originals, translations = (list(documents[code].iterfind(f".//{TEI}body/*")) for code in (None, "sr"))
    assert [p.text for p in originals] == ["The font size", "Open … now", "Guess", "Alone"]
    assert [p.get("corresp") for p in originals] == [*("#" + p.get(XML_ID) for p in translations), None, None]


PIECES = [
    "msgid ",
    "msgstr ",
    "msgstr[",
    "msgid_plural ",
    "msgctxt ",
    '"a"',
    '"',
    "#~",
    "#|",
    "#,",
    "\n",
    "0]",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_po_gives_a_memory_or_a_message(text):
    assert isinstance(read({"a.po": text}), Memory | TermloomError)


@given(st.text("<>/%${}&;#=\"' ab1\n\x00"))
def test_clean_text_is_one_printable_line(text):
    assert clean(text).isprintable()
