"""A termbase's entries, as every format is read into and written from them."""

from dataclasses import dataclass, field

DESCRIPTIONS = ("definition", "subject", "note", "context", "source", "part_of_speech", "gender")
"""The fields of a `Term` that a reviewer can fill in."""

# TBX's words for those of Universal Dependencies.
PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "properNoun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"}

_STATUS_WORDS = {
    "accepted": "accept approved yes y true 1 ok keep preferred admitted preferredterm admittedterm standardizedterm "
    "legalterm regulatedterm",
    "rejected": "reject no n false 0 deprecated superseded obsolete notrecommended forbidden deprecatedterm "
    "supersededterm",
    "maybe": "? unsure",
    "undecided": "none",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in [status, *words.split()]}


@dataclass
class Term:
    text: str
    language: str = ""  # as the file spells it; empty where it does not say
    status: str = "accepted"  # also rejected, maybe, undecided; empty where the file leaves it open
    definition: str = ""
    subject: str = ""
    note: str = ""
    context: str = ""
    source: str = ""  # of the context
    part_of_speech: str = ""  # "noun"
    gender: str = ""  # "feminine"
    headword: str = ""  # as it was extracted, where `text` may be a reviewer's correction of it
    # The rest is about the term's history and its file, and no part of the term.
    dated: str = field(default="", compare=False)  # ISO 8601
    statistics: dict[str, float] = field(default_factory=dict, compare=False)
    unedited_since: str = field(default="", compare=False)  # `dated`, for a row that is as it was exported
    place: str = field(default="", compare=False)  # for messages: "terms.csv, line 7"


@dataclass
class Entry:
    """A concept. Each language's first term is its preferred one."""

    terms: list[Term]

    def by_language(self) -> dict[str, list[Term]]:
        languages: dict[str, list[Term]] = {}
        for term in self.terms:
            languages.setdefault(term.language, []).append(term)
        return languages


def read_status(text: str) -> str:
    """Our word for a status as people and other tools spell it; the text itself if there is none."""
    return _STATUSES.get("".join(text.casefold().split()).removesuffix("-admn-sts"), text)
