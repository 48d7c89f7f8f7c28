"""The tokens, names and types of XPath 3.1. What a token means depends on where the parser is."""

import re
from typing import Final, NoReturn

from termloom.database.xpath.tree import PREFIXES, QueryError

_NAME_START = (
    "A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
NCNAME: Final = f"[{_NAME_START}][-.0-9\xb7\u0300-\u036f\u203f\u2040{_NAME_START}]*"
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"""|(?P<string>"(?:[^"]|"")*+"|'(?:[^']|'')*+')"""
    # Engines disagree on "&" and spaces inside Q{...}, and no namespace that matters has them.
    r"|(?P<name>(?:Q\{[^{}&\s]*\}|NAME:)(?:NAME|\*)|(?:\*:)?NAME)".replace("NAME", NCNAME)
    + r"|(?P<symbol>::|:=|\.\.|//|!=|<=|>=|<<|>>|\|\||=>|[-+*/|!=<>()\[\]{},.@$?#:])"
)
_SPACE = re.compile(r"[ \t\r\n\xa0]*")  # a query pasted from a document may have no-break spaces
_COMMENT_MARK = re.compile(r"\(:|:\)")
KIND_TESTS: Final = frozenset(
    {"node", "text", "comment", "processing-instruction", "element", "attribute", "document-node"}
)


class Scanner:
    """`token` is the next token's text, `kind` its group in `_TOKEN` or "end", and `start` its offset."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.kind, self.token, self.start = self._read(0)

    def _read(self, offset: int) -> tuple[str, str, int]:
        offset = self._skip(offset)
        if offset == len(self.text):
            return "end", "", offset
        if found := _TOKEN.match(self.text, offset):
            return str(found.lastgroup), found.group(), offset
        character = self.text[offset]
        if character in "'\"":
            raise QueryError("This quotation mark is never closed.", offset)
        hint = " Use straight quotation marks: ' or \"." if character in "‘’“”„«»`´" else ""
        raise QueryError(f"The character {character} has no meaning here.{hint}", offset)

    def _skip(self, offset: int) -> int:
        """Past spaces and comments, which nest."""
        while True:
            offset = start = _SPACE.match(self.text, offset).end()  # type: ignore[union-attr]
            if not self.text.startswith("(:", offset):
                return offset
            depth = 0
            for mark in _COMMENT_MARK.finditer(self.text, start):
                depth += 1 if mark.group() == "(:" else -1
                if depth == 0:
                    offset = mark.end()
                    break
            else:
                raise QueryError("This comment is never closed.", start)

    @property
    def following(self) -> str:
        """The token after the next."""
        return self._read(self.start + len(self.token))[1]

    def take(self) -> str:
        token = self.token
        self.kind, self.token, self.start = self._read(self.start + len(token))
        return token

    def accept(self, token: str) -> bool:
        return self.token == token and bool(self.take())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            self.fail(f"'{token}'")

    def fail(self, expected: str) -> NoReturn:
        found = "the query ends" if self.kind == "end" else f"found {self.token}"
        raise QueryError(f"Expected {expected}, but {found}.", self.start)

    def name(self, default: str = "", wildcard: bool = False) -> str:
        """A name as "Q{uri}local", in the default namespace if it has no prefix."""
        if wildcard and (self.token == "*" or self.token.startswith("*:")):
            return self.take()
        if self.kind != "name" or ("*" in (self.token[0], self.token[-1]) and not wildcard):
            self.fail("a name")
        if self.token.startswith("Q{"):
            return self.take()
        prefix, _, local = self.token.rpartition(":")
        if prefix and prefix not in PREFIXES:
            raise QueryError(f"Unknown prefix '{prefix}'. Choose from: {', '.join(PREFIXES)}.", self.start)
        self.take()
        return f"Q{{{PREFIXES[prefix] if prefix else default}}}{local}"

    def variable(self) -> str:
        self.expect("$")
        return self.name().removeprefix("Q{}")

    def sequence_type(self, occurrences: tuple[str, ...] = ("?", "*", "+")) -> str:
        text = self.item_type()
        return text + self.take() if self.token in occurrences else text

    def item_type(self) -> str:
        """A type or a kind test. The engine checks what is inside its brackets: names and types, no code."""
        if self.accept("("):
            text = self.item_type()
            self.expect(")")
            return f"({text})"
        if self.following != "(":
            written = self.token
            self.name()
            return written  # a bare name is in one namespace for elements and in none for attributes
        if self.token not in KIND_TESTS | {"item", "empty-sequence", "function", "map", "array"}:
            self.fail("a type")
        keyword, _ = self.take(), self.take()
        arguments: list[str] = []
        while not self.accept(")"):
            if arguments:
                self.expect(",")
            is_plain = self.token == "*" or re.fullmatch(f"['\"]{NCNAME}['\"]", self.token)
            arguments.append(self.take() if is_plain else self.sequence_type())
        result = f" as {self.sequence_type()}" if keyword == "function" and self.accept("as") else ""
        return f"{keyword}({', '.join(arguments)}){result}"
