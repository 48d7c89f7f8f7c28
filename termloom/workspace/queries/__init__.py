"""XPath over a tagged corpus, with past and saved queries."""

from __future__ import annotations

import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from termloom.arrays import Bools
from termloom.database import queries as stored
from termloom.database.basex import server
from termloom.database.basex.client import ServerError, configured_address
from termloom.database.xpath import embedded
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.items import Items
from termloom.database.xpath.patterns import may_run_away
from termloom.database.xpath.rules import prepare
from termloom.database.xpath.shards import Shards
from termloom.database.xpath.tree import Expr, QueryError, call
from termloom.errors import ConflictError, NotFoundError, TermloomError
from termloom.progress import Progress, silent
from termloom.workspace.queries.examples import Example, examples_for
from termloom.workspace.queries.hits import Hit, Version
from termloom.workspace.queries.results import Results
from termloom.workspace.queries.scope import token_masks

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

__all__ = ["Example", "Hit", "Queries", "QueryError", "Results", "Shards"]

KEPT_QUERIES = 1000
KEPT_RESULTS = 40
KEPT_BYTES = 2**28
LONGEST_NAME = 100


class Queries:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._version: Version | None = None
        self._started: dict[str, Results] = {}
        self._xpaths: dict[str, str] = {}  # also of results that are no longer kept
        self._lock = threading.Lock()

    def run(self, xpath: str, progress: Progress = silent) -> Results:
        """All the results. Raises `QueryError` for a wrong query and `LimitError` for a runaway one."""
        results = self._prepare(xpath, progress)
        results.fill()
        results.raise_error()
        return results

    def count(self, xpath: str, progress: Progress = silent) -> int:
        """How many results there are, without fetching them."""
        counted = Items.join(self._answer(call("count", prepare(xpath)), self._current(), Budget(progress)))
        return int(counted.value[0])

    def start(self, xpath: str) -> Results:
        """Run a query in the background. The results can be read while they grow, and `find` finds them."""
        results = self._prepare(xpath, silent)
        with self._lock:
            self._started[results.id] = results
            self._xpaths[results.id] = xpath
            if len(self._xpaths) > KEPT_QUERIES:
                del self._xpaths[next(iter(self._xpaths))]
            finished = [each for each in self._started.values() if not each.is_running]
            while len(finished) > KEPT_RESULTS or sum(each.size for each in finished[:-1]) > KEPT_BYTES:
                del self._started[finished.pop(0).id]
        threading.Thread(target=results.fill, name="query", daemon=True).start()
        return results

    def find(self, results_id: str) -> Results:
        if (results := self._started.get(results_id)) is None:
            raise NotFoundError("These results are no longer kept. Run the query again.")
        return results

    def cancel(self, results_id: str) -> None:
        """Stop a query, if it is still running."""
        if results := self._started.get(results_id):
            results.cancel()

    def renew(self, results_id: str) -> Results:
        """Like `find`, but the query starts again if its results are outdated or no longer kept."""
        current, results = self._current(), self._started.get(results_id)
        is_outdated = results is None or (results.is_complete and results.version is not current)
        xpath = self._xpaths.get(results_id)
        return self.start(xpath) if xpath and is_outdated else self.find(results_id)

    def _prepare(self, xpath: str, progress: Progress) -> Results:
        expr = prepare(xpath)
        return Results(
            xpath, self._current, lambda version, budget: self._answer(expr, version, budget), progress
        )

    def _current(self) -> Version:
        snapshot = self._corpus.tagged.snapshot()
        with self._lock:
            if self._version is None or self._version.snapshot is not snapshot:
                if self._version and self._version.snapshot.index is not snapshot.index:
                    # Finished results would keep the whole of the old index in memory.
                    self._started = {key: each for key, each in self._started.items() if each.is_running}
                self._version = Version(self._corpus, snapshot, self._version)
            return self._version

    def _answer(self, expr: Expr, version: Version, budget: Budget) -> Generator[Items, None, None]:
        # A corpus that is stored nowhere is not copied to a server either.
        address = configured_address() if self._corpus.store.path else None
        if address and not may_run_away(expr):
            return server.run(expr, address, self._corpus.id, version.documents, budget)
        return embedded.run(expr, version.shards, budget)

    def token_mask(self, xpath: str, document_ids: Sequence[int]) -> list[Bools]:
        """For each document, which tokens lie in what the query selects. The query sees no terms."""
        return token_masks(self._corpus, xpath, document_ids)

    def examples(self) -> list[Example]:
        return examples_for(self._corpus)

    def history(self) -> list[str]:
        """The latest first."""
        return stored.history(self._corpus.store)

    def remember(self, xpath: str) -> None:
        stored.remember(self._corpus.store, xpath.strip())

    def clear_history(self) -> None:
        stored.clear_history(self._corpus.store)

    def saved(self) -> dict[str, str]:
        """Queries by name."""
        return stored.saved(self._corpus.store)

    def save(self, name: str, xpath: str, replace: bool = False) -> None:
        name, xpath = " ".join(name.split()), xpath.strip()
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise TermloomError(f"Give the query a name of 1 to {LONGEST_NAME} printable characters.")
        prepare(xpath)
        with self._corpus.store.write():
            if not replace and self.saved().get(name, xpath) != xpath:
                raise ConflictError(f"Another query is saved as '{name}'. Remove it, or choose another name.")
            stored.save(self._corpus.store, name, xpath)

    def find_saved(self, name: str) -> str:
        if name not in (saved := self.saved()):
            raise NotFoundError(
                f"No query is saved as '{name}'. Saved queries: {', '.join(saved) or 'none'}."
            )
        return saved[name]

    def remove(self, name: str) -> None:
        self.find_saved(name)
        stored.remove(self._corpus.store, name)

    def drop_copy(self) -> None:
        """Remove the corpus from the BaseX server, if one is set and answers."""
        self.close()
        with suppress(ServerError):
            if address := configured_address():
                server.drop(address, self._corpus.id)

    def close(self) -> None:
        with self._lock:
            started, self._started = self._started.values(), {}
        for results in started:
            results.cancel()
