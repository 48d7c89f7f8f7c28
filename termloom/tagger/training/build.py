"""Trains every part of a language from its materials, in the order in which they need each other."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from termloom.tagger.analysis.lexicon import frequency_steps, per_million
from termloom.tagger.analysis.model import Model
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.tagging import predict_lemmas, predict_tags
from termloom.tagger.analysis.words import Words
from termloom.tagger.training.materials import Entry, Example

_OTHER_SOURCES = 0.3  # how much their lemmas count beside those of source 0


def attested_entries(examples: Iterable[Example]) -> dict[Entry, float]:
    counts: dict[Entry, float] = defaultdict(float)
    for example in examples:
        for form, lemma, tag, _ in example.tokens:
            if lemma and tag and not example.invented:
                counts[Entry(form, lemma, tag)] += example.weight * (_OTHER_SOURCES if example.source else 1)
    return counts


def count_lemmas(model: Model, spelling: Spelling, forms: list[str]) -> None:
    """Fill in the lemma frequencies: each form's goes to its lemma out of context."""
    lexicon, words = model.lexicon, Words(forms, spelling, model.lexicon)
    word, alone = np.arange(len(forms)), np.ones(len(forms), bool)
    tag = predict_tags(model, words, word, alone, ~alone)
    lemmas, lemma = predict_lemmas(model, words, word, tag, model.network.marked_tags)
    rows = lexicon.rows(list(lemmas))[lemma]
    own = per_million(lexicon.form_frequency)
    totals = np.bincount(rows[rows > 0], own[1:][rows > 0], len(own))
    # A form that is mostly another lemma's may be a lemma too: "building".
    lexicon.lemma_frequency = frequency_steps(np.maximum(totals, own))
