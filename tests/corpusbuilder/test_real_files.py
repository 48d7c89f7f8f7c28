"""Every file in ../shared/data/documents gives the right text, or the right refusal."""

import re
import subprocess
from collections import Counter

import pytest
from lxml import etree

from benchmarks.conversion import pdf_accuracy
from termloom.corpusbuilder import Document, Failure, convert_all, find_sources
from termloom.corpusbuilder.pandoc import find_pandoc
from termloom.tei import parse_xml
from termloom.workspace import Workspace
from tests.corpusbuilder.files import blocks, find

REFUSED = {
    "libreoffice-writer-password.pdf": "password",
    "scanned-c02-22.pdf": "OCR",
    "truetype_font_nomapping.pdf": "Unicode map",
    "mixed.zip/corpus/locked.pdf": "password",
}


@pytest.fixture(scope="module")
def converted(documents):
    paths = [path for path in sorted(documents.glob("*/*")) if ".expected." not in path.name]
    return {result.name: result for result in convert_all(find_sources(paths))}


def words(text):
    return Counter(re.findall(r"[^\W\d_]+", text.replace("\u00ad", "").lower()))


def test_only_the_unreadable_are_refused(converted):
    failures = {name: result.message for name, result in converted.items() if isinstance(result, Failure)}
    assert failures.keys() == REFUSED.keys()
    assert all(cause in failures[name] for name, cause in REFUSED.items())
    assert "mixed.zip/corpus/српски/Радиша.txt" in converted


def test_languages(converted):
    prefixes = {
        "eu-": "eu",
        "ga-": "ga",
        "ga_": "ga",
        "sr-": "sr",
        "SRP": "sr",
        "fr-": "fr",
        "sl-": "sl",
        "qam": "tt",
    }
    found = {name: result.language for name, result in converted.items() if name[:3] in prefixes}
    assert found == {name: prefixes[name[:3]] for name in found}


def test_what_we_write_is_valid_and_existing_tei_is_unchanged(converted, documents, tei_all):
    for name, result in converted.items():
        if name.endswith(".xml"):
            assert etree.canonicalize(result.tei.decode()) == etree.canonicalize(
                from_file=documents / "tei" / name
            )
        elif isinstance(result, Document):
            assert tei_all.validate(parse_xml(result.tei)), name


def test_the_words_are_those_that_each_source_expects(converted, documents):
    for path in documents.glob("*/*.expected.*"):
        name, _, kind = path.name.partition(".expected.")
        found = find(converted[name], "")[0]
        if kind == "txt":
            assert words(found) == words(path.read_text(encoding="utf-8")), name
            continue
        if kind in ("native", "md"):
            command = [find_pandoc(), "-f", "markdown" if kind == "md" else kind, "-t", "html", path]
            tree = etree.HTML(subprocess.run(command, capture_output=True, check=True).stdout.decode())
        else:
            tree = (
                etree.HTML(path.read_text(encoding="utf-8"))
                if kind == "html"
                else etree.parse(path).find("{*}text")
            )
        expected = words("".join(tree.itertext()))
        assert (expected - words(found)).total() <= 0.03 * expected.total(), name
        assert (words(found) - expected).total() <= (0.03 if kind == "native" else 0.25) * expected.total(), (
            name
        )


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("track_changes_deletion.docx", {"excessively": 0}),
        ("track_changes_insertion.docx", {"two exciting": 1}),
        ("trackedChanges.odt", {"deleted": 0}),
        ("text-box.docx", {"Datum plane": 1}),
        ("strict-format.docx", {"Test": 1}),
        ("drop_cap.docx", {"Drop cap": 3}),
        ("table_nested.rtf", {"Deep A": 1, "FALLBACK": 0}),
        ("wikipedia-mozilla.html", {"Random article": 0, "[edit]": 0, "Privacy policy": 0}),
        ("multicolumn.pdf", {"adip-": 0, "adip iscing": 0, "Nam feugiat lacus vel est": 1}),
        (
            "federal-register-2020-17221.pdf",
            {"VerDate": 0, "DSKJLSW7X2PROD": 0, "Soekarno-Hatta International": 1},
        ),
        ("TBX_spec_OSCAR.pdf", {"datacategor": 0, "follow-ing": 0, "All rights reserved": 0}),
    ],
)
def test_what_each_file_is_there_for(converted, name, counts):
    text = "\n".join(blocks(converted[name]))
    assert {phrase: text.count(phrase) for phrase in counts} == counts


@pytest.mark.parametrize("name", ["wikipedia-mozilla.html", "test29.docx", "TBX_spec_OSCAR.pdf"])
def test_reference_lists_are_marked(converted, name):
    assert find(converted[name], "//t:div[@type='bibliography']/t:head")[-1] in ("References", "Bibliography")


def test_what_we_write_is_valid_after_tagging(documents, tei_all, tmp_path):
    names = ["docx/test29.docx", "pdf/multicolumn.pdf", "html/ga-stair.html", "epub/wasteland.epub"]
    corpus, report = Workspace(tmp_path).extract([documents / name for name in names], "en")
    assert len(report.added) == len(names)
    for document in report.added:
        tagged = corpus.tagged.xml(document, measures=False)
        assert b"<term " in tagged
        tei_all.assertValid(parse_xml(tagged))


def test_the_two_column_novel(converted):
    sequences, headings, headers = pdf_accuracy(
        converted["sr-novel-100k.pdf"], converted["sr-novel-100k.docx"]
    )
    assert sequences >= 0.995
    assert headings >= 120
    assert headers == 0


def test_one_text_in_three_formats_gives_the_same_candidates(documents, tmp_path):
    found = []
    for kind in ("docx", "odt", "epub"):
        corpus, _ = Workspace(tmp_path).extract([documents / kind / f"eu-segurtasuna.{kind}"])
        candidates = corpus.index()["eu"].candidates
        found.append(dict(zip(candidates.headwords, candidates.frequency.tolist(), strict=True)))
    assert len(found[0]) > 100
    assert found[0] == found[1] == found[2]
