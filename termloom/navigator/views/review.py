"""Decisions, edits and concepts. Each answer gives the terms as they now stand, for the page to show."""

from collections.abc import Callable
from typing import Any

from flask import request

from termloom.database.decisions import Key
from termloom.errors import ConflictError, TermloomError
from termloom.navigator.addresses import parse_key, requested_view, term_key
from termloom.navigator.context import corpus_blueprint, current_author, current_corpus, json_field
from termloom.navigator.filters import counted
from termloom.navigator.jobs import Outcome, start_job
from termloom.progress import Progress

blueprint = corpus_blueprint("review")

Answer = tuple[dict[str, Any], int]


@blueprint.post("/decide")
def decide() -> Answer:
    rows, keys, seen = _rows()
    changes = [(key, {"status": row.get("status")}) for key, row in zip(keys, rows, strict=True)]
    return _step(keys, lambda: current_corpus().review.apply(changes, current_author(), seen))


@blueprint.post("/decide-view")
def decide_view() -> dict[str, Any]:
    corpus, seen = current_corpus(), json_field("revision", int)
    status = request.json.get("status")
    keys = corpus.candidates.select(requested_view(), wait=False).keys()
    corpus.review.decide(keys, status, current_author(), seen)
    corpus.learning.start()
    return {"message": f"{counted(len(keys), 'candidate')} now {status or 'undecided'}"}


@blueprint.post("/edit")
def edit() -> Answer:
    _, keys, seen = _rows()
    changes = [(key, json_field("fields", dict)) for key in keys]
    return _step(keys, lambda: current_corpus().review.apply(changes, current_author(), seen))


@blueprint.post("/merge")
def merge() -> Answer:
    _, keys, seen = _rows()
    corpus = current_corpus()
    corpus.review.require(keys)
    return _step(keys, lambda: corpus.review.merge(keys, current_author(), seen))


@blueprint.post("/split")
def split() -> Answer:
    _, keys, seen = _rows()
    return _step(keys, lambda: current_corpus().review.split(*keys[0], current_author(), seen))


@blueprint.post("/undo")
def undo() -> dict[str, Any]:
    corpus = current_corpus()
    undone = corpus.review.undo(current_author())
    corpus.learning.start()
    if not undone:
        return {"message": "There is nothing to undo on this page."}
    what = f"'{undone[0].term}'" if len(undone) == 1 else counted(len(undone), "term")
    return {**_standing([decision.key for decision in undone]), "message": f"Undid the change to {what}"}


@blueprint.post("/add")
def add() -> dict[str, Any]:
    corpus, author = current_corpus(), current_author()
    language, text = json_field("language", str), json_field("text", str)

    def work(progress: Progress) -> Outcome:
        return Outcome(f"Added '{corpus.review.add_term(language, text, author, progress).term}' as a term")

    start_job("Adding a term", work)
    return {}


def _rows() -> tuple[list[dict[str, Any]], list[Key], int]:
    """The request's rows, their terms, and the oldest revision at which the page saw any of them."""
    rows = json_field("rows", list)
    if not rows or not all(isinstance(row, dict) and isinstance(row.get("revision"), int) for row in rows):
        raise TermloomError("Send at least one row, each with its key and revision.")
    return rows, [parse_key(row.get("key")) for row in rows], min(row["revision"] for row in rows)


def _step(keys: list[Key], change: Callable[[], object]) -> Answer:
    try:
        change()
    except ConflictError as error:
        return {**_standing(keys), "error": str(error)}, 409
    current_corpus().learning.start()
    return _standing(keys), 200


def _standing(keys: list[Key]) -> dict[str, Any]:
    corpus = current_corpus()
    revision = corpus.review.revision
    rows = [
        {"key": term_key(row.language, row.headword), "revision": revision, "status": row.status}
        | {"term": row.term, "synonyms": row.has_synonyms}
        for row in corpus.reader.rows_of(keys)
    ]
    return {"rows": rows}
