"""What the TEI says of a candidate: on each `term`, on each `span`, and in the candidate list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.tagger.markup.insertions import attribute, escape


class Label(NamedTuple):
    id: int
    language: str
    headword: str
    pattern: str  # "A N N"
    frequency: int
    score: float
    status: str | None
    measures: str  # from `measure_attributes`

    def as_term(self, tl: str | None) -> str:
        """Its attributes, with the measures if `tl` gives their prefix."""
        return f' ref="#c{self.id}" key="{escape(self.headword)}"{self._statistics(tl)}'

    def as_span(self, tl: str | None) -> str:
        """TEI allows a span no `ref` or `key`."""
        key = attribute(f"{tl}:key", self.headword) if tl else ""
        return f' corresp="#c{self.id}"{self._statistics(tl)}{key}'

    def as_item(self) -> str:
        scores = "".join(
            f'<f name="{name}"><numeric value="{value}"/></f>'
            for name, value in _MEASURE.findall(self.measures)
        )
        language = attribute("xml:lang", self.language)
        term = f"<term{language}{self._statistics(None)}>{escape(self.headword)}</term>"
        frequency = f'<f name="freq"><numeric value="{self.frequency}"/></f>'
        return f'<item xml:id="c{self.id}">{term}<fs type="scores">{frequency}{scores}</fs></item>\n'

    def _statistics(self, tl: str | None) -> str:
        status = f' subtype="{self.status}"' if self.status else ""
        measures = (
            "" if tl is None else self.measures if tl == "tl" else self.measures.replace("tl:", f"{tl}:")
        )
        return f'{_type(self.pattern)} n="{self.frequency}" cert="{self.score:.4g}"{status}{measures}'


_MEASURE = re.compile(r' tl:([^=]+)="([^"]*)"')


@lru_cache(4096)
def _type(pattern: str) -> str:
    # TEI wants a `type` wherever there is a `subtype`.
    return attribute("type", "_".join(pattern.split()) or "term")


def candidate_list(labels: Iterable[Label]) -> Iterator[str]:
    """The list for a `standOff`, in pieces; nothing if it would be empty, which TEI forbids."""
    items = map(Label.as_item, labels)
    if first := next(items, None):
        yield '<list type="candidates">\n' + first
        yield from items
        yield "</list>"


def measure_attributes(measures: Mapping[str, Floats], count: int) -> list[str]:
    """The attributes of each candidate's measures, given as arrays. [count]"""
    template = "".join(f' tl:{name}="%.6g"' for name in measures)
    rows = zip(*(values.tolist() for values in measures.values()), strict=True) if measures else [()] * count
    written = [template % row for row in rows]
    # XML Schema spells these otherwise than Python.
    return [each.replace('inf"', 'INF"').replace('"nan"', '"NaN"') for each in written]


@dataclass
class Terms:
    """The occurrences to tag in one document."""

    labels: list[Label]  # one for each candidate that occurs
    label: Ints  # [occurrences] into labels
    first: Ints  # [occurrences] token in the document
    end: Ints  # [occurrences] the token after its last
    score: Floats  # [occurrences] of two that cross, the higher stays a `term` and the other becomes a `span`


_NONE = np.zeros(0, np.int64)
NO_TERMS = Terms([], _NONE, _NONE, _NONE, np.zeros(0))
