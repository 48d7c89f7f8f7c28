"""Downloads of terms, of the tagged corpus, and of a backup."""

from pathlib import Path

from flask import request
from werkzeug import Response

from termloom.errors import unknown
from termloom.navigator.addresses import requested_view
from termloom.navigator.context import corpus_blueprint, current_corpus
from termloom.navigator.jobs import Outcome, start_job
from termloom.navigator.transfers import send_written
from termloom.workspace.exports import FORMATS
from termloom.workspace.workspace import SUFFIX

blueprint = corpus_blueprint("exports")


@blueprint.app_template_global()
def export_formats(of_terms: bool) -> dict[str, str]:
    """Labels by name."""
    return {name: each.label for name, each in FORMATS.items() if each.of_terms == of_terms}


@blueprint.get("/backup")
def backup() -> Response:
    corpus = current_corpus()
    return send_written(corpus.name + SUFFIX, corpus.back_up)


@blueprint.get("/<name>")
def download(name: str) -> Response:
    """With `view` in the address, the candidates that it lists; without, the accepted terms."""
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    corpus, view = current_corpus(), requested_view() if "view" in request.args else None

    def write(path: Path) -> None:
        if notices := corpus.exports.save(name, path, view=view, measures="measures" in request.args):
            start_job("Exporting", lambda _: Outcome(notices[0], notices[1:]))

    return send_written(corpus.name + FORMATS[name].suffix, write)
