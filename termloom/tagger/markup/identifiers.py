"""Keeping `xml:id`s apart when documents come together in one file."""

import re
from collections.abc import Callable

from termloom.tagger.markup.tagging import TAGGER_ID
from termloom.tei import XML_ID, Element

_POINTER = re.compile(r"(?<!\S)#(\S+)")
_CANDIDATE = re.compile(r"c(0|[1-9][0-9]{0,17})")


class Identifiers:
    """The ids that one file holds so far."""

    def __init__(self, is_listed: Callable[[int], bool], shared: bool) -> None:
        """`is_listed` says which candidates the file lists; `shared`, that it holds several documents."""
        self._is_listed, self._shared = is_listed, shared
        self._seen: set[str] = set()

    def admit(self, root: Element, prefix: str) -> bool:
        """Give a document's prefix to its ids that collide, and to its pointers to them. Says if any did."""
        holders = [element for element in root.iter("*") if XML_ID in element.attrib]
        own = {element.attrib[XML_ID] for element in holders}
        renamed = {}
        for name in sorted(filter(self._is_taken, own)):
            renamed[name] = prefix + name
            while renamed[name] in own or renamed[name] in self._seen:
                renamed[name] = prefix + renamed[name]
            own.add(renamed[name])
        if self._shared:
            self._seen |= own
        if not renamed:
            return False
        for element in holders:
            element.set(XML_ID, renamed.get(element.attrib[XML_ID], element.attrib[XML_ID]))
        for element in root.iter("*"):
            for key, value in element.items():
                if "#" in value:
                    element.set(key, _POINTER.sub(lambda match: "#" + renamed.get(match[1], match[1]), value))
        return True

    def _is_taken(self, name: str) -> bool:
        if candidate := _CANDIDATE.fullmatch(name):
            return name in self._seen or self._is_listed(int(candidate[1]))
        # An export that was uploaded again has ids like those that its neighbours are about to get.
        return name in self._seen or (self._shared and name.startswith((TAGGER_ID, "tl-d")))
