"""What a user can set for a corpus."""

from dataclasses import dataclass, field
from typing import get_type_hints

from termloom.errors import TermloomError
from termloom.shapes import check_shape
from termloom.tagger.candidates import TermSettings

LONGEST_TERM = 12  # words
RANGES = {"cutoff": (0, 1), "min_frequency": (1, 10**9), "max_length": (1, LONGEST_TERM)}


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
        for name, hint in _HINTS.items():
            check_shape(f"The setting {name}", getattr(self, name), hint)
        for name, (low, high) in RANGES.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise TermloomError(f"The setting {name} must be from {low} to {high:,}, not {value}.")


_HINTS = get_type_hints(Settings)
