"""What goes into the corpus builder, and what comes out."""

from dataclasses import dataclass, field
from pathlib import Path

# Refusals that several formats share.
DAMAGED = "The file is damaged or cut short. Save or download it again."
LOCKED = "The document is locked with a password. Save a copy without one."
NOT_A_TEXT = "Spreadsheets and slides cannot be read. Save it as PDF or text first."


@dataclass(frozen=True)
class Source:
    name: str  # may hold folders; never used as a path
    data: bytes | Path = field(repr=False)


@dataclass
class Document:
    name: str
    original: bytes = field(repr=False)
    tei: bytes = field(repr=False)
    language: str
    title: str
    metadata: dict[str, str] = field(default_factory=dict)  # title, author and date, where the file has them
    notices: list[str] = field(default_factory=list)  # for the user; they do not name the file
    language_is_sure: bool = True  # False where there was too little prose to tell
    corpus_header: bytes = field(default=b"", repr=False)  # a teiCorpus's own, with its first document


@dataclass(frozen=True)
class Failure:
    name: str
    message: str

    def __str__(self) -> str:
        return f"{self.name}: {self.message}"


@dataclass
class Draft:
    """What a format's reader gives: a document whose language is not settled yet."""

    xml: str  # the content of `body`, or a whole document if `is_whole`
    sample: str  # prose from all through the document, to tell its language by
    metadata: dict[str, str] = field(default_factory=dict)
    language: str = ""  # what the file says of itself, which is often only its template's language
    language_is_stated: bool = False  # True where somebody set `language` on purpose
    notices: list[str] = field(default_factory=list)
    is_whole: bool = False
    part: str = ""  # its name within a file of several documents
    corpus_header: bytes = b""
