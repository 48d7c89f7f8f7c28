"""What every back end reads (`Documents`) and what it gives (`Items`)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termloom.arrays import Ints

Objects = NDArray[np.object_]
Value = str | tuple[str, ...]  # an array or a map is a row of cells


class Entry(NamedTuple):
    id: int
    version: str  # letters, digits and hyphens; equal only where the XML is, even across corpora
    size: int  # in words


@dataclass(frozen=True)
class Documents:
    entries: Sequence[Entry]  # in document order
    xml: Callable[[int], bytes]  # by id: UTF-8, with no DOCTYPE


def in_groups(entries: Iterable[Entry], sizes: Iterator[int]) -> list[tuple[Entry, ...]]:
    """Runs of documents with at most so many tokens each, or of one document that has more."""
    groups: list[list[Entry]] = []
    room = -1
    for entry in entries:
        if entry.size > room:
            groups.append([])
            room = next(sizes)
        groups[-1].append(entry)
        room -= entry.size
    return list(map(tuple, groups))


def objects(values: Sequence[Any]) -> Objects:
    return np.fromiter(values, object, len(values))


@dataclass(frozen=True)
class Items:
    """A run of results. An element or a text node is a hit; an attribute is a value that has a place."""

    document: Ints  # [items] its id, or -1
    address: Ints  # [items] how many nodes, attributes included, come before it (or its element) there
    value: Objects  # [items] a `Value`, or None for a hit

    def __len__(self) -> int:
        return len(self.document)

    def __getitem__(self, chosen: slice | Ints) -> "Items":
        return Items(self.document[chosen], self.address[chosen], self.value[chosen])

    @staticmethod
    def of_values(values: Sequence[Value] | Objects) -> "Items":
        nowhere = np.full(len(values), -1, np.int32)
        return Items(nowhere, nowhere, objects(list(values)))

    @staticmethod
    def join(runs: Iterable["Items"]) -> "Items":
        runs = [Items.of_values([]), *runs]
        return Items(
            np.concatenate([run.document for run in runs]),
            np.concatenate([run.address for run in runs]),
            np.concatenate([run.value for run in runs]),
        )

    @staticmethod
    def of_records(records: Sequence[str], locate: Callable[[str], Iterable[int]]) -> "Items":
        """Read what `described` writes. `locate` turns a place into a document and an address."""
        document, address = np.full((2, len(records)), -1, np.int32)
        value = np.empty(len(records), object)
        for number, record in enumerate(records):
            place, _, rest = record.partition(" ")
            if place:
                document[number], address[number] = locate(place)
            if rest:
                value[number] = rest[1:] if rest[0] == "=" else tuple(rest[1:].split("\t"))
        return Items(document, address, value)


ITEM_BYTES: Final = 16


def described(query: str, place: str) -> str:
    """XPath that turns each result into a string: its place, a space, then "=" and a value or "#" and cells.

    `place` is an expression for the place of the context node. Both engines run this same text.
    """
    cell = "normalize-space(string-join(array:flatten({}) ! string(.), ' '))"
    node = f"""if (not(root(.)/*:TEI)) then ' =' || .
        else if (self::attribute()) then (.. ! ({place})) || ' =' || .
        else if (self::comment() or self::processing-instruction()) then ({place}) || ' =' || .
        else ({place})"""
    array = f"for $n in 1 to array:size(.) return {cell.format('.($n)')}"
    entries = f"""for $key in sort(map:keys(.), (), string#1)
        return {cell.format("$key")} || ': ' || {cell.format(".($key)")}"""
    # Each case is a function, or Saxon would find type errors in the cases that never arise.
    return f"""let $cases := (
            function($item) {{ $item ! ({node}) }},
            function($item) {{ ' #' || string-join($item ! ({array}), '\t') }},
            function($item) {{ ' #' || string-join($item ! ({entries}), '\t') }},
            function($item) {{ ' =' || string($item) }})
        return for $item in ({query}) return $cases[
            if ($item instance of node()) then 1 else if ($item instance of array(*)) then 2
            else if ($item instance of map(*)) then 3 else 4]($item)"""
