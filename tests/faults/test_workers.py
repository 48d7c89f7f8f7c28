import subprocess
import sys

import psutil
import pytest

from termloom.workspace import Workspace, joining
from tests.needs import ROOT
from tests.samples import OFFSHORE, WIND, sources

# No `__main__` guard, as in a user's script. With a thread about, workers are started and not forked.
SCRIPT = """
import sys, threading, time
from termloom.workspace import Workspace, workers
from tests.samples import WIND, sources
workers.SMALLEST_SHARE = workers.BATCH_FILES = 1
if sys.argv[1] == "thread":
    threading.Thread(target=time.sleep, args=[60], daemon=True).start()
def pause(stage, done, total):
    if done:
        print("working", flush=True)
        time.sleep(60)
Workspace().create_corpus("wind").add(sources(a=WIND, b=WIND * 2, c=WIND * 3), "en", pause)
"""


@pytest.mark.parametrize("company", ["alone", "thread"])
def test_workers_end_with_a_killed_parent_and_leave_the_corpus_free(company, monkeypatch):
    monkeypatch.setenv("TERMLOOM_MAX_PROCESSES", "2")
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT, company], cwd=ROOT, stdout=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline().strip() == b"working"
        assert len(psutil.Process(parent.pid).children()) >= 2
        parent.kill()
        parent.communicate(timeout=30)  # the pipe closes only when every process that shares it has ended
    corpus = Workspace().open_corpus("wind")
    assert len(corpus.index()["en"].document_ids) == 1
    assert "interrupted" in corpus.documents.notices()[0]


def test_stored_tokens_follow_additions_and_removals(monkeypatch):
    def records(corpus):
        return list(corpus.candidates.select().records())

    monkeypatch.setattr(joining, "WORTH_STORING", 80)
    workspace = Workspace()
    corpus = workspace.create_corpus("wind")
    texts = {"wind": WIND, "sea": OFFSHORE, "yaw": "The yaw drive turns the nacelle."}
    for name, text in texts.items():
        corpus.add(sources(**{name: text}), "en")
    joined, join = [], corpus.documents.join
    monkeypatch.setattr(
        corpus.documents, "join", lambda ids, language: joined.extend(ids) or join(ids, language)
    )
    joining.join_documents(corpus, [1, 2, 3], workspace.language("en"))
    assert joined == [2, 3]
    assert records(Workspace().open_corpus("wind")) == records(workspace.extract(sources(**texts), "en")[0])
    corpus.documents.remove(1)
    del texts["wind"]
    assert records(corpus) == records(workspace.extract(sources(**texts), "en")[0])
