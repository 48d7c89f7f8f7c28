"""Errors that a user can act on. Commands and pages show their messages as they are."""

from collections.abc import Iterable


class TermloomError(Exception):
    """Something the user gave or asked for cannot be used. The message names the cause."""


class NotFoundError(TermloomError):
    """A corpus, document, candidate or other named thing does not exist."""


class ConflictError(TermloomError):
    """Somebody else changed the same thing first."""


class LimitError(TermloomError):
    """The input is past one of `termloom.limits`."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> TermloomError:
    """The error for a wrong choice, which lists the right ones."""
    return TermloomError(f"Unknown {kind} '{name}'. Choose from: {', '.join(choices)}.")
