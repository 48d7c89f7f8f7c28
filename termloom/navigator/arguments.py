"""A JSON API request's arguments, checked against the types that the Python API wants."""

from typing import Any, TypeVar, get_args, get_type_hints

from flask import request

from termloom.errors import TermloomError, unknown
from termloom.shapes import check_shape

T = TypeVar("T")
Json = dict[str, Any]
PAGE, LONGEST_PAGE = 50, 10_000


def body() -> Json:
    return check_shape("The request", request.get_json(), Json)


def given(name: str, shape: Any) -> Any:
    """A field of the JSON body. One that is missing counts as null."""
    return check_shape(f"The field '{name}'", body().get(name), shape)


def number(name: str, default: int) -> int:
    return _parse(name, int) if name in request.args else default


def page() -> tuple[int, int]:
    """The offset and the limit."""
    return number("offset", 0), min(number("limit", PAGE), LONGEST_PAGE)


def flag(name: str) -> bool:
    return name in request.args and _parse(name, bool)


def from_query(kind: type[T], *others: str) -> T:
    """A dataclass whose fields are the URL's parameters of the same names. The route reads the `others`."""
    hints = get_type_hints(kind)
    for name in request.args.keys() - {*hints, *others}:  # a misspelt filter must not give everything
        raise unknown("parameter", name, [*hints, *others])
    return kind(**{name: _parse(name, hint) for name, hint in hints.items() if name in request.args})


def _parse(name: str, hint: Any) -> Any:
    text, kind = request.args[name], (get_args(hint) or (hint,))[0]
    if kind is str:
        return text
    if kind is bool and text in ("true", "false"):
        return text == "true"
    if kind is int and text.isdecimal() and len(text) < 10:
        return int(text)
    if kind == tuple[str, str] and "=" in text:
        return tuple(text.split("=", 1))
    expected = {bool: "true or false", int: "a whole number"}.get(kind, "FIELD=VALUE")
    raise TermloomError(f"The parameter '{name}' must be {expected}, not '{text}'.")
