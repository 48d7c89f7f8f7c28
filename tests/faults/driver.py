"""Runs a user's work in a forked process that is killed or runs out of disk, then inspects the corpus.

It is a program of its own, because forking is safe only where there are no other threads.
Usage: python -m tests.faults.driver kill|disk FOLDER RUNS
"""

import json
import os
import random
import resource
import shutil
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

from termloom.errors import TermloomError
from termloom.workspace import Workspace, workers
from tests.samples import BASQUE, OFFSHORE, WIND, sources

workers.BATCH_FILES = 2
FILES = sources(
    **{f"sea{n}": f"{OFFSHORE}\nThe yaw drive of platform {n} is new." for n in range(5)}, eu=BASQUE
)
SINGLY = ["wind turbine", "rotor blade", "gearbox", "nacelle", "hub", "power curve"]
IN_A_TABLE = ["pitch system", "wind speed", "main shaft", "generator"]


def work(corpus, acknowledge):
    for term in SINGLY[:3]:
        corpus.review.decide([("en", term)], "accepted")
        acknowledge(term)
    corpus.add(FILES)
    acknowledge("upload")
    for term in SINGLY[3:]:
        corpus.review.decide([("en", term)], "accepted")
        acknowledge(term)
    rows = "".join(f"{term},rejected,en\n" for term in IN_A_TABLE)
    corpus.termbases.apply_table("table.csv", f"term,status,language\n{rows}".encode())
    acknowledge("table")
    corpus.termbases.add("known.txt", b"inspect the gearbox\nsteel foundation\n", "known", "en")
    acknowledge("termbase")


def run_child(folder, kill_after=None, file_size=None):
    """What the child acknowledged, and how long it ran."""
    reading, writing = os.pipe()
    began = time.perf_counter()
    if not (child := os.fork()):
        status = 1
        try:
            if file_size:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
            work(Workspace(folder).open_corpus("wind"), lambda step: os.write(writing, f"{step}\n".encode()))
            status = 0
        except TermloomError as error:
            status = 0 if "disk" in str(error) else 1
        finally:
            os._exit(status)
    os.close(writing)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) in (0, -signal.SIGKILL), "an unclear error"
    with os.fdopen(reading) as pipe:
        return pipe.read().splitlines(), time.perf_counter() - began


def inspect(folder, acknowledged):
    """Check the corpus as it was left, then do the work again and return the outcome."""
    with closing(Workspace(folder)) as workspace:
        corpus = workspace.open_corpus("wind")
        report = corpus.check()
        assert report.failures == []
        statuses = {each.headword: each.status for each in corpus.review.decisions()}
        assert all(statuses.get(term) == "accepted" for term in acknowledged if term in SINGLY)
        in_table = {statuses.get(term) for term in IN_A_TABLE}
        assert in_table == {"rejected"} or (in_table == {None} and "table" not in acknowledged)
        documents = len(corpus.documents.list()) - 1
        assert documents == len(FILES) or "upload" not in acknowledged
        assert documents in (0, len(FILES)) or "interrupted" in " ".join(report.notices)
        assert [each.terms for each in corpus.termbases.list()] in (
            [2],
            [] if "termbase" not in acknowledged else [2],
        )
        work(corpus, lambda step: None)
        assert corpus.documents.notices() == []
        return sorted(map(json.dumps, corpus.candidates.select().records()))


def main(fault, root, runs):
    with closing(Workspace(root / "start")) as workspace:
        workspace.create_corpus("wind").add(sources(wind=WIND), "en")

    def fresh():
        shutil.rmtree(root / "run", ignore_errors=True)
        return shutil.copytree(root / "start", root / "run")

    expected = inspect(fresh(), [])
    steps, duration = run_child(fresh())
    chance, reached = random.Random(9), []
    for run in range(runs):
        share = (run + chance.random()) / runs
        harm = {"kill_after": share * duration} if fault == "kill" else {"file_size": int(2**15 * 100**share)}
        acknowledged, _ = run_child(folder := fresh(), **harm)
        assert inspect(folder, acknowledged) == expected
        reached.append(len(acknowledged))
    print(json.dumps({"steps": len(steps), "reached": reached}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
