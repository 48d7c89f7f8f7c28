"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the stage in plain words, the steps done, and the steps in all (0 when unknown)."""


def silent(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that does not watch."""
