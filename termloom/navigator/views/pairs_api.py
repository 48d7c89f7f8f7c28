"""Translation memories and term pairs as JSON."""

from dataclasses import asdict

from flask import Blueprint, request

from termloom.navigator.arguments import Json, from_query, given, page
from termloom.navigator.context import current_corpus
from termloom.navigator.transfers import receive_upload
from termloom.navigator.views.pairs import alignment_arguments, requested_direction
from termloom.workspace.pairs import PairView

blueprint = Blueprint("pairs_api", __name__, url_prefix="/api/corpora/<corpus_id>/pairs")


@blueprint.get("")
def index() -> Json:
    view = from_query(PairView, "direction", "offset", "limit")
    pairs = list(current_corpus().pairs.select(view, requested_direction()))
    offset, limit = page()
    return {"count": len(pairs), "pairs": [pair.record() for pair in pairs[offset : offset + limit]]}


@blueprint.get("/concordance")
def concordance() -> Json:
    pairs = current_corpus().pairs
    pair = pairs.listing(requested_direction()).get(
        *(request.args.get(name, "") for name in ("source", "target"))
    )
    lines = pairs.concordance(pair, *page())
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
