"""Candidate recall, headwords and Irish term marks, through the commands and ../shared/tools/score.py."""

import gzip
import json
import subprocess
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.common import DATA, SHARED, TERMLOOM, acter, print_table

SCORE = (sys.executable, SHARED / "tools/score.py")
IRISH_GOLD = DATA / "terms/ga-gold-dev.txt"
DOMAINS = ("corp", "equi", "wind")


def output(*command: object) -> bytes:
    return subprocess.run([*map(str, command)], stdout=subprocess.PIPE, check=True).stdout


def rows(path: Path) -> list[list[str]]:
    """A table's cells, without its header."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [line.rstrip("\n").split("\t") for line in file][1:]


def extract(texts: Path, code: str, scratch: Path) -> Path:
    terms = scratch / "terms.jsonl"
    options = ("--lang", code, "--all", "--format", "jsonl", "--workspace", scratch)
    terms.write_bytes(output(*TERMLOOM, "extract", texts, *options))
    return terms


def glossary_scores(code: str, scratch: Path) -> dict[str, float]:
    """On the target side of the parallel corpora, without the COVID texts."""
    parallel, texts = DATA / f"parallel/en-{code}", scratch / f"texts-{code}"
    texts.mkdir()
    for path in parallel.glob("*.tsv.gz"):
        if "covid" not in path.name:
            (texts / f"{path.stem}.txt").write_text(
                "\n\n".join(row[2] for row in rows(path)), encoding="utf-8"
            )
    return json.loads(
        output(*SCORE, "headwords", code, parallel / "glossary-dev.tsv", extract(texts, code, scratch))
    )


def acter_recall(code: str, domain: str, scratch: Path) -> float:
    folder = acter() / code / domain / "annotated"
    gold = folder / f"annotations/unique_annotation_lists/{domain}_{code}_terms_nes.tsv"
    return json.loads(output(*SCORE, "terms", gold, extract(folder / "texts", code, scratch)))[
        "candidate_recall"
    ]


def irish_marks(code: str, scratch: Path) -> dict[str, float]:
    tokens, marked = scratch / "tokens.conllu", scratch / "marked.conllu"
    tokens.write_bytes(output(*SCORE, "iob-input", IRISH_GOLD))
    marked.write_bytes(output(*TERMLOOM, "analyse", tokens, "--lang", code, "--workspace", scratch))
    return json.loads(output(*SCORE, "iob", IRISH_GOLD, marked))


def main() -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        print_table(
            ["Language", "Candidate recall", "Right headword"],
            ([code, *glossary_scores(code, scratch).values()] for code in ("eu", "ga", "sr")),
        )
        recalls = {
            code: [acter_recall(code, domain, scratch) for domain in DOMAINS] for code in ("en", "fr", "nl")
        }
        print_table(
            ["ACTER candidate recall", *DOMAINS, "Mean"],
            ([code, *each, round(mean(each), 1)] for code, each in recalls.items()),
        )
        print_table(
            ["Irish marks", "F for B", "F for I", "F for O"], [["ga", *irish_marks("ga", scratch).values()]]
        )


if __name__ == "__main__":
    main()
