"""Well-formed XML to a `NodeTable`.

Tagged text repeats itself: every "the" has the same tag. So the XML is cut at each "<", only the distinct
pieces are parsed, and the shape of the tree is worked out on arrays.
"""

import re
from itertools import chain
from xml.etree.ElementTree import Element, fromstring

import numpy as np

from termloom.arrays import Ints, Numbering, offsets_of
from termloom.database.xpath.items import Documents
from termloom.database.xpath.nodes import COMMENT, DOCUMENT, INSTRUCTION, KINDS, TEXT, NodeTable

_PROLOG = re.compile(r"\ufeff?(?:<\?xml\s.*?\?>)?", re.S)
# A piece is a tag without its "<", then the text up to the next tag.
_PIECE = re.compile(r"<((?:!--.*?-->|\?.*?\?>)?(?:[^<]++|<!\[CDATA\[.*?\]\]>)*+)", re.S)
_TAG_AND_TEXT = re.compile(r"""(!--.*?--|\?.*?\?|(?:[^>"']++|"[^"]*"|'[^']*')*+)>(.*)""", re.S)
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_NEEDS_DECODING = re.compile("[&<\r]")
_DOCUMENT_TAG = "document"


def build_table(documents: Documents) -> NodeTable:
    pieces = Numbering()
    runs: list[Ints] = [np.zeros(0, np.int32)]
    for entry in documents.entries:
        runs.append(
            pieces.number(chain([f"{_DOCUMENT_TAG}>"], _cut(documents.xml(entry.id).decode()), ["/>"]))
        )
    piece = np.concatenate(runs)

    tags, raw_texts = Numbering(), Numbering({"": 0})
    halves = [_TAG_AND_TEXT.match(text).groups() for text in pieces]  # type: ignore[union-attr]
    tag = tags.number(half[0] for half in halves).take(piece)  # [pieces]
    text = raw_texts.number(half[1] for half in halves).take(piece)  # [pieces]
    strings = Numbering({"": 0})
    text = strings.number(map(_decode, raw_texts)).take(text)
    text_count = len(strings)

    step = np.array([_step(name) for name in tags], np.int8).take(tag)  # [pieces] the change in depth
    depth = np.cumsum(step, dtype=np.int32)  # [pieces] after the tag
    has_node, has_text = step >= 0, (text > 0) & (depth > 1)
    first = offsets_of(has_node.astype(np.int8) + has_text)  # [pieces + 1] the first node of each
    tag_nodes, text_nodes = first[:-1][has_node], (first[:-1] + has_node)[has_text]
    node_depth = np.empty(first[-1], np.int32)
    node_depth[tag_nodes], node_depth[text_nodes] = (depth - step)[has_node], depth[has_text]
    parent, end = _link(step, depth, first, node_depth)

    # The first labels are the texts, so a text's label is its number in `strings`.
    tag_label, elements = _parse_tags(list(tags), tag[has_node], tag_nodes, end)
    label = np.empty(len(parent), np.int32)
    label[text_nodes], label[tag_nodes] = text[has_text], tag_label + text_count
    names = Numbering(zip(KINDS, range(len(KINDS)), strict=True))
    label_name = np.r_[np.full(text_count, TEXT), names.number(element.tag for element in elements)]
    label_name[label[parent < 0]] = DOCUMENT
    label_text = np.r_[np.arange(text_count), strings.number(element.text or "" for element in elements)]
    attributes = [element.attrib for element in elements]
    attribute_name = names.number(chain.from_iterable(attributes))
    attribute_value = strings.number(chain.from_iterable(map(dict.values, attributes)))
    return NodeTable(
        np.array([entry.id for entry in documents.entries], np.int32),
        [entry.version for entry in documents.entries],
        label,
        parent,
        end,
        list(names),
        list(strings),
        label_name.astype(np.int32),
        label_text.astype(np.int32),
        offsets_of([0] * text_count + list(map(len, attributes))).astype(np.int32),
        attribute_name,
        attribute_value,
    )


def _cut(xml: str) -> list[str]:
    xml = xml[_PROLOG.match(xml).end() :]  # type: ignore[union-attr]
    return _PIECE.findall(xml) if "<!" in xml or "<?" in xml else xml.split("<")[1:]


def _decode(text: str) -> str:
    return fromstring(f"<t>{text}</t>").text or "" if _NEEDS_DECODING.search(text) else text


def _step(tag: str) -> int:
    return -1 if tag[0] == "/" else 0 if tag[0] in "!?" or tag[-1] == "/" else 1


def _link(step: Ints, depth: Ints, first: Ints, node_depth: Ints) -> tuple[Ints, Ints]:
    """`NodeTable.parent` and `.end`. At any one depth, the n-th end tag closes the n-th start tag."""
    starts, ends = np.flatnonzero(step > 0), np.flatnonzero(step < 0)
    starts = starts[np.argsort(depth[starts].astype(np.int16), kind="stable")]
    ends = ends[np.argsort(depth[ends].astype(np.int16), kind="stable")]
    count, opened = len(node_depth), first[starts]
    end = np.arange(1, count + 1, dtype=np.int32)
    end[opened] = first[ends]
    # A node's parent is the last one before it whose children have its depth.
    keys = depth[starts].astype(np.int64) * count + opened
    found = np.searchsorted(keys, node_depth.astype(np.int64) * count + np.arange(count)) - 1
    return np.where(node_depth > 0, opened.take(found), -1).astype(np.int32), end


def _parse_tags(tags: list[str], tag: Ints, nodes: Ints, end: Ints) -> tuple[Ints, list[Element]]:
    """Parse each tag once for every set of namespaces that it stands in.

    `tag` and `nodes` are [nodes that are no text]. Gives each one's number in a list of empty elements.
    """
    scopes = Numbering({"": 0})  # the declarations in force, as they would stand in a start tag
    declarations = [""]
    scope = np.zeros(len(end), np.int64)  # [nodes]
    declaring = np.array(["xmlns" in text and text[0] not in "!?" for text in tags], bool).take(tag)
    for node, number in zip(nodes[declaring].tolist(), tag[declaring].tolist(), strict=True):
        found = dict(_ATTRIBUTE.findall(f"{declarations[scope[node]]} {tags[number]}"))
        inside = " ".join(f"{name}={uri}" for name, uri in found.items() if name.split(":")[0] == "xmlns")
        if inside not in scopes:
            declarations.append(inside)
        scope[node + 1 : end[node]] = scopes[inside]

    keys, numbers = np.unique(scope[nodes] * len(tags) + tag, return_inverse=True)
    bounds = np.searchsorted(keys, np.arange(len(scopes) + 1) * len(tags))
    elements: list[Element] = []
    for inside, low, high in zip(declarations, bounds, bounds[1:], strict=False):
        written = [tags[number] for number in (keys[low:high] % len(tags)).tolist()]
        empty = "".join(["<x/>" if text[0] in "!?" else f"<{text.removesuffix('/')}/>" for text in written])
        parsed = fromstring(f"<x {inside}>{empty}</x>")
        elements += [_leaf(text) if text[0] in "!?" else e for text, e in zip(written, parsed, strict=True)]
    return numbers, elements


def _leaf(tag: str) -> Element:
    """A comment or a processing instruction."""
    leaf = Element(KINDS[COMMENT if tag[0] == "!" else INSTRUCTION])
    leaf.text = tag[3:-2] if tag[0] == "!" else "".join(tag[1:-1].split(maxsplit=1)[1:])
    return leaf
