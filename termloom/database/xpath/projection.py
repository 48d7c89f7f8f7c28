"""A document with only the attributes that a query can see.

Attributes are most of a tagged document. Without those it does not need, Saxon parses it several times as
fast, and a corpus several times as large fits in its memory.
"""

from xml.sax.saxutils import escape, quoteattr

import numpy as np

from termloom.arrays import owners
from termloom.database.xpath.items import objects
from termloom.database.xpath.nodes import COMMENT, INSTRUCTION, KINDS, TEXT, NodeTable
from termloom.database.xpath.tree import Expr
from termloom.database.xpath.values import attribute_name
from termloom.tei import XML_NS

Attributes = frozenset[str] | None  # None: the document as it is

# These see prefixes, or attributes that the query does not name.
_SEE_ALL = (
    *("name", "node-name", "in-scope-prefixes", "namespace-uri-for-prefix", "resolve-QName"),
    *("serialize", "deep-equal", "lang", "id", "element-with-id", "idref"),
)


def attributes_seen(expr: Expr) -> Attributes:
    names = set()
    for part in expr.walk():
        if part.kind in ("call", "reference") and part.value.partition("#")[0] in _SEE_ALL:
            return None
        if (part.kind, part.value) == ("step", "attribute"):
            if not (name := attribute_name(part.with_children())):
                return None
            names.add(name)
    return frozenset(names)


def project(table: NodeTable, document_id: int, attributes: frozenset[str]) -> bytes | None:
    """The same nodes as XML. None if it has a processing instruction, whose name the table does not keep."""
    root = table.root_of(document_id)
    nodes = np.arange(root + 1, table.end[root])
    labels, label = np.unique(table.label[root + 1 : table.end[root]], return_inverse=True)
    kinds = table.label_name[labels]
    if (kinds == INSTRUCTION).any():
        return None
    prefixes = {"": "", XML_NS: "xml:"}
    names = objects([_prefixed(name, prefixes) for name in table.names])
    written = "<" + names[kinds] + _attributes(table, attributes, names)[labels] + ">"  # [labels]
    leaves = np.flatnonzero((kinds == TEXT) | (kinds == COMMENT))
    texts = zip(kinds[leaves].tolist(), table.string_array[table.label_text[labels[leaves]]], strict=True)
    written[leaves] = [
        escape(text, {"\r": "&#13;"}) if kind == TEXT else f"<!--{text}-->" for kind, text in texts
    ]

    parts = written[label]  # [nodes]
    elements = np.flatnonzero(kinds[label] >= len(KINDS))
    declared = "".join(f" xmlns:{prefix[:-1]}={quoteattr(uri)}" for uri, prefix in list(prefixes.items())[2:])
    parts[elements[0]] = f"{parts[elements[0]][:-1]}{declared}>"
    # Of the elements that end in one place, the last to start ends first; `insert` keeps their order.
    elements = elements[::-1]
    ends = table.end[nodes[elements]] - root - 1
    order = np.argsort(ends, kind="stable")
    closing = ("</" + names + ">")[kinds[label[elements[order]]]]
    return "".join(np.insert(parts, ends[order], closing).tolist()).encode()


def _prefixed(name: str, prefixes: dict[str, str]) -> str:
    uri, _, local = name.removeprefix("{").rpartition("}")
    return prefixes.setdefault(uri, f"n{len(prefixes)}:") + local


def _attributes(table: NodeTable, wanted: frozenset[str], names: np.ndarray) -> np.ndarray:
    """The wanted attributes of each label, as they stand in a start tag. [labels]"""

    def write() -> np.ndarray:
        written = np.full(len(table.label_name), "", object)
        owner = owners(table.attribute_offsets)
        for number in (number for number, name in enumerate(table.names) if name in wanted):
            rows = np.flatnonzero(table.attribute_name == number)
            values, value = np.unique(table.attribute_value[rows], return_inverse=True)
            pairs = objects([f" {names[number]}={quoteattr(text)}" for text in table.string_array[values]])
            written[owner[rows]] += pairs[value]
        return written

    return table.remember(wanted, write)
