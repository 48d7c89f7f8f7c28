"""Paths and predicates, evaluated on a `NodeTable` for all context nodes at once.

Anything else raises `Unsupported`. Saxon is the oracle: the tests demand its results from this module.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.database.xpath import axes, values
from termloom.database.xpath.axes import Unsupported
from termloom.database.xpath.items import Items, Objects
from termloom.database.xpath.nodes import COMMENT, INSTRUCTION, KINDS, NodeTable
from termloom.database.xpath.shapes import SET_OPERATORS, gives_nodes, is_condition, uses_corpus, window
from termloom.database.xpath.tree import ANY_DEPTH, CONTEXT, Expr, call, path

Keep = Callable[[Ints], Bools]  # which of a set of nodes to keep
_PARENTS_OF = "parents of "  # a node test of our own


@dataclass(frozen=True)
class Selection:
    """Nodes, or one value of each."""

    table: NodeTable
    nodes: Ints
    subject: Expr | None = None  # `@name` for that attribute, `.` for the string value

    def _coded(self) -> tuple[Objects, Ints]:
        return _read(self.table, self.subject or CONTEXT, self.nodes)

    def strings(self) -> Objects:
        vocabulary, codes = self._coded()
        return vocabulary.take(codes)

    def distinct(self) -> list[str]:
        """In order of first occurrence."""
        vocabulary, codes = self._coded()
        first = np.full(len(vocabulary), len(codes))
        np.minimum.at(first, codes, np.arange(len(codes)))
        return list(dict.fromkeys(vocabulary[codes[np.sort(first[first < len(codes)])]].tolist()))

    def items(self) -> Items:
        if self.subject == CONTEXT:
            return Items.of_values(self.strings())
        value = self.strings() if self.subject else np.empty(len(self.nodes), object)
        if not self.subject:  # comments and instructions are no part of the text, so they are shown as values
            label = self.table.label.take(self.nodes)
            asides = np.flatnonzero(np.isin(self.table.label_name, (COMMENT, INSTRUCTION)).take(label))
            value[asides] = self.table.string_array[self.table.label_text[label[asides]]]
        return Items(*self.table.locate(self.nodes), value)


def _read(table: NodeTable, subject: Expr, nodes: Ints) -> tuple[Objects, Ints]:
    name = values.attribute_name(subject)
    return (table.string_array, table.attribute(name, nodes)) if name else table.string_values(nodes)


@dataclass(frozen=True)
class Index:
    table: NodeTable
    judge: values.Judge
    check: Callable[[], None]  # raises when the query must stop

    def evaluate(self, expr: Expr) -> Selection:
        """The result of an expression that `shapes.is_local`."""
        if expr.kind in ("path", "each"):
            *before, last = expr.children
            if expr.kind == "path" and (name := values.attribute_name(last)):
                nodes = self.select(path(*before), self.table.roots)
                return Selection(self.table, nodes[self.table.attribute(name, nodes) >= 0], last)
            if last in (call("string"), call("string", CONTEXT)) and (
                expr.kind == "path" or len(before) == 1
            ):
                return Selection(self.table, self.select(path(*before), self.table.roots), CONTEXT)
        return Selection(self.table, self.select(expr, self.table.roots))

    def select(self, expr: Expr, context: Ints) -> Ints:
        """The nodes that the expression reaches from any context node."""
        self.check()
        match expr.kind:
            case "corpus" | "context":
                return context
            case "root":
                return self.table.roots[np.unique(self.table.document_of(context))]
            case "path":
                return reduce(lambda nodes, part: self.select(part, nodes), _fused(expr.children), context)
            case "filter" if all(map(is_condition, expr.children[1:])):
                return self._passing(expr.children[1:], self.select(expr.children[0], context))
            case "step" if all(map(is_condition, expr.children)):
                return self._passing(expr.children, self._candidates(expr, context))
            case "step":
                candidates, runs = self._runs(expr, context)
                return candidates[runs.reached(len(candidates))]
            # From several context nodes, only a union is the same whether it is taken early or late.
            case "operator" if expr.value == "|" or (expr.value in SET_OPERATORS and uses_corpus(expr)):
                combine = {"|": np.logical_or, "intersect": np.logical_and, "except": np.greater}[expr.value]
                masks = (self.table.mask(self.select(child, context)) for child in expr.children)
                return np.flatnonzero(reduce(combine, masks))
        raise Unsupported

    def _candidates(self, step: Expr, context: Ints) -> Ints:
        """The nodes on the step's axis that pass its node test."""
        if step.value == "attribute":
            raise Unsupported
        nodes = self._matching(step.test)
        if context is self.table.roots and step.value == "descendant" and not step.test.endswith("node()"):
            return nodes
        return nodes[axes.along(self.table, step.value, context, nodes)]

    def _matching(self, test: str) -> Ints:
        table = self.table

        def find() -> Ints:
            if test.startswith(_PARENTS_OF):
                children = self._matching(test.removeprefix(_PARENTS_OF))
                return np.flatnonzero(table.mask(table.parent.take(children))[:-1])
            if test.endswith(")") and test not in (*KINDS, "node()", "element()"):
                raise Unsupported
            passes = np.array([_passes(test, name) for name in table.names])
            return np.flatnonzero(passes.take(table.label_name).take(table.label))

        return table.remember(test, find)

    def _runs(self, step: Expr, context: Ints) -> tuple[Ints, axes.Runs]:
        is_first = [*map(window, step.children[:1])] == [slice(0, 1)]
        if is_first and step.test == "*" and step.value.endswith("sibling"):
            candidates, runs = axes.neighbours(self.table, step.value, context)
        else:
            candidates = self._candidates(step, context)
            runs = axes.runs(self.table, step.value, context, candidates)
        for predicate in step.children:
            if run := window(predicate):
                runs = runs.cut(run)
            elif is_condition(predicate):
                kept = runs.reached(len(candidates))
                kept[kept] = self._holds(predicate, candidates[kept])
                runs = runs.keep(kept)
            else:
                raise Unsupported
        return candidates, runs

    def _passing(self, conditions: Sequence[Expr], nodes: Ints) -> Ints:
        for condition in conditions:
            nodes = nodes[self._holds(condition, nodes)]
        return nodes

    def _holds(self, condition: Expr, nodes: Ints) -> Bools:
        """The effective boolean value of a condition at each node."""
        self.check()
        first = condition.children[0] if condition.children else CONTEXT
        match condition.kind, condition.value:
            case "operator", "and" | "or":
                is_and = condition.value == "and"
                verdicts = np.full(len(nodes), is_and)
                for child in condition.children:
                    undecided = verdicts == is_and
                    verdicts[undecided] = self._holds(child, nodes[undecided])
                return verdicts
            case "call", "not":
                return ~self._holds(first, nodes)
            case "call", "exists" | "empty" if gives_nodes(first):
                return self._holds(first, nodes) == (condition.value == "exists")
            case "operator", symbol if symbol in values.OPERATORS:
                return self._compares(values.constant_last(condition), nodes)
        if gives_nodes(condition):
            return self._reaches(condition, nodes, _anything)
        return self._holds_of_value(condition, nodes)

    def _holds_of_value(self, condition: Expr, nodes: Ints) -> Bools:
        subject, condition = values.on_one_value(condition)
        if (
            subject == CONTEXT
            and (verdicts := values.holds_of_text(condition, self.table, nodes)) is not None
        ):
            return verdicts
        return values.holds(condition, *_read(self.table, subject, nodes), self.judge)

    def _compares(self, comparison: Expr, nodes: Ints) -> Bools:
        left, right = comparison.children
        is_count = (left.kind, left.value) == ("call", "count") and gives_nodes(left.children[0])
        if is_count and (size := values.number(right)) is not None:
            steps = _fused(left.children[0].children) if left.children[0].kind == "path" else left.children
            if len(steps) != 1 or steps[0].kind != "step":
                raise Unsupported
            runs = self._runs(steps[0], nodes)[1]
            return values.OPERATORS[comparison.value](runs.high - runs.low, size)
        is_constant = all(part.kind in ("string", "number", "sign", "sequence") for part in right.walk())
        if not (gives_nodes(left) and is_constant):
            return self._holds_of_value(comparison, nodes)
        # `w/@pos = "X"` is `w[@pos = "X"]`, and `w = "x"` is `w[. = "x"]`.
        parts = left.children if left.kind == "path" else (left,)
        way, subject = (parts[:-1], parts[-1]) if values.attribute_name(parts[-1]) else (parts, CONTEXT)
        condition = comparison.with_children(subject, right)
        return self._reaches(path(*way), nodes, lambda found: self._holds_of_value(condition, found))

    def _reaches(self, expr: Expr, context: Ints, keep: Keep) -> Bools:
        """From which context nodes the expression reaches a node that is kept. [context]"""
        table = self.table
        match expr.kind:
            case "context":
                return keep(context)
            case "root":
                documents, number = np.unique(table.document_of(context), return_inverse=True)
                return keep(table.roots[documents])[number]
            case "path":
                first, *rest = _fused(expr.children) or [CONTEXT]
                if len(rest) > 8:  # each step takes room on the stack
                    raise Unsupported
                return self._reaches(first, context, lambda found: self._reaches(path(*rest), found, keep))
            case "operator" if expr.value == "|":
                return reduce(np.logical_or, (self._reaches(child, context, keep) for child in expr.children))
            case "step" if name := values.attribute_name(expr):
                # `keep` would get the elements for their attributes, which is right only if it ignores them.
                if keep is not _anything:
                    raise Unsupported
                return table.attribute(name, context) >= 0
            case "step" if all(map(is_condition, expr.children)):
                found = self.select(expr, context)
                return axes.along(table, axes.INVERSE[expr.value], found[keep(found)], context)
            case "step":
                candidates, runs = self._runs(expr, context)
                kept = runs.reached(len(candidates))
                kept[kept] = keep(candidates[kept])
                runs = runs.keep(kept)
                return runs.low < runs.high
        raise Unsupported


def _anything(nodes: Ints) -> Bools:
    return np.ones(len(nodes), bool)


def _passes(test: str, name: str) -> bool:
    if test == "node()" or name in KINDS:
        return test in ("node()", name)
    uri, _, local = name.rpartition("}")
    namespace = f"Q{uri or '{'}}}"
    return test in ("*", "element()", f"*:{local}", f"{namespace}*", namespace + local)


def _fused(parts: Sequence[Expr]) -> list[Expr]:
    """The steps of a path, without `.`, and with `//` narrowed so that it does not visit every node."""
    steps: list[Expr] = []
    for part in parts:
        if steps[-1:] == [ANY_DEPTH] and (part.kind, part.value) == ("step", "child"):
            if all(map(is_condition, part.children)):
                steps[-1] = replace(part, value="descendant")
                continue
            steps[-1] = replace(ANY_DEPTH, test=_PARENTS_OF + part.test)
        if part != CONTEXT:
            steps.append(part)
    return steps
