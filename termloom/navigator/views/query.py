"""The query page."""

from pathlib import Path

from flask import make_response, render_template, request, url_for
from werkzeug import Response

from termloom.navigator.context import corpus_blueprint, current_corpus
from termloom.navigator.failures import describe
from termloom.navigator.jobs import Outcome, start_job
from termloom.navigator.transfers import send_written
from termloom.progress import Progress
from termloom.workspace.queries import QueryError, Results

blueprint = corpus_blueprint("query")

PAGE = 50
FIRST_WAIT = 0.25  # seconds; most queries end by then, and their page needs no second request
LONGEST_XML = 20_000  # characters


@blueprint.get("/")
def index() -> str:
    # Another site's link may fill in a query, but not run it.
    runs_now = request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site")
    return render_template("query/index.html", xpath=request.args.get("xpath", ""), runs_now=runs_now)


@blueprint.post("/run")
def run() -> Response | str:
    queries, xpath = current_corpus().queries, _typed_query()
    queries.cancel(request.form.get("replaces", ""))
    try:
        results = queries.start(xpath)
    except QueryError as error:
        return render_template("query/_mistake.html", error=error, xpath=xpath)
    queries.remember(xpath)
    return _show(results, is_new=True)


@blueprint.get("/results/<results_id>")
def results(results_id: str) -> Response:
    return _show(current_corpus().queries.renew(results_id))


@blueprint.get("/results/<results_id>/progress")
def progress(results_id: str) -> Response | str:
    """While a query runs, only its count changes on the page, unless there are new lines to show."""
    results = current_corpus().queries.find(results_id)
    results.wait(FIRST_WAIT)
    if results.is_running and request.args.get("shown", type=int) == min(len(results), _offset() + PAGE):
        return render_template("query/_progress.html", results=results, view=_view(), size=PAGE)
    response = _show(results)
    response.headers.update({"HX-Retarget": "#results", "HX-Reswap": "innerHTML"})
    return response


@blueprint.post("/results/<results_id>/cancel")
def cancel(results_id: str) -> Response:
    results = current_corpus().queries.find(results_id)
    results.cancel()
    results.wait(1)
    return _show(results)


@blueprint.get("/results/<results_id>/xml/<int:number>")
def xml(results_id: str, number: int) -> str:
    text = current_corpus().queries.find(results_id).xml(number)
    return render_template("query/_xml.html", text=text, longest=LONGEST_XML)


@blueprint.get("/results/<results_id>/export.<file_format>")
def export(results_id: str, file_format: str) -> Response:
    corpus = current_corpus()
    results = corpus.queries.renew(results_id)

    def write(path: Path) -> None:
        with path.open("wb") as stream:
            results.export(file_format, stream, request.args.get("by"), request.args.get("group"))

    return send_written(f"{corpus.name} query.{file_format}", write)


@blueprint.post("/saved")
def save() -> str:
    current_corpus().queries.save(request.form.get("name", ""), _typed_query())
    return render_template("query/_lists.html")


@blueprint.post("/saved/remove")
def remove() -> str:
    current_corpus().queries.remove(request.form.get("name", ""))
    return render_template("query/_lists.html")


@blueprint.post("/history/clear")
def clear_history() -> str:
    current_corpus().queries.clear_history()
    return render_template("query/_lists.html")


@blueprint.get("/scope")
def scope() -> str:
    return render_template("query/_scope.html")


@blueprint.post("/scope")
def set_scope() -> tuple[str, int]:
    corpus, xpath = current_corpus(), _typed_query() or None
    corpus.check_settings(scope=xpath)

    def work(progress: Progress) -> Outcome:
        corpus.change_settings(progress, scope=xpath)
        return Outcome(f"Candidates are now drawn from {xpath or 'the whole corpus'}")

    start_job("Finding the candidates again", work)
    return "", 202


def _typed_query() -> str:
    """Browsers send a field's line ends as CR LF, which would shift the place of a mistake."""
    return request.form.get("xpath", "").replace("\r\n", "\n")


def _offset() -> int:
    return max(request.values.get("offset", 0, type=int), 0)


def _view() -> dict[str, object]:
    return {"offset": _offset() or None, "by": request.values.get("by"), "group": request.values.get("group")}


def _show(results: Results, is_new: bool = False) -> Response:
    results.wait(FIRST_WAIT)
    # Read once, before the lines: if the query ends meanwhile, the page asks again.
    state = {"is_running": results.is_running, "found": len(results)}
    problem = describe(results.error)[0] if results.error and not results.is_cancelled else None
    page = render_template(
        "query/_results.html",
        results=results,
        view=_view(),
        size=PAGE,
        problem=problem,
        is_new=is_new,
        **state,
    )
    address = url_for(".index", xpath=results.xpath, **_view())  # type: ignore[arg-type]
    return make_response(page, {"HX-Replace-Url": address})
