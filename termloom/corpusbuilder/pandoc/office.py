"""What the readers of DOCX and ODT share."""

from lxml import etree

from termloom.corpusbuilder.nodes import Child, Node, text_of
from termloom.tei import Element


def drop(element: Element, replacement: str = "") -> None:
    """Take an element out of its tree, and keep the text that follows it."""
    parent, previous = element.getparent(), element.getprevious()
    assert parent is not None
    text = replacement + (element.tail or "")
    if previous is None:
        parent.text = (parent.text or "") + text
    else:
        previous.tail = (previous.tail or "") + text
    parent.remove(element)


def unwrap(root: Element, elements: list[Element]) -> None:
    """Put the content of each element in its place."""
    for element in elements:
        element.tag = "unwrapped"
    etree.strip_tags(root, "unwrapped")


def move_after(paragraph: Element, blocks: list[Element]) -> None:
    """Put a text box's blocks after the paragraph that anchors it, so that they break no sentence."""
    for block in reversed(blocks):
        block.tail = None
        paragraph.addnext(block)


def report_loss(source_text: str, children: list[Child]) -> list[str]:
    """Pandoc skips what it does not know without a word, so we count what came through."""
    kept, given = (len("".join(text.split())) for text in (text_of(Node("", children)), source_text))
    if given - kept > max(100, given // 20):
        return [f"About {1 - kept / given:.0%} of its text could not be read. Try it as PDF or plain text."]
    return []
