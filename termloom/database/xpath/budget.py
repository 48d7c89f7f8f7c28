"""The time and memory that one query may use, and the way to cancel it from another thread."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from termloom.errors import TermloomError
from termloom.limits import MEGABYTE, QUERY_MEMORY, QUERY_TIME
from termloom.progress import Progress, silent

WATCH_SECONDS = 0.02


class CancelledError(TermloomError):
    """The user stopped the query."""


class Budget:
    def __init__(self, progress: Progress = silent) -> None:
        self.progress = progress
        self.seconds = QUERY_TIME.value
        self.memory = QUERY_MEMORY.value * MEGABYTE
        self._deadline = time.monotonic() + self.seconds
        self._cancelled = False
        self.held = 0

    @property
    def seconds_left(self) -> float:
        return min(max(self._deadline - time.monotonic(), 0), self.seconds)

    def cancel(self) -> None:
        self._cancelled = True

    def check(self) -> None:
        if self._cancelled:
            raise CancelledError("The query was cancelled.")
        if time.monotonic() > self._deadline:
            raise QUERY_TIME.error("The query")

    def hold(self, size: int) -> None:
        """Count bytes of results that stay in this process."""
        self.held += size
        QUERY_MEMORY.check(self.held / MEGABYTE, "The query's result")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock: bringing an index or a copy up to date is no fault of the query's."""
        left, self._deadline = self._deadline - time.monotonic(), float("inf")
        try:
            yield
        finally:
            self._deadline = time.monotonic() + left

    @contextmanager
    def watching(self, stop: Callable[[], None], check: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Guard a blocking call. If the budget or `check` fails, `stop` must make that call return."""
        finished = threading.Event()
        failures: list[TermloomError] = []

        def watch() -> None:
            try:
                while not finished.wait(WATCH_SECONDS):
                    self.check()
                    check()
            except TermloomError as error:
                failures.append(error)
                stop()

        self.check()
        watcher = threading.Thread(target=watch, name="query watcher", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()
            if failures:
                raise failures[0] from None
