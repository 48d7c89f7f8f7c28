"""Folders, archives, refusals, limits and the helper process."""

import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

from termloom.cli import termloom
from termloom.corpusbuilder import Document, Failure, Source, convert_all, find_sources, isolation
from termloom.tei import parse_xml
from tests.corpusbuilder.files import PNG, blocks, convert, docx, pdf, refusal, results, zipped
from tests.samples import WIND


def test_a_folder_is_walked_without_its_litter(tmp_path):
    for name in (
        "b.txt",
        "sub/a.md",
        ".DS_Store",
        ".git/x",
        "~$b.docx",
        "p.html",
        "p_files/x.js",
        "Thumbs.db",
    ):
        (path := tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("text")
    sources = find_sources([tmp_path / "texts", tmp_path / "missing.txt"])
    assert [source.name for source in sources] == [
        "texts/b.txt",
        "texts/p.html",
        "texts/sub/a.md",
        "missing.txt",
    ]
    assert "cannot be read" in next(convert_all(sources[-1:])).message


def test_an_archive_loses_the_folder_beside_a_saved_page():
    members = {"a.html": "wind", "a_files/site.css": "p {}", "b_files/b.txt": "rotor"}
    assert [result.name for result in results("z.zip", zipped(members))] == [
        "z.zip/a.html",
        "z.zip/b_files/b.txt",
    ]


def test_an_archive_gives_its_members_in_order():
    inner = zipped({"c.txt": "three"})
    members = {"../a.txt": "one", "b.pdf": "broken", "__MACOSX/._a.txt": "x", "d/": "", "d/in.zip": inner}
    found = [(type(result), result.name) for result in results("all.zip", zipped(members))]
    assert found == [
        (Document, "all.zip/../a.txt"),
        (Failure, "all.zip/b.pdf"),
        (Document, "all.zip/d/in.zip/c.txt"),
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b"\xef\xbb\xbf \n", "no text"),
        ("a.html", b"<script>x</script>", "no text"),
        ("a.bin", bytes(range(256)) * 4, "binary"),
        ("a.txt", PNG, "picture"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as .docx"),
        ("a.tar.gz", b"\x1f\x8b\x08", "only ZIP"),
        ("a.docx", docx("<w:p/>")[:-30], "damaged"),
        ("a.docx", b"plain words", "damaged"),
        ("a.pdf", pdf([])[:40], "damaged"),
        ("a.pdf", pdf([]), "OCR"),
        ("a.rtf", rb"{\rtf1 cut short", "damaged"),
        ("a.xml", b"<a><b></a>", "line 1"),
        ("a.zip", zipped({}), "no documents"),
        ("a.zip", zipped({"a.txt": "x"}, zipfile.ZIP_BZIP2), "Unpack it first"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(name, data, cause):
    assert cause in refusal(name, data)


@pytest.mark.parametrize(
    ("setting", "limit", "name", "make"),
    [
        ("TERMLOOM_MAX_FILE_MB", 1, "a.txt", lambda extra: b"x" * (2**20 + extra)),
        ("TERMLOOM_MAX_FILE_MB", 1, "a.zip", lambda extra: zipped({"a.txt": b"x" * (2**20 + extra)})),
        ("TERMLOOM_MAX_ARCHIVE_MB", 1, "a.zip", lambda extra: zipped({"a.txt": b"x" * (2**20 + extra)})),
        (
            "TERMLOOM_MAX_ARCHIVE_MEMBERS",
            3,
            "a.zip",
            lambda extra: zipped(dict.fromkeys("abcd"[: 3 + extra], "x")),
        ),
        (
            "TERMLOOM_MAX_ARCHIVE_MEMBERS",
            2,
            "a.zip",
            lambda extra: zipped({"b.zip": zipped(dict.fromkeys("ab"[: 1 + extra], "x"))}),
        ),
        (
            "TERMLOOM_MAX_XML_DEPTH",
            256,
            "a.xml",
            lambda extra: "<a>" * (256 + extra) + "x" + "</a>" * (256 + extra),
        ),
        ("TERMLOOM_MAX_XML_DEPTH", 256, "a.html", lambda extra: "<div>" * (254 + extra) + "x"),
        (
            "TERMLOOM_MAX_XML_DEPTH",
            256,
            "a.rtf",
            lambda extra: "{\\rtf1" + "{" * (255 + extra) + "x" + "}" * (256 + extra),
        ),
    ],
)
def test_both_sides_of_each_limit(monkeypatch, setting, limit, name, make):
    monkeypatch.setenv(setting, str(limit))
    sources = [Source(name, data.encode() if isinstance(data, str) else data) for data in (make(0), make(1))]
    *within, past = convert_all(sources, "en")
    assert {type(result) for result in within} == {Document}
    assert setting in past.message


def test_pandoc_stays_within_its_memory(monkeypatch):
    monkeypatch.setenv("TERMLOOM_MAX_CONVERSION_MB", "20")
    assert blocks(convert("a.rtf", "{\\rtf1 word}")) == ["word"]
    assert "TERMLOOM_MAX_CONVERSION_MB" in refusal("a.rtf", "{\\rtf1 " + "{\\b a} b\\par " * 100_000 + "}")


FAULTY = """
import os, time
from termloom.corpusbuilder import isolation
real = isolation.read_as
faults = {b"hang": lambda: time.sleep(60), b"crash": lambda: os._exit(9)}
isolation.read_as = lambda name, data: faults[data]() if data in faults else print("noise") or real(name, data)
isolation.GRACE = 0
isolation.serve()
"""


def test_a_hung_or_crashed_converter_costs_one_file(monkeypatch):
    monkeypatch.setattr(isolation, "_START", FAULTY)
    monkeypatch.setenv("TERMLOOM_MAX_CONVERSION_SECONDS", "3")
    sources = [Source("a.html", data) for data in (b"hang", b"one", b"crash", b"two")]
    hung, one, crashed, two = convert_all(sources, "en")
    assert "TERMLOOM_MAX_CONVERSION_SECONDS" in hung.message
    assert "crashed" in crashed.message
    assert blocks(one) + blocks(two) == ["one", "two"]


def test_a_script_needs_no_main_guard_and_may_use_a_thread(tmp_path):
    (tmp_path / "script.py").write_text(
        "import threading\nfrom termloom.corpusbuilder import Source, convert_all\nprint('start')\n"
        "show = lambda: print(next(convert_all([Source('a.html', b'<h1>Wind')], 'en')).title)\n"
        "threading.Thread(target=show).start()"
    )
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["start", "Wind"]


def test_the_command_prints_what_it_can_and_reports_the_rest(tmp_path, tei_all):
    page = f"<p id=x><a href='#x'>{WIND}"
    (tmp_path / "a.zip").write_bytes(zipped({"a.html": page, "b.html": page, "c.txt": ""}))
    result = CliRunner().invoke(termloom, ["convert", str(tmp_path / "a.zip")])
    assert (result.exit_code, result.stderr) == (1, "a.zip/c.txt: The file is empty.\n")
    tei_all.assertValid(root := parse_xml(result.stdout_bytes))
    assert root.xpath("//@target") == ["#at-x", "#d2-at-x"]
