"""Termbases in, and accepted terms out."""

from functools import partial

from flask import render_template, request

from termloom.navigator.context import corpus_blueprint, current_author, current_corpus, current_workspace
from termloom.navigator.jobs import start_change
from termloom.navigator.transfers import receive_file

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
        name, importing = other.name, partial(termbases.add_corpus, other, role, language, author)
    else:
        name, data = receive_file("file")
        importing = partial(termbases.add, name, data, role, language, author)
    return start_change("Importing a termbase", f"Imported {name}", importing)


@blueprint.delete("/<int:termbase_id>")
def remove(termbase_id: int) -> tuple[str, int]:
    removing = partial(current_corpus().termbases.remove, termbase_id)
    return start_change("Removing a termbase", "Removed the termbase", removing)
