"""A parallel text, analysed and aligned, ready for baits."""

from collections.abc import Sequence

import numpy as np

from termloom.progress import Progress, silent
from termloom.tagger.bilingual.alignment import Links, Sentences, align_words
from termloom.tagger.bilingual.sides import Side
from termloom.tagger.language import Language
from termloom.tagger.ranking import Evidence, rank
from termloom.tagger.terms import find_candidates

WORD_LIST_REPEATS = 3  # a dictionary's word outweighs a chance meeting in the text
MOST_OWN_BAITS = 10_000


class ParallelText:
    def __init__(
        self,
        languages: tuple[Language, Language],
        sources: Sequence[str],
        targets: Sequence[str],
        word_list: Sequence[tuple[str, str]] = (),
        progress: Progress = silent,
        memory_sizes: Sequence[int] = (),
    ) -> None:
        """Each unit is one line, and `targets` translates `sources` unit by unit.

        `memory_sizes` counts the units of each memory, where they come from several.
        """
        self.memory_sizes = memory_sizes or [len(sources)]
        self.source = Side(languages[0], sources, progress)
        self.target = Side(languages[1], targets, progress)
        self.links = align_sides(self.source, self.target, word_list, progress)
        progress(f"Finding {languages[1].name} candidates", 0, 0)
        self.candidates = find_candidates(self.target.tokens, languages[1])

    def own_baits(self) -> list[str]:
        """The source's likely terms, best first."""
        tokens, language = self.source.tokens, self.source.language
        candidates = find_candidates(tokens, language)
        if not len(candidates):
            return []
        ranking = rank(Evidence(tokens, candidates, language))
        best = np.argsort(-ranking.score, kind="stable")[:MOST_OWN_BAITS]
        return [candidates.headwords[candidate] for candidate in best[ranking.score[best] >= ranking.cutoff]]


def align_sides(
    source: Side, target: Side, word_list: Sequence[tuple[str, str]] = (), progress: Progress = silent
) -> Links:
    """Align lemmas, so that all of a word's inflections share their evidence, and that of the word list."""
    texts = []
    for number, side in enumerate((source, target)):
        runs = [side.words, *[side.read([entry[number] for entry in word_list])] * WORD_LIST_REPEATS]
        lengths = np.concatenate([[0], *(np.diff(run.offsets) for run in runs)])
        lemmas = np.concatenate([run.lemma for run in runs])
        texts.append(Sentences(list(side.strings), lemmas, np.cumsum(lengths)))
    return align_words(texts[0], texts[1], progress, helpers=len(word_list) * WORD_LIST_REPEATS)


def are_swapped(languages: tuple[Language, Language], sources: Sequence[str], targets: Sequence[str]) -> bool:
    """Whether each side's words are far commoner in the other side's language."""

    def is_foreign(units: Sequence[str], own: Language, other: Language) -> bool:
        words = " ".join(units[:: len(units) // 300 + 1]).split()[:5000]
        here, there = (np.log1p(language.general_frequency(words)).sum() for language in (own, other))
        return len(words) >= 20 and bool(there > 1.5 * here > 0)

    return is_foreign(sources, *languages) and is_foreign(targets, *languages[::-1])
