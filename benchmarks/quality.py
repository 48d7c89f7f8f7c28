"""The rankers beside JATE and YAKE on ACTER, each domain scored by a ranker that never saw it in any language."""

import json
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import PEERS, SHARED, acter, print_table
from termloom.tagger.ranking import Evidence, Ranking, rank
from termloom.tagger.ranking.examples import GoldCorpus, make_examples
from termloom.tagger.ranking.learned import LearnedRanker
from termloom.tagger.ranking.training import train_ranker
from termloom.tagger.terms import count_forms, find_candidates
from termloom.workspace.ranker_training import find_gold_lists, read_gold_corpora

LANGUAGES = ("en", "fr", "nl")
DOMAINS = ("corp", "equi", "wind")
PEER_SCRIPTS = {
    "JATE 3.3, `basic`": """
import json, sys, jate
terms = jate.extract_corpus(sys.argv[1], algorithm="basic", min_frequency=1)
# JATE puts spaces round hyphens, which an exact match would hold against it.
print(json.dumps([sorted(form.replace(" - ", "-") for form in term.surface_forms) for term in terms]))
""",
    "YAKE 0.7": """
import json, pathlib, sys, yake
text = "\\n\\n".join(path.read_text(encoding="utf-8") for path in sorted(pathlib.Path(sys.argv[1]).iterdir()))
found = yake.KeywordExtractor(lan="en", n=2, top=10**6, dedup_lim=1.0).extract_keywords(text)
print(json.dumps([[term] for term, _ in found]))
""",
}
FIGURES = {
    "P@100": "p_at_100",
    "F1 at gold size": "f1_at_gold_size",
    "F1 of likely": "f1_likely",
    "Average precision": "average_precision",
    "Candidate recall": "candidate_recall",
}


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


def score_peer(script: str, part: Part) -> dict[str, float]:
    """As with ours, each of a peer's candidates stands for all of its forms."""
    done = subprocess.run(
        [PEERS, "-c", script, part.gold_list.parents[2] / "texts"], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"A peer failed. Set BENCHMARK_PEERS, or pass --no-peers.\n{done.stderr[-1000:]}")
    found = json.loads(done.stdout.splitlines()[-1])
    return score_records(
        part.gold_list, ({"forms": dict.fromkeys(forms, 1), "likely": False} for forms in found)
    )


def row(language: str, name: str, scores: list[dict[str, float]]) -> list[str]:
    means = [f"{value:.1f}" if (value := mean(scores, figure)) else "" for figure in FIGURES.values()]
    return [language, name, *means, *(f"{s['p_at_100']:.0f} / {s['f1_at_gold_size']:.1f}" for s in scores)]


def main(peers: bool = True) -> None:
    held_out, rows = HeldOut(acter()), []
    for language in LANGUAGES:
        rows += [
            row(language, f"`{r}`", held_out.scores(language, r)) for r in ("default", "saffron", "basque")
        ]
        if language == "en" and peers:
            for name, script in PEER_SCRIPTS.items():
                rows.append(row("en", name, [score_peer(script, held_out.parts["en", d]) for d in DOMAINS]))
    rows.append(row("nl", "`default`, trained without Dutch", held_out.scores("nl", trained_on=("en", "fr"))))
    print_table(("Language", "Ranker", *FIGURES, *DOMAINS), rows)


if __name__ == "__main__":
    main(peers="--no-peers" not in sys.argv)
