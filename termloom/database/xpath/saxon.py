"""Saxon, in a process that is killed when its query is cancelled or past a limit."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from termloom.database.xpath.budget import WATCH_SECONDS, Budget
from termloom.database.xpath.items import Documents
from termloom.database.xpath.tree import PREFIXES, QueryError
from termloom.limits import QUERY_MEMORY
from termloom.tei import TEI_NS

MOST_WORKERS = 4  # each may take all the memory that a query is allowed
IDLE_SECONDS = 300  # then a spare worker gives its memory back
_GRACE_SECONDS = 2  # after the time limit, when a worker that lost its parent ends itself

Key = tuple[int, str]  # a document's id and version


class Worker:
    """One process. It keeps the documents that it has parsed while it has room for them."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        # The attributes that each document was given with (None: all), in the order of parsing.
        self.held: dict[Key, frozenset[str] | None] = {}
        # A script, not `multiprocessing`, which would import the caller's main module again.
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if not name.startswith("TERMLOOM_")},
        )
        self._measured = psutil.Process(self._process.pid)
        # On Windows, a virtual environment's python is a launcher, and the real one has another id.
        namespaces = {"": TEI_NS} | {prefix: uri for prefix, uri in PREFIXES.items() if prefix != "xml"}
        self._measured = psutil.Process(self.ask("greet", namespaces))

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def memory(self) -> int:
        with suppress(psutil.Error):
            return self._measured.memory_info().rss
        return 0

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # leaving it closes the pipes and waits
            pass

    def ask(self, method: str, *arguments: object) -> Any:
        """Call a method of `worker.Engine`."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            with self.budget.watching(self.kill, self._check_memory):
                pickle.dump((self.budget.seconds_left + _GRACE_SECONDS, method, arguments), requests)
                requests.flush()
                error, result = pickle.load(replies)
        except BaseException as failure:
            self.close()
            if isinstance(failure, EOFError | OSError | pickle.UnpicklingError):
                raise QueryError("The XPath engine stopped. The query may recurse too deeply.") from None
            raise
        if error is not None:
            raise QueryError(" ".join(error.split()))
        return result

    def _check_memory(self) -> None:
        if self.memory > self.budget.memory:
            raise QUERY_MEMORY.error("The query")

    def forget(self, keys: Sequence[Key]) -> None:
        if keys:
            self.ask("forget", keys)
            for key in keys:
                del self.held[key]

    def load(self, key: Key, xml: bytes, attributes: frozenset[str] | None) -> None:
        self.ask("load", key, xml)
        self.held.pop(key, None)
        self.held[key] = attributes


class _Spare:
    """The one worker that waits between queries, so that the next finds Saxon and its documents ready."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: Worker | None = None
        self._timer: threading.Timer | None = None
        self._owner = os.getpid()

    def swap(self, worker: Worker | None) -> Worker | None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            # After a fork, the spare's pipes are the parent's.
            spare = self._worker if self._owner == os.getpid() else None
            self._worker, self._owner = worker, os.getpid()
            if worker:
                self._timer = threading.Timer(IDLE_SECONDS, self.keep)
                self._timer.daemon = True
                self._timer.start()
        return spare

    def keep(self, worker: Worker | None = None) -> None:
        if spare := self.swap(worker):
            spare.close()


_turns = threading.Semaphore(MOST_WORKERS)
_spare = _Spare()
atexit.register(_spare.keep)


@contextmanager
def borrow(documents: Documents, budget: Budget) -> Iterator[Worker]:
    """A worker for one query. It holds no document but current ones of this corpus."""
    while not _turns.acquire(timeout=WATCH_SECONDS):
        budget.progress("Waiting for other queries", 0, 0)
        budget.check()
    try:
        with _lent(documents, budget) as worker:
            yield worker
    finally:
        _turns.release()


@contextmanager
def _lent(documents: Documents, budget: Budget) -> Iterator[Worker]:
    worker = _spare.swap(None)
    if worker and not (worker.is_alive and worker.memory < budget.memory * 4 / 5):
        worker.close()
        worker = None
    worker = worker or Worker(budget)
    worker.budget = budget
    try:
        current = {(entry.id, entry.version) for entry in documents.entries}
        worker.forget([key for key in worker.held if key not in current])
        worker.ask("unbind")
        yield worker
    finally:
        if worker.is_alive:
            _spare.keep(worker)
