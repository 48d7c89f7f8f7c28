"""What differs between the supported versions of BaseX, and between BaseX and XPath."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from termloom.database.basex.client import Connection, Refusal
from termloom.database.xpath.items import described
from termloom.database.xpath.shapes import uses_position
from termloom.database.xpath.tree import ANY_DEPTH, CORPUS, PREFIXES, Expr, write
from termloom.tei import TEI_NS

SUPPORTED = range(9, 13)
OUT_OF_STEP = "The copy on the BaseX server changed as the query began. Run it again."
_PLACE = "substring-before(db:path(.), '/') || ':' || db:node-pre(.) - db:node-pre(root(.))"


@dataclass(frozen=True)
class Dialect:
    open: str  # the function that gives a database's documents
    keep_spaces: str  # without this option, words fuse
    jobs: str  # the prefix of the module
    stop: str


def dialect_of(admin: Connection) -> Dialect:
    try:
        [version] = admin.ask("string(db:system()//version)")
    except Refusal:
        raise admin.failure("needs a user with the permission 'admin'") from None
    found = re.match(r"(\d+)\.(\d+)", version)
    if not found or int(found[1]) not in SUPPORTED or (int(found[1]), int(found[2])) < (9, 7):
        raise admin.failure(f"is version {version}, and Termloom supports 9.7 to {SUPPORTED[-1]}")
    if found[1] == "9":
        return Dialect("db:open", "CHOP false", "jobs", "jobs:stop")
    return Dialect("db:get", "STRIPWS false", "job", "job:remove")


def as_xquery(expr: Expr, dialect: Dialect, database: str, paths: Sequence[str]) -> str:
    """A main module that gives the query's results on one database: `items.described`, percent-encoded.

    It fails with `OUT_OF_STEP` unless the database has just these paths when it runs.
    """
    # BaseX 9.7 loses hits when it starts from a value index and retraces a path that does not only go down.
    # It uses no index of a database whose name it cannot know beforehand.
    name = f"'{database}'" if _only_goes_down(expr) else f"substring('{database}', random:integer(1))"
    return (
        f"declare default element namespace '{TEI_NS}'; "
        + "".join(f"declare namespace {prefix} = '{PREFIXES[prefix]}'; " for prefix in ("tei", "tl"))
        + f"declare variable ${CORPUS} := {dialect.open}({name}); "
        + f"if (string-join(${CORPUS} ! db:path(.), ' ') != '{' '.join(paths)}') "
        + f"then error((), '{OUT_OF_STEP}') else "
        + f"({described(write(_shielded(expr), xquery=True), _PLACE)}) ! encode-for-uri(.)"
    )


def _only_goes_down(expr: Expr) -> bool:
    steps = (part for part in expr.walk() if part.kind == "step" and part != ANY_DEPTH)
    return all(step.value in ("child", "descendant", "attribute") for step in steps)


def _shielded(expr: Expr) -> Expr:
    """The same query, with an array around the shapes that the optimiser of BaseX 9.7 gets wrong.

    It counts only elements in `node()[2]/@n`, it filters before it maps in `(a ! position())[last()]`, it
    loses hits of `(//ancestor-or-self::p)[@n = 7]`, and it takes `@n > 5 or @n < 7` as true without an `@n`.
    """
    children = list(map(_shielded, expr.children))
    if expr.kind == "filter" and not _only_goes_down(expr.children[0]):
        children[0] = _in_array(children[0])
    if (expr.kind, expr.value) == ("operator", "or"):
        children = [
            _in_array(child) if child.value in ("<", "<=", ">", ">=") else child for child in children
        ]
    takes_any_node = expr.test == "node()" and expr.value != "parent" and expr != ANY_DEPTH
    maps_positions = expr.kind == "each" and any(map(uses_position, expr.children[1:]))
    expr = expr.with_children(*children)
    return _in_array(expr) if takes_any_node or maps_positions else expr


def _in_array(expr: Expr) -> Expr:
    return Expr("lookup", children=(Expr("curly array", children=(expr,)),))
