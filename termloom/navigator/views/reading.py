"""A document with its terms marked: as a page, as a pane, and part by part."""

from contextlib import suppress

from flask import render_template, request

from termloom.errors import NotFoundError, TermloomError
from termloom.navigator.addresses import requested_hits, requested_place, requested_term, whole_number
from termloom.navigator.context import corpus_blueprint, current_corpus
from termloom.workspace.reader import step_from

blueprint = corpus_blueprint("reading")

STEPS = {"next": 1, "previous": -1}


@blueprint.get("")
def show() -> str:
    documents = current_corpus().documents
    document = documents.get(_document_id())
    notices = [message for info, message in documents.unanalysed() if info.id == document.id]
    return render_template("reading/show.html", document=document, notices=notices)


@blueprint.get("/pane")
def pane() -> str:
    """Opens at a place or a heading, or at the hit that `step` leads to, or at the first hit of all."""
    document_id, hits = whole_number("doc"), None
    with suppress(NotFoundError):  # the term's own pane says so, and the document can still be read
        hits = requested_hits()
    place, step = requested_place(document_id), STEPS.get(request.args.get("step", ""), 0)
    hit_number = None
    if hits:
        hit, number = step_from(hits, place, step)
        if step or document_id is None or hit == place:
            place, hit_number = hit, number + 1
    elif document_id is None:
        return render_template("reading/_closed.html")
    document_id = place.document_id if place else _document_id()
    part = current_corpus().reader.part(document_id, 0, place, whole_number("heading"), _headword())
    return render_template("reading/_pane.html", part=part, place=place, hits=hits, hit_number=hit_number)


@blueprint.get("/part")
def part() -> str:
    found = current_corpus().reader.part(_document_id(), whole_number("part") or 0, term=_headword())
    return render_template("reading/_part.html", part=found, towards=request.args.get("towards"))


def _document_id() -> int:
    if (document_id := whole_number("doc")) is None:
        raise TermloomError("The address names no document.")
    return document_id


def _headword() -> str | None:
    return term[1] if (term := requested_term()) else None
