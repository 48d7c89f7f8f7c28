"""How a corpus finds and ranks its candidates, and its name and end."""

from dataclasses import asdict
from functools import partial
from hashlib import sha256
from typing import Any

from flask import render_template, request, url_for
from werkzeug import Response

from termloom.errors import ConflictError, TermloomError
from termloom.navigator.addresses import whole_number
from termloom.navigator.context import corpus_blueprint, current_corpus, current_workspace, go_to
from termloom.navigator.jobs import current_jobs, start_change
from termloom.tagger.ranking import MEASURES, RANKERS
from termloom.tagger.terms import grammar_text
from termloom.workspace.settings import LONGEST_TERM, Settings

blueprint = corpus_blueprint("settings")


@blueprint.get("")
def index() -> str:
    corpus = current_corpus()
    settings, languages = corpus.settings, corpus.reader.languages()
    return render_template(
        "settings/index.html",
        settings=settings,
        grammars=[(each, settings.grammars.get(each.code) or grammar_text(each)) for each in languages],
        rankers=RANKERS,
        measures=MEASURES,
        longest=LONGEST_TERM,
        seen=_digests(settings),
    )


@blueprint.post("/candidates")
def candidates() -> tuple[str, int]:
    return _change(
        min_frequency=whole_number("min_frequency"),
        max_length=whole_number("max_length"),
        stop_list=[term.strip() for term in request.form.get("stop_list", "").splitlines() if term.strip()],
        scope=request.form.get("scope", "").strip() or None,
    )


@blueprint.post("/ranking")
def ranking() -> tuple[str, int]:
    form = request.form
    if not (ranker := form.get("ranker") or "+".join(form.getlist("fused"))):
        raise TermloomError("Tick the measures to fuse.")
    return _change(ranker=ranker, reference=form.get("reference") or None, tag_all="tag_all" in form)


@blueprint.post("/cutoff")
def cutoff() -> tuple[str, int]:
    return _change(cutoff=None if "reset" in request.form else request.form.get("cutoff", -1.0, float))


@blueprint.post("/patterns/<language>")
def patterns(language: str) -> tuple[str, int]:
    grammars = {code: text for code, text in current_corpus().settings.grammars.items() if code != language}
    if "reset" not in request.form:
        grammars[language] = request.form.get("grammar", "").replace("\r\n", "\n")
    return _change(grammars=grammars)


def _change(**changes: Any) -> tuple[str, int]:
    corpus = current_corpus()
    wanted = _digests(corpus.check_settings(**changes))  # now, so that the form can show the mistake
    if not current_jobs().is_busy(corpus.id):  # or this page's own last change may still be waiting
        _refuse_overwriting({name: wanted[name] for name in changes})
    start_change("Applying the settings", "Settings saved", partial(corpus.change_settings, **changes))
    return render_template("settings/_seen.html", seen={name: wanted[name] for name in changes}), 202


def _refuse_overwriting(wanted: dict[str, str]) -> None:
    """The form sends a digest of each setting as its page last saw it."""
    current = _digests(current_corpus().settings)
    for name in wanted:
        if current[name] not in (wanted[name], request.form.get(f"seen-{name}", current[name])):
            raise ConflictError(
                f"The setting '{name.replace('_', ' ')}' has been changed elsewhere, so nothing was saved. "
                "Load this page again, then repeat your change."
            )


def _digests(settings: Settings) -> dict[str, str]:
    return {name: sha256(repr(value).encode()).hexdigest() for name, value in asdict(settings).items()}


@blueprint.post("/name")
def rename() -> Response:
    current_workspace().rename_corpus(current_corpus(), request.form.get("name", ""))
    return go_to(url_for(".index"))


@blueprint.post("/delete")
def delete() -> Response:
    corpus = current_corpus()
    if current_jobs().is_busy(corpus.id):
        raise ConflictError("This corpus has work in progress. Delete it when that has finished.")
    current_workspace().delete_corpus(corpus)
    return go_to(url_for("home.index"))
