"""The way back from tagged TEI to the document as it was."""

import re

from termloom.tagger.markup.outline import outline_of
from termloom.tagger.markup.tagging import ADDED_ELEMENTS, STAND_OFF_TYPE
from termloom.tei import TEI, TERMLOOM_NS


def strip_tags(tagged: bytes) -> str:
    """The root element of one tagged document, without anything that tagging added."""
    outline = outline_of(tagged)
    nodes, names = outline.nodes, outline.names
    stand_offs = [n for n in outline.children(0) if names[n] == "standOff"]
    stand_off = next((n for n in reversed(stand_offs) if nodes[n].get("type") == STAND_OFF_TYPE), None)
    removed, ours, group = [], None, None
    if stand_off is not None:
        removed.append((outline.start[stand_off], outline.end[stand_off]))
        ours, group = nodes[stand_off].get("resp"), nodes[stand_off].find(TEI + "spanGrp")
    for node, name in enumerate(names):
        if name in ADDED_ELEMENTS and nodes[node].get("resp") == ours:
            removed.append((outline.start[node], outline.content_start[node]))
            removed.append((outline.content_end[node], outline.end[node]))
    kept, position = [], 0
    for start, end in sorted(removed):
        kept.append(outline.xml[position:start])
        position = max(position, end)
    xml = "".join(kept) + outline.xml[position:]
    if group is not None:
        xml = re.sub(f' xml:id="{re.escape(group.get("n", ""))}e\\d+"', "", xml)
    for prefix, namespace in nodes[0].nsmap.items():
        if namespace == TERMLOOM_NS and not re.search(f'<{prefix}:| {prefix}:[\\w.-]+="', xml):
            xml = xml.replace(f' xmlns:{prefix}="{namespace}"', "", 1)
    return xml
