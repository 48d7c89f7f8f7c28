"""The JSON API: each route is one call to the Python API, and answers when that has finished."""

from dataclasses import asdict
from pathlib import Path

from flask import Blueprint, request
from werkzeug import Response

from termloom.corpusbuilder import Source
from termloom.corpusbuilder.sources import read_source
from termloom.errors import TermloomError
from termloom.navigator.arguments import Json, body, flag, from_query, given, page
from termloom.navigator.context import current_corpus, current_workspace
from termloom.navigator.transfers import receive_upload, send_written
from termloom.workspace import Corpus, View
from termloom.workspace.exports import FORMATS
from termloom.workspace.reader import Spans

blueprint = Blueprint("api", __name__, url_prefix="/api")
CORPUS = "/corpora/<corpus_id>"


@blueprint.get("/languages")
def languages() -> Json:
    return {"languages": [{"code": each.code, "name": each.name} for each in current_workspace().languages()]}


@blueprint.get("/corpora")
def corpora() -> Json:
    return {"corpora": [asdict(entry) for entry in current_workspace().list_corpora()]}


@blueprint.post("/corpora")
def create() -> tuple[Json, int]:
    return _describe(current_workspace().create_corpus(given("name", str))), 201


@blueprint.post("/backups")
def restore() -> tuple[Json, int]:
    with receive_upload() as upload:
        backup = upload.require("file")[0].data
        assert isinstance(backup, Path)
        return _describe(current_workspace().restore_corpus(backup, upload.form.get("name"))), 201


@blueprint.get(CORPUS)
def corpus() -> Json:
    return _describe(current_corpus())


@blueprint.patch(CORPUS)
def rename() -> Json:
    current_workspace().rename_corpus(current_corpus(), given("name", str))
    return corpus()


@blueprint.delete(CORPUS)
def delete() -> Json:
    current_workspace().delete_corpus(current_corpus())
    return {}


@blueprint.patch(f"{CORPUS}/settings")
def settings() -> Json:
    return asdict(current_corpus().change_settings(**body()))


@blueprint.get(f"{CORPUS}/backup")
def backup() -> Response:
    return send_written(f"{current_corpus().name}.termloom", current_corpus().back_up)


@blueprint.get(f"{CORPUS}/export/<name>")
def export(name: str) -> Response:
    """Without a filter, the formats of terms hold the accepted ones."""
    view = from_query(View, "measures") if request.args.keys() - {"measures"} else None
    chosen, measures = current_corpus(), flag("measures")
    return send_written(
        chosen.name + (FORMATS[name].suffix if name in FORMATS else ""),
        lambda path: chosen.exports.save(name, path, view, measures=measures),
    )


@blueprint.get(f"{CORPUS}/documents")
def documents() -> Json:
    return {"documents": [*map(vars, current_corpus().documents.list())]}


@blueprint.post(f"{CORPUS}/documents")
def add() -> Json:
    with receive_upload() as upload:
        return asdict(current_corpus().add(upload.require("file"), upload.form.get("language")))


@blueprint.get(f"{CORPUS}/documents/<int:document>/tei")
def tei(document: int) -> Response:
    xml = current_corpus().tagged.xml(current_corpus().documents.get(document).id, measures=True)
    return send_written(f"{document}.xml", lambda path: path.write_bytes(xml))


@blueprint.patch(f"{CORPUS}/documents/<int:document>")
def edit_document(document: int) -> Json:
    language, metadata = given("language", str | None), given("metadata", dict[str, str] | None)
    return asdict(current_corpus().documents.edit(document, language, metadata))


@blueprint.delete(f"{CORPUS}/documents/<int:document>")
def remove_document(document: int) -> Json:
    current_corpus().documents.remove(document)
    return {}


@blueprint.post(f"{CORPUS}/metadata")
def metadata() -> Json:
    with receive_upload() as upload:
        return asdict(current_corpus().documents.apply_metadata(*_read(upload.require("file")[0])))


@blueprint.get(f"{CORPUS}/termbases")
def termbases() -> Json:
    return {"termbases": [asdict(info) for info in current_corpus().termbases.list()]}


@blueprint.post(f"{CORPUS}/termbases")
def import_termbase() -> Json:
    with receive_upload() as upload:
        role, language = upload.form.get("role", "known"), upload.form.get("language")
        if other := upload.form.get("corpus"):
            return asdict(
                current_corpus().termbases.add_corpus(current_workspace().corpus_by_id(other), role, language)
            )
        return asdict(current_corpus().termbases.add(*_read(upload.require("file")[0]), role, language))


@blueprint.delete(f"{CORPUS}/termbases/<int:termbase>")
def remove_termbase(termbase: int) -> Json:
    current_corpus().termbases.remove(termbase)
    return {}


@blueprint.get(f"{CORPUS}/terms")
def terms() -> Json:
    revision = current_corpus().review.revision
    selection = current_corpus().candidates.select(from_query(View, "offset", "limit"))
    return {"count": len(selection), "revision": revision, "terms": list(selection.page(*page()).records())}


@blueprint.get(f"{CORPUS}/term")
def term() -> Json:
    profile = current_corpus().reader.profile(_required("language"), _required("term"))
    lists = ("synonyms", "variants", "longer", "shorter", "definitions", "examples")
    return {
        **asdict(profile.row),
        **{name: [asdict(each) for each in getattr(profile, name)] for name in lists},
        "decision": asdict(profile.decision),
        "forms": profile.forms,
        "reasons": profile.reasons,
        "collocates": {side: [asdict(each) for each in found] for side, found in profile.collocates.items()},
    }


@blueprint.get(f"{CORPUS}/concordance")
def concordance() -> Json:
    reader, language = current_corpus().reader, _required("language")
    if "term" in request.args:
        spans = Spans.of_candidate(*current_corpus().candidates.find(language, request.args["term"]))
    else:
        spans = reader.search(language, _required("phrase"))
    lines = reader.concordance(
        spans, request.args.get("order", "document"), request.args.get("width", "line"), *page()
    )
    return {"count": len(spans), "lines": [asdict(line) for line in lines]}


@blueprint.get(f"{CORPUS}/decisions")
def decisions() -> Json:
    review = current_corpus().review
    return {"revision": review.revision, "decisions": [*map(vars, review.decisions())]}


@blueprint.post(f"{CORPUS}/decisions")
def decide() -> Json:
    fields = given("set", dict[str, str | None])
    changes = [(key, fields) for key in _keys()]
    return {"revision": current_corpus().review.apply(changes, _author(), _seen())}


@blueprint.post(f"{CORPUS}/merge")
def merge() -> Json:
    return {"revision": current_corpus().review.merge(_keys(), _author(), _seen())}


@blueprint.post(f"{CORPUS}/split")
def split() -> Json:
    language, leaving = given("language", str), given("term", str)
    current_corpus().review.require([(language, leaving)])
    return {"revision": current_corpus().review.split(language, leaving, _author(), _seen())}


@blueprint.post(f"{CORPUS}/terms")
def add_term() -> Json:
    return asdict(current_corpus().review.add_term(given("language", str), given("term", str), _author()))


@blueprint.post(f"{CORPUS}/undo")
def undo() -> Json:
    return {"decisions": [*map(vars, current_corpus().review.undo(_author()))]}


def _describe(chosen: Corpus) -> Json:
    return {
        "id": chosen.id,
        "name": chosen.name,
        "settings": asdict(chosen.settings),
        "languages": [asdict(figures) for figures in chosen.reader.figures()],
        "notices": chosen.documents.notices() + chosen.candidates.notices(),
    }


def _read(source: Source) -> tuple[str, bytes]:
    return source.name, read_source(source)


def _required(name: str) -> str:
    if not request.args.get(name):
        raise TermloomError(f"The request needs the parameter '{name}'.")
    return request.args[name]


def _keys() -> list[tuple[str, str]]:
    keys = [(language, name) for language, name in given("terms", list[tuple[str, str]])]
    current_corpus().review.require(keys)
    return keys


def _author() -> str:
    return f"api {(given('author', str | None) or '')[:40]}"


def _seen() -> int | None:
    return given("seen", int | None)
