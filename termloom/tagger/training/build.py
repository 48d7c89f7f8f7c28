"""Trains every part of a language from its materials, in the order in which they need each other."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from termloom.progress import Progress
from termloom.tagger.analysis.lexicon import Lexicon, frequency_steps, per_million
from termloom.tagger.analysis.model import Model
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.analysis.tagging import predict_lemmas, predict_tags
from termloom.tagger.analysis.tokeniser import Tokeniser
from termloom.tagger.analysis.words import Words
from termloom.tagger.training.guesser import guess_words
from termloom.tagger.training.lemmatiser import train_lemmatiser
from termloom.tagger.training.lexicon import Dictionary, build_lexicon
from termloom.tagger.training.materials import Entry, Example, Materials
from termloom.tagger.training.network import Schedule, train_network
from termloom.tagger.training.raw import RawText
from termloom.tagger.training.teaching import taught_examples
from termloom.tagger.training.treebank import headings_of, upos_of
from termloom.tagger.training.variations import homographs
from termloom.tagger.training.weak import mark_terms, weak_examples, with_pattern_marks

_OTHER_SOURCES = 0.3  # how much their lemmas count beside those of source 0
_MOST_LISTED = 12_000  # dictionary entries that teach the lemmatiser
_MOST_WEAK = 300_000  # tokens of raw text in a round of training


class Builder:
    def __init__(self, materials: Materials, tokeniser: Tokeniser, spelling: Spelling) -> None:
        self.materials, self.tokeniser, self.spelling = materials, tokeniser, spelling
        self.attested = _attested_entries(materials.examples)
        self.dictionary = Dictionary(materials.dictionary, spelling)
        self.raw = RawText(materials.raw, tokeniser, spelling)

    def build(self, schedule: Schedule, progress: Progress) -> Model:
        examples = self.examples()
        progress("Studying the words", 0, 0)
        lexicon, words = self.lexicon()
        if teachers := [
            train_network(examples, self.spelling, lexicon, replace(schedule, seed=seed + 1), progress)
            for seed in range(schedule.teachers)
        ]:
            source = 1 + max(example.source for example in examples)
            examples += taught_examples(
                teachers, self.raw, Words(self.raw.written, self.spelling, lexicon), source
            )
        network = train_network(examples, self.spelling, lexicon, schedule, progress)
        progress("Learning lemmas", 0, 0)
        model = Model(
            lexicon, network, train_lemmatiser(self.attested, self.listed(), self.spelling, lexicon)
        )
        _count_lemmas(model, Words(words, self.spelling, lexicon))
        return model

    def lexicon(self) -> tuple[Lexicon, list[str]]:
        """The lexicon, and its words in order."""
        listed, in_text = self.materials.frequencies, self.raw.frequencies()
        seen = in_text | {word: max(frequency, in_text.get(word, 0)) for word, frequency in listed.items()}
        if listed:  # a little raw text alone would not show that a word is out of use
            self.dictionary.drop_unused_lemmas(seen)
        in_treebank = self._treebank_frequencies()
        # Frequency lists cut words in their own way, and lack such tokens as l' and n't.
        clitics = {
            word: frequency for word, frequency in in_treebank.items() if "'" in word and frequency > 50
        }
        general = listed | clitics if listed else in_treebank or in_text
        lexicon, words = build_lexicon(general, seen, self.dictionary, self.spelling)
        lexicon.guess = guess_words(Words(words, self.spelling, lexicon), self.attested, seen, self.raw)
        return lexicon, words

    def _treebank_frequencies(self) -> dict[str, float]:
        forms = [
            token.form for example in self.materials.examples if not example.given for token in example.tokens
        ]
        frequencies: dict[str, float] = defaultdict(float)
        for form in self.spelling.normalise_all(forms):
            frequencies[form] += 1e6 / len(forms)
        return frequencies

    def examples(self) -> list[Example]:
        examples = self.materials.examples + headings_of(self.materials.examples)
        examples += homographs(self.materials.examples, self.materials.dictionary, self.spelling)
        if not self.materials.terms:
            return examples
        forms, lemmas = (
            self.spelling.normalise_all([entry[side] for entry in self.attested]) for side in (0, 1)
        )
        lemma_of = dict(zip(forms, lemmas, strict=True)) | self.dictionary.lemma
        nouns = {
            lemma for lemma, entry in zip(lemmas, self.attested, strict=True) if upos_of(entry.tag) == "NOUN"
        }
        nouns |= self.dictionary.nouns()
        marks = mark_terms(self.raw, self.materials.terms, self.tokeniser, self.spelling, lemma_of, nouns)
        weight, source = min(1, _MOST_WEAK / len(self.raw)), max((e.source + 1 for e in examples), default=0)
        weak = [
            replace(e, weight=weight, source=source)
            for e in weak_examples(self.raw, marks, alone=not examples)
        ]
        return [*map(with_pattern_marks, examples), *weak]

    def listed(self) -> list[Entry]:
        """Dictionary entries from which the lemmatiser can learn rules."""
        if self.attested:
            entries = [entry for entry in self.materials.dictionary if entry.tag]
            if all(entry.form == entry.lemma for entry in entries):  # a list of lemmas shows no rule
                return []
        else:
            entries = [
                entry._replace(tag=tag) for entry in self.materials.dictionary for tag in ("NOUN", "X")
            ]
        return random.Random(0).sample(entries, min(len(entries), _MOST_LISTED))


def _attested_entries(examples: Iterable[Example]) -> Mapping[Entry, float]:
    counts: dict[Entry, float] = defaultdict(float)
    for example in examples:
        for form, lemma, tag, _ in example.tokens:
            if lemma and tag:
                counts[Entry(form, lemma, tag)] += example.weight * (_OTHER_SOURCES if example.source else 1)
    return counts


def _count_lemmas(model: Model, words: Words) -> None:
    """Fill in the lemma frequencies: each form's goes to its lemma out of context."""
    lexicon = model.lexicon
    word, alone = np.arange(len(words)), np.ones(len(words), bool)
    tag = predict_tags(model.network, words, word, alone, ~alone)
    lemmas, lemma = predict_lemmas(model, words, word, tag, model.network.marked_tags)
    rows = lexicon.rows(list(lemmas))[lemma]
    own = per_million(lexicon.form_frequency)
    totals = np.bincount(rows[rows > 0], own[1:][rows > 0], len(own))
    # A form that is mostly another lemma's may be a lemma too: "building".
    lexicon.lemma_frequency = frequency_steps(np.maximum(totals, own))
