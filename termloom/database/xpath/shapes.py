"""What can be told about a query from its tree alone. A "no" may mean "not sure"."""

from termloom.database.xpath.tree import Expr, call

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
SET_OPERATORS = ("|", "intersect", "except")
_BOOLEAN_OPERATORS = (*COMPARISONS, "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "is", "<<", ">>")
_BOOLEAN_FUNCTIONS = (
    *("not", "boolean", "true", "false", "exists", "empty", "contains", "starts-with", "ends-with"),
    *("matches", "contains-token", "lang", "deep-equal", "has-children", "codepoint-equal"),
)
_STRING_FUNCTIONS = ("string", "normalize-space", "lower-case", "upper-case", "name", "local-name", "concat")
MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_POSITION, _LAST = call("position"), call("last")


def uses_corpus(expr: Expr) -> bool:
    return any(part.kind == "corpus" for part in expr.walk())


def free_variables(expr: Expr) -> set[str]:
    if expr.kind == "variable":
        return {expr.value}
    found = [free_variables(child) for child in expr.children]
    return set().union(*found[:-1], *(last.difference(expr.names) for last in found[-1:]))


def uses_position(expr: Expr) -> bool:
    """Whether it asks for the position or the size of its own focus."""
    if expr.kind in ("call", "reference") and expr.value.partition("#")[0] in ("position", "last"):
        return True
    return any(map(uses_position, expr.children[: expr.in_focus]))


def gives_nodes(expr: Expr) -> bool:
    match expr.kind:
        case "corpus" | "root" | "step":
            return True
        case "operator":
            return expr.value in SET_OPERATORS
        case "path" | "each":
            *before, last = expr.children
            return gives_nodes(before[-1] if last.kind == "context" else last)
        case "filter":
            return gives_nodes(expr.children[0])
        case "sequence":
            return all(map(gives_nodes, expr.children))
    return False


def gives_strings(expr: Expr) -> bool:
    if expr.kind in ("path", "each"):
        return gives_strings(expr.children[-1])
    return expr.kind == "string" or (expr.kind == "call" and expr.value in _STRING_FUNCTIONS)


def gives_boolean(expr: Expr) -> bool:
    match expr.kind:
        case "operator":
            return expr.value in _BOOLEAN_OPERATORS
        case "call":
            return expr.value in _BOOLEAN_FUNCTIONS
        case "type":
            return expr.value.startswith(("castable", "instance"))
        case "let":
            return gives_boolean(expr.children[1])
    return expr.kind in ("some", "every")


def is_condition(predicate: Expr) -> bool:
    """Whether a predicate judges each item alone, whatever its position. A number would be a position."""
    is_no_number = gives_boolean(predicate) or gives_nodes(predicate) or gives_strings(predicate)
    return is_no_number and not uses_position(predicate)


def is_local(expr: Expr) -> bool:
    """Whether its result over the corpus is its results over each document, end to end."""
    first, rest = expr.children[:1], expr.children[1:]
    match expr.kind:
        case "corpus":
            return True
        case "path" | "each":
            return is_local(*first) and not any(map(uses_position, rest))
        case "filter":
            return is_local(*first) and all(map(is_condition, rest))
        case "operator":
            return expr.value in SET_OPERATORS and all(map(is_local, expr.children))
        case "for":
            return is_local(*first) and not uses_corpus(*rest)
        case "call":
            return expr.value == "data" and len(first) == 1 and is_local(*first)
    return False


def integer(expr: Expr) -> int | None:
    return (
        int(expr.value) if expr.kind == "number" and expr.value.isdecimal() and len(expr.value) < 10 else None
    )


def window(predicate: Expr) -> slice | None:
    """The run of items that a predicate such as `[2]`, `[last()]` or `[position() < 4]` keeps."""
    operator, bound = "=", predicate
    if predicate.kind == "operator" and predicate.value in COMPARISONS:
        left, right = predicate.children
        if _POSITION not in (left, right):
            return None
        operator, bound = (predicate.value, right) if left == _POSITION else (MIRRORED[predicate.value], left)
        if operator == "=" and (bound.kind, bound.value) == ("operator", "to"):
            low, high = map(integer, bound.children)
            return None if low is None or high is None else slice(max(low - 1, 0), high)
    # `before` and `after` cut the sequence on either side of the item at that position.
    after: int | None
    if (number := integer(bound)) is not None:
        before, after = max(number - 1, 0), number
    elif (back := _from_last(bound)) is not None:
        before, after = -back - 1, -back or None
    else:
        return None
    following = slice(0, 0) if after is None else slice(after, None)
    runs = {
        "=": slice(before, after),
        "<": slice(0, before),
        "<=": slice(0, after),
        ">=": slice(before, None),
    }
    return following if operator == ">" else runs.get(operator)


def _from_last(expr: Expr) -> int | None:
    if (expr.kind, expr.value) == ("operator", "-") and len(expr.children) == 2 and expr.children[0] == _LAST:
        return integer(expr.children[1])
    return 0 if expr == _LAST else None


def is_distinct(expr: Expr) -> bool:
    """Whether it is `distinct-values` of local things that are equal exactly when their strings are."""
    if (expr.kind, expr.value, len(expr.children)) != ("call", "distinct-values", 1):
        return False
    return is_local(expr.children[0]) and (gives_nodes(expr.children[0]) or gives_strings(expr.children[0]))


def streams(expr: Expr) -> bool:
    """Whether its results can be found with a few documents at a time."""
    return is_local(expr) or is_distinct(expr) or as_slice(expr) is not None


def as_slice(expr: Expr) -> tuple[Expr, slice] | None:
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
    return (source, run) if run and streams(source) else None
