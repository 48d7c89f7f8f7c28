"""Training the classifier on glossaries: a pair is true where its target is the glossary's."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

import numpy as np

from termloom.arrays import Bools, Floats
from termloom.errors import TermloomError
from termloom.tagger.bilingual.catching import Catch
from termloom.tagger.bilingual.classifier import Classifier, matrix
from termloom.tagger.bilingual.parallel import ParallelText
from termloom.tagger.bilingual.sides import Side
from termloom.tagger.ranking.network import Network, Schedule, fit

SPELLER = Schedule(members=4, units=16, steps=500, decay=0.2)
SCORER = Schedule(members=4, units=64, steps=2500, decay=0.05, dropout=0.1)
SHARES = (1, 0.5, 0.5)  # of the baits' occurrences, in each sample
FEWEST_PAIRS = 60  # true ones, and false ones
# Basque glossaries cite a noun with its article, which a headword lacks.
ARTICLES = {"eu": ("a", "ra")}


@dataclass
class Labelled:
    catch: Catch
    is_true: Bools  # [proposals] the glossary has it, in some inflection
    is_headword: Bools  # [proposals] and in this very form


class Lesson:
    """A glossary's catch from one text, and catches from samples of it, which show how rarer baits look."""

    def __init__(self, text: ParallelText, glossary: Mapping[str, Sequence[str]]) -> None:
        judge = _Judge(text.target)
        verdict = cache(lambda bait, spelling: judge(glossary[bait], spelling))
        self.samples = []
        for seed, share in enumerate(SHARES):
            catch = Catch(text, list(glossary), share, seed)
            baits = (catch.baits[bait] for bait in catch.table.bait[catch.proposals.pair])
            verdicts = np.array(list(map(verdict, baits, catch.proposals.spellings)), bool).reshape(-1, 2)
            self.samples.append(Labelled(catch, *verdicts.T))
        self.catch = self.samples[0].catch


class _Judge:
    def __init__(self, side: Side) -> None:
        self._language = side.language
        lemmas = dict(zip(side.words.form.tolist(), side.words.lemma.tolist(), strict=True))
        self._lemma = {string: lemmas[number] for string, number in side.strings.items() if number in lemmas}

    def __call__(self, translations: Sequence[str], spelling: str) -> tuple[bool, bool]:
        """Whether the spelling is one of the translations in any inflection, and in dictionary form."""
        words, wanted = self._words(spelling), [self._headword(each) for each in translations]
        same = (len(each) == len(words) and all(map(self._are_one_word, each, words)) for each in wanted)
        return any(same), words in wanted

    def _words(self, term: str) -> list[str]:
        return re.findall(r"\w+", self._language.normalise(term))

    def _headword(self, term: str) -> list[str]:
        *first, last = self._words(term) or [""]
        endings = ARTICLES.get(self._language.code, ())
        if bare := [last.removesuffix(ending) for ending in endings if last.endswith(ending)]:
            choices = [*bare, last]
            last = choices[int(self._language.lemma_frequency(choices).argmax())]
        return [*first, last]

    def _are_one_word(self, one: str, other: str) -> bool:
        stem = sum(takewhile(bool, map(str.__eq__, one, other)))
        only_endings_differ = stem >= 4 and len(one) - stem <= 1 and len(other) - stem <= 1
        return one == other or only_endings_differ or self._lemma.get(one, -1) == self._lemma.get(other, -2)


def train_classifier(
    lessons: Sequence[Lesson], may_see: Callable[[str], bool] = lambda bait: True
) -> Classifier:
    """`may_see` holds baits out, with all of their pairs in every language."""
    spelling_names, pair_names = list(lessons[0].catch.proposals.features), list(lessons[0].catch.features)
    spelling_rows, pair_rows = [], []
    for sample in (sample for lesson in lessons for sample in lesson.samples):
        catch, pair = sample.catch, sample.catch.proposals.pair
        seen = np.array([may_see(bait) for bait in catch.baits], bool)[catch.table.bait]  # [pairs]
        # Only a choice that holds the right spelling can teach how to choose.
        teaches = (seen & (np.bincount(pair, sample.is_headword) > 0) & (np.bincount(pair) > 1))[pair]
        spelling_rows.append(
            (matrix(catch.proposals.features, spelling_names)[teaches], sample.is_headword[teaches])
        )
        usual = catch.proposals.pick(catch.proposals.features["is usual"])
        is_true = sample.is_true[usual] | (np.bincount(pair, sample.is_headword) > 0)
        pair_rows.append((matrix(catch.features, pair_names)[seen], is_true[seen]))
    return Classifier(_fit(spelling_rows, SPELLER), spelling_names, _fit(pair_rows, SCORER), pair_names)


def _fit(rows: list[tuple[Floats, Bools]], schedule: Schedule) -> Network:
    inputs, labels = (np.concatenate(column) for column in zip(*rows, strict=True))
    if min(labels.sum(), (~labels).sum()) < FEWEST_PAIRS:
        raise TermloomError("Too few of the glossaries' terms occur in the texts to train on.")
    targets = labels[:, None].astype(np.float32)
    return fit(inputs, targets, np.ones_like(targets), schedule)
