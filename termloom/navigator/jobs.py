"""Long work in the background: one job at a time for each corpus, in the order asked."""

import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from itertools import count

from flask import after_this_request, current_app, url_for
from werkzeug import Response

from termloom.corpusbuilder import Source
from termloom.navigator.context import current_corpus
from termloom.navigator.failures import describe
from termloom.navigator.filters import counted
from termloom.progress import Progress
from termloom.workspace import Report


@dataclass
class Outcome:
    """What a finished job tells the user."""

    summary: str
    notices: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    link: tuple[str, str] | None = None  # its text and address


Work = Callable[[Progress], Outcome]


@dataclass
class Job:
    id: int
    title: str
    stage: str = "Waiting"
    done: int = 0
    total: int = 0
    outcome: Outcome | None = None

    def run(self, work: Work, after: threading.Thread | None = None) -> None:
        if after:
            after.join()
        self._advance("Starting", 0, 0)
        try:
            self.outcome = work(self._advance)
        except Exception as error:
            self.outcome = Outcome(f"{self.title} failed", failures=[describe(error)[0]])

    def gives_way_to(self, later: "Job") -> bool:
        """Work that is repeated must not fill the page with its reports. Failures stay."""
        return self.title == later.title and self.outcome is not None and not self.outcome.failures

    def _advance(self, stage: str, done: int, total: int) -> None:
        self.stage, self.done, self.total = stage, done, total


class Jobs:
    """Every corpus's jobs. A finished one stays until it is dismissed, so that its messages are read."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ids = count(1)
        self._jobs: dict[str, list[Job]] = defaultdict(list)
        self._last_threads: dict[str, threading.Thread] = {}

    def start(self, corpus_id: str, title: str, work: Work) -> Job:
        with self._lock:
            job = Job(next(self._ids), title)
            self._jobs[corpus_id] = [old for old in self._jobs[corpus_id] if not old.gives_way_to(job)] + [
                job
            ]
            # A daemon, so that Ctrl+C stops the server at once. The corpus is safe at any such moment.
            thread = threading.Thread(
                target=job.run, args=[work, self._last_threads.get(corpus_id)], daemon=True
            )
            self._last_threads[corpus_id] = thread
            thread.start()
        return job

    def run_or_list(self, corpus_id: str, title: str, work: Work, patience: float) -> bool:
        """Do work that is nearly always quick, and say whether it was. If not, it goes on as a job."""
        if any(job.title == title for job in self.of(corpus_id)):
            return True
        job = Job(next(self._ids), title)
        thread = threading.Thread(target=job.run, args=[work], daemon=True)
        thread.start()
        thread.join(patience)
        if job.outcome is None:
            with self._lock:
                self._jobs[corpus_id].append(job)
            return False
        return True

    def of(self, corpus_id: str) -> list[Job]:
        """Copies of the jobs as they stand now."""
        with self._lock:
            return [replace(job) for job in self._jobs[corpus_id]]

    def dismiss(self, corpus_id: str, job_id: int) -> None:
        with self._lock:
            self._jobs[corpus_id] = [j for j in self._jobs[corpus_id] if j.id != job_id or not j.outcome]

    def is_busy(self, corpus_id: str) -> bool:
        return any(job.outcome is None for job in self.of(corpus_id))

    def running(self) -> bool:
        with self._lock:
            return any(job.outcome is None for jobs in self._jobs.values() for job in jobs)


def current_jobs() -> Jobs:
    return current_app.extensions["jobs"]


def start_job(title: str, work: Work) -> Job:
    """Run work for the current corpus, and have the page show its progress. It runs outside the request."""

    @after_this_request
    def wake_page(response: Response) -> Response:
        response.headers["HX-Trigger"] = "job-started"
        return response

    return current_jobs().start(current_corpus().id, title, work)


def start_change(title: str, summary: str, change: Callable[[Progress], object]) -> tuple[str, int]:
    """Start a job that ends with a summary, and with its `Report` if it gives one. Returns a view's answer."""

    def work(progress: Progress) -> Outcome:
        result = change(progress)
        return (
            Outcome(summary, result.notices, result.failures)
            if isinstance(result, Report)
            else Outcome(summary)
        )

    start_job(title, work)
    return "", 202


def start_adding(
    sources: list[Source], language: str | None = None, keeper: AbstractContextManager[object] | None = None
) -> Job:
    """Add documents to the current corpus. `keeper` holds their files, and is left when they are in."""
    corpus = current_corpus()
    link = ("See the new candidates", url_for("terms.index", new=1)) if corpus.documents.list() else None

    def work(progress: Progress) -> Outcome:
        with keeper or nullcontext():
            report = corpus.add(sources, language, progress)
        if not report.added:
            return Outcome("No document was added", report.notices, report.failures)
        return Outcome(
            f"Added {counted(len(report.added), 'document')}", report.notices, report.failures, link
        )

    return start_job("Adding documents", work)
