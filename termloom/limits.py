"""Every limit on input. Each has a default and an environment variable that overrides it."""

import os
from dataclasses import dataclass

from termloom.errors import LimitError, TermloomError

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limit:
    setting: str
    default: int
    unit: str

    @property
    def value(self) -> int:
        given = os.environ.get(self.setting, str(self.default)).strip()
        if not given.isdecimal() or int(given) == 0:
            raise TermloomError(f"{self.setting} must be a whole number above 0, not '{given}'.")
        return int(given)

    def error(self, subject: str) -> LimitError:
        return LimitError(f"{subject} is past the limit of {self.value:,} {self.unit} ({self.setting}).")

    def check(self, amount: float, subject: str) -> None:
        """Refuse an amount, in this limit's unit, that is past the limit."""
        if amount > self.value:
            raise self.error(subject)


FILE_SIZE = Limit("TERMLOOM_MAX_FILE_MB", 200, "MB")
ARCHIVE_SIZE = Limit("TERMLOOM_MAX_ARCHIVE_MB", 2048, "MB unpacked")
ARCHIVE_MEMBERS = Limit("TERMLOOM_MAX_ARCHIVE_MEMBERS", 20_000, "members")
XML_DEPTH = Limit("TERMLOOM_MAX_XML_DEPTH", 256, "levels")
CONVERSION_TIME = Limit("TERMLOOM_MAX_CONVERSION_SECONDS", 300, "seconds")
CONVERSION_MEMORY = Limit("TERMLOOM_MAX_CONVERSION_MB", 4096, "MB")
QUERY_LENGTH = Limit("TERMLOOM_MAX_QUERY_CHARACTERS", 10_000, "characters")
QUERY_TIME = Limit("TERMLOOM_MAX_QUERY_SECONDS", 60, "seconds")
QUERY_MEMORY = Limit("TERMLOOM_MAX_QUERY_MB", 2048, "MB")
CANDIDATES = Limit("TERMLOOM_MAX_CANDIDATES", 500_000, "candidates a language")

# Only Linux can say which cores this process may use.
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
PROCESSES = Limit("TERMLOOM_MAX_PROCESSES", min(_CORES, 8), "processes")
