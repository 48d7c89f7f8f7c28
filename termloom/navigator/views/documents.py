"""A corpus's documents: adding, describing, downloading and removing them."""

from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

from flask import render_template, request, url_for
from werkzeug import Response

from termloom.corpusbuilder import Source
from termloom.corpusbuilder.sources import is_litter
from termloom.errors import TermloomError
from termloom.navigator.addresses import whole_number
from termloom.navigator.context import corpus_blueprint, current_corpus, go_to
from termloom.navigator.jobs import start_adding, start_change
from termloom.navigator.transfers import receive_file, receive_upload, send_download

blueprint = corpus_blueprint("documents")

ROWS = 200


@blueprint.get("")
def index() -> str:
    return render_template("documents/index.html", **_listed())


@blueprint.get("/list")
def listing() -> str:
    return render_template("documents/_list.html", **_listed())


def _listed() -> dict[str, object]:
    documents = current_corpus().reader.find_documents(request.args.get("q", ""))
    return {"documents": documents, "offset": whole_number("offset") or 0, "rows": ROWS}


@blueprint.post("")
def upload() -> tuple[str, int]:
    received = receive_upload()
    # A file that was chosen by itself is meant, whatever its name. A dropped folder brings its litter along.
    sources = [
        each for each in received.require("files") if not any(map(is_litter, each.name.split("/")[1:]))
    ]
    start_adding(sources, received.form.get("language") or None, received)
    return "", 202


@blueprint.post("/text")
def paste() -> tuple[str, int]:
    text, name = request.form.get("text", ""), request.form.get("name", "").strip() or "Pasted text"
    if not text.strip():
        raise TermloomError("Paste some text first.")
    source = Source(f"{name.removesuffix('.txt')}.txt", text.encode("utf-8-sig"))  # the BOM leaves no doubt
    start_adding([source], request.form.get("language") or None)
    return "", 202


@blueprint.post("/metadata")
def apply_metadata() -> tuple[str, int]:
    corpus, (name, data) = current_corpus(), receive_file("table")
    return start_change(
        "Applying metadata", f"Applied {name}", partial(corpus.documents.apply_metadata, name, data)
    )


@blueprint.post("/<int:document_id>")
def edit(document_id: int) -> tuple[str, int]:
    """Only what the form changed is saved, so that it does not undo another tab's change to other fields."""
    corpus, form = current_corpus(), request.form
    info = corpus.documents.get(document_id)
    language = form.get("language") if form.get("language") != form.get("old_language") else None
    fields = zip(form.getlist("field"), form.getlist("value"), form.getlist("old_value"), strict=False)
    changes = {field: value for field, value, old in fields if value != old}
    if not all(map(str.strip, changes)):
        raise TermloomError("Give the new field a name.")
    saving = partial(corpus.documents.edit, document_id, language, changes)
    return start_change("Saving the document", f"Saved {info.name}", saving)


@blueprint.delete("/<int:document_id>")
def remove(document_id: int) -> Response:
    corpus = current_corpus()
    info = corpus.documents.get(document_id)
    start_change("Removing a document", f"Removed {info.name}", partial(corpus.documents.remove, document_id))
    return go_to(url_for(".index"))


@blueprint.get("/<int:document_id>/original")
def original(document_id: int) -> Response:
    documents = current_corpus().documents
    name = PurePosixPath(documents.get(document_id).name).name
    return send_download(name, BytesIO(documents.original(document_id)))


@blueprint.get("/<int:document_id>/tei")
def tei(document_id: int) -> Response:
    corpus = current_corpus()
    name = PurePosixPath(corpus.documents.get(document_id).name).stem
    return send_download(f"{name}.tei.xml", BytesIO(corpus.tagged.xml(document_id, measures=False)))
