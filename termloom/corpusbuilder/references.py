"""Finds reference lists, whose names and titles are not the document's own words."""

import re

from termloom.corpusbuilder.nodes import Child, Node, descendants, text_of
from termloom.corpusbuilder.shaping import BLOCKS, is_bare

_TITLES = """
    references? | reference list | list of references | (?:normative|informative|cited) references
    | (?:select(?:ed)? )?bibliography | (?:works|literature|references) cited | literature | sources
    | further reading | notes and references | references and notes
    | références?(?: bibliographiques| normatives)? | bibliographie | ouvrages cités
    | referencias(?: bibliográficas)? | bibliografía | obras citadas | fuentes
    | referenties | literatuur(?:lijst|opgave)? | bibliografie | bronnen(?:lijst)? | bronvermelding
    | bibliografia | erreferentziak?(?: bibliografikoak)? | aipamenak | iturriak
    | tagairtí | leabharliosta | foinsí | liosta na dtagairtí | saothair a ceadaíodh
    | literatura | bibliografija | izvori | литература | библиографија | референце | извори
"""
_TITLE = re.compile(
    r"(?:(?:annex|appendix) \w\W*|[\divx.]+[.)]? )?(?:" + re.sub(r"\s*\|\s*", "|", _TITLES.strip()) + r")\W*"
)
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_ADDRESS = re.compile(r"https?://|www\.|doi:|ISBN|ISO[ /]|RFC ?\d")
_CAPITAL = "[A-ZÀ-ÞĆČĐŠŽЀ-Я]"
_SURNAME = rf"(?:(?:van|von|de|der|den|Van|De|Ó|Ní|Mac) ){{0,2}}{_CAPITAL}[\w'’-]{{1,30}}"
_LABEL = r"\[[^\]]{1,20}\] ?|\d{1,3}[.)]? "
# "Smith, J.", "Smith JA,", "J. A. Smith,", "Smith, John (2001)" and "Smith, John. 2001".
_AUTHOR = re.compile(
    rf"\s*(?:{_LABEL})?(?:{_SURNAME}(?: {_SURNAME})?,? {_CAPITAL}{{1,3}}(?:[.,;:]| \(| et al| and | &)"
    rf"|(?:{_CAPITAL}\.[ -]?){{1,3}}{_SURNAME}(?:[,.:]| and | et al| &| \()"
    rf"|{_SURNAME}, {_SURNAME}(?:[.,]? \(?\d{{4}}|,? (?:and|&) {_CAPITAL}| {_CAPITAL}\.))"
)
_NUMBERED = re.compile(r"\s*\[[^\]]{1,20}\][^\[]{15}")
LONGEST_ENTRY = 700  # characters
SHORTEST_UNTITLED_LIST = 4  # entries
LONGEST_GAP = 3  # paragraphs between two entries that do not look like one


def is_reference_title(text: str) -> bool:
    return len(text) < 60 and _TITLE.fullmatch(text.strip().lower()) is not None


def mark_references(blocks: list[Node]) -> list[Node]:
    """Give a titled reference section its type, and gather other runs of entries in a `listBibl`."""
    marked: list[Node] = []
    place = 0
    while place < len(blocks):
        block, end = blocks[place], place + 1
        if block.tag == "p" and is_bare(block.children):
            text = str(block.children[0])
        else:
            text = text_of(block) if block.tag in ("p", "head") or _is_lone_item(block) else ""
        if is_reference_title(text):
            if block.tag == "head" and _is_reference_section(blocks, place):
                end = _section_end(blocks, place)
                marked += [Node("head", block.children, block.attributes | {"type": "bibliography"})]
                marked += blocks[place + 1 : end]
            else:
                end, entries = _run_of_entries(blocks, place + 1, is_titled=True)
                marked += [block, _as_list(blocks[place + 1 : end])] if entries else [block]
        elif block.tag == "list" or (block.tag == "p" and _AUTHOR.match(text)):
            stop, entries = _run_of_entries(blocks, place, is_titled=False)
            end = stop if entries >= SHORTEST_UNTITLED_LIST else end
            marked.append(_as_list(blocks[place:end]) if entries >= SHORTEST_UNTITLED_LIST else block)
        else:
            marked.append(block)
        place = end
    return marked


def _is_lone_item(block: Node) -> bool:
    """In plain text, "7. References" looks like an item."""
    return block.tag == "list" and len(block.children) == 1


def _section_end(blocks: list[Node], start: int) -> int:
    level = int(blocks[start].attributes["level"])
    for place in range(start + 1, len(blocks)):
        if blocks[place].tag == "head" and int(blocks[place].attributes["level"]) <= level:
            return place
    return len(blocks)


def _is_reference_section(blocks: list[Node], start: int) -> bool:
    """Whether entries fill the section. In a programming manual, "References" heads ordinary prose."""
    cited = total = 0
    for block in blocks[start + 1 : _section_end(blocks, start)]:
        for part in _parts(block):
            size = len(text := text_of(part))
            total += size
            is_listed_source = block.tag == "list" and (_YEAR.search(text) or _links_out(part))
            cited += size if is_listed_source or _is_entry(text, is_titled=True) else 0
    return cited > total / 2


def _links_out(part: Child) -> bool:
    return any(node.attributes.get("target", "").startswith("http") for node in descendants([part]))


def _parts(block: Node) -> list[Child]:
    return block.children if block.tag in ("list", "table") else [block]


def _is_entry(text: str, is_titled: bool) -> bool:
    if len(text) > LONGEST_ENTRY:  # a list that was copied from a PDF may be one paragraph
        return is_titled and bool(_AUTHOR.match(text)) and len(_YEAR.findall(text)) * 300 > len(text)
    if not is_titled:
        return bool(_AUTHOR.match(text) and _YEAR.search(text))
    if _AUTHOR.match(text) or _NUMBERED.match(text) or _ADDRESS.search(text):
        return True
    # Prose has years too, but far fewer stops and commas.
    return bool(_YEAR.search(text)) and sum(map(text.count, ".,:(")) * 30 >= len(text)


def _run_of_entries(blocks: list[Node], start: int, is_titled: bool) -> tuple[int, int]:
    """Where the run of entries from `start` ends, and how many it holds."""
    end, count, gap = start, 0, 0
    for place in range(start, len(blocks)):
        if blocks[place].tag in ("pb", "anchor"):
            continue
        if blocks[place].tag not in ("p", "list"):
            break
        texts = [text_of(part) for part in _parts(blocks[place])]
        found = sum(_is_entry(text, is_titled or count >= SHORTEST_UNTITLED_LIST) for text in texts)
        if found * 2 >= len(texts):
            end, count, gap = place + 1, count + found, 0
        elif (
            (gap := gap + 1) > LONGEST_GAP
            or sum(map(len, texts)) > LONGEST_ENTRY / 2
            or (not count and not is_titled)
        ):
            break
    return end, count


def _as_list(blocks: list[Node]) -> Node:
    entries: list[Child] = []
    for block in blocks:
        for part in block.children if block.tag == "list" else [block]:
            assert isinstance(part, Node)
            entries.append(part if part.tag in ("pb", "anchor") else Node("bibl", _phrases(part.children)))
    return Node("listBibl", entries)


def _phrases(children: list[Child]) -> list[Child]:
    """What a `bibl` may hold of a paragraph."""
    return [
        text_of(child) if isinstance(child, Node) and child.tag in BLOCKS | {"formula", "code"} else child
        for child in children
    ]
