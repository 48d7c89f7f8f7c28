"""The nodes of some documents as columns, in document order. Attributes belong to labels, not to nodes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, TypeVar

import numpy as np

from termloom.arrays import Bools, Ints, offsets_of, owners
from termloom.database.xpath.items import Objects, objects

# The first entries of `NodeTable.names`. The rest are "{uri}local".
KINDS: Final = ("document-node()", "text()", "comment()", "processing-instruction()")
DOCUMENT, TEXT, COMMENT, INSTRUCTION = range(len(KINDS))

T = TypeVar("T")


@dataclass
class NodeTable:
    """A label is a distinct start tag or a distinct text. A million nodes have some tens of thousands."""

    document_ids: Ints  # [documents]
    versions: list[str]  # [documents]
    label: Ints  # [nodes] int32
    parent: Ints  # [nodes] int32; -1 for a document node
    end: Ints  # [nodes] int32; the first node after its last descendant
    names: list[str]
    strings: list[str]  # the first is ""
    label_name: Ints  # [labels] into names
    label_text: Ints  # [labels] into strings; 0 for an element
    attribute_offsets: Ints  # [labels + 1] into the next two
    attribute_name: Ints  # [attributes of labels] into names
    attribute_value: Ints  # [attributes of labels] into strings

    def __len__(self) -> int:
        return len(self.label)

    @cached_property
    def _memory(self) -> dict[object, Any]:
        return {}

    def remember(self, key: object, compute: Callable[[], T]) -> T:
        """Work something out once. Queries choose the keys, so their number is bounded."""
        if (found := self._memory.get(key)) is None:
            if len(self._memory) > 48:
                self._memory.clear()
            found = self._memory[key] = compute()
        return found

    @cached_property
    def roots(self) -> Ints:
        """The document nodes. [documents]"""
        return np.flatnonzero(self.parent < 0)

    @cached_property
    def next_sibling(self) -> Ints:
        """-1 for none. [nodes]"""
        return np.where((self.end < self.end.take(self.parent)) & (self.parent >= 0), self.end, np.int32(-1))

    @cached_property
    def previous_sibling(self) -> Ints:
        """-1 for none. [nodes]"""
        previous = np.full(len(self) + 1, -1, np.int32)
        previous[self.next_sibling] = np.arange(len(self))
        return previous[:-1]

    @cached_property
    def string_array(self) -> Objects:
        return objects(self.strings)

    @cached_property
    def address(self) -> Ints:
        """How many nodes and attributes of the table come before each node. [nodes + 1]"""
        return offsets_of(np.diff(self.attribute_offsets).take(self.label) + 1).astype(np.int32)

    @cached_property
    def _texts(self) -> Ints:
        """What each label adds to the string value of an element, into `strings`. [labels]"""
        return np.where(self.label_name == TEXT, self.label_text, 0)

    @cached_property
    def text(self) -> str:
        """All text nodes, joined."""
        texts = self._texts.take(self.label)
        return "".join(self.string_array[texts[texts > 0]].tolist())

    @cached_property
    def text_offset(self) -> Ints:
        """Where each node starts in `text`. [nodes + 1]"""
        lengths = np.fromiter(map(len, self.strings), np.int32, len(self.strings))
        return offsets_of(lengths[self._texts].take(self.label)).astype(np.int32)

    def document_of(self, nodes: Ints) -> Ints:
        """The number, from 0, of each node's document in this table."""
        return np.searchsorted(self.roots, nodes, side="right") - 1

    def locate(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The document id and the address of each node, as `Items` has them."""
        document = self.document_of(nodes)
        return self.document_ids[document], self.address[nodes] - self.address[self.roots][document]

    def find(self, document_id: int, addresses: Ints) -> Ints:
        """The nodes at these addresses of one document."""
        origin = self.address[self.root_of(document_id)]
        return np.searchsorted(self.address, (addresses + origin).astype(np.int32))

    def root_of(self, document_id: int) -> int:
        return int(self.roots[self.document_ids == document_id][0])

    def mask(self, nodes: Ints) -> Bools:
        """Which nodes are among these. The extra last place is that of the parent -1. [nodes + 1]"""
        marked = np.zeros(len(self) + 1, bool)
        marked[nodes] = True
        return marked

    def attribute(self, name: str, nodes: Ints) -> Ints:
        """The value of an attribute on each node, into `strings`, or -1."""

        def by_label() -> Ints:
            column = np.full(len(self.label_name), -1, np.int32)
            if name in self.names:
                rows = self.attribute_name == self.names.index(name)
                column[owners(self.attribute_offsets)[rows]] = self.attribute_value[rows]
            return column

        return self.remember(("attribute", name), by_label).take(self.label.take(nodes))

    def are_mostly_mixed(self, nodes: Ints) -> bool:
        """Whether many have more than one descendant, and none is a comment or an instruction."""
        is_aside = np.isin(self.label_name, (COMMENT, INSTRUCTION))
        is_mixed = self.end.take(nodes) > nodes + 2
        return (
            bool(4 * np.count_nonzero(is_mixed) > len(nodes))
            and not is_aside.take(self.label.take(nodes)).any()
        )

    def string_values(self, nodes: Ints) -> tuple[Objects, Ints]:
        """A vocabulary, and the string value of each node as a number into it."""
        # Most are a leaf, or an element that holds one text, and their value is in `strings` already.
        last = self.end.take(nodes) - 1
        label = self.label.take(last)
        codes = np.where(last == nodes, self.label_text.take(label), self._texts.take(label))
        mixed = np.flatnonzero(last > nodes + 1)
        if not len(mixed):
            return self.string_array, codes
        starts, ends = self.text_offset[nodes[mixed]].tolist(), self.text_offset[last[mixed] + 1].tolist()
        text = self.text
        values = objects([text[start:end] for start, end in zip(starts, ends, strict=True)])
        codes[mixed] = np.arange(len(mixed)) + len(self.strings)
        return np.concatenate([self.string_array, values]), codes
