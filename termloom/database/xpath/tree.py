"""The syntax tree of a query, and its way back to text."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Final

from termloom.errors import TermloomError
from termloom.tei import TEI_NS, TERMLOOM_NS

FUNCTIONS_NS: Final = "http://www.w3.org/2005/xpath-functions"
PREFIXES: Final = {
    "tei": TEI_NS,
    "tl": TERMLOOM_NS,
    "xml": "http://www.w3.org/XML/1998/namespace",
    "xs": "http://www.w3.org/2001/XMLSchema",
    "fn": FUNCTIONS_NS,
    "math": FUNCTIONS_NS + "/math",
    "map": FUNCTIONS_NS + "/map",
    "array": FUNCTIONS_NS + "/array",
}
OWN: Final = "termloom."  # what the names of our own variables start with
CORPUS: Final = OWN + "corpus"  # the variable that holds the documents
BINDERS: Final = ("for", "let", "some", "every")


class QueryError(TermloomError):
    """A query is wrong, or failed. `position` is the offset of the mistake in its text, where known."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position

    def pointing_at(self, xpath: str) -> str:
        """The message, then the line of the query that has the mistake, with a mark under it."""
        if self.position is None:
            return str(self)
        before = xpath[: self.position].rpartition("\n")[2][-60:]
        line = before + xpath[self.position :].partition("\n")[0][:40]
        return f"{self}\n  {''.join(c if c.isprintable() else ' ' for c in line)}\n  {' ' * len(before)}^"


@dataclass(frozen=True)
class Expr:
    """One construct. `write` shows what each kind keeps in `value` and `children`."""

    kind: str
    value: str = ""
    children: tuple["Expr", ...] = ()
    test: str = ""  # of a step: "Q{uri}name", "Q{uri}*", "*:name", "*", or a kind test such as "text()"
    names: tuple[str, ...] = ()  # the variables that it binds for its last child
    position: int = field(default=0, compare=False)

    def with_children(self, *children: "Expr") -> "Expr":
        return replace(self, children=children)

    def walk(self) -> Iterator["Expr"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def in_focus(self) -> int:
        """How many of the first children have this construct's own context item, position and size."""
        if self.kind in ("step", "function"):
            return 0
        return 1 if self.kind in ("path", "filter", "each") else len(self.children)


CONTEXT: Final = Expr("context")
ANY_DEPTH: Final = Expr("step", "descendant-or-self", test="node()")  # what `//` stands for


def call(name: str, *arguments: Expr) -> Expr:
    return Expr("call", name, arguments)


def path(*parts: Expr) -> Expr:
    """The parts joined by `/`."""
    if not parts:
        return CONTEXT
    first = parts[0].children if parts[0].kind == "path" else parts[:1]
    return Expr("path", children=(*first, *parts[1:]), position=parts[0].position) if parts[1:] else parts[0]


def write(expr: Expr, xquery: bool = False) -> str:
    """Text that needs no precedence rules. With `xquery`, literals are escaped as XQuery wants them."""
    parts = [write(child, xquery) for child in expr.children]
    match expr.kind:
        case "string":
            text = expr.value.replace('"', '""')
            return f'"{text.translate(_XQUERY_ESCAPES) if xquery else text}"'
        case "number" | "reference" | "token":
            return expr.value
        case "variable":
            return f"${expr.value}"
        case "corpus":
            return f"${CORPUS}"
        case "context":
            return "."
        case "root":
            return "(/)"
        case "sequence":
            return f"({', '.join(parts)})"
        case "step":
            return f"{expr.value}::{expr.test}" + "".join(f"[{part}]" for part in parts)
        case "filter":
            return f"({parts[0]})" + "".join(f"[{part}]" for part in parts[1:])
        case "path":
            return f"({' / '.join(parts)})"
        case "each":
            return f"({' ! '.join(parts)})"
        case "operator":
            return f"({f' {expr.value} '.join(parts)})"
        case "sign":
            return f"({expr.value}{parts[0]})"
        case "type":
            return f"({parts[0]} {expr.value})"
        case "call":
            return f"{expr.value}({', '.join(parts)})"
        case "apply":
            return f"({parts[0]})({', '.join(parts[1:])})"
        case "for":
            return f"(for ${expr.names[0]} in {parts[0]} return {parts[1]})"
        case "let":
            return f"(let ${expr.names[0]} := {parts[0]} return {parts[1]})"
        case "some" | "every":
            return f"({expr.kind} ${expr.names[0]} in {parts[0]} satisfies {parts[1]})"
        case "if":
            return f"(if ({parts[0]}) then {parts[1]} else {parts[2]})"
        case "function":
            return f"(function{expr.value} {{ {parts[0]} }})"
        case "map":
            entries = map(" : ".join, zip(parts[::2], parts[1::2], strict=True))
            return f"map {{ {', '.join(entries)} }}"
        case "array":
            return f"([{', '.join(parts)}])"
        case "curly array":
            return f"array {{ {parts[0]} }}"
        case "lookup":
            return f"({parts[0]})?" + (f"({parts[1]})" if parts[1:] else "*")
    raise AssertionError(expr.kind)


# XQuery reads "&" as the start of a reference, and normalises line ends even inside a literal.
_XQUERY_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "&\r\x85\u2028"}
