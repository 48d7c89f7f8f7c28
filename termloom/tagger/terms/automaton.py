"""Match rules against many places at once.

The rules become one position automaton. Its deterministic states are worked out only when the text
calls for them, so Python runs once for each distinct sequence of word classes, and arrays do the rest.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from termloom.arrays import Bools, Ints, Numbering
from termloom.tagger.terms.grammar import (
    Agreement,
    Choice,
    Marked,
    Pattern,
    Repeat,
    Role,
    Rule,
    Series,
    Slot,
    Test,
)
from termloom.tagger.terms.grouping import renumber

START = -1
DEAD = 0


class Step(NamedTuple):
    """How one token of a match was read."""

    label: str
    role: Role = Role.FIXED
    after_split: bool = False
    plain: bool = False  # no rule matched, and the label is a part of speech


Shape = tuple[Step, ...]
HYPHEN = Step("", Role.HYPHEN)


class Symbol(NamedTuple):
    """All that the rules can tell about a token."""

    passes: int  # a bit for each of `Automaton.tests`
    clashes: int  # a bit for each of `Automaton.features` in which it differs from the token before
    hyphen: bool = False


@dataclass
class _Fragment:
    """The slots with which a pattern can begin and end."""

    first: list[int]
    last: list[int]
    optional: bool = False


class Automaton:
    def __init__(self, rules: list[Rule], max_length: int) -> None:
        self.max_length = max_length
        self.tests: dict[Test, int] = {}
        self.features = Numbering()
        self.shapes: dict[Shape, int] = {}
        self._slots: list[tuple[int, Step]] = []  # each slot's test and step
        self._follow: dict[int, list[tuple[int, int]]] = defaultdict(list)  # next slot, features to agree in
        self._final: set[int] = set()
        for rule in rules:
            fragment = self._compile(rule.pattern, Step(""), 0)
            self._link([START], fragment.first, 0)
            self._final.update(fragment.last)
        # A state is the slots that the tokens so far can have reached, each by its preferred reading.
        self._states: list[dict[int, Shape]] = [{}, {START: ()}]
        self._numbers: dict[tuple[tuple[int, Shape], ...], int] = {(): DEAD}
        self._accepted = [-1, -1]  # the shape with which each state ends a match
        self._moves: dict[tuple[int, Symbol], int] = {}
        self._targets: dict[tuple[int, Symbol], list[int]] = {}

    def match(
        self, symbols: list[Symbol], symbol: Ints, opens: Bools, starts: Ints
    ) -> Iterator[tuple[Ints, int, Ints]]:
        """The starts and shapes of the matches of each size.

        `symbol` [tokens] points into `symbols`. No match runs on into a token that `opens` [tokens + 1].
        """
        states, state = [1], np.zeros(len(starts), np.int64)
        size = 0
        while len(starts):
            pairs, pair = renumber(state * len(symbols) + symbol[starts + size], len(states) * len(symbols))
            moves = zip(*(part.tolist() for part in np.divmod(pairs, len(symbols))), strict=True)
            reached, place = np.unique(
                [self._move(states[a], symbols[b]) for a, b in moves], return_inverse=True
            )
            states, state = reached.tolist(), place[pair]
            size += 1
            shape = np.array([self._accepted[number] for number in states], np.int32)[state]
            ended = np.flatnonzero(shape >= 0)
            yield starts[ended], size, shape[ended]
            going = np.flatnonzero((reached != DEAD)[state] & ~opens[starts + size])
            starts, state = starts[going], state[going]

    def _move(self, state: int, symbol: Symbol) -> int:
        known = self._moves.get((state, symbol))
        if known is None:
            known = self._moves[state, symbol] = self._number(self._advance(self._states[state], symbol))
        return known

    def _advance(self, state: dict[int, Shape], symbol: Symbol) -> dict[int, Shape]:
        sample = next(iter(state.values()))
        if len(sample) - sample.count(HYPHEN) >= self.max_length:
            return {}
        if symbol.hyphen:
            return {slot: _hyphenate(shape) for slot, shape in state.items() if shape and shape[-1] != HYPHEN}
        reached: dict[int, Shape] = {}
        for slot, shape in state.items():
            for target in self._reachable(slot, symbol):
                if target not in reached:
                    reached[target] = (*shape, self._slots[target][1])
        return reached

    def _reachable(self, slot: int, symbol: Symbol) -> list[int]:
        targets = self._targets.get((slot, symbol))
        if targets is None:
            targets = self._targets[slot, symbol] = [
                target
                for target, features in self._follow[slot]
                if symbol.passes >> self._slots[target][0] & 1 and not features & symbol.clashes
            ]
        return targets

    def _number(self, state: dict[int, Shape]) -> int:
        number = self._numbers.setdefault(tuple(state.items()), len(self._states))
        if number == len(self._states):
            self._states.append(state)
            ends = [shape for slot, shape in state.items() if slot in self._final and shape[-1] != HYPHEN]
            self._accepted.append(self.shapes.setdefault(ends[0], len(self.shapes)) if ends else -1)
        return number

    def _link(self, sources: list[int], targets: list[int], features: int) -> None:
        edges = [(target, features) for target in targets]
        for source in sources:
            self._follow[source] += edges

    def _compile(self, pattern: Pattern, step: Step, features: int) -> _Fragment:
        match pattern:
            case Slot(test, label):
                self._slots.append((self.tests.setdefault(test, len(self.tests)), step._replace(label=label)))
                return _Fragment([len(self._slots) - 1], [len(self._slots) - 1])
            case Marked(item, role):
                return self._compile(item, step._replace(role=role), features)
            case Agreement(item, names):
                return self._compile(item, step, features | sum(1 << self.features[name] for name in names))
            case Repeat(item, optional, many):
                inner = self._compile(item, step, features)
                if many:
                    self._link(inner.last, inner.first, features)
                return replace(inner, optional=inner.optional or optional)
            case Choice(items):
                parts = [self._compile(item, step, features) for item in items]
                return _Fragment(
                    [slot for part in parts for slot in part.first],
                    [slot for part in parts for slot in part.last],
                    any(part.optional for part in parts),
                )
            case Series():
                return self._compile_series(pattern, step, features)

    def _compile_series(self, series: Series, step: Step, features: int) -> _Fragment:
        whole = _Fragment([], [], optional=True)
        for place, item in enumerate(series.items):
            if place == series.split:
                step = step._replace(after_split=True)
            part = self._compile(item, step, features)
            self._link(whole.last, part.first, features)
            whole = _Fragment(
                whole.first + part.first if whole.optional else whole.first,
                whole.last + part.last if part.optional else part.last,
                whole.optional and part.optional,
            )
        return whole


def _hyphenate(shape: Shape) -> Shape:
    """Add a hyphen to a shape. The word before a hyphen does not agree with anything."""
    last = shape[-1]._replace(role=Role.FIXED) if shape[-1].role == Role.INFLECTED else shape[-1]
    return (*shape[:-1], last, HYPHEN)
