"""Checking data that comes from outside, such as JSON, against a type hint."""

from types import UnionType
from typing import Any, get_args, get_origin

from termloom.errors import TermloomError


def check_shape(subject: str, value: Any, hint: Any) -> Any:
    if not _fits(value, hint):
        expected = hint.__name__ if isinstance(hint, type) else str(hint).replace("typing.", "")
        raise TermloomError(f"{subject} must be of the type {expected}, not {value!r:.60}.")
    return value


def _fits(value: Any, hint: Any) -> bool:
    origin, members = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return any(_fits(value, member) for member in members)
    if origin is dict:
        return isinstance(value, dict) and _fits(list(value.items()), list[tuple[members]])  # type: ignore[valid-type]
    if origin is list:
        return isinstance(value, list | tuple) and all(_fits(item, members[0]) for item in value)
    if origin is tuple:
        return (
            isinstance(value, list | tuple) and len(value) == len(members) and all(map(_fits, value, members))
        )
    if hint is str:
        # JSON can spell half of a surrogate pair, which is no text and cannot be stored.
        return isinstance(value, str) and value.encode(errors="replace").decode() == value
    return hint is Any or type(value) is hint or (hint is float and type(value) is int)
