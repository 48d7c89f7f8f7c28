import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from tests.browser import site  # noqa: F401
from tests.samples import OFFSHORE, WIND, sources, terms_of

USERS, MOST_ROUNDS = 20, 40


def test_twenty_users_browse_and_decide_while_a_command_adds_documents(site, tmp_path):  # noqa: F811
    corpus = site.workspace.create_corpus("wind")
    corpus.add(sources(wind=WIND), "en")
    terms = terms_of(corpus)[:USERS]
    (folder := tmp_path / "more").mkdir()
    for number in range(600):
        (folder / f"{number}.txt").write_text(
            f"{OFFSHORE}\nPlatform {number} is new.\n" * 2, encoding="utf-8"
        )
    command = [sys.executable, "-m", "termloom", "--workspace", site.workspace.folder, "add", "wind", folder]
    opener = build_opener(ProxyHandler({}))

    def ask(path, body=None):
        """Raises on any error status."""
        data = json.dumps(body).encode() if body else None
        with opener.open(
            Request(site.url + path, data, {"Content-Type": "application/json"}), timeout=60
        ) as answer:
            return answer.read().decode()

    def review(term):
        api, named = f"/api/corpora/{corpus.id}", urlencode({"language": "en", "term": term})
        for turn in range(MOST_ROUNDS):
            finished = upload.poll() is not None
            assert "wind turbine" in ask(f"/corpora/{corpus.id}/terms")
            assert json.loads(ask(f"{api}/concordance?{named}"))["count"] > 0
            ask(
                f"{api}/decisions",
                {"terms": [["en", term]], "set": {"status": "accepted", "note": str(turn)}},
            )
            if finished:
                break
        return str(turn)

    with subprocess.Popen(command) as upload, ThreadPoolExecutor(USERS) as users:
        last_notes = list(users.map(review, terms))
    assert upload.returncode == 0
    assert [corpus.review.get("en", term).note for term in terms] == last_notes
    assert len(corpus.documents.list()) == 601 and "submarine cable" in terms_of(corpus)
