"""Expectation maximisation for both directions, which share one table of counts.

A cell is a source token and a target token of one sentence pair. An entry is a source stem and a target
stem that meet in some cell. Each round adds to an entry only as much as both directions agree on.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.progress import Progress, silent
from termloom.tagger.bilingual.alignment.hmm import Jumps, forward_backward
from termloom.tagger.bilingual.alignment.sentences import (
    Links,
    Sentences,
    batches,
    cut_long_pairs,
    padded,
    parts,
)
from termloom.tagger.bilingual.alignment.spelling import letter_pairs, likeness, stems_of
from termloom.tagger.bilingual.alignment.symmetrisation import symmetrise

DIAGONAL_ROUNDS, HMM_ROUNDS = 2, 3
SMOOTHING = 2.0  # how many occurrences of a stem count as unexplained
NULL = 0.03  # the null word's weight, where a word that is linked by chance has 1
COGNATE = 2.0  # the count that identical stems start with
FORGET = 0.7  # of a cell's own last count; without this, a rare word collects every stray neighbour
TRUST = 10  # how many pairs of the text a helper outweighs
WEAKEST = 0.1  # the strength below which a link is not reported


@dataclass
class Side:
    stem: Ints  # [tokens]
    offsets: Ints  # [sentences + 1]
    lengths: Ints  # [sentences]
    letters: Ints  # [2, stems] from `letter_pairs`


@dataclass
class Batch:
    pairs: Ints  # [B]
    weight: int  # how many times its counts are taken
    source: Ints  # [I, B] stems; 0 in the padding
    target: Ints  # [J, B]
    entry: Ints  # [I, J, B] int32
    agreed: Floats | None = None  # [I, J, B] each cell's count in the last round


def align_words(source: Sentences, target: Sentences, progress: Progress = silent, helpers: int = 0) -> Links:
    """Link the words of each sentence pair. A large text is aligned in parts, to bound memory.

    The last pairs may be `helpers`, such as a dictionary's entries: every part learns from them, and they get no links.
    """
    sides = []
    for side, offsets in zip((source, target), cut_long_pairs(source.offsets, target.offsets), strict=True):
        stems, stem = stems_of(side.words)
        sides.append(Side(stem[side.word], offsets, np.diff(offsets), letter_pairs(stems)))
    found = [Links(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32), np.zeros(0, bool))]
    end = source.offsets[-1 - helpers]
    cells, is_helper = sides[0].lengths * sides[1].lengths, sides[0].offsets[:-1] >= end
    rounds, runs = DIAGONAL_ROUNDS + HMM_ROUNDS, parts(cells * ~is_helper)
    for number, pairs in enumerate(runs):
        model = Model(sides[0], sides[1], pairs, np.flatnonzero(cells * is_helper))
        for done in range(rounds - 1):
            progress("Aligning words", number * rounds + done, len(runs) * rounds)
            model.train(with_hmm=done >= DIAGONAL_ROUNDS)
        found += model.links()
        del model  # before the next one is built
    names = ("source", "target", "strength", "chosen")
    columns = [np.concatenate([getattr(links, name) for links in found]) for name in names]
    order = np.argsort(columns[0], kind="stable")[: np.count_nonzero(columns[0] < end)]
    return Links(*(column[order] for column in columns))


class Model:
    def __init__(self, source: Side, target: Side, pairs: Ints, helpers: Ints) -> None:
        self.source, self.target = source, target
        self.jumps = Jumps(), Jumps()
        self.batches: list[Batch] = []
        width = target.letters.shape[1]
        keys = []  # for each batch, its distinct entries as source stem * width + target stem
        for members, weight in [
            (members, weight)
            for run, weight in ((pairs, 1), (helpers, TRUST))
            for members in batches(run, source.lengths, target.lengths)
        ]:
            rows, columns = (padded(s.stem, s.offsets[members], s.lengths[members]) for s in (source, target))
            cells = rows[:, None].astype(np.int64) * width + columns
            distinct, local = np.unique(cells, return_inverse=True)
            keys.append(distinct)
            self.batches.append(
                Batch(members, weight, rows, columns, local.astype(np.int32).reshape(cells.shape))
            )
        entries = np.sort(np.concatenate(keys))
        entries = entries[np.diff(entries, prepend=-1) > 0]
        for batch, distinct in zip(self.batches, keys, strict=True):
            batch.entry = np.searchsorted(entries, distinct).astype(np.int32)[batch.entry]

        alike = likeness(source.letters[:, entries // width], target.letters[:, entries % width])
        self.prior = (COGNATE * np.clip((alike - 0.4) / 0.6, 0, 1) ** 2).astype(np.float32)  # [entries]
        self.counts = self.prior
        self.source_frequency = _frequency([batch.source for batch in self.batches])  # [stems]
        self.target_frequency = _frequency([batch.target for batch in self.batches])

    def train(self, with_hmm: bool) -> None:
        counts = self.prior.copy()
        for batch in self.batches:
            direct, inverse = self._by_hmm(batch) if with_hmm else self._by_diagonal(batch)
            # The first rounds are so unsure that the plain product would count next to nothing.
            batch.agreed = direct * inverse if with_hmm else np.sqrt(direct * inverse)
            np.add.at(counts, batch.entry.ravel(), batch.agreed.ravel() * batch.weight)
        self.counts = counts
        for jumps in self.jumps if with_hmm else ():
            jumps.update()

    def links(self) -> Iterator[Links]:
        for batch in self.batches:
            direct, inverse = self._by_hmm(batch)
            strength, chosen = (direct + inverse) / 2, symmetrise(direct, inverse)
            cells = row, column, member = np.nonzero(strength > WEAKEST)
            source = (self.source.offsets[batch.pairs[member]] + row).astype(np.int32)
            target = (self.target.offsets[batch.pairs[member]] + column).astype(np.int32)
            yield Links(source, target, strength[cells], chosen[cells])

    def _emissions(self, batch: Batch) -> tuple[Floats, Floats]:
        """P(target stem | source stem) / P(target stem), and the inverse. Each is [I, J, B]."""
        counts = self.counts[batch.entry]
        if batch.agreed is not None:
            counts -= FORGET * batch.agreed
        rows, columns = self.source_frequency[batch.source][:, None], self.target_frequency[batch.target]
        inside = (batch.source > 0)[:, None] & (batch.target > 0)

        def emission(given: Floats, emitted: Floats, total: Floats) -> Floats:
            return (counts * (total / emitted) + SMOOTHING) / (given + (SMOOTHING - FORGET)) * inside

        totals = self.target_frequency.sum(), self.source_frequency.sum()
        return emission(rows, columns, totals[0]), emission(columns, rows, totals[1])

    def _by_diagonal(self, batch: Batch) -> tuple[Floats, Floats]:
        """Posteriors under IBM model 1 with a pull towards the diagonal. Each is [I, J, B]."""
        rows, columns = self._lengths(batch)
        down = (np.arange(len(batch.source), dtype=np.float32)[:, None] + 0.5) / rows.astype(np.float32)
        across = (np.arange(len(batch.target), dtype=np.float32)[:, None] + 0.5) / columns.astype(np.float32)
        pull = np.exp(-3 * np.abs(down[:, None] - across))
        direct, inverse = (emission * pull for emission in self._emissions(batch))
        direct /= direct.sum(axis=0) + NULL * rows.astype(np.float32) / 2
        inverse /= inverse.sum(axis=1, keepdims=True) + NULL * columns.astype(np.float32) / 2
        return direct, inverse

    def _by_hmm(self, batch: Batch) -> tuple[Floats, Floats]:
        rows, columns = self._lengths(batch)
        direct, inverse = self._emissions(batch)
        direct = forward_backward(direct.swapaxes(0, 1), _null(batch.target), rows, self.jumps[0])
        return direct.swapaxes(0, 1), forward_backward(inverse, _null(batch.source), columns, self.jumps[1])

    def _lengths(self, batch: Batch) -> tuple[Ints, Ints]:
        return self.source.lengths[batch.pairs], self.target.lengths[batch.pairs]


def _null(stems: Ints) -> Floats:
    return np.where(stems > 0, np.float32(NULL), np.float32(1))


def _frequency(stems: list[Ints]) -> Floats:
    counts = np.bincount(np.concatenate([batch.ravel() for batch in stems])).astype(np.float32)
    counts[0] = 1  # the padding
    return counts
