"""Concordances of any word or phrase, and further lines of any concordance."""

from typing import Any

from flask import render_template, request

from termloom.navigator.addresses import requested_hits, whole_number
from termloom.navigator.context import corpus_blueprint, current_corpus
from termloom.workspace.reader import Spans

blueprint = corpus_blueprint("search")

LINES = 50


@blueprint.get("")
def index() -> str:
    return render_template("search/index.html", index=current_corpus().index())


@blueprint.get("/results")
def results() -> str:
    return render_template("search/_results.html", hits=requested_hits())


@blueprint.get("/lines")
def lines() -> str:
    hits = requested_hits()
    return render_template("search/_lines.html", hits=hits) if hits else ""


@blueprint.app_template_global()
def page_of_lines(hits: Spans) -> dict[str, Any]:
    """The lines that the address asks for, and the offset of the next page if there is one."""
    order, width = request.args.get("order", "document"), request.args.get("width", "line")
    offset = whole_number("offset") or 0
    return {
        "lines": current_corpus().reader.concordance(hits, order, width, offset, LINES),
        "next": offset + LINES if offset + LINES < len(hits) else None,
    }
