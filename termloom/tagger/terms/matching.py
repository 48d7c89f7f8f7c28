"""Apply a grammar to tokens."""

import numpy as np

from termloom.arrays import Bools, Ints, Numbering, offsets_of
from termloom.tagger.terms.automaton import HYPHEN, Automaton, Step, Symbol
from termloom.tagger.terms.classes import classify, feature_masks
from termloom.tagger.terms.grammar import Grammar, Role, Rule
from termloom.tagger.terms.grouping import Hashes, group, look_up, renumber
from termloom.tagger.terms.lexicon import Lexicon
from termloom.tagger.terms.readings import sentence_opens
from termloom.tagger.terms.spans import Shapes, Spans, span_keys
from termloom.tagger.tokens import Flag

MAX_WORDS = 100  # with a hyphen between each two, a span's size still fits in a byte
NO_TERMS = Flag.CODE | Flag.FORMULA


class Matcher:
    """Finds every match of some rules, nested and overlapping ones too."""

    def __init__(self, lexicon: Lexicon, rules: list[Rule], max_length: int = MAX_WORDS) -> None:
        self.readings = readings = lexicon.readings
        self.automaton = Automaton(rules, min(max_length, MAX_WORDS))
        self.classes, self.class_of_reading = classify(lexicon, list(self.automaton.tests))
        self.masks = [feature_masks(readings, feature) for feature in self.automaton.features]
        self.hyphen = readings.form == readings.forms.get("-", -1)  # [readings]
        self.plain: set[int] = set()  # the shapes that came from no rule

    def find(self, chunk: slice, barred: Bools | None = None, starts: Ints | None = None) -> Spans:
        """The matches in a chunk that hold no barred token [chunk], from anywhere or from the given starts."""
        symbols, symbol = self._symbols(chunk, barred)
        opens = sentence_opens(self.readings.tokens, chunk)
        starts = np.arange(len(symbol)) if starts is None else starts - chunk.start
        return Spans.concatenate(
            [
                Spans(start + chunk.start, np.full(len(start), size, np.uint8), shape)
                for start, size, shape in self.automaton.match(symbols, symbol, opens, starts)
            ]
        )

    def covered(self, chunk: slice) -> Bools:
        """Which tokens lie in a match, and not as its context. [chunk]"""
        spans = self.find(chunk)
        roles = [[step.role for step in shape] for shape in self.automaton.shapes]
        marks = np.zeros(chunk.stop - chunk.start, bool)
        for place in range(int(spans.size.max(initial=0))):
            inside = np.array([place < len(each) and each[place] != Role.CONTEXT for each in roles])
            marks[spans.start[inside[spans.shape]] + (place - chunk.start)] = True
        return marks

    def complete(self, matches: Spans, start: Ints, size: Ints) -> Spans:
        """The matches, and those of some other spans that are not among them and are not code."""
        marked = np.isin(matches.start, start)  # so that there is little to sort
        keys = np.sort(span_keys(matches.start[marked], matches.size[marked]))
        new = ~look_up(keys, span_keys(start, size))[0] & (self.readings.tokens.flags[start] & NO_TERMS == 0)
        start, size = start[new], size[new]
        return Spans.concatenate([matches, Spans(start, size, self.plain_shapes(start, size))])

    def plain_shapes(self, start: Ints, size: Ints) -> Ints:
        """Shapes for spans that no rule matches: their parts of speech, with the head at one end."""
        readings, shapes = self.readings, self.automaton.shapes
        spans = Spans(start, size, size)
        reading = readings.of_token[spans.positions]
        labels = Numbering({"": 0})
        label = labels.number(readings.upos)[readings.tag[reading]]
        inner = self.hyphen[reading]
        inner[spans.offsets[:-1]] = inner[spans.offsets[1:] - 1] = False
        label[inner] = 0
        steps = [Step(name, plain=True) if name else HYPHEN for name in labels]
        members, number = group(Hashes.of_runs(label + 1, spans.offsets).value)
        runs = (label[spans.offsets[member] : spans.offsets[member + 1]] for member in members)
        found = [shapes.setdefault(tuple(steps[each] for each in run), len(shapes)) for run in runs]
        self.plain.update(found)
        return np.array(found, np.int32)[number]

    def shapes(self, grammar: Grammar) -> Shapes:
        """Those of all spans found so far."""
        return Shapes(list(self.automaton.shapes), grammar.head_first)

    def _symbols(self, chunk: slice, barred: Bools | None) -> tuple[list[Symbol], Ints]:
        tokens, reading = self.readings.tokens, self.readings.of_token[chunk]
        code = self.class_of_reading[reading]
        joined = tokens.flags[chunk] & Flag.JOINED != 0
        hyphen = len(self.classes)
        code[1:][self.hyphen[reading[1:]] & joined[1:] & joined[:-1]] = hyphen
        if barred is not None:
            code[barred] = 0
        bits = len(self.masks)
        code <<= bits
        for bit, masks in enumerate(self.masks):
            allowed = masks[tokens.tag[chunk]]
            code[1:] |= (allowed[1:] & allowed[:-1] == 0).astype(np.int32) << bit
        codes, symbol = renumber(code, hyphen + 1 << bits)
        pairs = (divmod(code, 1 << bits) for code in codes.tolist())
        return [Symbol(0, 0, True) if c == hyphen else Symbol(self.classes[c], d) for c, d in pairs], symbol


class TermMatcher(Matcher):
    """Matches rules of some kinds, but not in code, in formulas, or in what the barring rules cover."""

    def __init__(self, lexicon: Lexicon, rules: list[Rule], barring: list[Rule], max_length: int) -> None:
        super().__init__(lexicon, rules, max_length)
        self.barring = Matcher(lexicon, barring) if barring else None
        self.is_word = self.readings.letters.has_letter & ~self.readings.letters.is_symbol  # [words]

    def terms(self, chunk: slice) -> Spans:
        barred = self.readings.tokens.flags[chunk] & NO_TERMS != 0
        spans = self.find(chunk, barred | self.barring.covered(chunk) if self.barring else barred)
        # A symbol can be part of a term, as in "x axis", but symbols and numbers alone are notation.
        words_before = offsets_of(self.is_word[self.readings.tokens.word[chunk]].view(np.int8))
        start = spans.start - chunk.start
        return spans[words_before[start + spans.size] > words_before[start]]
