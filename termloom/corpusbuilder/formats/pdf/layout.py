"""Groups a page's lines into blocks, and puts the blocks in reading order."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from termloom.corpusbuilder.formats.pdf.lines import Gap, Line, Page

COLUMN_LINE = 22  # characters; table cells are mostly shorter, and lines of a column longer
MOST_BLOCKS = 300  # a page with more is a chart or a table, and keeps the order in which it was drawn


@dataclass
class Block:
    """Lines set one under another with no extra space."""

    lines: list[Line]
    left: float
    right: float

    @property
    def top(self) -> float:
        return self.lines[0].y - self.lines[0].size

    @property
    def bottom(self) -> float:
        return self.lines[-1].y


class Norms:
    """How most of a document is set."""

    def __init__(self, pages: list[Page]) -> None:
        sizes: Counter[float] = Counter()
        steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
        lines = [line for page in pages for line in page.lines]
        for line in lines:
            sizes[line.size] += len(line.text) * (1 if line.is_monospaced else 5)
        for line, below in pairwise(lines):
            if line.size == below.size and len(line.text) > 30 and 0.8 < (below.y - line.y) / line.size < 2.6:
                steps[line.size][round((below.y - line.y) / line.size, 1)] += 1
        self.size = sizes.most_common(1)[0][0]
        body = [line for line in lines if line.size == self.size]
        self.is_bold = sum(line.is_bold for line in body) > 0.7 * len(body)
        self.is_monospaced = sum(line.is_monospaced for line in lines) > 0.9 * len(lines)
        self.width = sorted(line.right - line.left for line in body)[len(body) * 3 // 4]
        # The tightest common step: in a text of short paragraphs, the commonest is that between paragraphs.
        self._leading = {
            size: min(step for step, count in counts.items() if count * 4 >= max(counts.values()))
            for size, counts in steps.items()
            if counts.total() > 2 or size == self.size
        }

    def widest_step(self, size: float) -> float:
        """The most that two lines of one paragraph lie apart."""
        return size * (max(self._leading.get(size, 1.2), 1.15) + 0.25)


def read_blocks(page: Page, norms: Norms) -> list[Block]:
    lines = _split_columns(page.lines)
    blocks: list[Block] = []
    for line in lines:
        block = next((block for block in blocks[:-7:-1] if _is_below(block.lines[-1], line, norms)), None)
        if block is None:
            blocks.append(Block([line], line.left, line.right))
        else:
            block.lines.append(line)
            block.left, block.right = min(block.left, line.left), max(block.right, line.right)
    # The order of drawing is nearly always the author's, so it is overruled only on evidence.
    is_plain = len(blocks) <= MOST_BLOCKS and len({line.turn for line in lines}) == 1
    if is_plain and (len(lines) > len(page.lines) or _is_out_of_order(blocks, norms)):
        return _by_place(blocks)
    return blocks


def _is_below(above: Line, line: Line, norms: Norms) -> bool:
    is_near = 0.5 * line.size < line.y - above.y <= norms.widest_step(max(line.size, above.size))
    slack = 3 * line.size if line.is_monospaced else 0  # code is indented past its short lines
    return (
        is_near
        and line.turn == above.turn
        and line.left < above.right + slack
        and above.left < line.right + slack
    )


def _split_columns(lines: list[Line]) -> list[Line]:
    """Cut the lines that run across a gutter: a place where many have a gap between two stretches of prose."""
    gapped = [line for line in lines if line.gaps]
    between_prose = [
        gap for line in gapped for place, gap in enumerate(line.gaps) if _parts_prose(line, place)
    ]
    starts = Counter(round(gap.right) for gap in between_prose)
    gutters = [
        start - 2
        for start, count in starts.most_common(4)
        if count >= 3
        and 2 * sum(_covers(gap, start - 2) for gap in between_prose)
        > sum(_covers(gap, start - 2) for line in gapped for gap in line.gaps)
    ]
    split: list[Line] = []
    for line in lines:
        for gap in [gap for gap in line.gaps if any(_covers(gap, gutter) for gutter in gutters)][::-1]:
            split.append(replace(line, text=line.text[gap.offset :].lstrip(), left=gap.right, gaps=[]))
            line = replace(line, text=line.text[: gap.offset], right=gap.left, gaps=[])
        split.append(line)
    return split


def _parts_prose(line: Line, place: int) -> bool:
    offsets = [0, *(gap.offset for gap in line.gaps), len(line.text)]
    return min(offsets[place + 1] - offsets[place], offsets[place + 2] - offsets[place + 1]) >= COLUMN_LINE


def _covers(gap: Gap, x: float) -> bool:
    return gap.left < x < gap.right


def _is_out_of_order(blocks: list[Block], norms: Norms) -> bool:
    """Whether a block of body text is drawn after one that lies under it, or beside it on the right."""
    prose = [
        b
        for b in blocks
        if len(b.lines) > 1 and b.lines[0].size == norms.size and b.right - b.left > 0.7 * norms.width
    ]
    for earlier, later in combinations(prose, 2):
        overlap = min(earlier.right, later.right) - max(earlier.left, later.left)
        is_above = overlap > 0 and later.bottom < earlier.top
        is_left = later.right < earlier.left and later.top < earlier.bottom and earlier.top < later.bottom
        if is_above or is_left:
            return True
    return False


def _by_place(blocks: list[Block]) -> list[Block]:
    """Columns left to right, and what spans them top to bottom (a recursive XY cut)."""
    if len(columns := _cut(blocks, across=False)) > 1:
        return [block for column in columns for block in _by_place(column)]
    bands: list[list[Block]] = []
    for band in _cut(blocks, across=True):
        # Paragraphs may end at the same height in both columns by chance.
        if bands and len(_cut(bands[-1], across=False)) > 1 and len(_cut(bands[-1] + band, across=False)) > 1:
            bands[-1] += band
        else:
            bands.append(band)
    if len(bands) < 2:
        return sorted(blocks, key=lambda block: (block.top, block.left))
    return [block for band in bands for block in _by_place(band)]


def _cut(blocks: list[Block], across: bool) -> list[list[Block]]:
    """The groups that white space parts from top to bottom, or from left to right."""
    groups: list[list[Block]] = []
    reach = 0.0
    for block in sorted(blocks, key=lambda block: block.top if across else block.left):
        start, end = (block.top, block.bottom) if across else (block.left, block.right)
        if not groups or start > reach:
            groups.append([])
            reach = end
        groups[-1].append(block)
        reach = max(reach, end)
    return groups
