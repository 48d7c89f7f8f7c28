"""Uploads, downloads and wrong requests, without a browser."""

import tempfile
import threading
from io import BytesIO

import pytest

from termloom.errors import TermloomError
from termloom.navigator.jobs import Jobs, Outcome
from tests.samples import OFFSHORE, WIND, sources


def upload(visitor, *files):
    return visitor.post("documents", data={"files": [(BytesIO(data), name) for name, data in files]})


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_a_file_name_is_only_a_name(visitor, scratch):
    name = "../x/<b>ó.txt"
    assert upload(visitor, (name, WIND.encode()), ("empty.txt", b""), ("x/Thumbs.db", b"")).status_code == 202
    [failure] = visitor.finish().failures
    assert failure.startswith("empty.txt")
    added = visitor.corpus.documents.list()[-1]
    response = visitor.get(f"documents/{added.id}/original")
    assert response.data == WIND.encode()
    assert response.mimetype == "application/octet-stream"
    assert response.headers["Content-Disposition"].endswith("_b_%C3%B3.txt")
    assert not visitor.tree("documents").xpath("//b")
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(("files", "status"), [(2, 202), (3, 413)])
def test_the_number_of_files_is_limited(visitor, monkeypatch, files, status):
    monkeypatch.setenv("TERMLOOM_MAX_ARCHIVE_MEMBERS", "2")
    response = upload(visitor, *[(f"{n}.txt", WIND.encode()) for n in range(files)])
    assert response.status_code == status
    assert visitor.finish().summary == "Added 1 document" if status == 202 else "MEMBERS" in response.text


@pytest.mark.parametrize(("size", "status"), [(2**20 - 1000, 202), (2**20 + 1, 413)])
def test_the_size_of_an_upload_is_limited(visitor, monkeypatch, size, status):
    monkeypatch.setenv("TERMLOOM_MAX_ARCHIVE_MB", "1")
    response = upload(visitor, ("zeros.txt", bytes(size)))
    assert response.status_code == status
    assert visitor.finish().failures if status == 202 else "TERMLOOM_MAX_ARCHIVE_MB" in response.text


def test_an_upload_that_is_cut_short_adds_nothing(visitor):
    body = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\nA wind tur'
    response = visitor.post("documents", data=body, content_type="multipart/form-data; boundary=x")
    assert response.status_code == 400 and "cut short" in response.text
    assert len(visitor.corpus.documents.list()) == 6


def test_an_export_streams_and_leaves_no_file(visitor, scratch):
    with visitor.get("exports/tei") as response:
        assert response.is_streamed
        assert response.content_length == len(response.data)
        assert b"<teiCorpus" in response.data
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("path", "query", "status", "cause"),
    [
        ("terms", {"sort": "luck"}, 400, "luck"),
        ("terms", {"length": "two"}, 400, "whole number"),
        ("terms", {"language": "fr"}, 404, "fr"),
        ("terms/term", {"term": "en:teapot"}, 404, "teapot"),
        ("terms/term", {"term": "rotor"}, 400, "language and headword"),
        ("terms/term", {"term": "en:rotor", "width": "x"}, 400, "width"),
        ("reading", {"doc": 99}, 404, "no document 99"),
        ("reading", {}, 400, "no document"),
        ("reading/part", {"doc": 1, "part": 7}, 404, "no part 8"),
        ("reading/pane", {"doc": "9" * 30}, 400, "whole number"),
        ("exports/pdf", {}, 400, "tbx"),
    ],
)
def test_a_wrong_address_gets_its_cause(visitor, path, query, status, cause):
    response = visitor.get(path, **query)
    assert response.status_code == status and cause in response.text


@pytest.mark.parametrize("path", ["decide", "decide-view", "edit", "merge", "split", "add"])
@pytest.mark.parametrize("body", [[], {}, {"rows": []}, {"rows": [1]}, {"rows": [{"key": 1, "revision": 0}]}])
def test_a_wrong_change_is_refused_as_json(visitor, path, body):
    response = visitor.post(f"review/{path}", json=body)
    assert response.status_code == 400 and response.json["error"]
    assert visitor.corpus.review.decisions() == []


def test_a_term_keeps_its_address_through_new_documents_and_settings(visitor):
    visitor.post(
        "review/decide", json={"rows": [{"key": "en:rotor blade", "status": "maybe", "revision": 0}]}
    )
    upload(visitor, ("more.txt", OFFSHORE.encode()))
    visitor.post("settings/ranking", data={"ranker": "", "fused": ["cvalue", "llr"]})
    assert visitor.finish().summary == "Settings saved"
    assert visitor.corpus.settings.ranker == "cvalue+llr"
    [header] = visitor.tree("terms/term", term="en:rotor blade").xpath("//header")
    assert header.get("data-status") == "maybe"


def test_browsing_and_deciding_go_on_during_an_upload(visitor):
    reached, proceed = threading.Event(), threading.Event()

    def pause(stage, done, total):
        reached.set()
        proceed.wait(60)

    adding = threading.Thread(target=visitor.corpus.add, args=[sources(more=OFFSHORE), None, pause])
    adding.start()
    try:
        assert reached.wait(60)
        for path in ("terms", "terms/term", "reading/pane", "overview", "documents", "settings", "termbases"):
            assert visitor.get(path, term="en:rotor").status_code == 200
        row = {"key": "en:rotor", "status": "accepted", "revision": 0}
        assert visitor.post("review/decide", json={"rows": [row]}).json["rows"][0]["status"] == "accepted"
    finally:
        proceed.set()
        adding.join()
    assert visitor.tree("terms/term", term="en:submarine cable").xpath("//h2")[0].text == "submarine cable"
    assert visitor.corpus.review.get("en", "rotor").status == "accepted"


def test_a_slow_index_is_built_in_the_background(visitor, monkeypatch):
    proceed, index = threading.Event(), visitor.corpus.index
    monkeypatch.setattr(visitor.corpus, "index", lambda *progress: proceed.wait(60) and index(*progress))
    monkeypatch.setattr("termloom.navigator.views.jobs.PATIENCE", 0)

    def open_list():
        return visitor.client.get(
            f"/corpora/{visitor.corpus.id}/terms", headers={"Sec-Fetch-Dest": "document"}
        )

    assert "<progress" in open_list().text
    proceed.set()
    visitor.finish()
    assert "en:wind turbine" in open_list().text


def test_settings_open_when_they_keep_the_index_from_being_built(visitor, monkeypatch):
    def fail(*_):
        raise TermloomError("The setting scope fails.")

    monkeypatch.setattr(visitor.corpus, "index", fail)
    assert visitor.get("terms").status_code == 400
    assert len(visitor.tree("settings").xpath("//input[@name='scope'] | //textarea[@name='grammar']")) == 5


def test_documents_are_found_in_any_case_and_without_accents(visitor):
    upload(visitor, ("Tuirbín.txt", OFFSHORE.encode()))
    visitor.finish()
    assert visitor.tree("documents/list", q="TUIRBIN.").xpath("//td[1]/a/text()") == ["Tuirbín.txt"]


def test_repeated_work_leaves_its_failures_and_its_last_report(visitor):
    for name, data in [("a.txt", b"rotor"), ("b.txt", bytes(9)), ("c.txt", b"tower"), ("d.txt", b"hub")]:
        visitor.post("termbases", data={"file": (BytesIO(data), name), "language": "en"})
        visitor.finish()
    assert visitor.tree("jobs").xpath("//strong/text()") == ["Importing a termbase failed", "Imported d.txt"]


def test_jobs_run_in_order_and_a_failure_costs_only_itself():
    jobs, finished = Jobs(), threading.Event()

    def fill_disk(progress):
        raise OSError(28, "No space left on device")

    jobs.start("c", "First", fill_disk)
    jobs.start("c", "Second", lambda progress: Outcome("Done"))
    jobs.start("c", "Last", lambda progress: finished.set() or Outcome(""))
    assert finished.wait(60)
    first, second, _ = jobs.of("c")
    assert first.outcome == Outcome("First failed", failures=["No space left on device."])
    assert second.outcome.summary == "Done"
