"""ACTER, with each domain ranked by a ranker that never saw that domain in any language."""

import json
import runpy
import tempfile
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import SHARED
from termloom.tagger.ranking import Evidence, Ranking, rank
from termloom.tagger.ranking.examples import GoldCorpus, make_examples
from termloom.tagger.ranking.learned import LearnedRanker
from termloom.tagger.ranking.training import train_ranker
from termloom.tagger.terms import count_forms, find_candidates
from termloom.workspace.ranker_training import find_gold_lists, read_gold_corpora

LANGUAGES = ("en", "fr", "nl")
DOMAINS = ("corp", "equi", "wind")


def score_records(gold: Path, records: Iterable[dict[str, Any]]) -> dict[str, float]:
    """The figures of ../shared/tools/score.py for ranked records with `forms` and `likely`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "terms.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return runpy.run_path(str(SHARED / "tools/score.py"))["terms"](gold, path)


def mean(scores: Collection[dict[str, float]], figure: str) -> float:
    return sum(score[figure] for score in scores) / len(scores)


class Part:
    """One domain in one language."""

    def __init__(self, corpus: GoldCorpus, gold_list: Path) -> None:
        self.corpus, self.gold_list = corpus, gold_list
        self.examples = make_examples(corpus)
        self.evidence = Evidence(
            corpus.tokens, find_candidates(corpus.tokens, corpus.language), corpus.language
        )

    @cached_property
    def forms(self) -> list[dict[str, int]]:
        tokens, candidates = self.evidence.tokens, self.evidence.candidates
        return [count_forms(tokens, candidates, candidate) for candidate in range(len(candidates))]

    def score(self, ranking: Ranking) -> dict[str, float]:
        order, likely = np.argsort(-ranking.score, kind="stable"), ranking.score >= ranking.cutoff
        return score_records(
            self.gold_list, ({"forms": self.forms[c], "likely": bool(likely[c])} for c in order)
        )


class HeldOut:
    def __init__(self, folder: Path) -> None:
        lists = find_gold_lists(folder)
        self.parts = {
            key: Part(corpus, lists[key])
            for key, corpus in zip(lists, read_gold_corpora(folder), strict=True)
        }
        self._rankers: dict[tuple[str, tuple[str, ...]], LearnedRanker] = {}

    def ranking(
        self, language: str, domain: str, ranker: str = "default", trained_on: tuple[str, ...] = LANGUAGES
    ) -> Ranking:
        if ranker == "default" and (domain, trained_on) not in self._rankers:
            seen = [
                part.examples
                for (code, name), part in self.parts.items()
                if name != domain and code in trained_on
            ]
            self._rankers[domain, trained_on] = train_ranker(seen)
        return rank(self.parts[language, domain].evidence, ranker, self._rankers.get((domain, trained_on)))

    def scores(
        self, language: str, ranker: str = "default", trained_on: tuple[str, ...] = LANGUAGES
    ) -> list[dict[str, float]]:
        """For each of `DOMAINS`."""
        return [self.parts[language, d].score(self.ranking(language, d, ranker, trained_on)) for d in DOMAINS]
