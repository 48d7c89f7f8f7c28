"""The candidate list, and the panes beside it."""

from typing import Any

from flask import render_template, request

from termloom.navigator.addresses import parse_key, requested_term, requested_view
from termloom.navigator.context import corpus_blueprint, current_corpus, json_field
from termloom.tagger.ranking import MEASURES
from termloom.workspace.reader.rows import starting_row, without

blueprint = corpus_blueprint("terms")

ROWS = 50
TABS = ("concordance", "profile", "entry")


@blueprint.get("")
def index() -> str:
    corpus = current_corpus()
    if not corpus.index().size:
        return render_template("terms/empty.html")
    return render_template("terms/index.html", facets=corpus.reader.facets(), measures=MEASURES, **_listed())


@blueprint.get("/list")
def listing() -> str:
    return render_template("terms/_list.html", **_listed())


@blueprint.post("/more")
def more() -> str:
    """The best rows that are not on screen yet. So the list can learn, and no row moves or comes twice."""
    return render_template("terms/_rows.html", **_listed([*map(parse_key, json_field("shown", list))]))


def _listed(shown: list[tuple[str, str]] | None = None) -> dict[str, Any]:
    corpus, view = current_corpus(), requested_view()
    revision = corpus.review.revision  # read first, so that it never vouches for a change that is not shown
    selection = without(corpus.candidates.select(view, wait="wait" in request.args), shown or [])
    page = selection.page(0, ROWS + (0 if shown else starting_row(selection, requested_term())))
    return {
        "view": view,
        "rows": corpus.reader.rows(page, view.sort),
        "total": len(selection),
        "revision": revision,
        "multilingual": len(selection.index) > 1 and not view.language,
        "measure": MEASURES.get(view.sort),
    }


@blueprint.get("/term")
def term() -> str:
    corpus, tab = current_corpus(), request.args.get("tab")
    revision = corpus.review.revision
    profile = corpus.reader.profile(*parse_key(request.args.get("term")))
    tab = tab if tab in TABS else TABS[0]
    return render_template(f"terms/_{tab}.html", profile=profile, tab=tab, tabs=TABS, revision=revision)
