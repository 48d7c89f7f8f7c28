"""Guesses the part of speech of every word in the lexicon, from evidence too costly to gather while tagging.

The evidence is which related forms exist, what the dictionaries say, how the treebank tags the word's relatives,
and its neighbours in raw text. No word's guess has seen that word's own tags, so the tagger learns to trust the
guesses only as far as they hold for words that the treebank lacks.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from termloom.arrays import Floats, Ints, Numbering
from termloom.tagger.analysis.features import word_features
from termloom.tagger.analysis.hashing import KeyTable, Strings, combine, keys_of
from termloom.tagger.analysis.lexicon import frequency_steps
from termloom.tagger.analysis.words import Words
from termloom.tagger.training.learning import Dropout, Vectors, Weights, softmax, with_ones
from termloom.tagger.training.lemmatiser import edit_of
from termloom.tagger.training.materials import Entry
from termloom.tagger.training.raw import RawText
from termloom.tagger.training.treebank import upos_of

_FOLDS, _ROUNDS, _BATCH, _WIDTH = 5, 10, 256, 96
_ENDINGS, _FEWEST_WORDS, _CHUNK = 28, 500, 16_384
_GRADES = 8


class Answers:
    """What the treebanks say of the lexicon's words."""

    def __init__(self, attested: Mapping[Entry, float], words: Words) -> None:
        forms, lemmas = (words.spelling.normalise_all([entry[side] for entry in attested]) for side in (0, 1))
        edits = [edit_of(form, form, lemma) for form, lemma in dict.fromkeys(zip(forms, lemmas, strict=True))]
        endings = Counter(ending for edit in edits for ending in edit[1:] if 0 < len(ending) < 6)
        self.endings = ["", *(ending for ending, _ in endings.most_common(_ENDINGS - 1))]
        counts, word = np.array(list(attested.values())), words.lexicon.rows(forms) - 1
        self.word, answer = np.unique(word, return_inverse=True)  # [answers]
        questions = (
            [upos_of(entry.tag) for entry in attested],
            [
                " ".join(f for f in entry.tag.split("|") if f.startswith(("Gender=", "Number=")))
                for entry in attested
            ],
            ["yes" if form == lemma else "no" for form, lemma in zip(forms, lemmas, strict=True)],
        )
        self.shares: list[Floats] = []  # for each question, [answers, choices]
        for labels, start in zip(questions, ([], [], ["no", "yes"]), strict=True):
            choices = Numbering()
            choices.number(start)
            choice = np.minimum(choices.number(labels), 29)
            table = np.zeros((len(self.word), max(2, choice.max() + 1)), np.float32)
            np.add.at(table, (answer, choice), counts)
            self.shares.append((table / table.sum(axis=1, keepdims=True))[self.word >= 0])
        self.word = self.word[self.word >= 0]


class Clues:
    """The guesser's input, for any of the lexicon's words."""

    def __init__(self, words: Words, answers: Answers, seen: Mapping[str, float], raw: RawText) -> None:
        self.words, self.endings = words, Strings(answers.endings).whole
        keys, first = np.unique(keys_of(Strings(list(seen)).whole), return_index=True)
        self.seen = KeyTable(keys)
        self.level = np.append(0, frequency_steps(np.array(list(seen.values()))[first]) / 100).astype(
            np.float32
        )
        self.neighbours = raw.neighbours(words.lexicon)

        root, _, root_row = words.roots()
        self.root_row = root_row
        _, self.family = np.unique(root, return_inverse=True)
        own = np.hstack(answers.shares[:2])
        self.own = np.zeros((len(words), own.shape[1]), np.float32)
        self.own[answers.word] = own
        self.family_tags = np.zeros((self.family.max() + 1, own.shape[1]), np.float32)
        np.add.at(self.family_tags, self.family[answers.word], own)

        features = np.vstack([word_features(words)[3:14], combine(words.lexicon.entry[root_row], 99)])
        keys, counts = np.unique(keys_of(features[:, answers.word]), return_counts=True)
        self.features = KeyTable(keys[counts > 2])
        self.rows = self.features.find(features)  # [features of a word, words]

    def measures(self, word: Ints) -> Floats:
        """[words, measures]"""
        strings, lexicon = self.words.strings, self.words.lexicon
        source = self.words.bare[word]
        length = strings.length[source]
        stems = [length, np.maximum(length - 1, 1), np.maximum(length - 2, 1), self.words.rule_stem[word]]
        related = [
            self.level[
                self.seen.find(strings.joined(source, 0, np.minimum(stem, length), self.endings[:, None]))
            ].T
            for stem in stems
        ]
        own_level = related[0][:, :1]
        relatives = self.family_tags[self.family[word]] - self.own[word]
        relatives /= relatives.sum(axis=1, keepdims=True) / 4 + 0.25
        lemma_of = [
            lexicon.lemma_of[row][:, None] >> np.arange(8) & 1 for row in (word + 1, self.root_row[word])
        ]
        compared = np.where(related[0] > 0, related[0] - own_level, 0) * 3
        columns = [*related, compared, relatives, *lemma_of, self.neighbours[word + 1], length[:, None] / 10]
        return with_ones(np.hstack(columns, dtype=np.float32))


class Guesser:
    """One hidden layer over the clues, and an output for each question."""

    def __init__(self, clues: Clues, rows: Ints, measures: Floats, shares: list[Floats]) -> None:
        random = np.random.default_rng(0)
        self.vectors = Vectors(len(clues.features.keys), _WIDTH, 0.05)
        self.inner = Weights(random.normal(0, 0.05, (measures.shape[1], _WIDTH)), 0.1)
        self.outer = Weights(random.normal(0, 0.1, (_WIDTH + 1, sum(part.shape[1] for part in shares))), 0.1)
        self.cuts = np.cumsum([part.shape[1] for part in shares])[:-1]
        right, dropout = np.hstack(shares), Dropout(0.25, random)
        order = np.concatenate([random.permutation(len(right)) for _ in range(_ROUNDS)])
        batches = np.array_split(order, max(len(order) // _BATCH, 100))
        for step, batch in enumerate(batches):
            pace = 1 - step / len(batches)
            some = rows[:, batch] * (random.random((len(rows), len(batch))) > 0.25)
            hidden = self.vectors.sum(some) + measures[batch] @ self.inner.value
            gate = (hidden > 0) * dropout.mask(hidden.shape)
            hidden = with_ones(hidden * gate)
            error = np.hstack(self._choose(hidden)) - right[batch]
            back = error @ self.outer.value[:-1].T * gate
            self.outer.learn(hidden.T @ error, 0.008 * pace)
            self.inner.learn(measures[batch].T @ back, 0.008 * pace)
            self.vectors.learn(some, back, 0.06 * pace)

    def _choose(self, hidden: Floats) -> list[Floats]:
        return [softmax(scores) for scores in np.split(hidden @ self.outer.value, self.cuts, axis=1)]

    def guess(self, rows: Ints, measures: Floats) -> Ints:
        """Rows of `Lexicon.guess`."""
        hidden = np.maximum(self.vectors.sum(rows) * 0.75 + measures @ self.inner.value, 0)
        upos, agreement, is_lemma = self._choose(with_ones(hidden))
        every, ranked = np.arange(len(upos)), np.argsort(-upos, axis=1)
        first, second = upos[every, ranked[:, 0]], upos[every, ranked[:, 1]]
        columns = [
            (ranked[:, 0] + 1) * _GRADES + np.digitize(first, [0.45, 0.65, 0.8, 0.92, 0.98]),
            (second > 0.04) * ((ranked[:, 1] + 1) * _GRADES + np.digitize(second, [0.12, 0.28])),
            (agreement.argmax(axis=1) + 1) * _GRADES + np.digitize(agreement.max(axis=1), [0.6, 0.85]),
            1 + np.digitize(is_lemma[:, 1], [0.03, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97]),
        ]
        return np.stack(columns, axis=1)


def guess_words(
    words: Words, attested: Mapping[Entry, float], seen: Mapping[str, float], raw: RawText
) -> Ints:
    """`Lexicon.guess`, where `words` holds the lexicon's words in order."""
    guesses = np.zeros((len(words) + 1, 4), np.uint8)
    if not attested or len((answers := Answers(attested, words)).word) < _FEWEST_WORDS:
        return guesses
    clues = Clues(words, answers, seen, raw)
    measures = clues.measures(answers.word)
    fold = words.lexicon.keys % _FOLDS
    for number in range(_FOLDS):
        others = fold[answers.word] != number
        shares = [part[others] for part in answers.shares]
        guesser = Guesser(clues, clues.rows[:, answers.word[others]], measures[others], shares)
        own = np.flatnonzero(fold == number)
        for word in np.array_split(own, len(own) // _CHUNK + 1):
            guesses[word + 1] = guesser.guess(clues.rows[:, word], clues.measures(word))
    return guesses
