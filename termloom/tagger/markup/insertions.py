"""Writing many elements into a string of XML at once."""

import re
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from termloom.arrays import Ints
from termloom.tei import xml_safe

Strings: TypeAlias = NDArray[np.object_]

_SPECIAL = re.compile('[&<>"\x00-\x1f\ud800-\udfff\ufffe\uffff]')
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)


def escape(text: str) -> str:
    return xml_safe(text).translate(_ESCAPES) if _SPECIAL.search(text) else text


def attribute(name: str, value: str | None) -> str:
    """With a space before it; nothing where there is no value."""
    return f' {name}="{escape(value)}"' if value else ""


def strings(items: Sequence[str]) -> Strings:
    return np.array(items, dtype=object)


def parts(count: int) -> list[str]:
    """TEI's marks for the initial, medial and final pieces of something that other markup cuts."""
    return [""] * count if count < 2 else [' part="I"', *[' part="M"'] * (count - 2), ' part="F"']


class Insertions:
    """Elements must nest. Of two with the same extent, the one that was added first goes outside."""

    def __init__(self) -> None:
        self._elements: list[tuple[Ints, Ints, Strings, Strings]] = []
        self._offsets: list[int] = []
        self._texts: list[str] = []

    def add_elements(self, start: Ints, end: Ints, opening: Strings, closing: Strings | str) -> None:
        if isinstance(closing, str):
            closing = strings([closing]).repeat(len(start))
        self._elements.append((start, end, opening, closing))

    def add_text(self, offset: int, text: str) -> None:
        self._offsets.append(offset)
        self._texts.append(text)

    def apply(self, xml: str) -> str:
        start, end, opening, closing = (
            np.concatenate(column) for column in zip(*self._elements, strict=True)
        )
        outer_first = np.argsort(start.astype(np.int64) * (len(xml) + 1) - end, kind="stable")
        inner_first = outer_first[::-1]
        # The sort is stable, so at one offset end tags come first, from the inside out.
        offsets = np.concatenate([end[inner_first], np.array(self._offsets, np.int64), start[outer_first]])
        texts = np.concatenate([closing[inner_first], strings(self._texts), opening[outer_first]])
        order = np.argsort(offsets, kind="stable")
        cuts = offsets[order].tolist()
        written = [""] * (2 * len(cuts) + 1)
        written[::2] = [xml[left:right] for left, right in zip([0, *cuts], [*cuts, len(xml)], strict=True)]
        written[1::2] = texts[order].tolist()
        return "".join(written)
