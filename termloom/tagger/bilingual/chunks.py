"""The target chunks that each occurrence of a bait is aligned with."""

from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Floats, Ints, offsets_of, owners, ranges
from termloom.tagger.bilingual.alignment import Links
from termloom.tagger.bilingual.matching import WIDEST_GAP, Spans, totals
from termloom.tagger.bilingual.sides import Kind, Words

REACH = 7  # words on each side of the most strongly linked one
OCCURRENCES_A_BATCH = 100_000
UNLINKED_COST = 0.12  # of taking in a content word that is linked to nothing
FUNCTION_COST = 0.03
COMPOUND_GAIN = 0.5  # of taking in the rest of a hyphenated token


@dataclass
class Chunks:
    """As in a phrase table, an occurrence has its tight chunk and those that add an unaligned neighbour."""

    spans: Spans  # in the target; the owner is the occurrence
    tight: Bools  # [chunks]
    coverage: Floats  # [chunks] how far the bait's content words are linked into the chunk, from 0 to 1
    purity: Floats  # [chunks] how far the chunk's content words are linked to the bait
    foreign: Floats  # [chunks] how strongly they are linked to other content words, in all

    def __getitem__(self, which: Bools) -> "Chunks":
        return Chunks(*(column[which] for column in vars(self).values()))

    @staticmethod
    def join(parts: "list[Chunks]") -> "Chunks":
        names = ("coverage", "purity", "foreign")
        measures = (
            np.concatenate([getattr(part, name) for part in parts], dtype=np.float32) for name in names
        )
        tight = np.concatenate([part.tight for part in parts])
        return Chunks(Spans.join([part.spans for part in parts]), tight, *measures)


class Chunker:
    def __init__(self, source: Words, target: Words, token: Ints, links: Links) -> None:
        """`token` is the token of each target word."""
        self.source, self.target, self.token, self.links = source, target, token, links
        self.first_link = offsets_of(np.bincount(links.source, minlength=len(source.form)))
        self.strength = np.where(links.chosen, (1 + links.strength) / 2, links.strength)
        claims = self.strength * np.where(source.is_content[links.source], 1, 0.5)
        self.claimed = np.bincount(links.target, claims, len(target.form)).astype(
            np.float32
        )  # [target words]
        self.claims = claims

    def chunks(self, baits: Spans) -> Chunks:
        parts = []
        for first in range(0, max(len(baits), 1), OCCURRENCES_A_BATCH):
            parts.append(self._batch(baits[np.arange(first, min(first + OCCURRENCES_A_BATCH, len(baits)))]))
            parts[-1].spans.owner += first
        return Chunks.join(parts)

    def _batch(self, baits: Spans) -> Chunks:
        source, target, links = self.source, self.target, self.links
        counts = self.first_link[baits.end] - self.first_link[baits.start]
        link, row = ranges(self.first_link[baits.start], counts), owners(offsets_of(counts))
        keep = target.is_content[links.target[link]]
        link, row = link[keep], row[keep]
        # The anchor is the content word with the strongest link to the bait.
        anchor = np.full(len(baits), -1)
        weakest_first = np.argsort(self.claims[link], kind="stable")
        anchor[row[weakest_first]] = links.target[link[weakest_first]]

        # Each of these is [occurrences, window], with the anchor in column REACH.
        place = anchor[:, None] + np.arange(-REACH, REACH + 1)
        unit = source.run[baits.start][:, None]
        inside = (place >= target.offsets[unit]) & (place < target.offsets[unit + 1])
        place = np.where(inside, place, 0)
        kind = np.where(inside, target.kind[place], Kind.BARRIER)
        is_content = kind == Kind.CONTENT
        column = links.target[link] - anchor[row] + REACH
        near = (column >= 0) & (column <= 2 * REACH)
        link, row, column = link[near], row[near], column[near]
        own = np.zeros(place.shape, np.float32)
        np.add.at(own, (row, column), self.claims[link].astype(np.float32))
        other = np.maximum(self.claimed[place] - own, 0) * is_content
        gain = np.where(is_content, np.minimum(own, 1) - np.minimum(other, 1) - UNLINKED_COST, -FUNCTION_COST)
        gain += COMPOUND_GAIN * (self.token[place] == self.token[anchor][:, None])
        gain[kind == Kind.BARRIER] = -np.inf

        outwards = np.s_[:, REACH - 1 :: -1], np.s_[:, REACH + 1 :]
        left, right = (_best_run(gain[side]) for side in outwards)
        is_free = is_content & (other < 0.6)
        far_left, far_right = (
            _next_free(kind[side], is_free[side], run)
            for side, run in zip(outwards, (left, right), strict=True)
        )
        parts: list[Chunks] = []
        for before, after in (left, right), (far_left, right), (left, far_right):
            rows = np.flatnonzero((anchor >= 0) & (before >= 0) & (after >= 0))
            columns = np.arange(-REACH, REACH + 1)
            held = (columns >= -before[:, None]) & (columns <= after[:, None]) & is_content
            covered = self._covered(baits, link[held[row, column]], row[held[row, column]])
            purity = (np.minimum(own, 1) * held).sum(axis=1) / np.maximum(held.sum(axis=1), 1)
            spans = Spans(rows, (anchor - before)[rows], (anchor + after + 1)[rows])
            tight = np.full(len(rows), not parts)
            parts.append(Chunks(spans, tight, covered[rows], purity[rows], (other * held).sum(axis=1)[rows]))
        return Chunks.join(parts)

    def _covered(self, baits: Spans, link: Ints, row: Ints) -> Floats:
        """The mean strength, up to 1, with which these links hold each bait's content words. [occurrences]"""
        offsets = offsets_of(baits.end - baits.start)
        word = self.links.source[link]
        content = totals(self.source.is_content, baits.start, baits.end)
        strength = self.strength[link] * (self.source.is_content[word] | (content == 0)[row])
        held = np.bincount(offsets[row] + word - baits.start[row], strength, offsets[-1])
        return np.bincount(owners(offsets), np.minimum(held, 1), len(baits)) / np.maximum(content, 1)


def _best_run(gain: Floats) -> Ints:
    """How many of each row's first words give the greatest sum."""
    return np.pad(np.cumsum(gain, axis=1), ((0, 0), (1, 0))).argmax(axis=1)


def _next_free(kind: Ints, is_free: Bools, run: Ints) -> Ints:
    """The length of each run with the next word that is no stop word, if that is free; otherwise -1."""
    stops = (kind != Kind.FUNCTION) & (np.arange(kind.shape[1]) >= run[:, None])
    rows, column = np.arange(len(run)), stops.argmax(axis=1)
    return np.where(
        stops[rows, column] & is_free[rows, column] & (column - run <= WIDEST_GAP), column + 1, -1
    )
