"""Who gets an answer, on every route."""

import re

import pytest
from click.testing import CliRunner

from termloom.cli import termloom
from termloom.errors import TermloomError
from termloom.navigator import create_app
from termloom.navigator.server import Server
from termloom.workspace import Workspace

PASSWORD = "twelve élite"


def every_request(visitor):
    for rule in visitor.app.url_map.iter_rules():
        path = re.sub(r"<[^>]+>", "1", rule.rule.replace("<corpus_id>", visitor.corpus.id))
        yield from ((method, path) for method in rule.methods)
    yield "GET", "/no/such/page"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_another_site_is_refused_on_every_route(visitor, headers):
    for method, path in every_request(visitor):
        response = visitor.client.open(path, method=method, headers=headers)
        assert response.status_code == 403, (method, path)
        assert "Wind energy" not in response.text


@pytest.mark.parametrize("host", ["localhost:8765", "LOCALHOST", "127.0.0.1:1", "127.0.0.2", "[::1]:8765"])
def test_this_computer_is_answered(visitor, host):
    assert visitor.client.get("/", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_another_site_may_link_but_not_post(visitor):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert visitor.client.get("/", headers=link).status_code == 200
    assert visitor.client.post("/corpora", data={"name": "x"}, headers=link).status_code == 403


@pytest.mark.parametrize("path", ["/", "/static/app.js", "/nothing"])
def test_every_answer_carries_the_policy(visitor, path):
    with visitor.client.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_a_password_guards_every_route(visitor):
    client = create_app(visitor.corpus.workspace, PASSWORD).test_client()
    for method, path in every_request(visitor):
        for auth in (None, ("me", "wrong"), ("me", "")):
            response = client.open(path, method=method, auth=auth)
            assert response.status_code == 401, (method, path)
            assert response.headers["WWW-Authenticate"].startswith("Basic")


def test_a_password_works_behind_a_proxy_but_not_for_another_site(tmp_path):
    client = create_app(Workspace(tmp_path), PASSWORD).test_client()
    proxied = {"Host": "terms.example", "X-Forwarded-For": "192.0.2.1"}

    def create(origin):
        return client.post(
            "/corpora", data={"name": "x"}, auth=("", PASSWORD), headers=proxied | {"Origin": origin}
        )

    assert create("https://other.example").status_code == 403
    assert create("https://terms.example").location.startswith("/corpora/")


def test_any_other_address_needs_a_password(monkeypatch):
    monkeypatch.delenv("TERMLOOM_PASSWORD", raising=False)
    result = CliRunner().invoke(termloom, ["serve", "--host", "0.0.0.0", "--no-browser"])
    assert result.exit_code == 1 and "TERMLOOM_PASSWORD" in result.output


def test_a_short_password_and_a_taken_port_get_messages(site):
    with pytest.raises(TermloomError, match="at least 12"):
        Server(create_app(site.workspace, PASSWORD[:-1]), port=0)
    with pytest.raises(TermloomError, match="Cannot listen"):
        Server(create_app(site.workspace, PASSWORD), port=int(site.url.rpartition(":")[2]))
