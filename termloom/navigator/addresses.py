"""What a page's address stands for: a view of the candidates, a term, a place in a document."""

from urllib.parse import urlencode

from flask import request

from termloom.errors import TermloomError
from termloom.navigator.context import current_corpus
from termloom.workspace import View
from termloom.workspace.reader import Place, Spans

CHOICES = {"only": True, "hide": False}


def term_key(language: str, headword: str) -> str:
    """How addresses and rows name a term. Unlike a row number, it outlasts new documents and settings."""
    return f"{language}:{headword}"


def parse_key(key: object) -> tuple[str, str]:
    if not isinstance(key, str) or ":" not in key:
        raise TermloomError("A term is named by its language and headword, as in 'en:wind turbine'.")
    language, _, headword = key.partition(":")
    return language, headword


def whole_number(name: str) -> int | None:
    given = request.values.get(name, "").strip()
    if given and not (given.isdecimal() and len(given) <= 12):
        raise TermloomError(f"'{name}' must be a whole number, not '{given}'.")
    return int(given) if given else None


def requested_view() -> View:
    args = request.args
    field, _, value = args.get("metadata", "").partition("\t")
    return View(
        language=args.get("language") or None,
        search=args.get("q", ""),
        status=args.get("status") or None,
        likely="likely" in args,
        new="new" in args,
        known=CHOICES.get(args.get("known", "")),
        names=CHOICES.get(args.get("names", "")),
        pattern=args.get("pattern") or None,
        length=whole_number("length"),
        min_frequency=whole_number("min_frequency"),
        max_frequency=whole_number("max_frequency"),
        document=whole_number("document"),
        metadata=(field, value) if field else None,
        fold_nested="fold_nested" in args,
        fold_variants="fold_variants" in args,
        sort=args.get("sort") or "rank",
        reverse="reverse" in args,
    )


def requested_term() -> tuple[str, str] | None:
    return parse_key(request.args["term"]) if request.args.get("term") else None


def requested_place(document_id: int | None) -> Place | None:
    position = whole_number("at")
    if document_id is None or position is None:
        return None
    return Place(document_id, position, whole_number("size") or 1)


def requested_hits() -> Spans | None:
    """The occurrences of `term`, or of `phrase` in `language`."""
    reader, args = current_corpus().reader, request.args
    if term := requested_term():
        return reader.profile(*term).occurrences
    if args.get("phrase", "").strip():
        return reader.search(args.get("language", ""), args["phrase"])
    return None


def query_with(**changes: object) -> str:
    """This request's query string, with its `?`, after some changes. None removes a name."""
    merged = request.args.to_dict() | changes
    return "?" + urlencode({name: value for name, value in merged.items() if value is not None})
