"""What a language is learned from."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Token(NamedTuple):
    form: str
    lemma: str  # "" where it is not known
    tag: str  # likewise; spelt as in Tokens.tags
    term: int = -1  # a number in TERM_MARKS, or -1 where it is not known


@dataclass
class Example:
    """One sentence to learn from."""

    tokens: list[Token]
    source: int = 0  # sources differ in their conventions, and the model follows those of source 0
    given: bool | None = None  # True: cut as only a treebank cuts it. False: as only we do. None: both do
    weight: float = 1  # its chance of being in any one round of training
    has_features: bool = True
    invented: bool = False  # a variation on another example, which teaches no lemma


class Entry(NamedTuple):
    """A line of a form-lemma lexicon."""

    form: str
    lemma: str
    tag: str = ""


@dataclass
class Materials:
    examples: list[Example] = field(default_factory=list)
    dictionary: list[Entry] = field(default_factory=list)  # of two lemmas for a form, the first is preferred
    frequencies: dict[str, float] = field(default_factory=dict)  # normalised form -> per million
    raw: list[str] = field(default_factory=list)  # paragraphs
    terms: list[str] = field(default_factory=list)
