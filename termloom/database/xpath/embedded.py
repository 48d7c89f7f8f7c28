"""The back end that needs no server.

Saxon cannot hold a large corpus. So a query is taken apart into paths that can be answered a few documents
at a time, by the index where it can and else by Saxon, and what is done with their results.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache, cached_property
from itertools import count

from termloom.database.xpath import saxon
from termloom.database.xpath.axes import Unsupported
from termloom.database.xpath.budget import Budget
from termloom.database.xpath.building import build_table
from termloom.database.xpath.index import Index, Selection
from termloom.database.xpath.items import Documents, Entry, Items, described, in_groups
from termloom.database.xpath.nodes import NodeTable
from termloom.database.xpath.shapes import (
    free_variables,
    gives_nodes,
    gives_strings,
    integer,
    is_local,
    uses_corpus,
    window,
)
from termloom.database.xpath.shards import Shards
from termloom.database.xpath.tree import CORPUS, OWN, Expr, QueryError, call, write
from termloom.database.xpath.values import VALUE
from termloom.errors import LimitError
from termloom.limits import QUERY_MEMORY

BATCH_TOKENS = 20_000  # for one call of Saxon: small documents share the cost of compiling the query
TREE_BYTES_A_TOKEN = 300  # the least that Saxon's trees take, to refuse early what cannot fit
_AGGREGATES = ("sum", "avg", "min", "max", "string-join", "distinct-values")
_INPUT = f"${OWN}input"
Batch = Sequence[Entry]


def run(expr: Expr, documents: Documents, shards: Shards, budget: Budget) -> Iterator[Items]:
    """The results of a prepared query, in order, as they are found."""
    with Evaluation(documents, shards, budget) as evaluation:
        yield from evaluation.items(expr)


class Evaluation(ExitStack):
    """One query's work. It takes a Saxon worker only if it needs one."""

    def __init__(self, documents: Documents, shards: Shards, budget: Budget) -> None:
        super().__init__()
        self.documents, self.shards, self.budget = documents, shards, budget
        self._verdicts: dict[Expr, dict[str | None, bool]] = {}
        self._names = (f"{OWN}values{number}." for number in count())

    @cached_property
    def worker(self) -> saxon.Worker:
        return self.enter_context(saxon.borrow(self.documents, self.budget))

    def items(self, expr: Expr) -> Iterator[Items]:
        if is_local(expr):
            for part in self._parts(expr):
                yield part.items() if isinstance(part, Selection) else self._records(_each(expr), part)
        elif _is_distinct(expr):
            yield from map(Items.of_values, self._distinct(expr.children[0]))
        elif sliced := _as_slice(expr):
            yield from self._slice(*sliced)
        elif expr.kind == "sequence":
            for child in expr.children:
                yield from self.items(child)
        else:
            rest = self._fold(expr)
            if integer(rest) is not None:
                yield Items.of_values([str(integer(rest))])
            else:
                yield self.whole(rest) if uses_corpus(rest) else self._records(write(rest), [])

    def whole(self, expr: Expr) -> Items:
        """Saxon's answer with all documents at once."""
        entries = self.documents.entries
        error = LimitError(
            f"{QUERY_MEMORY.error('This query needs all documents at once, and that')} "
            "Write it as a path, or as count() or distinct-values() of one, or use a BaseX server."
        )
        if sum(entry.size for entry in entries) * TREE_BYTES_A_TOKEN > self.budget.memory:
            raise error
        self.budget.progress("Reading all documents", 0, 0)
        held = list(self.worker.held)
        if held != [entry[:2] for entry in entries[: len(held)]]:
            self.worker.forget(held)
        try:
            return self._records(f"let ${CORPUS} := ${OWN}documents return {write(expr)}", entries)
        except LimitError as failure:
            raise error if QUERY_MEMORY.setting in str(failure) else failure from None

    def _parts(self, expr: Expr) -> Iterator[Selection | Batch]:
        """Through the corpus in order: what the index selects, or documents that Saxon must read."""
        # A trial on no documents finds what the index lacks before any table is built.
        is_indexed = self._select(_empty_table(), expr) is not None
        done = 0
        for shard in self.shards.divide(self.documents):
            selection = None
            if is_indexed:
                self.budget.progress("Searching", done, len(self.documents.entries))
                with self.budget.paused():
                    table = self.shards.table(shard, self.documents)
                selection = self._select(table, expr)
            if selection is not None:
                done += len(shard.entries)
                yield selection
                continue
            for batch in in_groups(shard.entries, BATCH_TOKENS):
                self.budget.progress("Searching", done, len(self.documents.entries))
                done += len(batch)
                yield batch

    def _select(self, table: NodeTable, expr: Expr) -> Selection | None:
        try:
            return Index(table, self._judge, self.budget.check).evaluate(expr)
        except (Unsupported, RecursionError):
            return None

    def _judge(self, condition: Expr, values: list[str | None]) -> list[bool]:
        known = self._verdicts.setdefault(condition, {})
        if len(known) > 1_000_000:
            known.clear()
        if new := [value for value in dict.fromkeys(values) if value not in known]:
            test = (
                f"{_INPUT} ! (let {write(VALUE)} := (if (.) then xs:untypedAtomic(substring(., 2)) else ()) "
                f"return if ({write(condition)}) then 'y' else '')"
            )
            try:
                verdicts = self.worker.ask("strings", test, [], ["" if v is None else f"={v}" for v in new])
            except QueryError:
                if not self.worker.is_alive:
                    raise
                raise Unsupported from None  # whether the query fails is for Saxon to say, on the documents
            known.update(zip(new, map(bool, verdicts), strict=True))
        return list(map(known.__getitem__, values))

    def _records(self, xpath: str, batch: Batch) -> Items:
        with self.worker.holding(self.documents, batch) as keys:
            records = self.worker.ask("records", described(xpath, "generate-id(.)"), keys)
        self.budget.hold(sum(map(len, records)))
        return Items.of_records(records)

    def _strings(self, xpath: str, batch: Batch) -> list[str]:
        with self.worker.holding(self.documents, batch) as keys:
            return self.worker.ask("strings", xpath, keys, [])

    def _counts(self, expr: Expr) -> Iterator[int]:
        if not is_local(expr):
            yield from map(len, self.items(expr))
            return
        for part in self._parts(expr):
            is_indexed = isinstance(part, Selection)
            yield len(part.nodes) if is_indexed else int(*self._strings(f"count({_each(expr)})", part))  # type: ignore[union-attr,arg-type]

    def _distinct(self, expr: Expr) -> Iterator[list[str]]:
        seen: set[str] = set()
        for part in self._parts(expr):
            if isinstance(part, Selection):
                found = part.distinct()
            else:
                found = self._strings(f"distinct-values({_each(expr)})", part)
            new = [value for value in found if value not in seen]
            self.budget.hold(sum(map(len, new)))
            seen.update(new)
            yield new

    def _slice(self, expr: Expr, run: slice) -> Iterator[Items]:
        if run.start < 0 or (run.stop or 0) < 0:
            items = Items.join(self.items(expr))
            yield items[run]
            return
        seen = 0
        for items in self.items(expr):
            yield items[max(run.start - seen, 0) : None if run.stop is None else run.stop - seen]
            seen += len(items)
            if run.stop is not None and seen >= run.stop:
                return

    def _fold(self, expr: Expr) -> Expr:
        """Put the results in place of each count, test or aggregate of something that can be streamed."""
        first = expr.children[0] if expr.kind == "call" and expr.children else None
        if first and _streams(first) and not free_variables(first):
            if expr.value == "count":
                return Expr("number", str(sum(self._counts(first))))
            if expr.value in ("exists", "empty"):
                return call("true" if any(self._counts(first)) == (expr.value == "exists") else "false")
            if _is_distinct(expr):
                return self._bind(first, [value for new in self._distinct(first) for value in new])
            if expr.value in _AGGREGATES and is_local(first):
                return expr.with_children(self._bind(first), *map(self._fold, expr.children[1:]))
        return expr.with_children(*map(self._fold, expr.children))

    def _bind(self, expr: Expr, distinct: list[str] | None = None) -> Expr:
        """A variable in the worker that holds the expression's values, or the given ones, with their type."""
        name = next(self._names)
        typed = f"{_INPUT} ! xs:untypedAtomic(.)" if gives_nodes(expr) else _INPUT
        self.worker.ask("bind", name, typed, [], distinct or [])
        for part in self._parts(expr) if distinct is None else ():
            if isinstance(part, Selection):
                self.worker.ask("bind", name, typed, [], part.strings().tolist())
                continue
            with self.worker.holding(self.documents, part) as keys:
                self.worker.ask("bind", name, f"data({_each(expr)})", keys, [])
        return Expr("lookup", children=(Expr("variable", name),))


@cache
def _empty_table() -> NodeTable:
    return build_table([(0, b"<empty/>")])


def _each(expr: Expr) -> str:
    return f"for ${CORPUS} in ${OWN}documents return {write(expr)}"


def _is_distinct(expr: Expr) -> bool:
    """`distinct-values` of things that are equal exactly when their strings are."""
    if (expr.kind, expr.value, len(expr.children)) != ("call", "distinct-values", 1):
        return False
    return is_local(expr.children[0]) and (gives_nodes(expr.children[0]) or gives_strings(expr.children[0]))


def _streams(expr: Expr) -> bool:
    return is_local(expr) or _is_distinct(expr) or _as_slice(expr) is not None


def _as_slice(expr: Expr) -> tuple[Expr, slice] | None:
    """`(//term)[1]`, `head(//term)` or `subsequence(//term, 1, 10)`, as a stream and a slice of it."""
    run = None
    if expr.kind == "filter":
        *before, last = expr.children
        source, run = expr.with_children(*before) if before[1:] else before[0], window(last)
    elif expr.kind == "call" and expr.value in ("head", "tail", "subsequence"):
        source, *bounds = expr.children
        match expr.value, *map(integer, bounds):
            case ("head",):
                run = slice(0, 1)
            case ("tail",):
                run = slice(1, None)
            case _, int(start):
                run = slice(max(start - 1, 0), None)
            case _, int(start), int(length):
                run = slice(max(start - 1, 0), max(start - 1 + length, 0))
    return (source, run) if run and _streams(source) else None
