"""The strip that shows a corpus's background jobs on each of its pages."""

from flask import g, render_template, request

from termloom.navigator.context import corpus_blueprint, current_corpus
from termloom.navigator.jobs import Outcome, current_jobs
from termloom.progress import Progress

blueprint = corpus_blueprint("jobs")

PATIENCE = 2.0  # seconds


@blueprint.before_app_request
def note_jobs() -> str | None:
    """Before the view reads the corpus, so that a page never shows a job as done without its result."""
    if "corpus" not in g:
        return None
    corpus, jobs = current_corpus(), current_jobs()

    def load(progress: Progress) -> Outcome:
        corpus.index(progress)
        return Outcome("The corpus is ready")

    # A large index takes a while to load, and longer to build again for a new model.
    is_tab = request.headers.get("Sec-Fetch-Dest") == "document" and str(request.endpoint).endswith(".index")
    ready = not is_tab or jobs.run_or_list(corpus.id, "Opening the corpus", load, PATIENCE)
    g.jobs = jobs.of(corpus.id)
    return None if ready or all(job.outcome for job in g.jobs) else render_template("waiting.html")


@blueprint.get("")
def strip() -> str:
    return render_template("_jobs.html")


@blueprint.delete("/<int:job_id>")
def dismiss(job_id: int) -> str:
    current_jobs().dismiss(current_corpus().id, job_id)
    return ""
