"""Learns the lemmatiser's rules, their weights and their exceptions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from termloom.arrays import Bools, Floats, Ints, Numbering, offsets_of, ranges
from termloom.tagger.analysis.hashing import Hashes, Keys, Strings, combine, keys_of
from termloom.tagger.analysis.lemmatiser import (
    LONGEST_CUT,
    WEIGHT_BITS,
    Lemmatiser,
    Readings,
    boundaries,
    rule_hashes,
)
from termloom.tagger.analysis.lexicon import Lexicon
from termloom.tagger.analysis.spelling import Spelling, shared_length
from termloom.tagger.analysis.words import Words
from termloom.tagger.training.materials import Entry
from termloom.tagger.training.treebank import upos_of

_Votes = dict[tuple[str, str], dict[str, float]]  # a word and a tag -> lemma -> count
_ROUNDS, _BATCH, _RATE = 8, 128, 0.15


def edit_of(word: str, unmutated: str, lemma: str) -> tuple[bool, str, str]:
    """The shortest way from a word to its lemma: whether to unmutate it, the letters to cut, and those to add."""
    shared, shared_bare = (shared_length(spelling, lemma) for spelling in (word, unmutated))
    if len(unmutated) - 2 * shared_bare < len(word) - 2 * shared:
        return True, unmutated[shared_bare:], lemma[shared_bare:]
    return False, word[shared:], lemma[shared:]


def train_lemmatiser(
    attested: Mapping[Entry, float], listed: Iterable[Entry], spelling: Spelling, lexicon: Lexicon
) -> Lemmatiser:
    """`attested` counts the treebanks' words. `listed` are a dictionary's, which only teach the rules."""
    entries = [*attested, *listed] or [Entry("-", "-", "PUNCT")]
    written, tags = Numbering(), Numbering()
    word, tag = written.number(e.form for e in entries), tags.number(e.tag for e in entries)
    words, readings = Words(list(written), spelling, lexicon), Readings.of(word, tag, list(tags))
    lemmas = spelling.normalise_all([entry.lemma for entry in entries])
    plain = [
        Entry(words.plain[number], lemma, e.tag)
        for number, lemma, e in zip(word, lemmas, entries, strict=True)
    ]
    bare = [words.spellings[number] for number in words.bare[word]]

    rule_keys, first_rule, rule_ending, endings = _rules(plain, bare, lexicon)
    lemma_keys, lemma_forms = _known_lemmas(plain[: len(attested)])
    no_weights, no_keys = np.zeros(2**WEIGHT_BITS, np.float32), np.zeros(0, np.uint32)
    model = Lemmatiser(
        rule_keys, first_rule, rule_ending, endings, lemma_keys, lemma_forms, no_weights, no_keys, [""]
    )

    # A dictionary always agrees with its own entries, so half of them are learned without its help.
    hidden = np.setdiff1d(word[len(attested) :: 2], word[: len(attested)])
    words.rule[hidden] = 0
    marks, right = boundaries(words), Strings(lemmas).whole
    own = np.where(np.arange(len(entries)) < len(attested), right, 0).astype(np.uint64)
    proposals = model.propose(words, readings, marks)
    features, prior, proposed = model.features(words, readings, proposals, marks, own)
    counts = np.array([*attested.values(), *[0.3] * (len(entries) - len(attested))])
    model.weights = _fit(
        features, prior, proposals.reading, proposed == right[proposals.reading], np.minimum(counts, 1)
    )

    predicted = model.lemmatise(words, readings[: len(attested)])
    keys, exceptions = _exceptions(plain, list(attested.values()), predicted)
    return replace(model, exception_keys=keys, exceptions=exceptions)


def _rules(
    entries: list[Entry], unmutated: list[str], lexicon: Lexicon
) -> tuple[Keys, Ints, Ints, list[str]]:
    """The edits that at least two lemmas need."""
    lemmas = defaultdict(set)
    for (word, lemma, tag), bare in zip(entries, unmutated, strict=True):
        _, cut, added = edit_of(word, bare, lemma)
        cut = cut.removeprefix("-")
        if (cut or added) and len(cut) <= LONGEST_CUT and len(cut) < len(word):
            lemmas[upos_of(tag), cut, added].add((lemma, cut or word[-1]))
    rules = {
        (upos, letters, len(cut), added)
        for (upos, cut, added), uses in lemmas.items()
        for _, letters in uses
        if len(uses) > 1 or (len(cut) > 1 and not added)
    }
    # A case ending of nouns is one of names and adjectives too.
    nominal = ("NOUN", "PROPN", "ADJ", "DET", "NUM", "X")
    rules |= {(other, *rule[1:]) for rule in rules if rule[0] in nominal and not rule[3] for other in nominal}
    upos, letters, cuts, additions = zip(*sorted(rules) or [("", "", 0, "")], strict=True)
    keys = keys_of(rule_hashes(Strings(letters).whole, Strings(upos).whole, np.array(cuts)))
    endings = Numbering()
    ending = np.where(
        [bool(text) for text in additions], endings.number(additions) + len(lexicon.rule_endings), 0
    )
    distinct, counts = np.unique(keys, return_counts=True)
    first = offsets_of([0, *counts.tolist()])
    return distinct, first, ending[np.argsort(keys, kind="stable")], [*lexicon.rule_endings, *endings]


def _known_lemmas(entries: list[Entry]) -> tuple[Keys, Ints]:
    alone = Strings([lemma for _, lemma in {entry[:2] for entry in entries}]).whole
    uses = list({(word, lemma, upos_of(tag)) for word, lemma, tag in entries})
    with_upos = combine(Strings([use[1] for use in uses]).whole, Strings([use[2] for use in uses]).whole)
    keys, counts = np.unique(keys_of(np.concatenate([alone, with_upos])), return_counts=True)
    return keys, np.append(0, np.minimum(counts, 5)).astype(np.int8)


def _fit(features: Ints, prior: Floats, reading: Ints, right: Bools, importance: Floats) -> Floats:
    """Weights under which each reading's right proposals are likely, by AdaGrad."""
    random = np.random.default_rng(0)
    sizes, rights = np.bincount(reading), np.bincount(reading, right)
    offsets, useful = offsets_of(sizes), np.flatnonzero((rights > 0) & (rights < sizes))
    weights, squares = np.zeros(2**WEIGHT_BITS), np.full(2**WEIGHT_BITS, 0.3)
    step = np.zeros(2**WEIGHT_BITS)
    for _ in range(max(_ROUNDS, min(40, 200 * _BATCH // (len(useful) + 1)))):
        for batch in np.array_split(random.permutation(useful), len(useful) // _BATCH + 1):
            rows, group = ranges(offsets[batch], sizes[batch]), np.repeat(np.arange(len(batch)), sizes[batch])
            own = features[:, rows]
            kept = (random.random((len(own), len(batch))) > 0.1)[:, group]
            odds = np.exp(np.clip((weights[own] * kept).sum(axis=0) + prior[rows], -50, 50))
            good = odds * right[rows]
            error = odds / np.bincount(group, odds)[group] - good / np.bincount(group, good)[group]
            np.add.at(step, own.ravel(), (error * importance[batch][group] * kept).ravel())
            gradient = step[own]
            squares[own] += gradient**2
            weights[own] -= _RATE * gradient / np.sqrt(squares[own])
            step[own] = 0
    return (np.rint(weights * 64) / 64).astype(np.float32)


def _winner(votes: dict[str, float]) -> str:
    return max(votes, key=votes.__getitem__)


def _exceptions(entries: list[Entry], counts: list[float], predicted: list[str]) -> tuple[Keys, list[str]]:
    """The treebank's lemmas that the rules miss, for a part of speech or, where tags disagree, for a tag."""
    by_tag: _Votes = defaultdict(lambda: defaultdict(float))
    by_upos: _Votes = defaultdict(lambda: defaultdict(float))
    for (word, lemma, tag), count in zip(entries, counts, strict=False):
        by_tag[word, tag][lemma] += count
        by_upos[word, upos_of(tag)][lemma] += count
    general, special = {}, {}
    for (word, _, tag), guess in zip(entries, predicted, strict=False):
        if guess != _winner(by_tag[word, tag]):
            general[word, upos_of(tag)] = _winner(by_upos[word, upos_of(tag)])
    for (word, tag), lemmas in by_tag.items():
        lemma = _winner(lemmas)
        if general.get((word, upos_of(tag)), lemma) != lemma:
            special[word, tag] = lemma

    def hashes(pairs: Iterable[tuple[str, str]], *mark: int) -> Hashes:
        return combine(*(Strings([pair[side] for pair in pairs]).whole for side in (0, 1)), *mark)

    keys, first = np.unique(keys_of(np.concatenate([hashes(general), hashes(special, 1)])), return_index=True)
    lemmas_in_order = [*general.values(), *special.values()]
    return keys, ["", *(lemmas_in_order[number] for number in first)]
