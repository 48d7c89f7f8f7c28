"""Conditions on one value, such as `@n > 9` or `matches(., "^re")`. Each distinct value is judged once."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.database.xpath.axes import Unsupported
from termloom.database.xpath.items import Objects
from termloom.database.xpath.nodes import NodeTable
from termloom.database.xpath.patterns import as_python
from termloom.database.xpath.shapes import MIRRORED, SET_OPERATORS, gives_boolean, gives_nodes
from termloom.database.xpath.tree import CONTEXT, OWN, Expr

VALUE = Expr("variable", OWN + "value")
Judge = Callable[[Expr, list[str | None]], list[bool]]
"""Saxon's verdict on a condition on `VALUE`, for each value. None stands for a missing attribute."""

OPERATORS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SUBSTRING_TESTS = {"contains": str.__contains__, "starts-with": str.startswith, "ends-with": str.endswith}
_OF_CONTEXT = ("string", "number", "string-length", "normalize-space")
# Functions that see only the values of their arguments, so that a value can stand in for a node.
_ATOMISING = (
    *(*_OF_CONTEXT, *_SUBSTRING_TESTS, "matches", "contains-token", "lower-case", "upper-case", "substring"),
    *("substring-before", "substring-after", "translate", "replace", "tokenize", "concat", "compare"),
    *("normalize-unicode", "abs", "round", "floor", "ceiling", "xs:integer", "xs:decimal", "xs:double"),
)
_LONGEST_MATCHED = 1000  # characters; even a tame pattern can take their square in steps
_DOUBLE = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def attribute_name(expr: Expr) -> str | None:
    """The name in a plain `@name`, as `NodeTable.names` spells it."""
    is_plain = expr.kind == "step" and expr.value == "attribute" and not expr.children
    if is_plain and expr.test.startswith("Q{") and not expr.test.endswith("*"):
        return expr.test[1:].removeprefix("{}")
    return None


def number(expr: Expr) -> float | None:
    if expr.kind == "sign" and (size := number(expr.children[0])) is not None:
        return -size if expr.value == "-" else size
    return float(expr.value) if expr.kind == "number" else None


def constant_last(comparison: Expr) -> Expr:
    """`9 < @n` as `@n > 9`."""
    left, right = comparison.children
    if left.kind in ("string", "number", "sign", "sequence"):
        return replace(comparison, value=MIRRORED[comparison.value], children=(right, left))
    return comparison


def on_one_value(condition: Expr) -> tuple[Expr, Expr]:
    """The one thing that a condition reads (`.` or `@name`), and the condition with `VALUE` in its place."""
    subjects = set()

    def rewrite(expr: Expr, is_atomised: bool) -> Expr:
        if is_atomised and (expr == CONTEXT or attribute_name(expr)):
            subjects.add(expr)
            return VALUE
        if expr.kind == "call" and expr.value in _OF_CONTEXT and not expr.children:
            expr = expr.with_children(CONTEXT)
        if expr.kind == "call" and expr.value in _ATOMISING:
            is_atomised = True
        elif expr.kind == "operator" and expr.value not in (*SET_OPERATORS, "is", "<<", ">>"):
            is_atomised = expr.value not in ("and", "or")
        elif expr.kind == "call" and expr.value == "count" and not gives_nodes(expr.children[0]):
            is_atomised = False
        elif expr.kind not in ("string", "number", "sign", "sequence"):
            raise Unsupported
        return expr.with_children(*(rewrite(child, is_atomised) for child in expr.children))

    rewritten = rewrite(condition, False)
    if len(subjects) != 1 or not gives_boolean(condition):
        raise Unsupported
    return subjects.pop(), rewritten


def holds(condition: Expr, vocabulary: Objects, codes: Ints, judge: Judge) -> Bools:
    """Whether the condition holds for each value. A code is a number into the vocabulary, or -1 for none."""
    verdicts = np.zeros(len(vocabulary) + 1, bool)
    verdicts[codes] = True
    used = np.flatnonzero(verdicts[:-1])
    if (plain := _plain(condition, vocabulary[used])) is not None:
        verdicts[used], verdicts[-1] = plain, False
    elif len(codes):
        missing = [-1] if verdicts[-1] else []
        verdicts[np.r_[used, missing].astype(int)] = judge(
            condition, [*vocabulary[used], *[None] * len(missing)]
        )
    return verdicts.take(codes)


def _plain(condition: Expr, values: Objects) -> Bools | None:
    """The commonest conditions, which need no Saxon. All are false of a missing attribute."""
    if condition.value in OPERATORS:
        condition = constant_last(condition)
    if len(condition.children) != 2 or condition.children[0] != VALUE:
        return None
    other = condition.children[1]
    if condition.value in _SUBSTRING_TESTS and other.kind == "string" and other.value:
        test = _SUBSTRING_TESTS[condition.value]
        return np.array([test(value, other.value) for value in values.tolist()], bool)
    if condition.value == "matches" and other.kind == "string" and (pattern := as_python(other.value)):
        if pattern.search("") or max(map(len, values.tolist()), default=0) > _LONGEST_MATCHED:
            return None
        return np.array([found is not None for found in map(pattern.search, values.tolist())], bool)
    if condition.value not in OPERATORS:
        return None
    compare, verdicts = OPERATORS[condition.value], np.zeros(len(values), bool)
    for constant in other.children if other.kind == "sequence" else [other]:
        if constant.kind == "string":
            verdicts |= compare(values, np.array(constant.value, object))
        elif (size := number(constant)) is not None and all(map(_DOUBLE.fullmatch, values.tolist())):
            verdicts |= compare(values.astype(float), size)
        else:
            return None
    return verdicts


def holds_of_text(condition: Expr, table: NodeTable, nodes: Ints) -> Bools | None:
    """`. = "a b"` or `contains(., "a b")` on elements, by one search of all text. None for other conditions."""
    if condition.value not in ("=", *_SUBSTRING_TESTS) or len(condition.children) != 2:
        return None
    subject, other = condition.children
    wanted = other.value
    if subject != VALUE or other.kind != "string" or not wanted or not table.are_mostly_mixed(nodes):
        return None
    text, found = table.text, [-1]
    while (place := text.find(wanted, found[-1] + 1)) >= 0:
        found.append(place)
    places = np.array([*found[1:], len(text)], np.int32)  # the last is past every node
    start = table.text_offset.take(nodes)
    latest = table.text_offset.take(table.end.take(nodes)) - len(wanted)  # where a match could still start
    earliest = np.maximum(start, latest) if condition.value == "ends-with" else start
    first = places.take(np.searchsorted(places, earliest))
    if condition.value == "=":
        return (first == start) & (first == latest)
    return (first <= latest) & ((first == start) | (condition.value != "starts-with"))
