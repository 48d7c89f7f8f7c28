"""How candidates resemble each other: in their words, places in the text, profiles and meanings."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from termloom.arrays import Bools, Floats, Ints, ranges
from termloom.tagger.measures import Evidence
from termloom.tagger.measures.phrases import extend_hash
from termloom.tagger.measures.runs import Runs, distinct_pairs
from termloom.tagger.ranking.learned import PROFILE_SCALE
from termloom.tagger.ranking.meanings import load_meanings
from termloom.tagger.ranking.result import Ranking
from termloom.tagger.ranking.spelling import Spelling
from termloom.tagger.ranking.survey import FUNCTION_WORD, sample_occurrences

CLUE_BITS = 22  # clues are hashed to so many bits
FRAGMENT, ENDING, LONGEST_WORD = 4, 3, 40  # letters
PLACES = 6  # occurrences of a candidate that are looked at
PASSAGE, PASSAGES, THEMES = 48, 4000, 12


class Clues(NamedTuple):
    """A sparse matrix of what candidates can have in common, each weighted by how much it tells."""

    row: Ints
    clue: Ints
    weight: Floats


@dataclass
class Likeness:
    """It holds no reference to its `Evidence`, and so is freed with it."""

    words: Runs  # each candidate's content words
    lemma: Ints  # [content words]
    head: Ints  # [candidates] a lemma
    themes: Floats  # [lemmas, THEMES]

    def words_of(self, chosen: Ints) -> tuple[Runs, Ints]:
        counts = self.words.counts[chosen]
        return Runs(counts), self.lemma[ranges(self.words.first[chosen], counts)]

    def clues(self, evidence: Evidence, ranking: Ranking, chosen: Ints) -> Clues:
        """With a row for each chosen candidate."""
        rows, head, (words, lemma) = np.arange(len(chosen)), self.head[chosen], self.words_of(chosen)
        share = words.counts[words.owner] ** -0.5
        modifies = lemma != head[words.owner]
        used, number = np.unique(lemma, return_inverse=True)
        spelling = Spelling([f"<{evidence.lemmas[each][:LONGEST_WORD]}>" for each in used.tolist()])
        ending = spelling.affix(spelling.endings(), ENDING + 1)[number]
        of_word, fragment = spelling.fragments(FRAGMENT)
        pieces = Runs(of_word.counts[number])

        places, occurrence = sample_occurrences(evidence.candidates, chosen, PLACES)
        start, each = evidence.candidates.start[occurrence], 1 / places.counts[places.owner]
        end = start + evidence.candidates.size[occurrence]
        kinds = [
            (words.owner, lemma, 0.6 * share),
            (rows, head, np.full(len(rows), 0.4)),
            (words.owner, lemma, 0.7 * modifies),
            (words.owner, ending * np.uint64(2) + modifies, 0.2 + 0.1 * modifies),
            (
                words.owner[pieces.owner],
                fragment[ranges(of_word.first[number], pieces.counts)],
                (1.7 * share / np.sqrt(pieces.counts))[pieces.owner],
            ),
            (places.owner, start // 64, 0.7 * each),
            (places.owner, start // 512 * 2 + ranking.is_name[chosen][places.owner], 0.8 * each),
            (places.owner, start // 2048, 0.5 * each),
            (places.owner, evidence.lemma.take(start - 1, mode="clip"), 0.5 * each),
            (places.owner, evidence.lemma.take(end, mode="clip"), 0.5 * each),
        ]
        hashes = [
            extend_hash(np.full(1, kind << 40, np.uint64), clue) for kind, (_, clue, _) in enumerate(kinds)
        ]
        row, _, weight = map(np.concatenate, zip(*kinds, strict=True))
        return Clues(row, (np.concatenate(hashes) >> np.uint64(64 - CLUE_BITS)).astype(np.intp), weight)

    def points(self, evidence: Evidence, ranking: Ranking, chosen: Ints) -> Floats:
        """Profile, frequency, theme and meaning; typical points lie about 1.5 apart. [chosen, dimensions]"""
        words, lemma = self.words_of(chosen)
        used, number = np.unique(lemma, return_inverse=True)
        meanings = load_meanings().of([evidence.lemmas[each] for each in used.tolist()])
        senses = np.hstack([0.8 * self.themes[used], 1.3 * meanings])
        sense = np.stack([words.mean(column[number]) for column in senses.T], axis=1)
        frequency = np.log(evidence.frequency[chosen, None]) / 3
        points = np.hstack([ranking.profile[chosen] / PROFILE_SCALE, frequency, sense], dtype=np.float32)
        return (points - points.mean(axis=0)) / 3**0.5


_known: WeakKeyDictionary[Evidence, Likeness] = WeakKeyDictionary()


def likeness_of(evidence: Evidence) -> Likeness:
    if evidence not in _known:
        content = evidence.listed_frequency < FUNCTION_WORD
        head, lemma = evidence.word_at(evidence.candidates.head), evidence.word_lemma
        kept = content[lemma]
        kept[head] = True
        words = Runs(evidence.words[0].count(kept))
        _known[evidence] = Likeness(words, lemma[kept], lemma[head], _themes(evidence.lemma, content))
    return _known[evidence]


def _themes(text: Ints, content: Bools) -> Floats:
    """Unit vectors that are alike for words of the same passages: latent semantic analysis. [lemmas, THEMES]"""
    themes = np.zeros((len(content), THEMES), np.float32)
    count = len(text) // PASSAGE
    if count < 2 * THEMES:
        return themes
    sample = text[: count * PASSAGE].reshape(count, PASSAGE)[:: count // PASSAGES + 1]
    lemma, passage = distinct_pairs(sample[content[sample]], np.nonzero(content[sample])[0])
    seen, word, counts = np.unique(lemma, return_inverse=True, return_counts=True)
    if len(seen) < 2 * THEMES:
        return themes
    scale = (counts + 2.0) ** -0.5
    of_passage = np.random.default_rng(0).standard_normal((THEMES, len(sample)))
    for _ in range(6):  # power iteration
        of_word = np.array([np.bincount(word, row[passage]) for row in of_passage]) * scale
        of_passage = np.array([np.bincount(passage, row[word], len(sample)) for row in of_word * scale])
        of_passage = np.linalg.qr(of_passage.T)[0].T
    vectors = (of_word / (np.linalg.norm(of_word, axis=0) + 1e-9)).T
    themes[seen] = vectors - vectors.mean(axis=0)
    return themes
