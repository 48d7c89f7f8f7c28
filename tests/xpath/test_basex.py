"""The copy on a real BaseX server, and what happens when the server fails."""

import socket
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from termloom.database.basex import client, server
from termloom.database.basex.client import Address, Connection, Refusal, ServerError, configured_address
from termloom.database.basex.dialect import dialect_of
from termloom.database.xpath.budget import Budget, CancelledError
from termloom.database.xpath.patterns import may_run_away
from termloom.database.xpath.rules import prepare
from termloom.database.xpath.tree import QueryError
from termloom.errors import LimitError
from tests.xpath.basex_process import PASSWORD, basex_server, free_port
from tests.xpath.engines import RUNAWAY, documents_of, in_thread, on_basex, oracle, values, watching
from tests.xpath.samples import DOCUMENTS, tei


def wait_for_jobs(basex, count):
    """Until so many queries of read-only users are running."""
    for _ in range(300):
        if basex.ask("count(jobs:list-details()[@user != 'admin'])") == [str(count)]:
            return
        time.sleep(0.05)
    pytest.fail(f"The server never had {count} queries.")


def test_the_copy_follows_each_change_and_takes_only_what_changed(basex):
    texts = dict(enumerate([*DOCUMENTS, tei("<p>long </p>" * 500)], 1))

    def copied():
        documents, read = documents_of(texts), []
        watched = watching(documents, read)
        for query in ("//title | //term[@key = 'blade']", "//term[@key = 'vane']"):
            assert on_basex(query, watched, basex, "changing") == oracle(query, documents)
        return read

    assert copied() == [1, 2, 3, 4, 5]
    assert copied() == []
    texts[1] = texts[1].replace('"blade"', '"vane"')
    assert copied() == [1]
    del texts[2]
    texts[7] = DOCUMENTS[3]
    assert copied() == [7]
    name = server.database_name("changing")
    basex.ask(f"db:open('{name}', '3') ! db:rename('{name}', db:path(.), '3/_')")  # as after a crash
    assert copied() == [3]
    basex.ask(f"db:delete('{name}', '3')")
    assert copied() == [1, 3, 4, 5, 7]
    server.drop(basex.address, "changing")
    assert basex.ask(f"(db:list(), user:list())[. = '{name}']") == []
    assert copied() == [1, 3, 4, 5, 7]
    texts.clear()
    assert copied() == []


def test_queries_run_as_a_user_who_can_only_read_this_corpus(basex, documents):
    for corpus in ("tests", "other"):
        on_basex("1", documents, basex, corpus)
    own, other = map(server.database_name, ("tests", "other"))
    with closing(Connection(basex.address)) as admin, closing(server._log_in_reader(admin, own)) as reader:
        assert reader.ask(f"count(db:open('{own}'))") == ["4"]
        for query in (f"delete node db:open('{own}')/*/*", f"db:drop('{own}')", f"db:open('{other}')"):
            with pytest.raises(Refusal, match="permission"):
                reader.ask(query)


def test_a_failing_query_gives_the_servers_reason_alone(basex, documents):
    with pytest.raises(QueryError, match=r"^Cannot convert to xs:double: offshore wind turbine\.$"):
        on_basex("//term[@key > 3]", documents, basex)


def test_cancelling_stops_the_query_on_the_server_which_answers_others_meanwhile(basex, documents):
    on_basex("1", documents, basex)
    budget = Budget()
    future = in_thread(lambda: on_basex(RUNAWAY, documents, basex, budget=budget))
    wait_for_jobs(basex, 1)
    assert values(on_basex("count(//term)", documents, basex)) == ["12"]
    budget.cancel()
    assert isinstance(future.exception(30), CancelledError)
    wait_for_jobs(basex, 0)


@pytest.mark.parametrize(
    ("setting", "value", "query"),
    [
        ("TERMLOOM_MAX_QUERY_SECONDS", "1", RUNAWAY),
        ("TERMLOOM_MAX_QUERY_MB", "20", "sort((1 to 100000000) ! string-join((1 to 50, .)))[5]"),
    ],
)
def test_a_query_does_not_outlive_its_limits(basex, documents, monkeypatch, setting, value, query):
    monkeypatch.setenv(setting, value)
    assert values(on_basex("count(//term)", documents, basex)) == ["12"]
    with pytest.raises(LimitError, match=setting):
        on_basex(query, documents, basex)
    wait_for_jobs(basex, 0)


@pytest.mark.parametrize(
    ("call", "is_kept_off"),
    [
        ("matches(., '^wind.*(ing|ed)$', 'i')", False),
        (r"tokenize(., '[\s*+]+')", False),
        ("matches(., '^(a+)+$')", True),
        ("matches(., '.*.*.*.*x')", True),
        ("matches(., '(a|a)(a|a)(a|a)(a|a)')", True),
        (r"replace(., '(a)\1', '')", True),
        ("matches(., @key)", True),
        ("'a' => matches('a', ';j')", True),
        ("matches#2(., 'a')", True),
    ],
)
def test_patterns_that_java_could_not_stop_are_kept_off_the_server(call, is_kept_off):
    assert may_run_away(prepare(f"//w[{call}]")) == is_kept_off


def test_a_server_that_dies_in_mid_query_and_then_is_down(basex, documents, tmp_path):
    with basex_server(tmp_path) as doomed:
        on_basex("1", documents, doomed)
        future = in_thread(lambda: on_basex(RUNAWAY, documents, doomed))
        wait_for_jobs(doomed, 1)
    with pytest.raises(ServerError, match=f"at {doomed.address} closed the connection. The corpus is safe"):
        future.result(30)
    with pytest.raises(ServerError, match="does not answer"):
        on_basex("1", documents, doomed)


def test_a_wrong_password_is_named_but_not_shown(basex):
    with pytest.raises(ServerError, match="refused the user name or password") as raised:
        Connection(replace(basex.address, password="hunter2"))
    assert "hunter2" not in str(raised.value)
    assert PASSWORD not in repr(basex.address)


@pytest.mark.parametrize("greeting", [b"", b"SSH-2.0\r\n\0", b"\xff\xfe\0"])
def test_something_else_on_the_port_is_refused_without_hanging(greeting, monkeypatch):
    monkeypatch.setattr(client, "LOGIN_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", port := free_port())) as other:
        future = in_thread(lambda: Connection(Address("127.0.0.1", port, "admin", "x")))
        with other.accept()[0] as link:
            link.sendall(greeting)
            with pytest.raises(ServerError, match=r"BaseX 9.7 to 12"):
                future.result(30)


@pytest.mark.parametrize("version", ["8.6.7", "9.6.4", "13.0", "trunk"])
def test_an_unsupported_version_is_refused(version):
    admin = SimpleNamespace(ask=lambda query: [version], failure=ServerError)
    with pytest.raises(ServerError, match=f"is version {version}, and Termloom supports 9.7 to 12"):
        dialect_of(admin)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" ", None),
        ("admin:secret@localhost", Address("localhost", 1984, "admin", "secret")),
        ("basex://me:p@ss:/ö%20@127.0.0.1:1999/", Address("127.0.0.1", 1999, "me", "p@ss:/ö%20")),
        ("me:secret@[::1]:7", Address("::1", 7, "me", "secret")),
    ],
)
def test_the_setting(text, address, monkeypatch):
    monkeypatch.setenv("TERMLOOM_BASEX", text)
    assert configured_address() == address


@pytest.mark.parametrize("text", ["localhost:1984", "admin:secret@localhost:99999", "admin:secret"])
def test_a_wrong_setting_is_not_repeated(text, monkeypatch):
    monkeypatch.setenv("TERMLOOM_BASEX", text)
    with pytest.raises(ServerError, match=r"^TERMLOOM_BASEX must have the form USER:PASSWORD@HOST:PORT\.$"):
        configured_address()


def test_a_copy_that_another_process_changes_at_the_last_moment_gives_no_wrong_result(
    basex, documents, monkeypatch
):
    on_basex("1", documents, basex)
    monkeypatch.setattr(server, "catch_up", lambda *_: None)
    with pytest.raises(QueryError, match="changed as the query began"):
        on_basex("//term", documents_of(DOCUMENTS[:2]), basex)
