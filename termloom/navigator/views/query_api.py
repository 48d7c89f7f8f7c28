"""XPath queries as JSON."""

from dataclasses import asdict

from flask import Blueprint, request

from termloom.navigator.arguments import Json, given, page
from termloom.navigator.context import current_corpus
from termloom.workspace.queries import QueryError, Results

blueprint = Blueprint("query_api", __name__, url_prefix="/api/corpora/<corpus_id>/queries")

LONGEST_WAIT = 10.0  # seconds


@blueprint.errorhandler(QueryError)
def point_at_mistake(error: QueryError) -> tuple[Json, int]:
    return {"error": str(error), "position": error.position}, 400


@blueprint.get("")
def index() -> Json:
    queries = current_corpus().queries
    return {"saved": queries.saved(), "history": queries.history(), "examples": dict(queries.examples())}


@blueprint.post("")
def start() -> Json:
    return _describe(current_corpus().queries.start(given("xpath", str)))


@blueprint.get("/<results_id>")
def show(results_id: str) -> Json:
    return _describe(current_corpus().queries.find(results_id))


@blueprint.delete("/<results_id>")
def cancel(results_id: str) -> Json:
    results = current_corpus().queries.find(results_id)
    results.cancel()
    return _describe(results)


@blueprint.get("/<results_id>/xml/<int:number>")
def xml(results_id: str, number: int) -> Json:
    return {"xml": current_corpus().queries.find(results_id).xml(number)}


@blueprint.put("/saved")
def save() -> Json:
    current_corpus().queries.save(given("name", str), given("xpath", str), replace=True)
    return {"saved": current_corpus().queries.saved()}


@blueprint.delete("/saved")
def remove() -> Json:
    current_corpus().queries.remove(given("name", str))
    return {"saved": current_corpus().queries.saved()}


def _describe(results: Results) -> Json:
    arguments = request.args
    wait = arguments.get("wait", LONGEST_WAIT, type=float)
    results.wait(min(wait, LONGEST_WAIT) if wait > 0 else 0)
    answer: Json = {"id": results.id, "running": results.is_running, "cancelled": results.is_cancelled}
    if not results.is_cancelled:
        results.raise_error()
    offset, limit = page()
    by, group = arguments.get("by"), arguments.get("group")
    if by and group is None:
        answer["groups"] = [asdict(each) for each in results.groups(by, offset, limit)]
    else:
        answer["results"] = [hit.record() for hit in results.page(offset, limit, by, group or "")]
    return answer | {"count": len(results)}
