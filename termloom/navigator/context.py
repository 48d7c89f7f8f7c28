"""How a view finds its workspace and corpus, and how it answers."""

from typing import Any, TypeVar

from flask import Blueprint, Flask, current_app, g, redirect
from htmx_flask import request
from werkzeug import Response

from termloom.errors import TermloomError
from termloom.workspace import Corpus, Workspace

T = TypeVar("T")


def corpus_blueprint(name: str) -> Blueprint:
    """Routes under /corpora/ID/NAME. Neither their views nor `url_for` need to mention the corpus."""
    return Blueprint(name, __name__, url_prefix=f"/corpora/<corpus_id>/{name}")


def current_workspace() -> Workspace:
    return current_app.extensions["workspace"]


def current_corpus() -> Corpus:
    return g.corpus


def current_author() -> str:
    """The browser tab that asks. Each tab undoes its own steps, and is stopped from overwriting another's."""
    return "tab " + request.headers.get("X-Tab", "")[:40]


def json_field(name: str, kind: type[T]) -> T:
    body = request.json
    if not isinstance(body, dict) or not isinstance(body.get(name), kind):
        raise TermloomError(f"The request needs '{name}', of the type {kind.__name__}.")
    return body[name]


def wants_fragment() -> bool:
    """Whether htmx asks for a part of a page, and not for a whole page to go back to."""
    return bool(request.htmx) and not request.htmx.history_restore_request


def go_to(url: str) -> Response:
    """Send the browser to another page, whether htmx or a plain form asked."""
    return Response(headers={"HX-Redirect": url}) if request.htmx else redirect(url, 303)


def install(app: Flask) -> None:
    @app.before_request
    def open_corpus() -> None:
        if request.view_args and "corpus_id" in request.view_args:
            g.corpus = current_workspace().corpus_by_id(request.view_args.pop("corpus_id"))

    @app.url_defaults
    def name_corpus(endpoint: str, values: dict[str, Any]) -> None:
        if "corpus" in g and app.url_map.is_endpoint_expecting(endpoint, "corpus_id"):
            values.setdefault("corpus_id", g.corpus.id)

    @app.context_processor
    def show_corpus() -> dict[str, Any]:
        return {"corpus": g.get("corpus"), "workspace": current_workspace(), "endpoints": app.view_functions}
