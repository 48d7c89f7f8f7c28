import io
import zipfile

import pytest
from click.testing import CliRunner
from lxml import etree

from termloom.cli import termloom
from termloom.corpusbuilder import Source
from termloom.errors import TermloomError
from termloom.schemas import validate
from termloom.tagger.conllu import read_conllu
from termloom.tagger.markup.outline import outline_of
from termloom.tagger.markup.stripping import strip_tags
from termloom.tei import NAMESPACES, parse_xml
from termloom.workspace import View
from tests.markup.samples import tei
from tests.samples import BASQUE, GERMAN, OFFSHORE, WIND, sources


def exported(corpus, format, **options):
    corpus.exports.write(format, stream := io.BytesIO(), **options)
    return stream.getvalue()


def find(xml, path):
    return parse_xml(xml).xpath(path, namespaces=NAMESPACES)


def test_terms_carry_the_current_statistics_and_decisions(corpus):
    corpus.review.edit("en", "rotor blade", status="accepted", edited='<b>"blade" & co')
    before = find(corpus.tagged.xml(1), "//tei:term[@subtype = 'accepted']")
    assert {(term.get("key"), term.get("n"), term.get("type")) for term in before} == {
        ('<b>"blade" & co', "4", "N_N")
    }
    corpus.add(sources(more="A rotor blade broke."), "en")
    assert set(find(corpus.tagged.xml(1), "//tei:term[@subtype]/@n")) == {"5"}


def test_likely_and_accepted_candidates_are_tagged_or_all_of_them(corpus):
    def tagged():
        return {int(ref[2:]) for ref in find(exported(corpus, "tei"), "//tei:term/@ref | //@corresp")}

    corpus.change_settings(cutoff=float(corpus.index()["en"].ranking.score.mean()))
    everything, likely = corpus.candidates.select(), corpus.candidates.select(View(likely=True))
    assert tagged() == set(likely.numbers)
    last = everything.page(len(everything) - 1)
    corpus.review.decide(last.keys(), "accepted")
    assert tagged() == {*likely.numbers, *last.numbers} != set(likely.numbers)
    corpus.change_settings(tag_all=True)
    assert tagged() == set(everything.numbers)


def test_a_decision_changes_the_versions_of_its_terms_documents_only(corpus):
    snapshot, before = corpus.tagged.snapshot(), corpus.tagged.versions()
    assert corpus.tagged.snapshot() is snapshot
    corpus.review.decide([("en", "steel foundation")], "accepted")
    after = corpus.tagged.versions()
    assert (after[1] == before[1], after[2] == before[2]) == (True, False)
    assert b"subtype" not in snapshot.xml(2)
    corpus.review.undo()
    assert corpus.tagged.versions() == before


def test_token_offsets_are_in_the_string_value(corpus):
    value = find(corpus.tagged.xml(2, measures=True), "string(/)")
    words = [value[start:end] for start, end in zip(*corpus.tagged.token_offsets(2), strict=True)]
    assert words == find(corpus.tagged.without_terms(2), "//tei:w/text() | //tei:pc/text()")


def test_one_corpus_is_valid_and_lists_every_measure(corpus, tei_all):
    corpus.add(sources(basque=BASQUE, german=GERMAN))
    corpus.change_settings(tag_all=True)
    xml = exported(corpus, "tei")
    tei_all.assertValid(etree.fromstring(xml))
    assert len(find(xml, "/tei:teiCorpus/tei:TEI")) == 4
    listed = {f"#{name}" for name in find(xml, "//tei:item/@xml:id")}
    assert set(find(xml, "//tei:term/@ref | //@corresp")) == listed
    measures = set(corpus.index()["en"].ranking.measures)
    assert set(find(xml, "(//tei:item)[1]//tei:f/@name")) == {"freq", *measures}
    assert not find(xml, "//@tl:*")
    with_measures = exported(corpus, "tei", measures=True)
    assert len(find(with_measures, "(//tei:term[@ref])[1]/@tl:*")) == len(measures)
    assert validate(xml) == validate(with_measures) == corpus.tagged.check() == []


@pytest.mark.parametrize("own", ["", "<term>own</term>"])
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (b' cert="0.', b' cert="2.'),
        (b' subtype="accepted"', b' subtype="liked"'),
        (b' tl:cvalue="', b' tl:cvalue="x'),
        (b"<w lemma=", b"<w lema="),
        (b' ref="#c', b' ref="#x'),
    ],
)
def test_our_schema_finds_wrong_markup(workspace, own, right, wrong):
    corpus = workspace.create_corpus("small")
    corpus.add([Source("a.xml", tei(f"<p>{WIND}{own}</p>"))])
    corpus.review.decide([("en", "rotor blade")], "accepted")
    xml = corpus.tagged.xml(1, measures=True)
    assert validate(xml) == []
    assert validate(xml.replace(right, wrong, 1))


def test_colliding_ids_and_their_pointers_get_the_documents_prefix(workspace, tei_all):
    corpus = workspace.create_corpus("ids")
    body = '<p xml:id="a" corresp="#c1 #b">{}</p><p xml:id="c1"><ref target="#a">up</ref></p>'
    corpus.add([Source(f"{n}.xml", tei(body.format(text))) for n, text in enumerate([WIND, OFFSHORE])])
    corpus.change_settings(tag_all=True)
    xml = exported(corpus, "tei")
    tei_all.assertValid(etree.fromstring(xml))
    assert find(xml, "//tei:p/@xml:id") == ["a", "d1-c1", "d2-a", "d2-c1"]
    assert find(xml, "//tei:p/@corresp | //@target") == ["#d1-c1 #b", "#a", "#d2-c1 #b", "#d2-a"]


def test_an_export_that_is_uploaded_again_exports_validly(corpus, workspace, tei_all):
    corpus.change_settings(tag_all=True)
    again = workspace.create_corpus("again")
    again.change_settings(tag_all=True)
    assert not again.add([Source("export.xml", exported(corpus, "tei"))]).failures
    tei_all.assertValid(etree.fromstring(exported(again, "tei")))
    assert again.tagged.check() == []
    assert again.index()["en"].candidates.headwords == corpus.index()["en"].candidates.headwords


def test_an_archive_holds_whole_documents_under_safe_names(workspace):
    corpus = workspace.create_corpus("names")
    first = b"<?xml-model href='a.rng'?><!-- note -->" + tei(f"<p>{WIND}</p>")
    corpus.add(
        [Source("../a.xml", first), Source("A.txt", OFFSHORE.encode()), Source("con.txt", b"A hub.")], "en"
    )
    archive = zipfile.ZipFile(io.BytesIO(exported(corpus, "tei-zip")))
    assert archive.namelist() == ["a.xml", "A-2.xml", "con-3.xml"]
    assert b"<?xml-model href='a.rng'?>\n<!-- note -->" in archive.read("a.xml")
    for number, name in enumerate(archive.namelist(), 1):
        member = archive.read(name)
        assert strip_tags(member) == outline_of(corpus.documents.tei(number)).xml
        assert {ref[1:] for ref in find(member, "//@ref")} <= set(find(member, "//tei:item/@xml:id"))


def test_conllu_gives_a_cyrillic_word_a_cyrillic_lemma(corpus):
    corpus.add(sources(sr="Књиге су на столу."), "sr")
    assert "\tКњиге\tкњига\t" in exported(corpus, "conllu").decode()


def test_conllu_marks_the_longest_terms_that_were_not_rejected(corpus):
    corpus.change_settings(cutoff=1)
    corpus.review.decide([("en", "offshore wind turbine"), ("en", "wind turbine")], "accepted")

    def marked():
        sentences = read_conllu(exported(corpus, "conllu").decode())
        ids = [line for each in sentences for line in each.comments if line.startswith("# sent_id")]
        assert len(set(ids)) == len(sentences)
        [first] = [each for each in sentences if "# newdoc id = d2" in each.comments]
        return [(row[1], row[9]) for row in first.words if "Term" in row[9]]

    assert marked() == [("offshore", "Term=B"), ("wind", "Term=I"), ("turbine", "Term=I")]
    corpus.review.decide([("en", "offshore wind turbine")], "rejected")
    assert marked() == [("wind", "Term=B"), ("turbine", "Term=I")]


def test_a_failed_export_leaves_the_old_file(corpus, tmp_path):
    def fail(stage, done, total):
        if done:
            raise OSError("The disk is full")

    (folder := tmp_path / "out").mkdir()
    (folder / "a.xml").write_bytes(b"old")
    with pytest.raises(OSError, match="full"):
        corpus.exports.save("tei", folder / "a.xml", progress=fail)
    assert [(path.name, path.read_bytes()) for path in folder.iterdir()] == [("a.xml", b"old")]
    with pytest.raises(TermloomError, match="holds the corpora"):
        corpus.exports.save("tei", corpus.store.path)


def test_the_command_takes_the_format_from_the_name(corpus, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(termloom, ["export", "wind", *map(str, arguments)])

    assert run("-o", tmp_path / "a.zip").exit_code == 0
    assert zipfile.is_zipfile(tmp_path / "a.zip")
    assert len(run("--format", "csv", "--top", 3, "-o", "-").stdout.splitlines()) == 4
    assert "Choose from: tei, tei-zip" in run("-o", tmp_path / "a.doc").stderr


REAL = ["tei/*", "docx/test29.docx", "odt/testFromOdt1.odt", "html/ga-stair.html", "epub/eu-*.epub"]


def test_real_files_are_as_valid_after_tagging_as_before(workspace, shared, tei_all):
    corpus = workspace.create_corpus("real")
    paths = [path for pattern in REAL for path in sorted((shared / "data/documents").glob(pattern))]
    assert len(corpus.add([path for path in paths if path.stat().st_size < 1_000_000]).added) == 7
    corpus.change_settings(tag_all=True)
    snapshot = corpus.tagged.snapshot()
    for info in snapshot.documents.values():
        before, after = corpus.documents.tei(info.id), snapshot.xml(info.id)
        is_valid = not info.name.startswith("SRP")  # their headers are not tei_all
        assert tei_all.validate(parse_xml(before)) == tei_all.validate(parse_xml(after)) == is_valid, (
            info.name
        )
        assert strip_tags(after) == outline_of(before).xml
