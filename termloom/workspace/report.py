"""The outcome of work that can succeed in part."""

from dataclasses import dataclass, field


@dataclass
class Report:
    added: list[int] = field(default_factory=list)  # the ids of new documents
    notices: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # each names its file or row, and the cause
