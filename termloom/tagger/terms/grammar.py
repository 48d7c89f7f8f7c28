"""A grammar as it is after parsing: tests on words, patterns of tests, and rules."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

SHAPES = ("capitalised", "acronym", "digits", "hyphenated", "letter", "uninflected", "known", "common")


@dataclass(frozen=True)
class Check:
    """One property of a word. It passes with any of the values."""

    subject: Literal["upos", "feature", "form", "lemma", "shape"]
    values: tuple[str, ...]
    feature: str = ""


@dataclass(frozen=True, eq=False)
class Logic:
    operator: Literal["and", "or", "not"]
    operands: tuple["Test", ...]


Test = Check | Logic


class Role(IntEnum):
    """What becomes of a word in the headword."""

    FIXED = 0  # it stays as it is
    HEAD = 1  # it takes its dictionary form
    INFLECTED = 2  # it agrees anew with the head
    CONTEXT = 3  # it must be there, but is no part of the match
    HYPHEN = 4  # another tool's token for the hyphen inside a word


@dataclass(frozen=True)
class Slot:
    """One word of a pattern."""

    test: Test
    label: str


@dataclass(frozen=True)
class Series:
    items: tuple["Pattern", ...]
    split: int | None = None  # how many items come before the boundary of head and modifier


@dataclass(frozen=True)
class Choice:
    items: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    item: "Pattern"
    optional: bool
    many: bool


@dataclass(frozen=True)
class Marked:
    item: "Pattern"
    role: Role


@dataclass(frozen=True)
class Agreement:
    item: "Pattern"
    features: frozenset[str]


Pattern = Slot | Series | Choice | Repeat | Marked | Agreement


@dataclass(frozen=True)
class Example:
    text: str
    result: str


@dataclass
class Rule:
    kind: str  # term, candidate, span, never or unmarked
    name: str
    pattern: Pattern
    examples: list[Example] = field(default_factory=list)


@dataclass
class Grammar:
    rules: list[Rule] = field(default_factory=list)
    head_first: bool = False  # where the head is when no rule says
    expands_acronyms: bool = False

    def of_kind(self, *kinds: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.kind in kinds]
