"""How many terms a simulated reviewer accepts in 1,000 decisions, with a list that learns and with a fixed one."""

import numpy as np

from benchmarks.common import acter, print_table
from benchmarks.quality import DOMAINS, LANGUAGES, HeldOut, Part
from termloom.tagger.ranking import Ranking, rerank
from termloom.tagger.ranking.examples import gold_forms

DECISIONS, BATCH = 1000, 50


def review(part: Part, ranking: Ranking) -> tuple[int, int]:
    """The accepted terms with learning and without. The reviewer accepts a candidate with any gold form."""
    evidence, gold = part.evidence, part.corpus.terms
    true = np.array(
        [any(form in gold for form in gold_forms(evidence, c)) for c in range(len(ranking.score))]
    )
    decided = np.zeros(0, np.intp)
    while len(decided) < DECISIONS:
        score = rerank(evidence, ranking, decided[true[decided]], decided[~true[decided]])
        score[decided] = -1
        decided = np.append(decided, np.argsort(-score, kind="stable")[:BATCH])
    return int(true[decided].sum()), int(true[np.argsort(-ranking.score, kind="stable")[:DECISIONS]].sum())


def review_domains(held_out: HeldOut, language: str) -> np.ndarray:
    """[domains, 2]"""
    return np.array([review(held_out.parts[language, d], held_out.ranking(language, d)) for d in DOMAINS])


def main() -> None:
    held_out, rows = HeldOut(acter()), []
    for language in LANGUAGES:
        for name, counts in zip(("learning", "fixed"), review_domains(held_out, language).T, strict=True):
            rows.append((language, name, *counts, f"{counts.mean():.0f}"))
    print_table(("Language", "List", *DOMAINS, "Mean"), rows)


if __name__ == "__main__":
    main()
