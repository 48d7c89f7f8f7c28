"""Translations: aligning memories, and reviewing the term pairs."""

import json
from itertools import islice
from pathlib import Path
from typing import Any

from flask import render_template, request
from werkzeug import Response

from termloom.errors import ConflictError, TermloomError, unknown
from termloom.navigator.arguments import given, number
from termloom.navigator.context import corpus_blueprint, current_corpus, current_workspace
from termloom.navigator.jobs import Outcome, start_job
from termloom.navigator.transfers import Upload, receive_upload, send_written
from termloom.progress import Progress
from termloom.shapes import check_shape
from termloom.workspace.exports import FORMATS
from termloom.workspace.pairs import Pair, PairView

blueprint = corpus_blueprint("pairs")

ROWS, LINES, FARTHEST_START = 60, 30, 3000


@blueprint.get("")
def index() -> str:
    if not current_corpus().pairs.has_pairs:
        return memories()
    pairs = list(current_corpus().pairs.select(_view(), requested_direction()))
    total, terms = len(pairs), len({pair.source for pair in pairs})
    # The review goes on where it stopped.
    shown = ROWS + next((place for place, pair in enumerate(pairs[:FARTHEST_START]) if not pair.status), 0)
    return _render("index", pairs=pairs[:shown], more=total > shown, total=total, terms=terms)


@blueprint.post("/more")
def more() -> str:
    """The next rows that are not on screen yet, so that learning moves none and repeats none."""
    shown = set(given("shown", list[str]))
    unseen = (
        pair
        for pair in current_corpus().pairs.select(_view(), requested_direction())
        if pair_key(pair) not in shown
    )
    pairs = list(islice(unseen, ROWS + 1))
    return _render("_rows", pairs=pairs[:ROWS], more=len(pairs) > ROWS)


@blueprint.get("/pair")
def detail() -> str:
    pairs, offset = current_corpus().pairs, number("offset", 0)
    listing = pairs.listing(requested_direction())
    pair = listing.get(*_parse_key(request.args.get("key", "")))
    lines = pairs.concordance(pair, offset, LINES)
    following = offset + LINES if offset + LINES < len(pair.examples) else None
    others = listing.alternatives(pair.source)
    return _render(
        "_lines" if offset else "_pair", pair=pair, lines=lines, following=following, others=others
    )


@blueprint.post("/decide")
def decide() -> tuple[dict[str, Any], int]:
    """Each row has its key and revision, and whichever of status, edited and note are to change."""
    rows, pairs, direction = (
        given("rows", list[dict[str, Any]]),
        current_corpus().pairs,
        requested_direction(),
    )
    keys = [_parse_key(row.pop("key", "")) for row in rows]
    seen = [check_shape("A row's revision", row.pop("revision", None), int) for row in rows]
    answer: dict[str, Any] = {}
    try:
        pairs.apply(direction, [(*key, row) for key, row in zip(keys, rows, strict=True)], seen)
    except ConflictError as error:
        answer["error"] = str(error)
    standing = [pairs.listing(direction).get(*key) for key in keys]
    answer["rows"] = [
        {
            "key": pair_key(pair),
            "status": pair.status,
            "revision": pair.decision.revision,
            "target": pair.target,
        }
        for pair in standing
    ]
    return answer, 409 if "error" in answer else 200


@blueprint.get("/export/<name>")
def export(name: str) -> Response:
    """With `view` in the address, the pairs that it lists; without, the accepted ones."""
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    corpus, direction = current_corpus(), requested_direction()

    def write(path: Path) -> None:
        with path.open("wb") as stream:
            corpus.pairs.export(
                name, stream, _view() if "view" in request.args else None, direction=direction
            )

    return send_written(f"{corpus.name} {'-'.join(direction)}{FORMATS[name].suffix}", write)


@blueprint.get("/memories")
def memories() -> str:
    pairs = current_corpus().pairs
    return render_template("pairs/memories.html", memories=pairs.memories(), directions=pairs.directions())


@blueprint.post("/memories")
def align() -> tuple[str, int]:
    pairs, upload = current_corpus().pairs, receive_upload()
    arguments = alignment_arguments(upload)

    def work(progress: Progress) -> Outcome:
        with upload:
            report = pairs.align(**arguments, progress=progress)
        return Outcome("Aligned the translations", report.notices, report.failures)

    start_job("Aligning", work)
    return "", 202


@blueprint.delete("/memories/<int:memory>")
def remove(memory: int) -> tuple[str, int]:
    pairs = current_corpus().pairs

    def work(progress: Progress) -> Outcome:
        pairs.remove_memory(memory, progress)
        return Outcome("Removed the translation memory")

    start_job("Removing a translation memory", work)
    return "", 202


def alignment_arguments(upload: Upload) -> dict[str, Any]:
    """A form's fields as the arguments of `Pairs.align`."""
    form, files = upload.form, upload.files
    if not form.get("source") or not form.get("target"):
        raise TermloomError("Choose the source and the target language.")
    baits: object = files.get("baits")
    if not baits and (origin := form.get("baits_from")):
        baits = [] if origin == "own" else current_workspace().corpus_by_id(origin)
    return {
        "files": files.getlist("file"),
        "source": form["source"],
        "target": form["target"],
        "baits": baits,
        "word_list": files.get("word_list"),
        "termbase": files.get("termbase"),
    }


@blueprint.app_template_global()
def pair_key(pair: Pair) -> str:
    return json.dumps([pair.source, pair.decision.target], ensure_ascii=False, separators=(",", ":"))


def _parse_key(key: object) -> tuple[str, str]:
    try:
        source, target = check_shape("A pair's key", json.loads(str(key)), list[str])
    except (ValueError, RecursionError):
        raise TermloomError("A pair's key is a JSON list of its source and its target.") from None
    return source, target


def requested_direction() -> tuple[str, str]:
    source, _, target = request.args.get("direction", "").partition(":")
    return (source, target) if source else current_corpus().pairs.latest_direction()


def _view() -> PairView:
    shown, status, novelty = (request.args.get(name) or None for name in ("show", "status", "novelty"))
    return PairView(shown is None, shown == "inconsistent", status, novelty, request.args.get("q", ""))


def _render(template: str, **values: Any) -> str:
    direction = requested_direction()
    address = {name: request.args.get(name) or None for name in ("q", "show", "status", "novelty")}
    address["direction"] = ":".join(direction)
    return render_template(f"pairs/{template}.html", direction=direction, address=address, **values)
