"""One table from the documents of two, without reading any XML."""

from collections.abc import Sequence

import numpy as np

from termloom.arrays import Ints, Numbering, offsets_of, ranges
from termloom.database.xpath.nodes import KINDS, NodeTable


def splice(old: NodeTable, new: NodeTable, document_ids: Sequence[int]) -> NodeTable:
    """These documents, each from the new table if that has it."""
    # Lay the two tables end to end, with shared vocabularies. Then keep the nodes and labels that are wanted.
    names, strings = Numbering(zip(KINDS, range(len(KINDS)), strict=True)), Numbering({"": 0})
    name_of = [names.number(old.names), names.number(new.names)]
    string_of = [strings.number(old.strings), strings.number(new.strings)]

    def both(field: str, renumbered: Sequence[Ints] | None = None) -> Ints:
        columns = [getattr(old, field), getattr(new, field)]
        return np.concatenate([*map(np.take, renumbered, columns)] if renumbered else columns)

    number_of = {document: number for number, document in enumerate(both("document_ids").tolist())}
    chosen = [number_of[document] for document in document_ids]
    bounds = np.r_[old.roots, new.roots + len(old), len(old) + len(new)]
    first, size = bounds[chosen], np.diff(bounds)[chosen]  # [documents]
    nodes = ranges(first, size)
    # [nodes] how far each has moved from its place in its own table
    shift = np.repeat(offsets_of(size)[:-1] - np.r_[old.roots, new.roots][chosen], size).astype(np.int32)
    parent = both("parent").take(nodes)

    labels, [label] = _compact(np.r_[old.label, new.label + len(old.label_name)].take(nodes))
    offsets = np.r_[old.attribute_offsets[:-1], new.attribute_offsets + len(old.attribute_name)]
    counts = np.diff(offsets)[labels]
    rows = ranges(offsets[labels], counts)
    texts, values = both("label_text", string_of)[labels], both("attribute_value", string_of)[rows]
    used, [_, texts, values] = _compact(np.zeros(1, np.int32), texts, values)
    vocabulary, versions = list(strings), old.versions + new.versions
    return NodeTable(
        np.array(document_ids, np.int32),
        [versions[number] for number in chosen],
        label,
        np.where(parent < 0, parent, parent + shift),
        both("end").take(nodes) + shift,
        list(names),
        [vocabulary[number] for number in used.tolist()],
        both("label_name", name_of)[labels],
        texts,
        offsets_of(counts).astype(np.int32),
        both("attribute_name", name_of)[rows],
        values,
    )


def _compact(*columns: Ints) -> tuple[Ints, list[Ints]]:
    """The numbers that the columns use, and the columns as places among those."""
    is_used = np.bincount(np.concatenate(columns)) > 0
    place = np.cumsum(is_used, dtype=np.int32) - 1
    return np.flatnonzero(is_used), [place.take(column) for column in columns]
