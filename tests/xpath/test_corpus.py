"""`corpus.queries`, and the command."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from termloom.cli import termloom
from termloom.database import derived
from termloom.database.basex.client import ServerError
from termloom.database.basex.server import database_name
from termloom.errors import ConflictError, LimitError, NotFoundError, TermloomError
from termloom.tei import parse_xml
from termloom.workspace import Workspace
from termloom.workspace.queries import QueryError
from termloom.workspace.tagged import Snapshot
from tests.samples import sources
from tests.xpath.basex_process import PASSWORD, free_port
from tests.xpath.corpora import LATER
from tests.xpath.engines import RUNAWAY

TURBINE = "//term[@key = 'wind turbine']"


def texts(corpus, xpath):
    return list(corpus.queries.run(xpath).texts())


@pytest.fixture
def reads(monkeypatch):
    """The ids of the documents that are tagged from now on."""
    found, xml = [], Snapshot.xml
    monkeypatch.setattr(
        Snapshot, "xml", lambda self, number, **more: found.append(number) or xml(self, number, **more)
    )
    return found


def test_hits_are_concordance_lines(corpus):
    hits = list(corpus.queries.run(TURBINE))
    assert [(hit.document, hit.line.left, hit.line.hit, hit.line.right) for hit in hits] == [
        ("turbines.xml", "The ", "wind turbine", ""),
        ("turbines.xml", "Salt & rain wear the ", "wind turbines", " down over the years."),
        ("farms.xml", "A cable joins each ", "wind turbine", " to the substation."),
    ]
    assert {(hit.element, hit.term) for hit in hits} == {("term", "wind turbine")}


def test_every_word_leads_to_its_own_token(corpus):
    hits = list(corpus.queries.run("//w | //pc"))
    assert [hit.line.hit for hit in hits] == [hit.text for hit in hits]
    assert len({(hit.document, hit.line.position) for hit in hits}) == len(corpus.index()["en"].tokens)


def test_notes_spans_and_the_header(corpus):
    queries = corpus.queries
    [paragraph] = queries.run("//p[.//note]")
    assert (
        paragraph.line.hit
        == "Salt & rain wear the wind turbines down over the years. ¶ The gearbox is sealed."
    )
    assert queries.run("//note").page()[0].line.hit == "The gearbox is sealed."
    [span] = queries.run("//span[@tl:key = 'rotor blade']")
    assert (span.text, span.term, span.line.hit) == ("rotor blade",) * 3
    title = queries.run("//title").page()[0]
    assert (title.text, title.line) == ("turbines", None)


def test_xml_groups_and_export(corpus):
    results = corpus.queries.run(f"{TURBINE} | //term[@key = 'substation']")
    assert 'key="wind turbine"' in results.xml(1)
    assert "".join(parse_xml(results.xml(1)).itertext()) == "wind turbines"
    with pytest.raises(NotFoundError):
        results.xml(5)
    assert [(each.label, each.count) for each in results.groups("term")] == [
        ("wind turbine", 3),
        ("substation", 2),
    ]
    farms, turbines = results.groups("document")
    assert (farms.label, farms.count, turbines.count) == ("farms.xml", 3, 2)
    assert [hit.number for hit in results.page(1, 5, "document", farms.key)] == [3, 4]

    def exported(results, *grouping):
        results.export("csv", stream := io.BytesIO(), *grouping)
        return list(csv.reader(io.StringIO(stream.getvalue().decode("utf-8-sig"))))

    assert exported(results)[1] == ["turbines.xml", "", "term", "wind turbine", "The", "wind turbine", ""]
    assert exported(results, "term") == [["term", "count"], ["wind turbine", "3"], ["substation", "2"]]
    assert len(exported(results, "term", "substation")) == 3
    assert exported(corpus.queries.run("[1, 2], 3")) == [["value", "value 2"], ["1", "2"], ["3", ""]]
    assert not exported(corpus.queries.run("//item/string()"))[1][0].startswith("=")


@pytest.mark.parametrize("back_end", ["embedded", "basex"])
def test_results_follow_decisions_documents_and_statistics(corpus, back_end, request, monkeypatch):
    if back_end == "basex":
        monkeypatch.setenv("TERMLOOM_BASEX", request.getfixturevalue("basex").setting)
    accepted, outside_index = "//term[@subtype = 'accepted']", "//term[@subtype = 'accepted'][sum(@n) > 0]"
    assert texts(corpus, accepted) == texts(corpus, outside_index) == []
    corpus.review.decide([("en", "gearbox")], "accepted")
    assert texts(corpus, accepted) == texts(corpus, outside_index) == ["gearbox"]
    corpus.review.undo()
    assert texts(corpus, accepted) == texts(corpus, outside_index) == []
    assert texts(corpus, f"{TURBINE}/@n") == ["3"] * 3
    corpus.add([LATER], "en")
    assert texts(corpus, f"{TURBINE}/@n") == ["4"] * 4
    corpus.documents.remove(1)
    corpus.documents.edit(2, metadata={"title": "Cables"})
    assert texts(corpus, f"//titleStmt/title, count({TURBINE})") == ["Cables", "later", "2"]


def test_a_decision_costs_its_documents_and_another_process_nothing(corpus, reads):
    assert corpus.queries.count(TURBINE) == 3
    corpus.review.decide([("en", "substation")], "rejected")
    assert corpus.queries.count("//term[@subtype]") == 2
    again = Workspace(corpus.workspace.folder).open_corpus("wind")
    assert again.queries.count("//term[@subtype]") == 2
    assert reads == [1, 2, 2]


def test_corpora_that_are_stored_nowhere_never_answer_for_each_other():
    for text in ("The rotor turns.", "The blade bends."):
        corpus, _ = Workspace().extract(sources(only=text), "en")
        corpus.change_settings(cutoff=1)
        assert texts(corpus, "//s ! upper-case(.)") == [text.upper()]


def test_a_damaged_index_is_built_again(corpus, reads):
    corpus.queries.count(TURBINE)
    [name] = derived.names(corpus.store, "xpath:")
    with corpus.store.write() as db:
        db.execute("UPDATE derived SET data = x'00' WHERE name = ?", (name,))
    assert Workspace(corpus.workspace.folder).open_corpus("wind").queries.count(TURBINE) == 3
    assert reads == [1, 2, 1, 2]


def test_old_results_stay_whole_until_they_are_renewed(corpus):
    results = corpus.queries.start(f"{TURBINE}[not(@subtype)]")
    results.wait()
    assert corpus.queries.renew(results.id) is results
    corpus.review.decide([("en", "wind turbine")], "maybe")
    renewed = corpus.queries.renew(results.id)
    renewed.wait()
    assert (len(results.page()), len(renewed)) == (3, 0)
    corpus.add([LATER], "en")
    assert corpus.queries.renew(renewed.id).xpath == results.xpath
    with pytest.raises(NotFoundError, match="no longer kept"):
        corpus.queries.find(renewed.id)


def test_cancelled_results_are_never_exported_as_if_whole(corpus):
    results = corpus.queries.start(f"//head, {RUNAWAY}")
    results.wait(count=2)
    results.cancel()
    with pytest.raises(TermloomError, match="cancelled"):
        results.export("csv", io.BytesIO())
    assert [hit.text for hit in results.page()] == ["The wind turbine", "The substation"]


def test_results_count_against_the_memory_limit(corpus, monkeypatch):
    monkeypatch.setenv("TERMLOOM_MAX_QUERY_MB", "1")
    assert len(corpus.queries.run(", ".join(["//*"] * 10))) > 1000
    with pytest.raises(LimitError, match="The query's result"):
        corpus.queries.run(", ".join(["//*"] * 1000))


def test_a_query_chooses_where_candidates_come_from(corpus):
    corpus.change_settings(scope="//head | (//note)[1]")
    assert set(texts(corpus, "//term/@key")) >= {"wind turbine", "gearbox", "substation"}
    assert texts(corpus, "//p//term[not(ancestor::note)]") == []
    assert texts(corpus, f"{TURBINE}/@n") == ["1"]
    for scope, reason in [("//s[term]", "cannot itself name terms"), ("//head/string()", "not values")]:
        with pytest.raises(QueryError, match=reason):
            corpus.change_settings(scope=scope)
    [mask] = corpus.queries.token_mask("(//s)[last()]/w[last()]", [2])
    assert mask.nonzero()[0].tolist() == [len(mask) - 2]
    assert not corpus.queries.token_mask("(//s)[1]", [2])[0].any()
    corpus.change_settings(scope="//table")
    assert corpus.queries.count("//term") == 0


def test_a_scope_that_a_new_document_breaks_is_named_and_can_be_changed():
    corpus, _ = Workspace().extract(sources(one="The rotor turns 5 times."), "en")
    corpus.change_settings(scope="//s[w[@pos = 'NUM'] > 3]")
    with pytest.raises(QueryError, match="setting scope"):
        corpus.add(sources(two="The blade bends three times."), "en")
    assert corpus.queries.examples()
    corpus.change_settings(scope=None)
    assert corpus.queries.count("//s") == 2


def test_history_and_saved_queries(corpus):
    queries = corpus.queries
    for number in [*range(60), 30]:
        queries.remember(str(number))
    assert (queries.history()[:2], len(queries.history())) == (["30", "59"], 50)
    queries.save(" my  terms ", "//term")
    with pytest.raises(ConflictError):
        queries.save("my terms", "//w")
    with pytest.raises(QueryError):
        queries.save("broken", "//w[")
    assert Workspace(corpus.workspace.folder).open_corpus("wind").queries.saved() == {"my terms": "//term"}
    queries.remove("my terms")
    queries.clear_history()
    assert (queries.saved(), queries.history()) == ({}, [])


def test_examples_run_on_a_full_and_on_an_empty_corpus(corpus):
    counts = [corpus.queries.count(example.xpath) for example in corpus.queries.examples()]
    assert sum(map(bool, counts)) >= 9
    empty = corpus.workspace.create_corpus("empty").queries
    assert sum(len(empty.run(example.xpath)) for example in empty.examples()) == 1  # the count of words


def test_basex_gives_the_same_lines_keeps_no_password_here_and_no_copy_of_a_deleted_corpus(
    corpus, basex, monkeypatch
):
    queries = [example.xpath for example in corpus.queries.examples()] + ["//node()"]
    expected = [list(corpus.queries.run(query)) for query in queries]
    monkeypatch.setenv("TERMLOOM_BASEX", basex.setting)
    assert [list(corpus.queries.run(query)) for query in queries] == expected
    assert not any(PASSWORD.encode() in path.read_bytes() for path in corpus.workspace.folder.rglob("*.*"))
    copies = f"db:list()[. = '{database_name(corpus.id)}']"
    assert basex.ask(copies)
    corpus.workspace.delete_corpus(corpus)
    assert not basex.ask(copies)


def test_with_the_server_down_only_queries_fail(corpus, monkeypatch):
    monkeypatch.setenv("TERMLOOM_BASEX", f"admin:hunter2@127.0.0.1:{free_port()}")
    with pytest.raises(ServerError, match="does not answer") as raised:
        corpus.queries.count(TURBINE)
    assert "hunter2" not in str(raised.value)
    corpus.add([LATER], "en")
    monkeypatch.delenv("TERMLOOM_BASEX")
    assert corpus.queries.count(TURBINE) == 4


def test_the_command(corpus):
    def query(*arguments, status=0):
        result = CliRunner().invoke(termloom, ["query", "wind", *arguments])
        assert result.exit_code == status, result.output
        return (result.stderr if status else result.stdout).splitlines()

    assert query(TURBINE) == ["wind turbine", "wind turbines", "wind turbine"]
    assert query(TURBINE, "--count") == query(f"count({TURBINE})") == ["3"]
    assert query("count(//term)", "--count") == ["1"]
    assert len(query("//div/string()")) == len(query("//div", "--format", "xml")) == 2
    assert query(TURBINE, "--group", "document") == ["2\tturbines.xml", "1\tfarms.xml"]
    assert json.loads(query(TURBINE, "--format", "jsonl")[2])["left"] == "A cable joins each"
    assert query(TURBINE, "--format", "tsv")[0].split("\t")[:2] == ["document", "page"]
    assert query("//nothing") == []
    corpus.queries.save("heads", "//head")
    assert query("heads", "--saved") == ["The wind turbine", "The substation"]
    assert query("//w[@n >]", status=1)[1:] == ["  //w[@n >]", "          ^"]
