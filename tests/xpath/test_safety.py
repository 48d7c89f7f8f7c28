"""A query reads nothing but the corpus, and keeps to its limits."""

import select
import socket
import subprocess
import sys
import threading

import psutil
import pytest

from termloom.database.xpath import embedded as engine
from termloom.database.xpath import saxon, shards
from termloom.database.xpath.budget import Budget, CancelledError
from termloom.database.xpath.rules import prepare
from termloom.database.xpath.shards import Shards
from termloom.database.xpath.tree import QueryError
from termloom.errors import LimitError
from tests.xpath.engines import RUNAWAY, documents_of, embedded, in_thread, on_basex, values, watching
from tests.xpath.samples import DOCUMENTS, tei

OUTWARD = [
    "doc('{}')",
    "unparsed-text('{}')",
    "unparsed-text-available('{}')",
    "json-doc('{}')",
    "collection('{}')",
    "fn:doc('{}')",
    "Q{{http://www.w3.org/2005/xpath-functions}}doc('{}')",
    "doc#1('{}')",
    "doc(?)('{}')",
    "'{}' => doc()",
    "for-each('{}', unparsed-text#1)",
    "//w[map {{ 1: function() {{ doc('{}') }} }}?1()]",
    "function-lookup(xs:QName('fn:doc'), 1)('{}')",
    "parse-xml('<!DOCTYPE a [<!ENTITY e SYSTEM \"{}\">]><a>&e;</a>')",
    "transform(map {{ 'stylesheet-location': '{}' }})",
    "load-xquery-module('{}')",
    "serialize(1, map {{ 'parameter-document': '{}' }})",
    "environment-variable('TERMLOOM_WORKSPACE')",
    "static-base-uri()",
    "fetch:text('{}')",
    "Q{{http://basex.org/modules/fetch}}text('{}')",
    "Q{{java:java.io.File}}new('{}')",
    "import module namespace m = 'm' at '{}'; 1",
    "(# db:xinclude true #) {{ 1 }}",
    "<a>{{ doc('{}') }}</a>",
    "``[`{{ doc('{}') }}`]``",
    "delete node //term",
    "1 instance of element(a, doc('{}'))",
]


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"
        assert select.select([server], [], [], 0)[0] == []


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "secret.xml").write_text("<a>secret</a>", encoding="utf-8")
    return (tmp_path / "secret.xml").as_uri()


@pytest.mark.parametrize("query", OUTWARD)
def test_what_could_reach_outside_is_refused_before_any_engine_sees_it(query, secret):
    with pytest.raises(QueryError) as raised:
        prepare(query.format(secret))
    assert raised.value.position is not None


def test_saxon_itself_is_locked_too(documents, secret, listener):
    with saxon.borrow(documents, Budget()) as worker:
        for query in (f"doc('{secret}')", f"unparsed-text('{secret}')", f"unparsed-text('{listener}')"):
            with pytest.raises(QueryError):
                worker.ask("strings", query, [], [])


def test_text_in_a_literal_stays_text_on_both_back_ends(documents, basex, secret):
    text = f'&quot;, doc("{secret}"), &quot;\r\n{{1}} (: \\ &#65;'
    assert values(embedded(f"'{text}'", documents)) == [text]
    assert values(on_basex(f"'{text}'", documents, basex)) == [text]


def test_a_document_cannot_make_an_engine_read_what_it_points_to(basex, secret, listener):
    include = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{}"/>'
    documents = documents_of([tei(f"<p>{include.format(secret)}{include.format(listener)}</p>")])
    query = "//p ! concat(., count(*:include))"
    assert values(embedded(query, documents)) == values(on_basex(query, documents, basex, "include")) == ["2"]


def test_both_sides_of_the_time_limit(documents, monkeypatch):
    embedded("1 + 1", documents)
    monkeypatch.setenv("TERMLOOM_MAX_QUERY_SECONDS", "1")
    assert values(embedded("sum(1 to 1000)", documents)) == ["500500"]
    with saxon.borrow(documents, Budget()) as worker:
        pass
    with pytest.raises(LimitError, match=r"1 seconds .TERMLOOM_MAX_QUERY_SECONDS"):
        embedded(RUNAWAY, documents)
    assert not worker.is_alive


def test_both_sides_of_the_memory_limit(documents, monkeypatch):
    monkeypatch.setenv("TERMLOOM_MAX_QUERY_MB", "200")
    hungry = "count(reverse(sort((1 to {}) ! string-join((1 to 50, .)))))"
    assert values(embedded(hungry.format(1000), documents)) == ["1000"]
    with pytest.raises(LimitError, match=r"200 MB .TERMLOOM_MAX_QUERY_MB"):
        embedded(hungry.format(10**8), documents)


def test_a_corpus_too_large_to_hold_still_answers_paths_and_names_basex_for_the_rest(documents, monkeypatch):
    monkeypatch.setattr(engine, "TREE_BYTES_A_TOKEN", 2**40)
    assert values(embedded("sum(//term ! count(w))", documents)) == ["16"]
    with pytest.raises(LimitError, match=r"all documents at once.*BaseX"):
        embedded("let $t := //term return $t[2]", documents)


def test_cancelling_stops_one_query_while_others_are_answered(documents):
    budget, failures = Budget(), []

    def run_away():
        with pytest.raises(CancelledError) as raised:
            embedded(RUNAWAY, documents, budget=budget)
        failures.append(raised.value)

    thread = threading.Thread(target=run_away)
    thread.start()
    assert values(embedded("sum(//term/@n)", documents)) == ["420"]
    assert thread.is_alive()
    budget.cancel()
    thread.join(30)
    assert failures


def test_a_query_can_be_cancelled_while_it_waits_behind_another(documents, monkeypatch):
    monkeypatch.setattr(saxon, "_turns", threading.Semaphore(0))
    waiting = threading.Event()
    first, second = Budget(lambda stage, *_: stage.startswith("Waiting") and waiting.set()), Budget()
    ahead = in_thread(lambda: embedded("1 + 1", documents, budget=first))
    assert waiting.wait(30)
    second.cancel()
    try:
        behind = in_thread(lambda: embedded("1 + 1", documents, budget=second))
        assert isinstance(behind.exception(10), CancelledError) and not ahead.done()
    finally:
        first.cancel()


def test_the_index_stops_too(documents):
    budget = Budget()
    budget.cancel()
    with pytest.raises(CancelledError):
        embedded("//term", documents, budget=budget)


def test_endless_recursion_is_a_message(documents):
    with pytest.raises((QueryError, LimitError)):
        embedded("let $f := function($g) { 1 + $g($g) } return $f($f)", documents)
    assert values(embedded("1 + 1", documents)) == ["2"]


def test_the_first_results_come_before_the_last_document_is_read(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_TOKENS", 1)
    read = []
    watched = watching(documents_of(DOCUMENTS), read)
    runs = engine.run(prepare("//term[sum(@n) > 1]"), Shards(watched), Budget())
    assert (len(next(runs)), read) == (7, [1])
    runs.close()


def test_a_script_needs_no_main_guard_and_its_runaway_worker_does_not_outlive_it(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, threading\n"
        "from termloom.database.xpath import budget, saxon\n"
        "worker = saxon.Worker(budget.Budget())\n"
        "print(worker.ask('greet', {}), flush=True)\n"
        "worker.budget.seconds = saxon._GRACE_SECONDS = 0.5\n"
        "threading.Timer(0.2, os._exit, [0]).start()\n"
        f"worker.ask('strings', {RUNAWAY!r}, [], [])\n",
        encoding="utf-8",
    )
    [pid] = subprocess.run([sys.executable, script], capture_output=True, check=True).stdout.split()
    for _ in range(600):
        try:
            if psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        threading.Event().wait(0.05)
    psutil.Process(int(pid)).kill()
    pytest.fail("The worker is still running.")
