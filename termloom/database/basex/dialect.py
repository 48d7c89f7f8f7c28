"""What differs between the supported versions of BaseX, and between BaseX and XPath."""

import re
from dataclasses import dataclass

from termloom.database.basex.client import Connection, Refusal
from termloom.database.xpath.shapes import is_condition, uses_position
from termloom.database.xpath.tree import Expr

SUPPORTED = range(9, 13)
_BADLY_INVERTED = ("ancestor-or-self", "following", "preceding")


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


def shielded(expr: Expr) -> Expr:
    """The same query, with an array around the shapes that the optimiser of BaseX 9.7 gets wrong.

    It counts only elements in `node()[2]/@n`, and it filters before it maps in `(a ! position())[last()]`.
    It also loses hits when it starts from a value index and goes back along some axes.
    """
    expr = expr.with_children(*map(shielded, expr.children))
    counts_nodes = expr.test == "node()" and not all(map(is_condition, expr.children))
    maps_positions = expr.kind == "each" and any(map(uses_position, expr.children[1:]))
    if counts_nodes or maps_positions or (expr.kind == "step" and expr.value in _BADLY_INVERTED):
        return Expr("lookup", children=(Expr("curly array", children=(expr,)),))
    return expr
