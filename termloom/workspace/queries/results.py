"""The results of one query: in pages, in groups, or as a file."""

import secrets
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import IO, Any

import numpy as np

from termloom.arrays import Ints, Numbering
from termloom.database.xpath.budget import Budget, CancelledError
from termloom.database.xpath.items import ITEM_BYTES, Items
from termloom.database.xpath.rules import prepare
from termloom.errors import NotFoundError, unknown
from termloom.exchange.tables import write_csv, write_xlsx
from termloom.progress import Progress
from termloom.workspace.queries.hits import Hit, Version
from termloom.workspace.queries.scope import names_terms

GROUPINGS = ("term", "document")
WRITERS = {"xlsx": write_xlsx, "csv": write_csv}
HIT_COLUMNS = ("document", "page", "element", "term", "left", "text", "right")
_CHUNK = 5000


@dataclass(frozen=True)
class Group:
    label: str
    count: int
    key: str  # what `Results.page` takes to show its members


class Results:
    """They grow while `is_running`. After an `error`, those that were found before it stay."""

    version: Version

    def __init__(
        self,
        xpath: str,
        current: Callable[[], Version],
        answer: Callable[[Version, Budget], Generator[Items, None, None]],
        progress: Progress,
    ) -> None:
        self.id = secrets.token_hex(8)
        self.xpath = xpath
        self.is_running = True
        self.error: Exception | None = None
        self.stage, self.done, self.total = "Starting", 0, 0
        self.seconds = 0.0
        self._current, self._answer, self._progress = current, answer, progress
        self._budget = Budget(self._advance)
        self._runs: list[Items] = []
        self._changed = threading.Condition()
        self._groupings: dict[str, tuple[list[str], Ints]] = {}

    def fill(self) -> None:
        began = time.perf_counter()
        try:
            with self._budget.paused():
                self.version = self._current()
            with closing(self._answer(self.version, self._budget)) as runs:
                for items in runs:
                    self._budget.hold(len(items) * ITEM_BYTES)
                    with self._changed:
                        self._runs.append(items)
                        self._changed.notify_all()
        except Exception as error:
            self.error = error
        finally:
            with self._changed:
                self.seconds, self.is_running = time.perf_counter() - began, False
                self._changed.notify_all()

    def _advance(self, stage: str, done: int, total: int) -> None:
        self.stage, self.done, self.total = stage, done, total
        self._progress(stage, done, total)

    def wait(self, seconds: float | None = None, count: int | None = None) -> None:
        """Until the query ends, or it has `count` results, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: not self.is_running or len(self) >= (count or np.inf), seconds)

    def cancel(self) -> None:
        self._budget.cancel()

    def raise_error(self) -> None:
        if self.error:
            raise self.error

    @property
    def is_complete(self) -> bool:
        return not self.is_running and self.error is None

    @property
    def is_cancelled(self) -> bool:
        return isinstance(self.error, CancelledError)

    @property
    def can_be_scope(self) -> bool:
        """Whether the query could choose the part of the corpus that candidates are drawn from."""
        if names_terms(prepare(self.xpath)):
            return False
        return any(hit.line and not hit.is_value for hit in self.page(limit=10))

    @property
    def size(self) -> int:
        """In bytes, roughly."""
        return self._budget.held

    def __len__(self) -> int:
        return sum(map(len, self._runs))

    def __iter__(self) -> Iterator[Hit]:
        for offset in range(0, len(self), _CHUNK):
            yield from self.page(offset, _CHUNK)

    @property
    def _items(self) -> Items:
        with self._changed:
            if len(self._runs) != 1:
                self._runs = [Items.join(self._runs)]
            return self._runs[0]

    def texts(self) -> Iterator[str]:
        """The text of each hit, or the value. It is much quicker than making each `Hit`."""
        for offset in range(0, len(self), _CHUNK):
            yield from self.version.texts(self._items[offset : offset + _CHUNK])

    def page(self, offset: int = 0, limit: int = 50, by: str | None = None, group: str = "") -> list[Hit]:
        """With `by`, of the results in one of its `groups`."""
        offset = min(max(offset, 0), len(self))
        end = min(offset + limit, len(self))
        numbers = self._members(by, group)[offset:end] if by else np.arange(offset, end)
        return self.version.hits(self._items[numbers], numbers) if len(numbers) else []

    def xml(self, number: int) -> str:
        """The XML of a hit, or of the element that has an attribute."""
        if not 0 <= number < len(self):
            raise NotFoundError(f"There is no result {number + 1}.")
        return next(self.version.xml(self._items[number : number + 1]))

    def all_xml(self) -> Iterator[str]:
        return self.version.xml(self._items)

    def groups(self, by: str, offset: int = 0, limit: int | None = None) -> list[Group]:
        """The results counted by document, or by term (else by text or value). The largest first."""
        keys, codes = self._grouping(by)
        counts = np.bincount(codes, minlength=len(keys))
        largest = np.argsort(-counts, kind="stable")[offset:][:limit].tolist()
        return [Group(self.label(by, keys[code]), int(counts[code]), keys[code]) for code in largest]

    def count_groups(self, by: str) -> int:
        return len(self._grouping(by)[0])

    def count_members(self, by: str, group: str) -> int:
        return len(self._members(by, group))

    def label(self, by: str, group: str) -> str:
        if by != "document" or not len(self):
            return group
        return self._document_names.get(group, "")

    @cached_property
    def _document_names(self) -> dict[str, str]:
        return {str(number): name for number, name in self.version.names.items()}

    def _members(self, by: str, group: str) -> Ints:
        keys, codes = self._grouping(by)
        return np.flatnonzero(codes == (keys.index(group) if group in keys else -1))

    def _grouping(self, by: str) -> tuple[list[str], Ints]:
        """The groups' keys, and the group of each result."""
        if by not in GROUPINGS:
            raise unknown("grouping", by, GROUPINGS)
        items = self._items
        codes: Ints
        if by not in self._groupings or len(self._groupings[by][1]) != len(items):
            if by == "document":
                ids, codes = np.unique(items.document, return_inverse=True)
                self._groupings[by] = [str(each) if each >= 0 else "" for each in ids.tolist()], codes
            else:
                keys = Numbering()
                codes = keys.number(self.version.terms(items) if len(items) else [])
                self._groupings[by] = list(keys), codes
        return self._groupings[by]

    def table(self, by: str | None = None, group: str | None = None) -> tuple[list[str], Iterator[list[Any]]]:
        """Columns and rows: of all results, of the groups, or of one group's members."""
        if by and group is None:
            return [by, "count"], ([each.label, each.count] for each in self.groups(by))
        pages = (self.page(offset, _CHUNK, by, group or "") for offset in count(0, _CHUNK))
        hits = chain.from_iterable(iter(pages.__next__, []))
        if (self._items.document >= 0).any():
            return list(HIT_COLUMNS), ([hit.record()[name] for name in HIT_COLUMNS] for hit in hits)
        width = max((len(value) for value in self._items.value if isinstance(value, tuple)), default=1)
        columns = ["value", *(f"value {number}" for number in range(2, width + 1))]
        return columns, ([*hit.cells, *[""] * (width - len(hit.cells))] for hit in hits)

    def export(
        self, file_format: str, stream: IO[bytes], by: str | None = None, group: str | None = None
    ) -> None:
        """Waits for the query to end, and writes nothing if it failed: a part must not pass for the whole."""
        if file_format not in WRITERS:
            raise unknown("format", file_format, WRITERS)
        self.wait()
        self.raise_error()
        WRITERS[file_format](stream, *self.table(by, group))
