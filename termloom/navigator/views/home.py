"""The workspace: its corpora and its languages."""

from pathlib import Path

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response

from termloom.navigator.context import current_workspace, go_to
from termloom.navigator.jobs import start_adding
from termloom.navigator.transfers import receive_upload
from termloom.workspace import demo
from termloom.workspace.languages.cards import language_record

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    workspace = current_workspace()
    corpora = [
        (entry, [] if entry.problem else workspace.corpus_by_id(entry.id).documents.list())
        for entry in workspace.list_corpora()
    ]
    return render_template("home/index.html", corpora=corpora)


@blueprint.post("/corpora")
def create() -> Response:
    corpus = current_workspace().create_corpus(request.form.get("name", ""))
    return go_to(url_for("terms.index", corpus_id=corpus.id))


@blueprint.post("/demo")
def open_demo() -> Response:
    g.corpus = current_workspace().open_corpus(demo.NAME, create=True)
    if not g.corpus.documents.list():
        start_adding(demo.demo_sources())
    return go_to(url_for("terms.index", language=demo.MAIN_LANGUAGE))


@blueprint.post("/restore")
def restore() -> Response:
    with receive_upload() as upload:
        backup = upload.require("backup")[0].data
        assert isinstance(backup, Path)
        corpus = current_workspace().restore_corpus(backup)
    return go_to(url_for("overview.index", corpus_id=corpus.id))


@blueprint.get("/languages")
def languages() -> str:
    return render_template(
        "home/languages.html", languages=map(language_record, current_workspace().languages())
    )
