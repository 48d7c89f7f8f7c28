"""Each language's tagging accuracy and speed, and the Irish paper's Table 4."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import DATA, SHARED, TERMLOOM, print_table, timed

SCORE = (sys.executable, SHARED / "tools/score.py")
TREEBANK = ["--treebank", DATA / "treebanks/ga/train.conllu.gz"]
WEAK = [
    *(
        part
        for name in ("ntrex-news", "loresmt-covid")
        for part in ("--text", DATA / f"raw/ga/{name}.txt.gz")
    ),
    *("--terms", DATA / "terms/ga-lsg-nouns.tsv.gz", "--terms", DATA / "terms/ga-wikipedia-titles.tsv.gz"),
]
EITHER = [
    "--lexicon",
    DATA / "lexicons/ga/bunamo.tsv.gz",
    "--frequencies",
    DATA / "frequencies/ga-unilex.tsv.gz",
]
IRISH_MODELS = {"ga-treebank": TREEBANK, "ga-weak": WEAK, "ga-combined": TREEBANK + WEAK}


def output(*command: object) -> bytes:
    return subprocess.run([*map(str, command)], check=True, stdout=subprocess.PIPE).stdout


def score(metric: str, gold: Path, code: str, folder: Path) -> list[float]:
    """Through the commands, by the outside scorer."""
    given, found = folder / "given.conllu", folder / "found.conllu"
    given.write_bytes(output(*SCORE, f"{metric}-input", gold))
    found.write_bytes(output(*TERMLOOM, "analyse", given, "--lang", code, "--workspace", folder))
    return list(json.loads(output(*SCORE, metric, gold, found)).values())


def tokens_a_second(code: str) -> int:
    """From running text to tags and lemmas, in one call of a freshly loaded model. No sentence is repeated."""
    from termloom.tagger.language import SHIPPED, Language
    from termloom.tagger.tokens import Text

    lines = []
    for path in sorted((DATA / "treebanks" / code).glob("*.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            lines += [line.removeprefix("# text = ").strip() for line in file if line.startswith("# text = ")]
    texts = [Text(" ".join(lines[start : start + 100])) for start in range(0, len(lines), 100)]
    language, analyses = Language(SHIPPED / code), []
    language.analyse([Text("Load the model.")])
    cost = timed(lambda: analyses.extend(language.analyse(texts)))
    return int(round(sum(len(analysis.tokens) for analysis in analyses) / cost.cpu, -3))


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from termloom.tagger.language import list_languages

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rows = (
            [language.code, Path(test).name, *score("tags", DATA / test, language.code, folder), f"{speed:,}"]
            for language in list_languages()
            for speed in [tokens_a_second(language.code)]
            for test in language.card["tests"]
        )
        print_table(["Language", "File", "Part of speech", "Lemma", "Tokens per CPU second"], rows)
        for code, options in IRISH_MODELS.items():
            output(*TERMLOOM, "train", code, *options, *EITHER, "--workspace", folder)
        gold = DATA / "terms/ga-gold-dev.txt"
        rows = ([code, *score("iob", gold, code, folder)] for code in ["ga", *IRISH_MODELS])
        print_table(["Irish model", "F for B", "F for I", "F for O"], rows)


if __name__ == "__main__":
    main()
