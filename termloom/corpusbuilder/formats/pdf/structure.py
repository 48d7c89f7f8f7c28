"""A PDF's paragraphs as nodes: headings with levels, tables, notes at their calls, and page breaks."""

import re
from itertools import groupby, pairwise

from termloom.corpusbuilder.formats.pdf.layout import Norms, read_blocks
from termloom.corpusbuilder.formats.pdf.lines import SUPERSCRIPTS, Line, Page
from termloom.corpusbuilder.formats.pdf.paragraphs import NOTE_MARK, Paragraph, find_paragraphs
from termloom.corpusbuilder.hyphens import Spellings
from termloom.corpusbuilder.nodes import Child, Node, cell, heading, styled
from termloom.corpusbuilder.pictures import Pictures

_LOWER = str.maketrans(SUPERSCRIPTS, "0123456789")
_RAISED = re.compile(f"([{SUPERSCRIPTS}]+)")
_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z](?=\.\d))(?:\.\d+)*")
_BULLET_SIGN = re.compile(r"[•▪◦●■○‣\uf0b7\uf0a7] *")


def build_nodes(pages: list[Page]) -> list[Child]:
    norms = Norms(pages)
    return _Builder(pages, find_paragraphs([read_blocks(page, norms) for page in pages], norms)).nodes()


def _rank(head: Paragraph) -> tuple[float, bool, int]:
    """Larger type first, then bold, then the depth of a number such as 2.1.3."""
    line = head.lines[0]
    number = _SECTION_NUMBER.match(line.text)
    return -round(line.size), not line.is_bold, number[0].count(".") if number else 0


class _Builder:
    def __init__(self, pages: list[Page], paragraphs: list[Paragraph]) -> None:
        self.labels = [page.label for page in pages]
        self.page = -1
        self.pictures = Pictures()
        self.paragraphs = paragraphs
        self.spellings = Spellings("\n".join([line.text for p in paragraphs for line in p.lines]))
        ranks = sorted({_rank(paragraph) for paragraph in paragraphs if paragraph.kind == "head"})
        self.levels = {rank: level for level, rank in enumerate(ranks, 1)}
        self.notes = {  # those not yet set at their calls, by page and mark
            (note.lines[0].page, mark[0].translate(_LOWER)): note
            for note in paragraphs
            if note.kind == "note" and (mark := NOTE_MARK.match(note.lines[0].text))
        }
        self.called: set[int] = set()

    def nodes(self) -> list[Child]:
        nodes: list[Child] = []
        for kind, run in groupby(self.paragraphs, lambda paragraph: paragraph.kind):
            if kind == "row":
                nodes.append(self._table([line for paragraph in run for line in paragraph.lines]))
            else:
                nodes += [node for paragraph in run for node in self._block(paragraph)]
        return nodes

    def _turn(self, line: Line) -> list[Child]:
        if line.page <= self.page:
            return []
        self.page = line.page
        return [Node("pb", [], {"n": self.labels[line.page]})]

    def _block(self, paragraph: Paragraph) -> list[Child]:
        lines = paragraph.lines
        if paragraph.kind == "note":
            return [] if id(paragraph) in self.called else [Node("p", [self._note(paragraph)])]
        if paragraph.kind == "eg":
            margin = min(line.left for line in lines)
            indents = [min(round((line.left - margin) / (0.6 * line.size)), 80) for line in lines]
            code = "\n".join(" " * indent + line.text for indent, line in zip(indents, lines, strict=True))
            return [*self._turn(lines[0]), Node("eg", [code])]
        if paragraph.kind == "formula":
            return [
                Node("p", [*self._turn(lines[0]), Node("formula", [" ".join(line.text for line in lines)])])
            ]
        if paragraph.kind == "head":
            return [heading(self.levels[_rank(paragraph)], self._phrases(lines))]
        if paragraph.kind == "item" and (sign := _BULLET_SIGN.match(lines[0].text)):
            # A symbol font's bullet is a private character.
            lines[0].text = "• " + lines[0].text[sign.end() :]
        figures: list[Child] = [self.pictures.of(lines[0].picture)] if lines[0].picture else []
        return [*figures, Node(paragraph.kind, self._phrases(lines))]

    def _phrases(self, lines: list[Line]) -> list[Child]:
        phrases: list[Child] = []
        parts = [list(part) for _, part in groupby(lines, lambda line: line.page)]
        for part, following in zip(parts, [*parts[1:], None], strict=True):
            text = self.spellings.join([line.text for line in part])
            if following:
                drop, between = self.spellings.separator(text, following[0].text)
                text = text[: len(text) - drop] + between
            turn = self._turn(part[0])
            if turn and phrases and not str(phrases[-1]).endswith(" "):
                turn = [Node("pb", [], {"n": self.labels[self.page], "break": "no"})]
            phrases += turn + self._with_calls(text, part[0].page)
        return phrases

    def _with_calls(self, text: str, page: int) -> list[Child]:
        first, *rest = _RAISED.split(text)
        phrases: list[Child] = [first]
        for raised, after in zip(rest[::2], rest[1::2], strict=True):
            number = raised.translate(_LOWER)
            note = self.notes.pop((page, number), None)
            if note is not None:
                self.called.add(id(note))
            phrases += [self._note(note)] if note else styled([number], ["superscript"])
            phrases.append(after)
        return phrases

    def _note(self, note: Paragraph) -> Node:
        text = self.spellings.join([line.text for line in note.lines])
        mark = NOTE_MARK.match(text)
        if mark is None:
            return Node("note", [text], {"place": "foot"})
        return Node(
            "note", [text[mark.end() :].lstrip(".) ")], {"place": "foot", "n": mark[0].translate(_LOWER)}
        )

    def _table(self, lines: list[Line]) -> Node:
        rows: list[Child] = []
        for line in lines:
            offsets = [0, *(gap.offset for gap in line.gaps), len(line.text)]
            contents = [self._with_calls(line.text[a:b], line.page) for a, b in pairwise(offsets)]
            contents[0][:0] = self._turn(line)
            rows.append(Node("row", [cell(content, is_label=line.is_bold) for content in contents]))
        return Node("table", rows)
