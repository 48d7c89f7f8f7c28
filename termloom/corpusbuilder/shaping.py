"""Turns a reader's loose tree into blocks that TEI allows."""

from collections.abc import Iterator
from itertools import groupby

from termloom.corpusbuilder.nodes import Child, Node, descendants, text_of
from termloom.corpusbuilder.wrapping import LONG_LINE

BLOCKS = frozenset({"p", "head", "caption", "div", "list", "item", "table", "row", "cell", "quote", "eg"})
WRAPPERS = frozenset({"hi", "emph", "ref", "q", "foreign", "term", "code"})
MARKS = frozenset({"pb", "anchor"})


def shape(children: list[Child]) -> list[Node]:
    """A flat run of valid blocks, headings and marks."""
    blocks: list[Node] = []
    for is_block, run in groupby(_lift(children), _is_block):
        if is_block:
            blocks += _shape_blocks([node for node in run if isinstance(node, Node)])
        else:
            blocks += _paragraphs(Node("p"), list(run))
    return _attach_captions(blocks)


def _is_block(child: Child) -> bool:
    return not isinstance(child, str) and child.tag in BLOCKS


def _lift(children: list[Child], within: tuple[Node, ...] = ()) -> list[Child]:
    """The children with each block moved out of the phrases around it, and equal neighbours merged."""
    lifted: list[Child] = []
    for child in children:
        if isinstance(child, str):
            lifted.append(child)
        elif child.tag == "note":
            if content := _content(child.children):
                lifted.append(child.holding(content))
        elif child.tag not in WRAPPERS:
            lifted.append(child)
        elif any(_same_kind(child, outer) for outer in within):
            lifted += _lift(child.children, within)
        else:
            for part in _wrap(child, _lift(child.children, (*within, child))):
                last = lifted[-1] if lifted else ""
                if isinstance(part, Node) and isinstance(last, Node) and _continues(last, part):
                    last.children += part.children
                else:
                    lifted.append(part)
    return lifted


def _same_kind(one: Node, other: Node) -> bool:
    return one.tag == other.tag and one.attributes == other.attributes


def _continues(one: Node, other: Node) -> bool:
    return one.tag in WRAPPERS and one.tag != "q" and _same_kind(one, other)


def _wrap(wrapper: Node, children: list[Child]) -> Iterator[Child]:
    for is_block, group in groupby(children, _is_block):
        run = list(group)
        if is_block:
            yield from (b.holding([wrapper.holding(b.children)]) if _is_phrasal(b) else b for b in run)  # type: ignore[union-attr]
        elif wrapper.tag == "code":  # it may hold only text
            yield wrapper.holding([text_of(child) for child in run])
        elif any(not isinstance(child, str) or child.strip() for child in run):
            yield wrapper.holding(run)
        else:
            yield from run


def _is_phrasal(block: Child) -> bool:
    return isinstance(block, Node) and block.tag in ("p", "head", "caption", "div")


def _paragraphs(kind: Node, phrases: list[Child]) -> Iterator[Node]:
    """A paragraph or heading; only its marks if it has nothing to show. Two line breaks start another."""
    content: list[Child] = []
    breaks = line_start = 0
    for phrase in phrases:
        if isinstance(phrase, Node) and phrase.tag == "lb":
            breaks += 1
        elif not (breaks and isinstance(phrase, str) and not phrase.strip()):
            if breaks > 1 and kind.tag == "p":
                yield from _paragraph(kind, content)
                content, line_start = [], 0
            elif breaks and content:
                line = "".join(map(text_of, content[line_start:])).strip()
                content.append(_line_break(line, text_of(phrase).strip()))
                line_start = len(content)
            content.append(phrase)
            breaks = 0
    yield from _paragraph(kind, content)


def _line_break(line: str, following: str) -> Node:
    """A break is "hard" unless a sentence runs through it. No term crosses a hard one."""
    runs_on = len(line) >= LONG_LINE and following[:1].islower()
    return Node("lb", [], {} if runs_on else {"type": "hard"})


def _paragraph(kind: Node, content: list[Child]) -> Iterator[Node]:
    shown = [
        child for child in content if (child.strip() if isinstance(child, str) else child.tag not in MARKS)
    ]
    if not shown or (len(shown) == 1 and isinstance(shown[0], Node) and shown[0].tag == "figure"):
        yield from (child for child in content if isinstance(child, Node))
    else:
        yield kind.holding(content)


def _shape_blocks(nodes: list[Node]) -> list[Node]:
    blocks: list[Node] = []
    for tag, run in groupby(nodes, lambda node: node.tag):
        if tag == "item":
            blocks += _shape_block(Node("list", list(run), {"rend": "simple"}))
        elif tag == "eg":  # word processors keep each line of code as a paragraph
            blocks += _shape_block(
                Node("eg", [part for node in run for part in (text_of(node).rstrip(), "\n")])
            )
        else:
            for node in run:
                blocks += [node] if tag == "p" and is_bare(node.children) else _shape_block(node)
    return blocks


def is_bare(children: list[Child]) -> bool:
    """Whether the content is just some words, as most is. It needs no shaping."""
    return len(children) == 1 and isinstance(children[0], str) and bool(children[0].strip())


def _shape_block(node: Node) -> Iterator[Node]:
    if node.tag in ("p", "head", "caption"):
        for is_block, run in groupby(_lift(node.children), _is_block):
            if not is_block:
                yield from _paragraphs(node, list(run))
            elif node.tag == "p":
                yield from shape(list(run))
            else:  # the paragraphs of a heading or caption are its text
                yield from (node.holding(b.children) if b.tag == "p" else b for b in shape(list(run)))
    elif node.tag == "eg":
        if (text := text_of(node).strip("\n")).strip():
            yield node.holding([text])
    elif node.tag == "list":
        items = [item for item in _parts(node, "item") if item.children]
        if items:
            yield node.holding(list(items))
    elif node.tag == "table":
        yield from _shape_table(node)
    elif node.tag == "quote":
        if blocks := _inner_blocks(node.children):
            yield node.holding(list(blocks))
    else:
        yield from shape(node.children)


def _inner_blocks(children: list[Child]) -> list[Node]:
    """Blocks in a place where no section can start."""
    return [
        Node("p", [Node("hi", block.children, {"rend": "bold"})]) if block.tag == "head" else block
        for block in shape(children)
    ]


def _content(children: list[Child]) -> list[Child]:
    """What an item, cell or note holds. A lone paragraph needs no `p`."""
    if is_bare(children):
        return children
    blocks = _inner_blocks(children)
    if sum(block.tag == "p" for block in blocks) == 1:
        return [child for block in blocks for child in (block.children if block.tag == "p" else [block])]
    return list(blocks)


def _parts(parent: Node, tag: str) -> list[Node]:
    """The items of a list or the cells of a row. What stands between them joins the one before."""
    parts: list[Node] = []
    for child in _ungrouped(parent.children, tag):
        if isinstance(child, Node) and child.tag == tag:
            parts.append(child.holding(list(child.children)))
        elif parts:
            parts[-1].children.append(child)
        elif text_of(child).strip():
            parts.append(Node(tag, [child]))
    return [part.holding(_content(part.children)) for part in parts]


def _ungrouped(children: list[Child], tag: str) -> Iterator[Child]:
    """The children, with those that have the tag freed from any `div` or phrase around them."""
    for child in children:
        is_group = isinstance(child, Node) and (child.tag == "div" or child.tag in WRAPPERS)
        if is_group and any(node.tag == tag for node in descendants([child])):
            yield from _ungrouped(child.children, tag)  # type: ignore[union-attr]
        else:
            yield child


def _shape_table(table: Node) -> Iterator[Node]:
    rows: list[Child] = []
    strays: list[Child] = []
    for child in _ungrouped(table.children, "row"):
        if not isinstance(child, Node) or child.tag != "row":
            strays.append(child)
        elif cells := _parts(child, "cell"):
            rows.append(child.holding(list(cells)))
    for stray in strays:
        yield from _shape_block(stray) if isinstance(stray, Node) and _is_block(stray) else shape([stray])
    if rows:
        yield table.holding(rows)


def _attach_captions(blocks: list[Node]) -> list[Node]:
    """Make each caption the head of the picture before it, else of the table or picture beside it."""
    kept: list[Node] = []
    for place, block in enumerate(blocks):
        if block.tag != "caption":
            kept.append(block)
            continue
        before, after = kept[-1:], blocks[place + 1 : place + 2]
        choices = [b for b in before if b.tag == "figure"] + after + before
        owner = next((b for b in choices if b.tag in ("figure", "table") and not _has_head(b)), None)
        if owner is None:
            kept.append(Node("p", block.children, {"rend": "caption"}))
        else:
            owner.children.insert(0, Node("head", block.children))
    return kept


def _has_head(block: Node) -> bool:
    return any(isinstance(child, Node) and child.tag == "head" for child in block.children[:1])
