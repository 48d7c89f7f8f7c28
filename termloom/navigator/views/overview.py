"""The corpus at a glance."""

from flask import render_template

from termloom.navigator.context import corpus_blueprint, current_corpus

blueprint = corpus_blueprint("overview")


@blueprint.get("")
def index() -> str:
    corpus = current_corpus()
    notices = corpus.documents.notices() + corpus.candidates.notices()
    return render_template("overview/index.html", figures=corpus.reader.figures(), notices=notices)
