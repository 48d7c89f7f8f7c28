"""The back end that needs no server.

Saxon cannot hold a large corpus. So a query is taken apart into paths that can be answered a few documents
at a time, by the index where it can and else by Saxon, and what is done with their results.
"""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from functools import cache
from itertools import count, repeat

from termloom.database.xpath import saxon
from termloom.database.xpath.axes import Unsupported
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.building import build_table
from termloom.database.xpath.index import Index, Selection
from termloom.database.xpath.items import Documents, Entry, Items, in_groups
from termloom.database.xpath.nodes import NodeTable
from termloom.database.xpath.projection import Attributes, attributes_seen
from termloom.database.xpath.shapes import (
    as_slice,
    free_variables,
    gives_nodes,
    integer,
    is_distinct,
    is_local,
    streams,
    uses_corpus,
)
from termloom.database.xpath.shards import Shards
from termloom.database.xpath.tree import CONTEXT, CORPUS, OWN, Expr, QueryError, call, write
from termloom.database.xpath.trees import DOCUMENTS, Batch, Trees
from termloom.database.xpath.values import VALUE
from termloom.errors import LimitError
from termloom.limits import QUERY_MEMORY

BATCH_TOKENS = 20_000  # for one call of Saxon: small documents share the cost of compiling the query
TREE_BYTES_A_TOKEN = 100  # the least that Saxon's trees take, to refuse at once what cannot fit
REMEMBERED_VERDICTS = 1_000_000
_AGGREGATES = ("sum", "avg", "min", "max", "string-join", "distinct-values")
_INPUT = f"${OWN}input"


def run(expr: Expr, shards: Shards, budget: Budget) -> Generator[Items, None, None]:
    """The results of a prepared query, in order, as they are found."""
    with Evaluation(shards, budget, attributes_seen(expr)) as evaluation:
        yield from evaluation.items(expr)


class Evaluation(ExitStack):
    """One query's work. It takes a Saxon worker only if it needs one."""

    def __init__(self, shards: Shards, budget: Budget, attributes: Attributes) -> None:
        super().__init__()
        self.shards, self.budget, self._attributes = shards, budget, attributes
        self._verdicts: dict[Expr, dict[str | None, bool]] = {}
        self._names = (f"{OWN}{number}.values" for number in count())
        self._trees: Trees | None = None

    # Python 3.11's `cached_property` has one lock for all instances, behind which no query can be cancelled.
    @property
    def trees(self) -> Trees:
        if self._trees is None:
            worker = self.enter_context(saxon.borrow(self.shards.documents, self.budget))
            self._trees = Trees(worker, self.shards, self._attributes)
        return self._trees

    def items(self, expr: Expr) -> Iterator[Items]:
        if is_local(expr):
            for part in self._parts(expr):
                if not isinstance(part, Selection):
                    yield self.trees.items(_each(expr), part)
                    continue
                items = part.items()
                if part.subject == CONTEXT:  # other values are the table's own strings
                    self.budget.hold(sum(map(len, items.value)))
                yield items
        elif is_distinct(expr):
            yield from map(Items.of_values, self._distinct(expr.children[0]))
        elif sliced := as_slice(expr):
            yield from self._slice(*sliced)
        elif expr.kind == "sequence":
            for child in expr.children:
                yield from self.items(child)
        elif (number := integer(rest := self._fold(expr))) is not None:
            yield Items.of_values([str(number)])
        else:
            yield self.whole(rest) if uses_corpus(rest) else self.trees.items(write(rest))

    def whole(self, expr: Expr) -> Items:
        """Saxon's answer with all documents at once."""
        entries = self.shards.documents.entries
        error = LimitError(
            f"{QUERY_MEMORY.error('This query needs all documents at once, and that')} "
            "Write it as a path, or as count() or distinct-values() of one, or use a BaseX server."
        )
        if sum(entry.size for entry in entries) * TREE_BYTES_A_TOKEN > self.budget.memory:
            raise error
        self.budget.progress("Reading all documents", 0, 0)
        self.trees.put_in_order(entries)
        try:
            return self.trees.items(f"let ${CORPUS} := {DOCUMENTS} return {write(expr)}", entries)
        except LimitError as failure:
            raise error if QUERY_MEMORY.setting in str(failure) else failure from None

    def _parts(self, expr: Expr) -> Iterator[Selection | Batch]:
        """Through the corpus in order: what the index selects, or documents that Saxon must read."""
        # A trial on an empty document finds most of what the index lacks, before Saxon is asked for verdicts.
        is_indexed = self._select(_empty_table(), expr) is not None
        done, total = 0, len(self.shards.documents.entries)
        for number, group in enumerate(self.shards.groups):
            self.budget.progress("Searching", done, total)
            if is_indexed:
                with self.budget.paused():
                    table = self.shards.table(number)
                if selection := self._select(table, expr):
                    done += len(group)
                    yield selection
                    continue
            for batch in in_groups(group, repeat(BATCH_TOKENS)):
                self.budget.progress("Searching", done, total)
                done += len(batch)
                yield batch

    def _select(self, table: NodeTable, expr: Expr) -> Selection | None:
        try:
            return Index(table, self._judge, self.budget.check).evaluate(expr)
        except (Unsupported, RecursionError):
            return None

    def _judge(self, condition: Expr, values: list[str | None]) -> list[bool]:
        known = self._verdicts.setdefault(condition, {})
        if len(known) > REMEMBERED_VERDICTS:
            known.clear()
        if new := [value for value in dict.fromkeys(values) if value not in known]:
            test = (
                f"{_INPUT} ! (let {write(VALUE)} := (if (.) then xs:untypedAtomic(substring(., 2)) else ()) "
                f"return if ({write(condition)}) then 'y' else '')"
            )
            try:
                verdicts = self.trees.strings(
                    test, given=["" if value is None else f"={value}" for value in new]
                )
            except QueryError:
                if not self.trees.worker.is_alive:
                    raise
                raise Unsupported from None  # whether the query fails is for Saxon to say, on the documents
            known.update(zip(new, map(bool, verdicts), strict=True))
        return list(map(known.__getitem__, values))

    def _counts(self, expr: Expr) -> Iterator[int]:
        if not is_local(expr):
            yield from map(len, self.items(expr))
            return
        for part in self._parts(expr):
            if isinstance(part, Selection):
                yield len(part.nodes)
            else:
                yield int(self.trees.strings(f"count({_each(expr)})", part)[0])

    def _distinct(self, expr: Expr) -> Iterator[list[str]]:
        seen: set[str] = set()
        for part in self._parts(expr):
            if isinstance(part, Selection):
                found = part.distinct()
            else:
                found = self.trees.strings(f"distinct-values({_each(expr)})", part)
            new = [value for value in found if value not in seen]
            self.budget.hold(sum(map(len, new)))
            seen.update(new)
            yield new

    def _slice(self, expr: Expr, run: slice) -> Iterator[Items]:
        if run.start < 0:
            tail = Items.of_values([])
            for items in self.items(expr):
                tail = Items.join([tail, items[run.start :]])[run.start :]
            yield tail[run]
            return
        if (run.stop or 0) < 0:
            run = slice(run.start, max(sum(self._counts(expr)) + run.stop, 0))
        seen = 0
        for items in self.items(expr):
            yield items[max(run.start - seen, 0) : None if run.stop is None else run.stop - seen]
            seen += len(items)
            if run.stop is not None and seen >= run.stop:
                return

    def _fold(self, expr: Expr) -> Expr:
        """Put the results in place of each count, test or aggregate of something that can be streamed."""
        first = expr.children[0] if expr.kind == "call" and expr.children else None
        if first and streams(first) and not free_variables(first):
            if expr.value == "count":
                return Expr("number", str(sum(self._counts(first))))
            if expr.value in ("exists", "empty"):
                return call("true" if any(self._counts(first)) == (expr.value == "exists") else "false")
            if is_distinct(expr):
                return self._bind(first, [value for new in self._distinct(first) for value in new])
            if expr.value in _AGGREGATES and is_local(first):
                return expr.with_children(self._bind(first), *map(self._fold, expr.children[1:]))
        return expr.with_children(*map(self._fold, expr.children))

    def _bind(self, expr: Expr, distinct: list[str] | None = None) -> Expr:
        """A variable in the worker that holds the expression's values, or the given ones, with their type."""
        name = next(self._names)
        typed = f"{_INPUT} ! xs:untypedAtomic(.)" if gives_nodes(expr) else _INPUT
        self.trees.bind(name, typed, given=distinct or [])
        for part in self._parts(expr) if distinct is None else ():
            if isinstance(part, Selection):
                self.trees.bind(name, typed, given=part.strings().tolist())
            else:
                self.trees.bind(name, f"data({_each(expr)})", part)
        return Expr("lookup", children=(Expr("variable", name),))


@cache
def _empty_table() -> NodeTable:
    return build_table(Documents([Entry(0, "", 0)], lambda _: b"<empty/>"))


def _each(expr: Expr) -> str:
    return f"for ${CORPUS} in {DOCUMENTS} return {write(expr)}"
