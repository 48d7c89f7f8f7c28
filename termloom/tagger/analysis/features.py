"""What the tagger sees of each word, and of each token's place in its sentence."""

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.analysis.hashing import Hashes, combine
from termloom.tagger.analysis.words import LOWER, TITLE, UNCASED, UPPER, Words

IDENTITY_COLUMNS = 2  # the first features name the very word; training hides them from rare words
CASINGS = 5 * 2 * 3
PROSE, TITLE_CASE, CAPITALS = range(3)


def word_features(words: Words) -> Hashes:
    """[features, words]"""
    strings, lexicon, row = words.strings, words.lexicon, words.row
    whole = strings.whole[words.own]
    root, ending, root_row = words.roots()
    by_tail = words.tail > 0
    guess, root_guess = lexicon.guess[row], lexicon.guess[root_row]
    length = strings.length[words.own]
    mutation = strings.prefix(2)[words.own] * (words.bare != words.own)
    columns = [
        strings.whole[words.bare],
        combine(whole, words.case),
        root,
        ending,
        *(strings.suffix(size)[words.own] for size in range(1, 6)),
        *(strings.prefix(size)[words.bare] for size in (2, 4)),
        combine(words.shapes(), np.minimum(length, 5), mutation),
        combine(lexicon.seen[words.own_row], np.minimum(words.tail, 7), words.case > LOWER),
        lexicon.entry[row],
        combine(guess[:, 0], by_tail),
        guess[:, 1],
        guess[:, 2],
        combine(root_guess[:, 0], lexicon.lemma_of[root_row] > 0),
    ]
    return np.stack([combine(column, number) for number, column in enumerate(columns)])


def sentence_styles(case: Ints, long: Bools, sentence_start: Bools) -> Ints:
    """PROSE, TITLE_CASE or CAPITALS, for the sentence of each token. `long` marks words of four letters."""
    starts = np.flatnonzero(sentence_start)

    def count(tokens: Bools) -> Ints:
        return np.add.reduceat(tokens, starts, dtype=np.int32)

    titled = (count(long & (case == LOWER)) == 0) & (count((case == TITLE) & ~sentence_start) > 0)
    capitals = (count(case == LOWER) == 0) & (count(long & (case == UPPER)) > count(long & (case == TITLE)))
    style = np.where(capitals, CAPITALS, np.where(titled, TITLE_CASE, PROSE)).astype(np.int32)
    return np.repeat(style, np.diff(starts, append=len(case)))


def casings(case: Ints, long: Bools, sentence_start: Bools) -> Ints:
    """How much each token's capitals say: a number below CASINGS. [tokens]"""
    opens = sentence_start.copy()
    opens[1:] |= sentence_start[:-1] & (case[:-1] == UNCASED) & ~sentence_start[1:]  # after a quote or bullet
    return (sentence_styles(case, long, sentence_start) * 2 + opens) * 5 + case
