"""What a user can set for a corpus."""

from dataclasses import dataclass, field
from typing import Any

from termloom.errors import TermloomError
from termloom.tagger.candidates import TermSettings

LONGEST_TERM = 12  # words


@dataclass(frozen=True)
class Settings:
    ranker: str = "default"
    cutoff: float | None = None  # None leaves it to the ranker
    tag_all: bool = False  # tag every candidate in the TEI, and not only the likely and accepted ones
    min_frequency: int = TermSettings.min_frequency
    max_length: int = TermSettings.max_length
    stop_list: list[str] = field(default_factory=list)
    grammars: dict[str, str] = field(default_factory=dict)  # by language, in place of its own
    reference: str | None = None  # the id of a corpus that stands in for the general language
    scope: str | None = None  # an XPath query for the part of the corpus that candidates are drawn from

    def __post_init__(self) -> None:
        # Values come from forms and JSON too, so their types cannot be taken on trust.
        rules = {
            "ranker": (isinstance(self.ranker, str), "a ranker's name"),
            "cutoff": (self.cutoff is None or _within(self.cutoff, 0, 1, float), "a number from 0 to 1"),
            "tag_all": (isinstance(self.tag_all, bool), "true or false"),
            "min_frequency": (_within(self.min_frequency, 1, 10**9), "a whole number from 1 up"),
            "max_length": (
                _within(self.max_length, 1, LONGEST_TERM),
                f"a whole number from 1 to {LONGEST_TERM}",
            ),
            "stop_list": (
                isinstance(self.stop_list, list | tuple) and _texts(self.stop_list),
                "a list of terms",
            ),
            "grammars": (
                isinstance(self.grammars, dict) and _texts(self.grammars.values()),
                "texts by language",
            ),
            "reference": (isinstance(self.reference, str | None), "a corpus"),
            "scope": (isinstance(self.scope, str | None), "an XPath query"),
        }
        for name, (right, expected) in rules.items():
            if not right:
                raise TermloomError(f"The setting {name} must be {expected}, not {getattr(self, name)!r}.")


def _within(value: Any, low: int, high: int, kind: type = int) -> bool:
    return type(value) in (int, kind) and low <= value <= high


def _texts(values: Any) -> bool:
    return all(isinstance(value, str) for value in values)
