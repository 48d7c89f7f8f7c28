"""The strip that shows a corpus's background jobs on each of its pages."""

from flask import g, render_template

from termloom.navigator.context import corpus_blueprint, current_corpus
from termloom.navigator.jobs import current_jobs

blueprint = corpus_blueprint("jobs")


@blueprint.before_app_request
def note_jobs() -> None:
    """Before the view reads the corpus, so that a page never shows a job as done without its result."""
    if "corpus" in g:
        g.jobs = current_jobs().of(current_corpus().id)


@blueprint.get("")
def index() -> str:
    return render_template("_jobs.html")


@blueprint.delete("/<int:job_id>")
def dismiss(job_id: int) -> str:
    current_jobs().dismiss(current_corpus().id, job_id)
    return ""
