"""XPath 3.1 text to a syntax tree, by the grammar in appendix A of the W3C recommendation.

The tree keeps everything, types included, because the engines run the text that is written back from it.
"""

from collections.abc import Callable
from dataclasses import replace

from termloom.database.xpath.scanner import KIND_TESTS, Scanner
from termloom.database.xpath.tree import (
    ANY_DEPTH,
    BINDERS,
    CONTEXT,
    FUNCTIONS_NS,
    PREFIXES,
    Expr,
    QueryError,
    path,
)
from termloom.tei import TEI_NS

AXES = (
    *("child", "descendant", "descendant-or-self", "self", "attribute", "following-sibling", "following"),
    *("parent", "ancestor", "ancestor-or-self", "preceding-sibling", "preceding"),
)
_LEVELS = (
    "or",
    "and",
    "= != < <= > >= eq ne lt le gt ge is << >>",
    "||",
    "to",
    "+ -",
    "* div idiv mod",
    "| union",
    "intersect except",
)
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
_UNCHAINED = (_PRECEDENCE["="], _PRECEDENCE["to"])
_PREFIX_OF = {uri: prefix + ":" for prefix, uri in PREFIXES.items()} | {FUNCTIONS_NS: ""}


def parse(text: str) -> Expr:
    parser = Parser(text)
    expr = parser.expression()
    if parser.kind != "end":
        parser.fail("an operator or the end of the query")
    return expr


class Parser(Scanner):
    def expression(self) -> Expr:
        items = [self.single()]
        while self.accept(","):
            items.append(self.single())
        return Expr("sequence", children=tuple(items)) if items[1:] else items[0]

    def single(self) -> Expr:
        if self.token in BINDERS and self.following == "$":
            return self.bindings(self.take())
        if self.token == "if" and self.following == "(":
            self.take()
            condition = self.enclosed("(", ")")
            self.expect("then")
            then = self.single()
            self.expect("else")
            return Expr("if", children=(condition, then, self.single()))
        return self.operators(0)

    def bindings(self, kind: str) -> Expr:
        start, name = self.start, self.variable()
        self.expect(":=" if kind == "let" else "in")
        value = self.single()
        if self.accept(","):
            body = self.bindings(kind)
        else:
            self.expect("return" if kind in ("for", "let") else "satisfies")
            body = self.single()
        return Expr(kind, children=(value, body), names=(name,), position=start)

    def operators(self, lowest: int) -> Expr:
        left = self.typed()
        while (level := _PRECEDENCE.get(self.token, -1)) >= lowest:
            start, operator = self.start, self.take().replace("union", "|")
            right = self.operators(level + 1)
            if level in _UNCHAINED and _PRECEDENCE.get(self.token) == level:
                raise QueryError(f"'{self.token}' cannot follow '{operator}' without brackets.", self.start)
            # A long chain stays one level deep.
            is_chain = (left.kind, left.value) == ("operator", operator) and level not in _UNCHAINED
            left = Expr(
                "operator", operator, (*(left.children if is_chain else [left]), right), position=start
            )
        return left

    def typed(self) -> Expr:
        expr = self.signed()
        while self.accept("=>"):
            if self.kind == "name":
                start, name = self.start, self.function_name()
                expr = Expr("call", name, (expr, *self.arguments()), position=start)
            elif self.token in ("$", "("):
                expr = Expr("apply", children=(self.primary(), expr, *self.arguments()))
            else:
                self.fail("a function")
        for first, second in (("cast", "as"), ("castable", "as"), ("treat", "as"), ("instance", "of")):
            if self.accept(first):
                self.expect(second)
                target = self.sequence_type(("?",)) if first.startswith("cast") else self.sequence_type()
                expr = Expr("type", f"{first} {second} {target}", (expr,))
        return expr

    def signed(self) -> Expr:
        if self.token in ("-", "+"):
            return Expr("sign", self.take(), (self.signed(),))
        parts = [self.steps()]
        while self.accept("!"):
            parts.append(self.steps())
        return Expr("each", children=tuple(parts)) if parts[1:] else parts[0]

    def steps(self) -> Expr:
        if self.token in ("/", "//"):
            parts = [Expr("root", position=self.start)]
            # Whatever can start a step does so after a slash, even `*` or `and`.
            after = self.following
            if self.token == "/" and (not after or after in _NOT_A_STEP):
                self.take()
        else:
            parts = [self.step()]
        while self.token in ("/", "//"):
            if self.take() == "//":
                parts.append(ANY_DEPTH)
            parts.append(self.step())
        return path(*parts)

    def step(self) -> Expr:
        start = self.start
        if self.accept(".."):
            axis, test = "parent", "node()"
        elif self.accept("@"):
            axis, test = "attribute", self.node_test("attribute")
        elif self.kind == "name" and self.following == "::":
            if self.token not in AXES:
                raise QueryError(f"Unknown axis '{self.token}'. Choose from: {', '.join(AXES)}.", start)
            axis, _ = self.take(), self.take()
            test = self.node_test(axis)
        elif self.token == "*" or (self.kind == "name" and not self.at_function()):
            axis = "attribute" if (self.token, self.following) == ("attribute", "(") else "child"
            test = self.node_test(axis)
        else:
            return self.postfix()
        return Expr("step", axis, self.predicates(), test, position=start)

    def at_function(self) -> bool:
        """Whether the next name starts a call, a reference or a constructor, and not a node test."""
        if self.following == "(":
            return self.token not in KIND_TESTS
        return self.following == "#" or (self.following == "{" and self.token in ("map", "array"))

    def node_test(self, axis: str) -> str:
        if self.token in KIND_TESTS and self.following == "(":
            return self.item_type()
        return self.name("" if axis == "attribute" else TEI_NS, wildcard=True)

    def predicates(self) -> tuple[Expr, ...]:
        found = []
        while self.accept("["):
            found.append(self.expression())
            self.expect("]")
        return tuple(found)

    def postfix(self) -> Expr:
        expr = self.primary()
        while True:
            if self.token == "[":
                expr = Expr("filter", children=(expr, *self.predicates()), position=expr.position)
            elif self.token == "(":
                expr = Expr("apply", children=(expr, *self.arguments()))
            elif self.token == "?":
                expr = self.lookup(expr)
            else:
                return expr

    def lookup(self, subject: Expr) -> Expr:
        self.expect("?")
        if self.accept("*"):
            return Expr("lookup", children=(subject,))
        if self.kind != "name" and self.kind != "number" and self.token != "(":
            self.fail("a key")
        key = Expr("string", self.take()) if self.kind == "name" else self.primary()
        return Expr("lookup", children=(subject, key))

    def primary(self) -> Expr:
        start = self.start
        if self.kind == "number":
            return Expr("number", self.take(), position=start)
        if self.kind == "string":
            text = self.take()
            return Expr("string", text[1:-1].replace(text[0] * 2, text[0]), position=start)
        if self.token == "$":
            return Expr("variable", self.variable(), position=start)
        if self.accept("."):
            return replace(CONTEXT, position=start)
        if self.token == "(":
            return self.enclosed("(", ")")
        if self.token == "?":
            return self.lookup(CONTEXT)
        if self.token == "[":
            return Expr("array", children=self.listed("[", "]", self.single))
        if self.kind != "name":
            self.fail("a path, a value or a function")
        if self.following == "{":
            if self.take() == "array":
                return Expr("curly array", children=(self.enclosed("{", "}"),))
            entries = self.listed("{", "}", self.entry)
            return Expr("map", children=tuple(part for entry in entries for part in entry.children))
        if self.accept("function"):
            return self.inline_function(start)
        name = self.function_name()
        if not self.accept("#"):
            return Expr("call", name, self.arguments(), position=start)
        if not self.token.isdecimal():
            self.fail("the number of arguments")
        return Expr("reference", f"{name}#{self.take()}", position=start)

    def function_name(self) -> str:
        """The one spelling of a function's name: "count", "math:log", "xs:integer"."""
        name = self.name(FUNCTIONS_NS)
        uri, _, local = name[2:].partition("}")
        return _PREFIX_OF[uri] + local if uri in _PREFIX_OF else name

    def inline_function(self, start: int) -> Expr:
        parameters = self.listed("(", ")", lambda: Expr("token", self.variable(), test=self.declared_type()))
        signature = ", ".join(f"${parameter.value}{parameter.test}" for parameter in parameters)
        signature = f"({signature}){self.declared_type()}"
        names = tuple(parameter.value for parameter in parameters)
        return Expr("function", signature, (self.enclosed("{", "}"),), names=names, position=start)

    def declared_type(self) -> str:
        return f" as {self.sequence_type()}" if self.accept("as") else ""

    def entry(self) -> Expr:
        key = self.single()
        self.expect(":")
        return Expr("sequence", children=(key, self.single()))

    def arguments(self) -> tuple[Expr, ...]:
        def argument() -> Expr:
            is_placeholder = self.token == "?" and self.following in (",", ")")
            return Expr("token", self.take()) if is_placeholder else self.single()

        return self.listed("(", ")", argument)

    def listed(self, opening: str, closing: str, item: Callable[[], Expr]) -> tuple[Expr, ...]:
        self.expect(opening)
        items = [] if self.token == closing else [item()]
        while items and self.accept(","):
            items.append(item())
        self.expect(closing)
        return tuple(items)

    def enclosed(self, opening: str, closing: str) -> Expr:
        items = self.listed(opening, closing, self.single)
        return items[0] if len(items) == 1 else Expr("sequence", children=items)


_NOT_A_STEP = frozenset(") ] } , | || ! = != < <= > >= << >> => + - : :=".split())  # noqa: SIM905
