"""Running text under construction, as runs that each remember their place in the XML."""

import re
from dataclasses import dataclass, field

from termloom.arrays import offsets_of

_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&#13;": " "}
_UNEVEN = re.compile(r"(&[^;]+;|\xad\s*)")  # where the text and its XML differ in length


@dataclass
class Runs:
    """A run is as long in the text as in the XML, unless it is one escaped character or a separator."""

    strings: list[str] = field(default_factory=list)  # [runs]
    start: list[int] = field(default_factory=list)  # [runs] offsets into Outline.xml
    end: list[int] = field(default_factory=list)  # [runs]
    node: list[int] = field(default_factory=list)  # [runs] the element that holds it; -1 for a separator
    joining: bool = False  # the next word carries on the last, whatever space comes between
    parting: bool = False  # the next letter or digit starts a new word

    def add_xml(self, xml: str, start: int, end: int, node: int) -> None:
        """Add the characters of a text node."""
        piece = xml[start:end]
        if "&" not in piece and "\xad" not in piece:
            self._add(piece, start, end, node)
            return
        for part in _UNEVEN.split(piece):
            if part.startswith("\xad"):
                self.joining = True
            elif part:
                self._add(_ENTITIES.get(part, part), start, start + len(part), node)
            start += len(part)

    def _add(self, string: str, start: int, end: int, node: int) -> None:
        if self.joining or not self.strings or self.strings[-1] == "\n":
            kept = string.lstrip()
            if not kept:
                return
            string, start = kept, start + len(string) - len(kept)
        elif self.parting and string[0].isalnum() and self.strings[-1][-1].isalnum():
            self.separate(" ")
        self.joining = self.parting = False
        self.strings.append(string.replace("\n", " "))
        self.start.append(start)
        self.end.append(end)
        self.node.append(node)

    def separate(self, separator: str) -> None:
        """Add a space or a line feed that the XML does not have."""
        self.joining = False
        if self.strings and self.strings[-1] != "\n":
            self.strings.append(separator)
            self.start.append(0)
            self.end.append(0)
            self.node.append(-1)

    def join(self) -> None:
        """Leave out the space on both sides of this point."""
        while self.strings and self.strings[-1] != "\n" and self.strings[-1][-1].isspace():
            self.drop(len(self.strings[-1]) - len(self.strings[-1].rstrip()))
        self.joining = True

    def drop(self, count: int) -> None:
        """Take back the last characters of the last run."""
        self.strings[-1] = self.strings[-1][:-count]
        self.end[-1] -= count
        if not self.strings[-1]:
            del self.strings[-1], self.start[-1], self.end[-1], self.node[-1]

    def recent(self) -> str:
        """Enough of the block's end to hold its last word."""
        return "".join([string[-80:] for string in self.strings[-4:]]).rpartition("\n")[2]

    def text_offsets(self) -> list[int]:
        """Where each run starts in the text, then its length. [runs + 1]"""
        return offsets_of([len(string) for string in self.strings]).tolist()
