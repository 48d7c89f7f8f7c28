"""The rankers beside JATE and YAKE, on ACTER with named entities."""

import json
import subprocess
import sys

from benchmarks.acter import DOMAINS, LANGUAGES, HeldOut, Part, mean, score_records
from benchmarks.common import PEERS, acter, print_table

PEER_SCRIPTS = {
    "JATE 3.3, `basic`": """
import json, sys, jate
terms = jate.extract_corpus(sys.argv[1], algorithm="basic", min_frequency=1)
print(json.dumps([sorted(term.surface_forms) or [term.string] for term in terms]))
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
