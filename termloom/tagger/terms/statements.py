"""Cut a grammar's text into statements and symbols, each with its place for error messages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from termloom.errors import TermloomError

SYMBOL = re.compile(
    r"""(?P<example>^[^\S\n]*example\b.*)
      | (?P<keyword>^[^\S\n]*(?:word|part|term|candidate|span|never|unmarked)(?=[^\S\n]+[\w-]+[^\S\n]*=))
      | (?P<skip>\#.*|[^\S\n]+|\n)
      | (?P<quoted>["“„](?:[^"“”\n]|\n[^\S\n])*["“”])
      | (?P<feature>\w+(?:\[\w+\])?=\w+(?:,\w+)*)
      | (?P<name>\w+(?:-\w+)*)
      | (?P<sign>.)""",
    re.VERBOSE | re.MULTILINE,
)


class GrammarError(TermloomError):
    """A mistake in a grammar. The message shows the line, with a caret under the mistake."""

    def __init__(self, message: str, line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.line, self.column = line, column


@dataclass(frozen=True)
class Symbol:
    kind: str  # a group of SYMBOL, or "end"
    text: str
    offset: int


class Statement:
    """The symbols from one unindented line to the next, read from left to right."""

    def __init__(self, source: str, symbols: list[Symbol]) -> None:
        self._source = source
        end = Symbol("end", "", symbols[-1].offset + len(symbols[-1].text))
        self._ahead = [end, *reversed(symbols)]

    @property
    def next(self) -> Symbol:
        return self._ahead[-1]

    def take(self) -> Symbol:
        return self.next if self.next.kind == "end" else self._ahead.pop()

    def accept(self, text: str) -> bool:
        found = self.next.text == text
        if found:
            self.take()
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(f"'{text}'")

    def unexpected(self, wanted: str) -> GrammarError:
        if self.next.text in ('"', "“", "„"):
            return self.error(self.next, "this quotation mark is never closed")
        if self.next.text in ("'", "‘"):
            return self.error(self.next, 'words go between double quotation marks, as in "of"')
        found = "the end of the line" if self.next.kind == "end" else f"'{self.next.text}'"
        return self.error(self.next, f"expected {wanted}, but found {found}")

    def error(self, symbol: Symbol, problem: str) -> GrammarError:
        before = self._source[: symbol.offset].split("\n")
        line, column = len(before), len(before[-1]) + 1
        shown = self._source.split("\n")[line - 1].replace("\t", " ")
        message = f"Line {line}, column {column} of the grammar: {problem}.\n{shown}\n{'^':>{column}}"
        return GrammarError(message, line, column)


def read_statements(text: str) -> Iterator[Statement]:
    source = "\n".join(text.removeprefix("\ufeff").splitlines())
    symbols: list[Symbol] = []
    for match in SYMBOL.finditer(source):
        if match.lastgroup == "skip":
            continue
        unindented = match.start() == 0 or source[match.start() - 1] == "\n"
        follows_example = bool(symbols) and symbols[0].kind == "example"
        if symbols and (unindented or follows_example):
            yield Statement(source, symbols)
            symbols = []
        symbols.append(Symbol(match.lastgroup or "", match[0].lstrip(), match.end() - len(match[0].lstrip())))
    if symbols:
        yield Statement(source, symbols)
