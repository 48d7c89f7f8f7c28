"""Termbases in, and accepted terms out."""

from collections.abc import Callable

from flask import render_template, request

from termloom.navigator.context import corpus_blueprint, current_author, current_corpus, current_workspace
from termloom.navigator.jobs import Outcome, start_job
from termloom.navigator.transfers import receive_file
from termloom.progress import Progress
from termloom.workspace import Report

blueprint = corpus_blueprint("termbases")


@blueprint.get("")
def index() -> str:
    corpus = current_corpus()
    accepted = sum(decision.status == "accepted" for decision in corpus.review.decisions())
    return render_template("termbases/index.html", termbases=corpus.termbases.list(), accepted=accepted)


@blueprint.post("")
def add() -> tuple[str, int]:
    termbases, author, form = current_corpus().termbases, current_author(), request.form
    role, language = form.get("role", "known"), form.get("language") or None
    if form.get("corpus"):
        other = current_workspace().corpus_by_id(form["corpus"])
        return _start(
            other.name, lambda progress: termbases.add_corpus(other, role, language, author, progress)
        )
    name, data = receive_file("file")
    return _start(name, lambda progress: termbases.add(name, data, role, language, author, progress))


def _start(name: str, importing: Callable[[Progress], Report]) -> tuple[str, int]:
    def work(progress: Progress) -> Outcome:
        report = importing(progress)
        return Outcome(f"Imported {name}", report.notices, report.failures)

    start_job(f"Importing {name}", work)
    return "", 202


@blueprint.delete("/<int:termbase_id>")
def remove(termbase_id: int) -> tuple[str, int]:
    termbases = current_corpus().termbases

    def work(progress: Progress) -> Outcome:
        termbases.remove(termbase_id, progress)
        return Outcome("Removed the termbase")

    start_job("Removing a termbase", work)
    return "", 202
