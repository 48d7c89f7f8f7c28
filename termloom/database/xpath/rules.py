"""From what a user typed to a tree that is safe to run, in which the corpus is explicit."""

import re
from difflib import get_close_matches

from termloom.database.xpath.functions import ALLOWED, REFUSED
from termloom.database.xpath.parser import parse
from termloom.database.xpath.tree import OWN, Expr, QueryError, path
from termloom.limits import QUERY_LENGTH

MAX_NESTING = 50  # well inside the stack that the parser, the index and the engines have
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def prepare(text: str) -> Expr:
    """Parse and check a query. Raises `QueryError` with the place of the first mistake."""
    QUERY_LENGTH.check(len(text), "The query")
    if not text.strip():
        raise QueryError("The query is empty. Try //term")
    if found := _NOT_XML.search(text):
        raise QueryError(f"The character U+{ord(found.group()):04X} cannot occur in XML.", found.start())
    try:
        expr = parse(text)
    except RecursionError:
        raise _too_deep(None) from None
    _check(expr, frozenset(), 0)
    return _over_corpus(expr)


def _too_deep(position: int | None) -> QueryError:
    return QueryError(f"The query is nested more than {MAX_NESTING} levels deep.", position)


def _check(expr: Expr, bound: frozenset[str], depth: int) -> None:
    if depth > MAX_NESTING:
        raise _too_deep(expr.position)
    if expr.kind == "call":
        _check_function(expr.value, len(expr.children), expr.position)
    elif expr.kind == "reference":
        name, _, arity = expr.value.rpartition("#")
        _check_function(name, int(arity.lstrip("0")[:9] or 0), expr.position)
    elif expr.kind == "variable" and expr.value not in bound:
        raise QueryError(f"The variable ${expr.value} is not defined.", expr.position)
    if any(name.startswith(OWN) for name in expr.names):
        raise QueryError(f"A variable's name cannot start with '{OWN}'.", expr.position)
    for child in expr.children[:-1]:
        _check(child, bound, depth + 1)
    for child in expr.children[-1:]:
        _check(child, bound.union(expr.names), depth + 1)


def _check_function(name: str, arity: int, position: int) -> None:
    if name in REFUSED:
        raise QueryError(f"{name}() is not allowed: a query may see nothing but the corpus.", position)
    if name not in ALLOWED:
        hint = "".join(f" Did you mean {close}()?" for close in get_close_matches(name, ALLOWED, 1))
        raise QueryError(f"There is no function {name}().{hint}", position)
    if arity not in (arities := ALLOWED[name]):
        bound = f"at least {arities[0]}" if arity < arities[0] else f"at most {arities[-1]}"
        wanted = str(arities[0]) if len(arities) == 1 else bound
        plural = "" if wanted.split()[-1] == "1" else "s"
        raise QueryError(f"{name}() takes {wanted} argument{plural}, not {arity}.", position)


def _over_corpus(expr: Expr) -> Expr:
    """At the top of a query, `/` and `.` are all the documents. Inside a predicate, `/` is its own one."""
    corpus = Expr("corpus", position=expr.position)
    if expr.kind in ("root", "context"):
        return corpus
    if expr.kind == "step":
        return path(corpus, expr)
    children = [*map(_over_corpus, expr.children[: expr.in_focus]), *expr.children[expr.in_focus :]]
    return path(*children) if expr.kind == "path" else expr.with_children(*children)
