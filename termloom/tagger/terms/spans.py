"""Runs of tokens, each with the shape in which a rule read it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termloom.arrays import Bools, Ints, offsets_of, owners, ranges
from termloom.tagger.terms.automaton import HYPHEN, Shape
from termloom.tagger.terms.grammar import Role

BATCH = 2**18
PLAIN_LETTERS = {"NOUN": "N", "PROPN": "N", "X": "N", "VERB": "V", "ADJ": "a", "CCONJ": "&"}
PLAIN_ROLES = {"N": Role.HEAD, "V": Role.HEAD, "a": Role.INFLECTED, "&": Role.FIXED}
PLAIN_START = re.compile(r"N&N$|(?:a&?)*N(?:a(?:&?a)*)?|V")


@dataclass
class Spans:
    start: Ints  # [spans] int32 token position
    size: Ints  # [spans] uint8
    shape: Ints  # [spans] int32, into `Shapes`

    @classmethod
    def concatenate(cls, parts: "list[Spans]") -> "Spans":
        return cls(
            np.concatenate([np.zeros(0, np.int32), *(part.start for part in parts)], dtype=np.int32),
            np.concatenate([np.zeros(0, np.uint8), *(part.size for part in parts)]),
            np.concatenate([np.zeros(0, np.int32), *(part.shape for part in parts)], dtype=np.int32),
        )

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, chosen: Ints | Bools | slice) -> "Spans":
        return Spans(self.start[chosen], self.size[chosen], self.shape[chosen])

    def batches(self) -> "Iterator[Spans]":
        """At least one part, each small enough to be spelt out token by token."""
        return (self[begin : begin + BATCH] for begin in range(0, max(len(self), 1), BATCH))

    @cached_property
    def offsets(self) -> Ints:
        """Into `positions`. [spans + 1]"""
        return offsets_of(self.size)

    @cached_property
    def positions(self) -> Ints:
        """The tokens of all spans, end to end."""
        return ranges(self.start, self.size)

    @cached_property
    def owner(self) -> Ints:
        """The span of each of `positions`."""
        return owners(self.offsets)

    def any(self, marks: Bools) -> Bools:
        """Which spans have a mark on any of their `positions`."""
        return np.bincount(self.owner[marks], minlength=len(self)) > 0


def span_keys(start: Ints, size: Ints) -> Ints:
    """One number for each span, which sorts by start and then by size."""
    return start.astype(np.int64) << 8 | size


class Shapes:
    """What follows from each shape. Arrays: [shapes]"""

    def __init__(self, shapes: list[Shape], head_first: bool) -> None:
        roles: list[int] = []
        rows, self.patterns = [], []
        for shape in shapes:
            plain = head_first and shape[0].plain
            marked = _plain_roles(shape) if plain else [step.role for step in shape]
            head = marked.index(Role.HEAD) if Role.HEAD in marked else 0 if head_first else len(shape) - 1
            if not plain:
                marked[head] = Role.HEAD
            roles += marked
            words = [step for step in shape if step != HYPHEN]
            head_word = head - shape[:head].count(HYPHEN)
            split = sum(not step.after_split for step in words)
            if not 0 < split < len(words):
                split = min(max(head_word, 1), len(words) - 1)
            rows.append((head, head_word, len(words), split))
            self.patterns.append(" ".join(step.label for step in words))
        self.head_token, self.head, self.length, self.split = np.array(rows, np.int16).reshape(-1, 4).T
        self._roles = np.array(roles, np.uint8)
        self._offsets = offsets_of([len(shape) for shape in shapes])

    def roles(self, spans: Spans) -> Ints:
        """The role of each of `spans.positions`."""
        return self._roles[ranges(self._offsets[spans.shape], spans.size)]


def _plain_roles(shape: Shape) -> list[Role]:
    """Where heads come first and no rule matched: a leading noun changes, with its adjectives.

    A phrase that begins in another way stays as it is, since a lemma in it would agree with nothing.
    """
    letters = "".join(PLAIN_LETTERS.get(step.label, "-") for step in shape)
    start = PLAIN_START.match(letters)
    changing = start[0] if start else ""
    roles = [PLAIN_ROLES[letter] for letter in changing] + [step.role for step in shape[len(changing) :]]
    return roles if len(shape) > 1 else [Role.HEAD]
