"""TEI, valid or not, to running text: one reading, whole words, and notes after their paragraph."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from termloom.tagger.markup import elements
from termloom.tagger.markup.breaks import LineBreaks, is_note_marker
from termloom.tagger.markup.given import given_tokens, is_tokenised
from termloom.tagger.markup.outline import Outline, outline_of
from termloom.tagger.markup.runs import Runs
from termloom.tagger.tokens import Flag, Text
from termloom.tei import XML_LANG

_COMMON_BLOCKS = frozenset({"p", "item", "head", "cell", "l", "ab", "eg"})
_WITHOUT_TEXT = elements.CONTAINERS | {"subst"}  # white space there is only indentation
_MATHML = "{http://www.w3.org/1998/Math/MathML}"
_SVG = "{http://www.w3.org/2000/svg}"


@dataclass
class Reading:
    """A document's text, and the way back from it into the XML."""

    text: Text
    outline: Outline
    runs: Runs
    run_offsets: list[int]  # [runs + 1] into Text.string
    spans_blocks: set[int]  # the inline elements inside which a block ends


def read_text(tei: bytes) -> Text:
    return read(tei).text


def read(tei: bytes) -> Reading:
    return _Reader(outline_of(tei)).read()


class _Reader:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.names, self.runs = outline, outline.names, Runs()
        self.line_breaks = LineBreaks(outline.nodes[0])
        self.tokenised = is_tokenised(outline)
        self.zone = [0] * len(self.names)  # [nodes] Flag bits, inherited
        self.language = [""] * len(self.names)  # [nodes] inherited
        self.asides: list[int] = []  # those that wait for the end of their block
        self.blocks_ended = 0
        self.spans_blocks: set[int] = set()
        # These three count runs, which only become offsets once no more space can be taken back.
        self.pages: list[tuple[int, str]] = []
        self.tokens: list[tuple[int, int, int]] = []  # first run, last run + 1, node
        self.sentence_breaks: list[int] = []
        self.in_token = False

    def read(self) -> Reading:
        # Each step is a generator that yields the steps to take first, so depth costs no recursion.
        steps = [self._block(0)]
        while steps:
            step = next(steps[-1], None)
            if step is None:
                steps.pop()
            else:
                steps.append(step)
        offsets = self.runs.text_offsets()
        last = len(offsets) - 1
        text = Text("".join(self.runs.strings), self._zones(offsets))
        text.pages = [(offsets[min(run, last)], label) for run, label in self.pages]
        if self.tokenised:
            nodes = self.outline.nodes
            marked = [(offsets[min(a, last)], offsets[min(b, last)], nodes[n]) for a, b, n in self.tokens]
            breaks = [offsets[min(run, last)] for run in self.sentence_breaks]
            text.given = given_tokens(text.string, marked, breaks, "s" in self.names)
        return Reading(text, self.outline, self.runs, offsets, self.spans_blocks)

    def _block(self, node: int) -> "_Step":
        yield from self._end_block()
        yield from self._content(node)
        yield from self._end_block()

    def _plain_block(self, node: int) -> None:
        """`_block` for the commonest case, text alone, without the cost of three generators."""
        outline, runs = self.outline, self.runs
        self._inherit(node)
        runs.separate("\n")
        runs.add_xml(outline.xml, outline.content_start[node], outline.content_end[node], node)
        runs.separate("\n")
        self.blocks_ended += 1

    def _end_block(self) -> "_Step":
        self.runs.separate("\n")
        self.blocks_ended += 1
        asides, self.asides = self.asides, []
        for aside in asides:
            yield self._block(aside)

    def _inline(self, node: int) -> "_Step":
        blocks_ended = self.blocks_ended
        yield from self._content(node)
        if self.blocks_ended != blocks_ended:
            self.spans_blocks.add(node)

    def _token(self, node: int) -> "_Step":
        element = self.outline.nodes[node]
        join = element.get("join")
        if join in ("left", "both") or element.get("part") in ("M", "F"):
            self.runs.join()
        first = len(self.runs.strings)
        self.runs.parting = self.in_token = True
        yield from self._inline(node)
        self.runs.parting, self.in_token = True, False
        self.tokens.append((first, len(self.runs.strings), node))
        if join in ("right", "both"):
            self.runs.join()

    def _sentence(self, node: int) -> "_Step":
        part = self.outline.nodes[node].get("part")
        if part not in ("M", "F"):
            self.sentence_breaks.append(len(self.runs.strings))
        yield from self._inline(node)
        if part not in ("I", "M"):
            self.sentence_breaks.append(len(self.runs.strings))

    def _content(self, node: int) -> "_Step":
        outline, runs = self.outline, self.runs
        self._inherit(node)
        if self.names[node] in elements.READINGS:
            yield from self._alternatives(node)
            return
        xml, has_no_text = outline.xml, self.names[node] in _WITHOUT_TEXT
        position, child = outline.content_start[node], node + 1
        while child < outline.after[node]:
            if position < (end := outline.start[child]) and not (has_no_text and xml[position:end].isspace()):
                runs.add_xml(xml, position, end, node)
            if step := self._step(child):
                yield step
            position, child = outline.end[child], outline.after[child]
        if position < (end := outline.content_end[node]) and not (
            has_no_text and xml[position:end].isspace()
        ):
            runs.add_xml(xml, position, end, node)

    def _alternatives(self, node: int) -> "_Step":
        children = [child for child in self.outline.children(node) if self.names[child]]
        wanted = elements.READINGS[self.names[node]]
        preferred = [child for name in wanted for child in children if self.names[child] == name]
        for child in (preferred or children)[:1]:
            if step := self._step(child):
                yield step

    def _step(self, node: int) -> "_Step | None":
        """Deal with a node that holds no text to read here, or say how to read it."""
        name, element, runs = self.names[node], self.outline.nodes[node], self.runs
        if name in _COMMON_BLOCKS and self.outline.after[node] == node + 1 and not self.asides:
            self._plain_block(node)
            return None
        if name in elements.TOKENS and self.tokenised and not self.in_token:
            return self._token(node)
        if not name or name in elements.SILENT:
            return None
        if name == "lb" and element.get("type") == "hard":
            return self._end_block()
        if name in elements.BREAKS:
            self.line_breaks.cross(element, runs)
            if name == "pb":
                self.pages.append((len(runs.strings), element.get("n") or str(len(self.pages) + 1)))
        elif name in elements.GAPS or name.startswith(_SVG):
            runs.parting = not self.in_token
        elif name in elements.ASIDES:
            self.asides.append(node)
            runs.parting = not self.in_token
        elif name in elements.UNREAD or (name == "sourceDoc" and "text" in self.names):
            return self._end_block()
        elif self.names[self.outline.parent[node]] in elements.CONTAINERS:
            return self._block(node)
        elif name == "s" and self.tokenised:
            return self._sentence(node)
        elif name in ("ref", "hi", "sup") and not self.tokenised and is_note_marker(element, name, runs):
            runs.parting = True
        else:
            runs.parting |= name in elements.WHOLE_WORDS and not self.in_token
            return self._inline(node) if name in elements.INLINE or name[0] == "{" else self._block(node)
        return None

    def _inherit(self, node: int) -> None:
        name, parent = self.names[node], self.outline.parent[node]
        zone = elements.ZONES.get(name) or (Flag.FORMULA if name.startswith(_MATHML) else 0)
        language = self.language[parent]
        for key, value in self.outline.nodes[node].items():
            if key == XML_LANG:
                language = value.replace("_", "-").partition("-")[0].lower() or language
            elif key == "type" and name not in elements.TOKENS:
                zone |= elements.TYPED_ZONES.get(value.lower(), 0)
            elif key == "rend" and value.startswith(("sup", "sub")):
                zone &= ~Flag.EMPHASIS
        self.zone[node], self.language[node] = self.zone[parent] | zone, language

    def _zones(self, offsets: list[int]) -> list[tuple[int, int, int]]:
        own = self._own_languages()
        zones, run = [], 0
        flags = [
            z | (0 if code in own else Flag.FOREIGN) for z, code in zip(self.zone, self.language, strict=True)
        ]
        for flag, group in groupby(flags[node] if node >= 0 else 0 for node in self.runs.node):
            first, run = run, run + len(list(group))
            if flag:
                zones.append((offsets[first], offsets[run], flag))
        return zones

    def _own_languages(self) -> set[str]:
        """The language that the document declares or, if next to no text is in that, its commonest."""
        declared = self.language[self.names.index("text") if "text" in self.names else 0]
        if set(self.language) <= {"", declared}:
            return {"", declared}
        sizes: Counter[str] = Counter()
        for string, node in zip(self.runs.strings, self.runs.node, strict=True):
            if node >= 0:
                sizes[self.language[node]] += len(string.strip())
        if 20 * sizes[declared] < sizes.total():
            return {"", declared, sizes.most_common(1)[0][0]}
        return {"", declared}


_Step = Iterator["_Step"]
