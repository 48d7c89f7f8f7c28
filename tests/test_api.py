import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.navigator import create_app
from termloom.workspace import Workspace
from tests.samples import OFFSHORE, WIND

TURBINE, BLADE = ["en", "wind turbine"], ["en", "rotor blade"]


@pytest.fixture
def client():
    return create_app(Workspace()).test_client()


@pytest.fixture
def url(client):
    url = "/api/corpora/" + client.post("/api/corpora", json={"name": "wind"}).json["id"]
    assert upload(client, f"{url}/documents", "wind.txt", WIND.encode())["added"] == [1]
    return url


def upload(client, url, name, data, **form):
    return client.post(url, data={"file": (io.BytesIO(data), name), **form}).json


def terms(client, url, **view):
    return [each["term"] for each in client.get(f"{url}/terms", query_string=view).json["terms"]]


def test_listing_and_reading(client, url):
    assert terms(client, url, search="rotor", length=2, min_frequency=2) == ["rotor blade"]
    assert terms(client, url, offset=1, limit=2) == terms(client, url)[1:3]
    term = client.get(f"{url}/term?language=en&term=rotor blades").json
    assert term["forms"] == {"rotor blades": 2, "rotor blade": 1} and term["reasons"] and term["examples"]
    for kind in ("term", "phrase"):
        found = client.get(f"{url}/concordance?language=en&{kind}=rotor blade&limit=1").json
        assert (found["count"], [line["hit"] for line in found["lines"]]) == (3, ["rotor blades"])
    assert b'key="rotor blade"' in client.get(f"{url}/documents/1/tei").data


def test_reviewing(client, url):
    seen = client.get(f"{url}/terms").json["revision"]
    change = {"terms": [TURBINE, BLADE], "set": {"status": "accepted", "note": "=1+1"}, "seen": seen}
    assert client.post(f"{url}/decisions", json=change).status_code == 200
    assert client.post(f"{url}/decisions", json=change | {"author": "other"}).status_code == 409
    assert client.post(f"{url}/decisions", json=change | {"terms": [["en", "wnid"]]}).status_code == 404
    client.post(f"{url}/merge", json={"terms": [TURBINE, BLADE]})
    assert client.get(f"{url}/export/tbx").data.count(b"<conceptEntry") == 1
    client.post(f"{url}/split", json={"language": "en", "term": "rotor blade"})
    assert client.get(f"{url}/export/tbx").data.count(b"<conceptEntry") == 2
    assert client.post(f"{url}/terms", json={"language": "en", "term": "inspect the gearbox"}).json["added"]
    assert len(client.post(f"{url}/undo", json={}).json["decisions"]) == 1
    assert {each["note"] for each in client.get(f"{url}/decisions").json["decisions"]} == {"=1+1"}
    assert b"gearbox" in client.get(f"{url}/export/csv?search=gear").data


def test_managing(client, url):
    upload(client, f"{url}/documents", "sea.txt", OFFSHORE.encode(), language="en")
    upload(client, f"{url}/metadata", "about.csv", b"file,site\nsea.txt,sea\n")
    assert (
        client.patch(f"{url}/documents/2", json={"metadata": {"title": "At sea"}}).json["title"] == "At sea"
    )
    assert terms(client, url, metadata="site=sea") == terms(client, url, document=2) != terms(client, url)
    upload(client, f"{url}/termbases", "stop.txt", b"gearboxes\n", role="stop")
    assert terms(client, url, search="gearbox", length=1) == []
    client.delete(f"{url}/termbases/{client.get(f'{url}/termbases').json['termbases'][0]['id']}")
    assert client.patch(f"{url}/settings", json={"max_length": 1}).json["max_length"] == 1
    assert terms(client, url, search="gearbox") == ["gearbox"]
    backup = client.get(f"{url}/backup").data
    client.delete(f"{url}/documents/2")
    assert len(client.get(f"{url}/documents").json["documents"]) == 1
    assert client.patch(url, json={"name": "old"}).json["name"] == "old"
    client.delete(url)
    assert client.get(url).status_code == 404
    assert upload(client, "/api/backups", "backup", backup)["languages"][0]["documents"] == 2
    assert [each["name"] for each in client.get("/api/corpora").json["corpora"]] == ["wind"]


@pytest.mark.parametrize(
    "query", ["limit=-1", "likely=yes", "status=done", "sort=x", "metadata=site", "length=1e9"]
)
def test_a_bad_parameter_is_named(client, url, query):
    answer = client.get(f"{url}/terms?{query}")
    assert answer.status_code == 400 and query.split("=")[1] in answer.json["error"]


NAMES = st.sampled_from(
    [
        "terms",
        "set",
        "seen",
        "author",
        "language",
        "term",
        "name",
        "metadata",
        "status",
        "note",
        "cutoff",
        "progress",
        "en",
    ]
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | NAMES
    | st.sampled_from([TURBINE, "\ud800", "\0"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=4),
)


@given(JSON)
def test_no_request_body_crashes_the_server(client, url, body):
    for path in ("decisions", "merge", "split", "terms", "undo"):
        assert client.post(f"{url}/{path}", json=body).status_code < 500
    for path in ("", "/settings", "/documents/1"):
        assert client.patch(url + path, json=body).status_code < 500


@pytest.mark.parametrize(
    "query", ["terms?staus=accepted", "export/csv?staus=accepted", "export/tei?measures=1"]
)
def test_a_misspelt_parameter_is_refused(client, url, query):
    answer = client.get(f"{url}/{query}")
    assert answer.status_code == 400 and "parameter" in answer.json["error"]


def test_a_decision_can_be_changed_after_its_term_has_left_the_list(client, url):
    change = {"terms": [["en", "gearbox"]], "set": {"status": "accepted"}}
    client.post(f"{url}/decisions", json=change)
    client.patch(f"{url}/settings", json={"min_frequency": 3})
    assert client.post(f"{url}/decisions", json=change | {"set": {"status": None}}).status_code == 200
    assert client.get(f"{url}/decisions").json["decisions"] == []
