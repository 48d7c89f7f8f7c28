"""Translation memories and term pairs as JSON."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, request

from termloom.navigator.arguments import from_query, given, number
from termloom.navigator.context import current_corpus
from termloom.navigator.transfers import receive_upload
from termloom.navigator.views.pairs import alignment_arguments, requested_direction
from termloom.workspace.pairs import PairView

blueprint = Blueprint("pairs_api", __name__, url_prefix="/api/corpora/<corpus_id>/pairs")

PAGE, LONGEST_PAGE = 50, 10_000
Json = dict[str, Any]


@blueprint.get("")
def index() -> Json:
    view = from_query(PairView, "direction", "offset", "limit")
    pairs = list(current_corpus().pairs.select(view, requested_direction()))
    page = pairs[number("offset", 0) :][: min(number("limit", PAGE), LONGEST_PAGE)]
    return {"count": len(pairs), "pairs": [pair.record() for pair in page]}


@blueprint.get("/concordance")
def concordance() -> Json:
    pairs = current_corpus().pairs
    pair = pairs.listing(requested_direction()).get(
        *(request.args.get(name, "") for name in ("source", "target"))
    )
    lines = pairs.concordance(pair, number("offset", 0), number("limit", PAGE))
    return {"count": len(pair.examples), "lines": [asdict(line) for line in lines]}


@blueprint.post("/decisions")
def decide() -> Json:
    fields, keys = given("set", dict[str, str | None]), given("pairs", list[tuple[str, str]])
    current_corpus().pairs.apply(requested_direction(), [(source, target, fields) for source, target in keys])
    return {}


@blueprint.get("/memories")
def memories() -> Json:
    return {"memories": [asdict(info) for info in current_corpus().pairs.memories()]}


@blueprint.post("/memories")
def align() -> Json:
    with receive_upload() as upload:
        return asdict(current_corpus().pairs.align(**alignment_arguments(upload)))


@blueprint.delete("/memories/<int:memory>")
def remove(memory: int) -> Json:
    current_corpus().pairs.remove_memory(memory)
    return {}
