"""Trains the tagger's network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering, offsets_of, owners, ranges
from termloom.progress import Progress
from termloom.tagger.analysis.features import CASINGS, IDENTITY_COLUMNS, casings, word_features
from termloom.tagger.analysis.hashing import KeyTable, keys_of
from termloom.tagger.analysis.lexicon import Lexicon
from termloom.tagger.analysis.network import TERM_MARKS, Network, spaced
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.words import Words
from termloom.tagger.training.learning import Dropout, Vectors, Weights, choice_gradient, with_ones
from termloom.tagger.training.materials import Example
from termloom.tagger.training.treebank import upos_of


@dataclass(frozen=True)
class Schedule:
    rounds: int = 16
    fewest_steps: int = 300  # a small treebank needs more rounds
    width: int = 56
    layers: int = 4
    batch: int = 640  # tokens
    rate: float = 0.004
    vector_rate: float = 0.06
    caution: float = 0.01
    decay: float = 0.05
    dropout: float = 0.1
    feature_dropout: float = 0.2
    word_dropout: float = 2.0  # a word seen n times hides its identity with chance this / (this + n)
    smoothing: float = 0.02
    most_features: int = 36_000
    blend: Sequence[float] = (1,)  # how far the model follows the conventions of each source
    teachers: int = 0  # networks that are trained first, to tag the raw text for the last one
    seed: int = 0


class Lessons:
    """The examples as arrays."""

    def __init__(
        self, examples: Sequence[Example], spelling: Spelling, lexicon: Lexicon, most_features: int
    ) -> None:
        tokens = [token for example in examples for token in example.tokens]
        self.offsets = offsets_of([len(example.tokens) for example in examples])  # [examples + 1]
        self.weight = np.array([example.weight for example in examples])  # [examples]
        self.given = np.array([0.5 if e.given is None else e.given for e in examples])  # [examples] a chance
        self.example = owners(self.offsets)  # [tokens], like all below
        self.source = np.array([example.source for example in examples])[self.example]
        self.sentence_start = np.diff(self.example, prepend=-1) > 0
        self.term = np.array([token.term for token in tokens])

        written = Numbering()
        self.word = written.number(token.form for token in tokens)
        words = Words(list(written), spelling, lexicon)
        long = words.strings.length[words.own] >= 4
        self.casing = casings(words.case[self.word], long[self.word], self.sentence_start)
        real = self.weight[self.example] * np.array([not e.invented for e in examples])[self.example]
        counts = np.bincount(self.word, real, len(words)).astype(float)
        same = Numbering().number(words.plain)
        self.count = np.bincount(same, counts)[same][self.word]
        self._number_features(words, counts, most_features)
        self._number_tags(
            [token.tag for token in tokens], np.array([e.has_features for e in examples])[self.example]
        )

    def _number_features(self, words: Words, counts: Floats, most: int) -> None:
        features = word_features(words)  # [features of a word, words]
        keys, feature = np.unique(keys_of(features).ravel(), return_inverse=True)
        # A feature of one word alone says no more than the word's own does.
        spread = np.bincount(feature, np.tile(counts > 0, len(features)))
        uses = np.bincount(feature, np.tile(counts, len(features)))
        worth = np.where((spread > 1) | (uses > 2), uses, 0)
        own = feature[: len(words)]
        worth[own] = uses[own] * 2.5
        best = np.argsort(-worth, kind="stable")[: min(most, np.count_nonzero(worth))]
        self.keys = keys[np.sort(best)]
        self.rows = KeyTable(self.keys).find(features)

    def _number_tags(self, tags: list[str], has_features: Bools) -> None:
        full = {tag for tag, known in zip(tags, has_features, strict=True) if known and tag}
        parts = sorted({upos_of(tag) for tag in tags if tag})
        full |= set(parts) - {upos_of(tag) for tag in full}
        self.tags = sorted(full, key=lambda tag: (upos_of(tag), tag))
        self.first_tag = offsets_of(np.bincount([parts.index(upos_of(tag)) for tag in self.tags]))
        tag_number = {tag: number for number, tag in enumerate(self.tags)}
        upos_number = {upos: number for number, upos in enumerate(parts)}
        self.upos = np.array([upos_number.get(upos_of(tag), -1) for tag in tags])
        self.tag = np.where(has_features, [tag_number.get(tag, -1) for tag in tags], -1)

    def batches(self, size: int, random: np.random.Generator) -> list[Ints]:
        """One round: the tokens of a fresh sample of the examples, shuffled, in batches of whole sentences."""
        order = random.permutation(len(self.weight))
        order = order[random.random(len(order)) < self.weight[order]]
        sizes = np.diff(self.offsets)[order]
        ends = offsets_of(sizes)[:-1]
        cuts = ends[np.flatnonzero(np.diff(ends // size)) + 1]
        return np.split(ranges(self.offsets[order], sizes), cuts) if len(order) else []


class Learner:
    """The network of `analysis.network`, with its gradients."""

    def __init__(self, lessons: Lessons, schedule: Schedule) -> None:
        self.lessons, self.schedule = lessons, schedule
        self.random = random = np.random.default_rng(schedule.seed)
        width, decay = schedule.width, schedule.decay
        self.first_casing = len(lessons.keys) + 1  # these follow the words' features in `vectors`
        self.first_cutting = self.first_casing + CASINGS
        self.first_source = self.first_cutting + 2
        self.vectors = Vectors(self.first_source + int(lessons.source.max()), width, schedule.caution)
        self.layers = [
            Weights(random.normal(0, (3 * width) ** -0.5, (3 * width + 1, width)), decay)
            for _ in range(schedule.layers)
        ]
        # A tag's weights are its own plus those of its features, so rare tags learn from common ones.
        names = Numbering()
        shares = [names.number([tag, *tag.split("|")[1:]]) for tag in lessons.tags]
        self.shares = np.zeros((len(names), len(lessons.tags)), np.float32)
        for tag, own in enumerate(shares):
            self.shares[own, tag] = 1
        marks = len(TERM_MARKS) if lessons.term.max() >= 0 else 0
        self.upos, self.tag, self.term = (
            Weights(random.normal(0, spread, (width + 1, size)), decay)
            for size, spread in ((len(lessons.first_tag) - 1, 0.1), (len(names), 0.03), (marks, 0.1))
        )
        self.dropout = Dropout(schedule.dropout, random)

    def _rows(self, tokens: Ints) -> Ints:
        lessons, schedule, random = self.lessons, self.schedule, self.random
        rows = lessons.rows[:, lessons.word[tokens]]
        rows *= random.random(rows.shape, np.float32) >= schedule.feature_dropout
        hiding = schedule.word_dropout / (schedule.word_dropout + lessons.count[tokens])
        rows[:IDENTITY_COLUMNS] *= random.random(len(tokens)) >= hiding
        given = random.random(len(tokens)) < lessons.given[lessons.example[tokens]]
        casing, source = (
            self.first_casing + lessons.casing[tokens],
            self.first_source + lessons.source[tokens],
        )
        return np.vstack([rows, casing, self.first_cutting + given, source])

    def learn(self, tokens: Ints, pace: float) -> None:
        width, rate = self.schedule.width, self.schedule.rate * pace
        rows, row = self._rows(tokens), spaced(self.lessons.sentence_start[tokens])
        size = int(row[-1]) + 2
        gaps = np.ones(size, bool)
        gaps[row] = False
        first_mask = self.dropout.mask((len(tokens), width))
        state = np.zeros((size, width), np.float32)
        state[row] = self.vectors.sum(rows) * first_mask
        memory = []
        for layer in self.layers:
            windows = np.concatenate(
                [state[:-2], state[1:-1], state[2:], np.ones_like(state[2:, :1])], axis=1
            )
            change = windows @ layer.value
            gate = (change > 0) * self.dropout.mask(change.shape)
            gate[gaps[1:-1]] = 0
            state[1:-1] += change * gate
            memory.append((windows, gate))

        gradient = np.zeros_like(state)
        gradient[row] = self._learn_choices(tokens, with_ones(state[row]), rate)[:, :-1]
        for layer, (windows, gate) in zip(self.layers[::-1], memory[::-1], strict=True):
            gate *= gradient[1:-1]
            back = gate @ layer.value[:-1].T
            layer.learn(windows.T @ gate, rate)
            for shift in range(3):
                gradient[shift : size - 2 + shift] += back[:, shift * width : (shift + 1) * width]
        self.vectors.learn(rows, gradient[row] * first_mask, self.schedule.vector_rate * min(1, 2 * pace))

    def _learn_choices(self, tokens: Ints, states: Floats, rate: float) -> Floats:
        """Teach the output weights, and give the gradient of the states."""
        lessons = self.lessons
        upos, tag = lessons.upos[tokens], lessons.tag[tokens]
        gradient = np.zeros_like(states)
        for weights, right in (self.upos, upos), (self.term, lessons.term[tokens]):
            if weights.value.size:
                error = choice_gradient(states @ weights.value, right, self.schedule.smoothing)
                gradient += error @ weights.value.T
                weights.learn(states.T @ error, rate)
        tag_weights = self.tag.value @ self.shares
        tag_gradient = np.zeros_like(tag_weights)
        for number in np.flatnonzero(np.diff(lessons.first_tag) > 1):
            own = slice(*lessons.first_tag[number : number + 2])
            if len(rows := np.flatnonzero((upos == number) & (tag >= 0))):
                some = states[rows]
                error = choice_gradient(some @ tag_weights[:, own], tag[rows] - own.start)
                gradient[rows] += error @ tag_weights[:, own].T
                tag_gradient[:, own] = some.T @ error
        self.tag.learn(tag_gradient @ self.shares.T, rate)
        return gradient

    def network(self) -> Network:
        vectors = self.vectors.value
        own = vectors[: self.first_casing] * (1 - self.schedule.feature_dropout)
        scale = max(float(np.abs(own).max()) / 127, 1 / 40)  # finer steps add size and no accuracy
        blend = np.array(self.schedule.blend, np.float32)
        conventions = blend @ vectors[self.first_source : self.first_source + len(blend)]
        cutting = vectors[self.first_cutting : self.first_source, None] + conventions
        layers = np.stack([layer.value for layer in self.layers])
        return Network(
            self.lessons.keys,
            np.rint(own / scale).astype(np.int8),
            float(np.float32(scale)),
            vectors[self.first_casing : self.first_cutting] + cutting,
            layers[:, :-1].copy(),
            layers[:, -1].copy(),
            self.lessons.tags,
            self.lessons.first_tag,
            self.upos.value,
            self.tag.value @ self.shares,
            self.term.value,
        )


def train_network(
    examples: Sequence[Example], spelling: Spelling, lexicon: Lexicon, schedule: Schedule, progress: Progress
) -> Network:
    lessons = Lessons(examples, spelling, lexicon, schedule.most_features)
    learner = Learner(lessons, schedule)
    a_round = np.ceil(lessons.weight @ np.diff(lessons.offsets) / schedule.batch)
    steps, step = max(int(a_round) * schedule.rounds, schedule.fewest_steps), 0
    while step < steps:
        progress("Learning to tag", step, steps)
        for tokens in lessons.batches(schedule.batch, learner.random)[: steps - step]:
            learner.learn(tokens, min((step + 1) / 50, 1 - step / steps))
            step += 1
    return learner.network()
