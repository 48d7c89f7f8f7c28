import csv
import io
import json

import pytest
from click.testing import CliRunner
from lxml import etree

from termloom.cli import termloom
from termloom.corpusbuilder import Source
from termloom.database import pairs as stored
from termloom.errors import ConflictError, TermloomError
from termloom.exchange.tbx import read_tbx
from termloom.navigator import create_app
from termloom.workspace import Workspace
from termloom.workspace.pairs import PairView, align
from tests.bilingual.sample import BAITS, GLOSSARY, UNITS, tmx

EN_ES = ("en", "es")


@pytest.fixture
def workspace():
    yield (opened := Workspace())
    opened.close()


@pytest.fixture
def corpus(workspace):
    return align(workspace, [tmx()], "en", "es", "wind", baits=BAITS)[0]


def listed(corpus, **view):
    return [(pair.source, pair.target) for pair in corpus.pairs.select(PairView(**view))]


def exported(corpus, format, view=None):
    corpus.pairs.export(format, stream := io.BytesIO(), view)
    return stream.getvalue()


def test_baits_catch_their_translations(workspace):
    corpus, report = align(workspace, [tmx()], "en-GB", "ES", baits=[*BAITS, "Blade", "nacelle"])
    assert dict(reversed(listed(corpus, likely=True))).items() >= GLOSSARY.items()
    assert report.notices == [
        "wind.tmx: 45 translated units.",
        "Translations found for 8 of 9 baits.",
        "Not in the text: nacelle.",
    ]
    assert workspace.list_corpora() == []


def test_any_direction_and_any_kind_of_baits(workspace, corpus):
    corpus.pairs.align([], "es", "en", Source("baits.csv", b"en;es\nblade;palas\n"))
    assert next(corpus.pairs.select()).record().items() >= {"source": "palas", "target": "blade"}.items()
    corpus.review.decide([("en", "tower")], "accepted")
    assert listed(align(workspace, [tmx()], "en", "es", baits=corpus)[0], likely=True) == [("tower", "torre")]
    assert ("wind turbine", "turbina eólica") in listed(align(workspace, [tmx()], "en", "es")[0])


def test_the_report_lists_only_terms_with_several_translations(corpus):
    assert sorted(listed(corpus, inconsistent=True)) == [("bolt", "perno"), ("bolt", "tornillo")]


def test_the_concordance_marks_both_sides(corpus):
    lines = corpus.pairs.concordance(corpus.pairs.listing(EN_ES).get("wind turbine", "turbina eólica"))
    marked = {(line.source[1], line.target[1]) for line in lines}
    assert marked == {("wind turbine", "turbina eólica"), ("wind turbines", "turbinas eólicas")}
    assert {("".join(line.source), "".join(line.target)) for line in lines} == set(UNITS[::9])


def test_a_termbase_confirms_pairs_in_any_inflection(corpus):
    corpus.termbases.add("known.csv", b"en,es\nblades,palas\ntower,poste\n")
    novelties = {pair.target: pair.novelty for pair in corpus.pairs.select()}
    assert [novelties[target] for target in ("pala", "torre", "freno")] == ["confirmed", "synonym", "new"]


def test_both_sides_are_linked_tei(corpus, shared):
    spanish = "let $p := (//p[.//term/@key = 'gearbox'])[1] return //p['#' || @xml:id = $p/@corresp]/string()"
    assert list(corpus.queries.run(spanish).texts()) == ["El ingeniero revisa la caja de cambios."]
    corpus.exports.write("tei", stream := io.BytesIO())
    root = etree.fromstring(stream.getvalue())
    assert {pointer[1:] for pointer in root.xpath("//*[local-name()='p']/@corresp")} <= {
        *root.xpath("//@xml:id")
    }
    etree.RelaxNG(file=str(shared / "data/schemas/tei/tei_all.rng")).assertValid(root)


def test_either_side_goes_into_a_monolingual_corpus(workspace):
    assert list(workspace.extract([tmx()], "es")[0].index()) == ["es"]
    assert sorted(workspace.extract([tmx()])[0].index()) == ["en", "es"]
    assert workspace.extract([tmx()], "eu")[1].failures == [
        "wind.tmx: It has no text in 'eu'. Its languages are: en, es."
    ]


def test_decisions_survive_new_memories_new_baits_and_removal(corpus):
    pairs, accepted = corpus.pairs, [("blade", "pala"), ("tower", "mástil")]
    pairs.decide(EN_ES, accepted, "accepted")
    assert "is here already" in pairs.align([tmx(name="again.tmx")], "en", "es").notices[0]
    pairs.align([tmx([("Paint the blades.", "Pinte las palas.")], "more.tmx")], "en", "es")
    assert pairs.listing(EN_ES).get("blade", "pala").frequency == 6
    assert listed(corpus, status="accepted") == accepted
    pairs.align([], "en", "es", ["brake"])
    for memory in pairs.memories():
        pairs.remove_memory(memory.id)
    assert listed(corpus) == accepted and corpus.documents.list() == []


def test_a_decision_finds_its_pair_under_a_new_headword(corpus):
    old = stored.PairDecision("Blade", "palo", ["palas"], "rejected")
    stored.save_decisions(corpus.store, stored.Direction(*EN_ES), [old])
    corpus.store.advance("pair revision")
    pair = corpus.pairs.listing(EN_ES).get("blade", "pala")
    assert (pair.status, pair.frequency) == ("rejected", 5)
    corpus.pairs.decide(EN_ES, [("blade", "pala")], "accepted")
    assert [each.status for each in stored.list_decisions(corpus.store, pair.direction)] == ["accepted"]


def test_a_later_change_is_not_overwritten(corpus):
    corpus.pairs.decide(EN_ES, [("blade", "pala")], "accepted")
    changes = [("tower", "torre", {"status": "maybe"}), ("blade", "pala", {"status": "rejected"})]
    with pytest.raises(ConflictError, match="now accepted"):
        corpus.pairs.apply(EN_ES, changes, seen=[0, 0])
    assert listed(corpus, status="maybe") == []


@pytest.mark.parametrize("format", ["tbx", "tbx2008"])
def test_synonyms_share_a_tbx_entry(corpus, format):
    with pytest.raises(TermloomError, match="No pair has been accepted"):
        exported(corpus, format)
    corpus.pairs.decide(EN_ES, [("bolt", "perno"), ("bolt", "tornillo")], "accepted")
    corpus.pairs.decide(EN_ES, [("blade", "pala")], "rejected")
    (entry,) = read_tbx("a.tbx", exported(corpus, format))
    assert sorted((term.language, term.text) for term in entry.terms) == [
        ("en", "bolt"),
        ("es", "perno"),
        ("es", "tornillo"),
    ]
    assert all(term.text in term.context for term in entry.terms)


def test_a_sheet_goes_out_and_comes_back_reviewed(corpus):
    rows = list(csv.DictReader(io.StringIO(exported(corpus, "csv").decode("utf-8-sig"))))
    rows[0] |= {"status": "Yes", "es": "aerogenerador", "note": "=house style"}
    rows[1] |= {"status": "perhaps"}
    writer = csv.DictWriter(sheet := io.StringIO(), list(rows[0]), delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    report = corpus.termbases.apply_table("a.csv", sheet.getvalue().encode())
    assert [failure[:39] for failure in report.failures] == ["a.csv, line 3: Unknown status 'perhaps'"]
    (pair,) = corpus.pairs.select(PairView(status="accepted"))
    assert (pair.target, pair.decision.note, pair.frequency) == ("aerogenerador", "=house style", 5)
    (entry,) = corpus.termbases.read("a.xlsx", exported(corpus, "xlsx"))
    assert [term.text for term in entry.terms] == ["wind turbine", "aerogenerador"]


@pytest.mark.parametrize(
    ("files", "target", "options", "cause"),
    [
        ([tmx()], "eu", {}, "no text in 'eu'"),
        ([tmx()], "xx", {}, "no model for the language 'xx'"),
        ([tmx()], "en-US", {}, "both 'en'"),
        ([], "es", {}, "Give a translation memory"),
        ([tmx([("Same", "Same")])], "es", {}, "0 translated units; skipped 1 untranslated"),
        ([tmx([unit[::-1] for unit in UNITS])], "es", {}, "Swap the two"),
        ([tmx()], "es", {"baits": Source("b.csv", b"eu,ga\na,b")}, "no terms in 'en', only in eu, ga"),
        ([tmx()], "es", {"baits": ["a" * 301]}, "at most 300 characters"),
        ([tmx()], "es", {"word_list": Source("w.txt", b"dog")}, "holds no translations"),
    ],
)
def test_bad_input_gets_its_cause_and_leaves_no_corpus(workspace, files, target, options, cause):
    with pytest.raises(TermloomError, match=cause):
        align(workspace, files, "en", target, "new", **options)
    assert workspace.list_corpora() == []


def test_the_commands_align_list_decide_and_export(tmp_path, monkeypatch):
    def run(line, status=0):
        result = CliRunner().invoke(termloom, line.split())
        assert result.exit_code == status, result.output
        return result

    monkeypatch.chdir(tmp_path)
    files = {
        "a.en": [u[0] for u in UNITS],
        "a.es": [u[1] for u in UNITS],
        "baits.txt": ["Wind turbine", "a" * 300],
    }
    files |= {
        "bad.tmx": ["<tmx"],
        "words.tsv": ["tower\ttorre"],
        "d.csv": ["source,target,status", "wind turbine,turbina eólica,accepted"],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    options = "--source en --target es --baits baits.txt --word-list words.tsv --corpus wind --format jsonl"
    result = run(f"align a.es a.en bad.tmx {options}", status=1)
    assert "bad.tmx: The XML is not well-formed" in result.stderr
    first = json.loads(result.stdout.splitlines()[0])
    assert first.items() >= {"source": "Wind turbine", "target": "turbina eólica", "frequency": 5}.items()
    run("decide wind d.csv")
    assert run("terms wind --pairs --format tsv").stdout.splitlines()[1].endswith("\taccepted")
    run("export wind -o out.tbx")
    (entry,) = read_tbx("out.tbx", (tmp_path / "out.tbx").read_bytes())
    assert [term.text for term in entry.terms] == ["Wind turbine", "turbina eólica"]


def test_the_json_api(workspace):
    client, url = create_app(workspace).test_client(), f"/api/corpora/{workspace.create_corpus('a').id}/pairs"
    assert client.get(url).status_code == 404
    form = {"file": (io.BytesIO(tmx().data), "a.tmx"), "baits": (io.BytesIO(b"blade"), "b.txt")}
    assert client.post(f"{url}/memories", data=form | {"source": "en", "target": "es"}).json["failures"] == []
    client.post(f"{url}/decisions", json={"pairs": [["blade", "pala"]], "set": {"status": "maybe"}})
    assert [pair["target"] for pair in client.get(f"{url}?status=maybe").json["pairs"]] == ["pala"]
    assert client.get(f"{url}/concordance?source=blade&target=pala").json["count"] == 5
    assert client.post(f"{url}/decisions", json={"pairs": [["a", " "]], "set": {}}).status_code == 400
    client.delete(f"{url}/memories/{client.get(f'{url}/memories').json['memories'][0]['id']}")
    assert client.get(f"{url}/memories").json == {"memories": []}


def test_memories_with_a_side_in_common_share_its_document(corpus):
    french = Source(
        "b.tsv",
        "\n".join(["en\tfr", *(f"{one}\tLa phrase {n}." for n, (one, _) in enumerate(UNITS))]).encode(),
    )
    corpus.pairs.align([french], "en", "fr", ["blade"])
    linked = "let $ids := //p/@xml:id ! ('#' || .) return count(//p[@corresp = $ids][lang('fr')])"
    assert list(corpus.queries.run(linked).texts()) == ["45"]
    corpus.pairs.remove_memory(corpus.pairs.memories()[0].id)
    assert sorted(info.language for info in corpus.documents.list()) == ["en", "fr"]
