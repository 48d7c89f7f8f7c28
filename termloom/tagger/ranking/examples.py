"""Turn an annotated corpus into rows to learn from, at many sizes of text and of word list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Floats
from termloom.tagger.language import Language
from termloom.tagger.measures import Evidence
from termloom.tagger.ranking.sheet import Sheet
from termloom.tagger.ranking.survey import Survey
from termloom.tagger.terms import count_forms, find_candidates
from termloom.tagger.tokens import Tokens, join_tokens, keep_tokens

EXCERPTS = {40: 8, 400: 6, 3000: 3, 15_000: 1}  # tokens: how many
EXCERPT_WEIGHT, ENLARGED_WEIGHT = 0.5, 0.3
SHORT_LISTS = (10, 300)  # the least frequency per million that each list keeps
SHORT_LIST_WEIGHT = 0.1
MOST_FORMS = 3  # a candidate weighs as much as its forms, up to so many


@dataclass
class GoldCorpus:
    language: Language
    domain: str
    tokens: Tokens
    terms: dict[str, bool]  # every form of every term in the tokens, in lower case: whether it is a name
    more_tokens: Tokens  # of the same domain, but not annotated


@dataclass
class Examples:
    language: str
    domain: str
    features: list[str]
    inputs: Floats  # [rows, features] float16
    targets: Floats  # [rows, 2] the share of its forms that are gold; whether it is a name
    weights: Floats  # [rows, 2] only gold candidates say what a name is


class _ShortListed(Language):
    """A language as a user would train it from a little text: only its commoner words have a frequency."""

    def __init__(self, language: Language, least: float) -> None:
        super().__init__(language.folder)
        self._whole, self._least = language, least

    def general_frequency(self, words: Sequence[str]) -> Floats:
        return self._cut(self._whole.general_frequency(words))

    def lemma_frequency(self, lemmas: Sequence[str]) -> Floats:
        return self._cut(self._whole.lemma_frequency(lemmas))

    def _cut(self, frequency: Floats) -> Floats:
        return frequency * (frequency >= self._least)


def gold_forms(evidence: Evidence, candidate: int) -> list[str]:
    """A candidate's forms as gold lists spell them, commonest first."""
    forms = count_forms(evidence.tokens, evidence.candidates, candidate)
    return list(dict.fromkeys(" ".join(form.lower().split()) for form in forms))


def make_examples(corpus: GoldCorpus) -> Examples:
    whole = _evidence(corpus.tokens, corpus.language)
    labels = np.zeros((len(whole.candidates), 4), np.float32)  # the targets, then the weights
    for candidate in range(len(labels)):
        forms = gold_forms(whole, candidate)
        names = [corpus.terms[form] for form in forms if form in corpus.terms]
        count = min(len(forms), MOST_FORMS)
        labels[candidate] = len(names) / len(forms), any(names), count, count * bool(names)
    row_of = {headword.lower(): row for row, headword in enumerate(whole.candidates.headwords)}

    inputs, outputs = [], []
    for evidence, weight in [(whole, 1.0), *_other_views(corpus, whole)]:
        if not len(evidence.candidates):
            continue
        # Only what occurs in the annotated text has been judged.
        source = np.array([row_of.get(headword.lower(), -1) for headword in evidence.candidates.headwords])
        sheet = Sheet(Survey(evidence))
        inputs += [block[source[rows] >= 0].astype(np.float16) for rows, block in sheet.blocks()]
        outputs.append(labels[source[source >= 0]] * np.array([1, 1, weight, weight], np.float32))
    targets, weights = np.hsplit(np.vstack(outputs), 2)
    return Examples(corpus.language.code, corpus.domain, sheet.names, np.vstack(inputs), targets, weights)


def _other_views(corpus: GoldCorpus, whole: Evidence) -> Iterator[tuple[Evidence, float]]:
    tokens, random = corpus.tokens, np.random.default_rng(0)
    for size, count in EXCERPTS.items():
        for start in random.integers(max(len(tokens) - size, 1), size=count):
            keep = np.zeros(len(tokens), bool)
            keep[start : start + size] = True
            yield _evidence(_compact(keep_tokens(tokens, keep)), corpus.language), EXCERPT_WEIGHT
    for least in SHORT_LISTS:
        yield Evidence(tokens, whole.candidates, _ShortListed(corpus.language, least)), SHORT_LIST_WEIGHT
    if len(corpus.more_tokens):
        yield _evidence(join_tokens([tokens, corpus.more_tokens]), corpus.language), ENLARGED_WEIGHT


def _evidence(tokens: Tokens, language: Language) -> Evidence:
    return Evidence(tokens, find_candidates(tokens, language), language)


def _compact(tokens: Tokens) -> Tokens:
    """Without the words that do not occur, which an excerpt on its own would not know."""
    (words, word), (lemmas, lemma) = (np.unique(a, return_inverse=True) for a in (tokens.word, tokens.lemma))
    return Tokens(
        [tokens.words[number] for number in words],
        [tokens.lemmas[number] for number in lemmas],
        tokens.tags,
        word.astype(np.int32),
        lemma.astype(np.int32),
        tokens.tag,
        tokens.flags,
        np.array([0, len(tokens)]),
    )
