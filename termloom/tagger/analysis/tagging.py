"""Tags and lemmas for tokens that are already cut."""

from dataclasses import replace

import numpy as np

from termloom.arrays import Bools, Ints, Numbering
from termloom.tagger.analysis.features import CASINGS, casings, word_features
from termloom.tagger.analysis.lemmatiser import Readings, restore_capitals
from termloom.tagger.analysis.model import Model
from termloom.tagger.analysis.network import Network
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.words import Words
from termloom.tagger.tokens import Tokens


def predict_tags(network: Network, words: Words, word: Ints, sentence_start: Bools, given: Bools) -> Ints:
    """Numbers into the network's `marked_tags`. `given` marks the tokens that another tool cut. [tokens]"""
    if not len(word):
        return np.zeros(0, np.int32)
    long = words.strings.length[words.own] >= 4
    casing = casings(words.case[word], long[word], sentence_start) + CASINGS * given
    return network.predict(word_features(words), word, casing, sentence_start).astype(np.int32)


def predict_lemmas(
    model: Model, words: Words, word: Ints, tag: Ints, tags: list[str]
) -> tuple[Numbering, Ints]:
    """The distinct lemmas, and each token's number among them."""
    reading_word, reading_tag, reading = distinct_pairs(word, tag, len(words), len(tags))
    lemmas = model.lemmatiser.lemmatise(words, Readings.of(reading_word, reading_tag, tags))
    upos = [name.partition("|")[0] for name in tags]
    restore_capitals(lemmas, words, reading_word, [upos[number] for number in reading_tag.tolist()])
    numbering = Numbering()
    return numbering, numbering.number(lemmas)[reading]


def with_lemmas_in_own_script(tokens: Tokens, spelling: Spelling) -> Tokens:
    """For readers outside Termloom, who expect a Cyrillic word to have a Cyrillic lemma."""
    word, lemma, pair = distinct_pairs(tokens.word, tokens.lemma, len(tokens.words), len(tokens.lemmas))
    pairs, lemmas = zip(word.tolist(), lemma.tolist(), strict=True), Numbering()
    numbers = lemmas.number(spelling.in_script_of(tokens.words[w], tokens.lemmas[n]) for w, n in pairs)
    return replace(tokens, lemmas=list(lemmas), lemma=numbers[pair])


def distinct_pairs(first: Ints, second: Ints, firsts: int, seconds: int) -> tuple[Ints, Ints, Ints]:
    """The two halves of each distinct pair, and the pair of each item."""
    # Most tokens carry their word's usual tag, so only the others need sorting.
    usual = np.full(firsts, -1, np.int64)
    usual[first] = second
    present = np.flatnonzero(usual >= 0)
    pair = (np.cumsum(usual >= 0) - 1)[first]
    others = np.flatnonzero(usual[first] != second)
    codes, inverse = np.unique(first[others].astype(np.int64) * seconds + second[others], return_inverse=True)
    pair[others] = len(present) + inverse
    return (
        np.concatenate([present, codes // seconds]),
        np.concatenate([usual[present], codes % seconds]),
        pair,
    )
