"""Bilingual terms: quality on the dev glossaries, word alignment beside eflomal, speed and memory.

python -m benchmarks.bilingual [quality] [learning] [alignment] [speed] [scale]
"""

import gzip
import importlib.util
import random
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from types import ModuleType
from xml.sax.saxutils import escape

import numpy as np

from benchmarks.common import DATA, PEERS, SHARED, TERMLOOM, print_table, run
from termloom.tagger.bilingual.alignment import Sentences, align_words
from termloom.tagger.bilingual.feedback import learned_scores
from termloom.tagger.bilingual.result import Caught
from termloom.tagger.bilingual.training import Lesson, train_classifier
from termloom.workspace import Workspace
from termloom.workspace.pairs.training import read_lessons

PARALLEL = DATA / "parallel"
FOLDS = 5
HELP_PAIRS = 15_000
WAYS = ("glossary baits", "own baits", "own baits, stored with TEI")
EFLOMAL = """import sys, eflomal
with open(sys.argv[1]) as source, open(sys.argv[2]) as target:
    eflomal.Aligner().align(source, target, links_filename_fwd=sys.argv[3], links_filename_rev=sys.argv[4])"""
OURS = """import sys
from termloom.tagger.bilingual.alignment import Sentences, align_words
align_words(*(Sentences.of(map(str.split, open(path))) for path in sys.argv[1:3]))"""

Pairs = list[tuple[list[str], list[str]]]


@cache
def scoring() -> ModuleType:
    """../shared/tools/score.py, which defines the metrics."""
    spec = importlib.util.spec_from_file_location("score", SHARED / "tools/score.py")
    assert spec and spec.loader
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def fold_of(bait: str) -> int:
    return zlib.crc32(bait.encode()) % FOLDS


class HeldOut:
    """One language's pairs, each scored by a classifier that saw its bait in no language."""

    def __init__(self, code: str, parts: Sequence[Caught]) -> None:
        score = scoring()
        glossary = score.glossary(PARALLEL / f"en-{code}/glossary-dev.tsv")
        assert list(glossary) == parts[0].baits
        rows = [
            (caught, pair, caught.baits[bait])
            for fold, caught in enumerate(parts)
            for pair, bait in enumerate(caught.bait)
            if fold_of(caught.baits[bait]) == fold
        ]
        self.baits = list(glossary)
        self.source = [bait for _, _, bait in rows]
        self.target = [caught.targets[pair] for caught, pair, _ in rows]
        self.logit, self.is_rare, self.inputs = (
            np.array([getattr(caught, name)[pair] for caught, pair, _ in rows])
            for name in ("logit", "is_rare", "inputs")
        )
        judged = [(glossary[bait], target) for bait, target in zip(self.source, self.target, strict=True)]
        self.is_true = np.array(
            [any(score.same_term(code, each, target) for each in gold) for gold, target in judged]
        )
        self.is_headword = np.array(
            [" ".join(score.split(target)) in score.dictionary_forms(code, gold) for gold, target in judged]
        )
        self.first = np.unique(self.source, return_index=True)[1]

    def first_translations(self) -> tuple[float, float]:
        """Per cent of baits whose first translation is right, and also in dictionary form."""
        return tuple(
            100 * each[self.first].sum() / len(self.baits) for each in (self.is_true, self.is_headword)
        )


def cross_validate(lessons: dict[str, Lesson]) -> dict[str, HeldOut]:
    classifiers = [
        train_classifier(list(lessons.values()), lambda bait, fold=fold: fold_of(bait) != fold)
        for fold in range(FOLDS)
    ]
    return {
        name[3:]: HeldOut(name[3:], [lesson.catch.score(classifier) for classifier in classifiers])
        for name, lesson in lessons.items()
    }


@cache
def held_out() -> dict[str, HeldOut]:
    return cross_validate(dict(read_lessons(Workspace(), PARALLEL)))


def f1(truth: np.ndarray, guess: np.ndarray) -> float:
    return 200 * (truth & guess).sum() / max(1, truth.sum() + guess.sum())


def classification(results: Sequence[HeldOut]) -> tuple[int, float, float, float]:
    """The pairs that pass the filters, the classifier's F1, that of calling all true, and with the rare renderings."""
    truth, logit, rare = (
        np.concatenate([getattr(r, name) for r in results]) for name in ("is_true", "logit", "is_rare")
    )
    return (
        (~rare).sum(),
        f1(truth[~rare], logit[~rare] >= 0),
        f1(truth[~rare], ~rare[~rare]),
        f1(truth, logit >= 0),
    )


def quality() -> None:
    results = held_out()
    rows = [
        (code, len(each.baits), *each.first_translations(), *classification([each]))
        for code, each in results.items()
    ]
    rows.append(("all", sum(row[1] for row in rows), "", "", *classification(list(results.values()))))
    print_table(
        [
            "Target",
            "Baits",
            "Right",
            "Dictionary form",
            "Pairs",
            "F1",
            "Majority F1",
            "F1 with rare renderings",
        ],
        ([f"{cell:.1f}" if isinstance(cell, float) else cell for cell in row] for row in rows),
    )


def learning() -> None:
    """A simulated reviewer decides the pairs of some baits, and the pairs of other baits are scored."""

    def f1_after(decided: int, only_long: bool) -> str:
        truths, guesses = [], []
        for each, seed in product(held_out().values(), range(5)):
            wanted = each.is_true & [" " in source or not only_long for source in each.source]
            baits = random.Random(seed).sample(each.baits, 150)
            seen, rest = np.isin(each.source, baits[:decided]), ~np.isin(each.source, baits) & ~each.is_rare
            verdicts = (np.flatnonzero(seen & ~each.is_rare & side) for side in (wanted, ~wanted))
            truths.append(wanted[rest])
            guesses.append(learned_scores(each.logit, each.inputs, *verdicts)[rest] >= 0.5)
        return f"{f1(np.concatenate(truths), np.concatenate(guesses)):.1f}"

    print_table(
        ["Baits reviewed", "F1, following the glossary", "F1, taking only its multi-word terms"],
        ((decided, f1_after(decided, False), f1_after(decided, True)) for decided in (0, 10, 50, 150)),
    )


def rows_of(path: Path) -> list[list[str]]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line.split("\t") for line in data.decode().split("\n") if line]


def gold_text(code: str, help_pairs: int = 0) -> Pairs:
    """The gold sentences, then their companion text, then pairs from LibreOffice's help."""
    rows = [
        row for part in ("dev", "text") for row in rows_of(PARALLEL / f"alignments-NC/en-{code}-{part}.tsv")
    ]
    pairs = [(row[0].lower().split(), row[1].lower().split()) for row in rows]
    for row in (
        rows_of(PARALLEL / f"en-{code}/libreoffice-help.tsv.gz")[1 : help_pairs + 1] if help_pairs else ()
    ):
        source, target = (re.findall(r"\w+|[^\w\s]", cell.lower()) for cell in row[1:])
        pairs.append((source, target))
    return pairs


def our_links(pairs: Pairs) -> Iterator[str]:
    source, target = (Sentences.of(side) for side in zip(*pairs, strict=True))
    links = align_words(source, target)
    here, there = links.source[links.chosen], links.target[links.chosen]
    for number in range(len(pairs)):
        own = slice(*np.searchsorted(here, source.offsets[number : number + 2]))
        yield " ".join(
            map("{}-{}".format, here[own] - source.offsets[number], there[own] - target.offsets[number])
        )


def alignment_error(code: str, lines: Iterator[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "links")).write_text("\n".join(lines), encoding="utf-8")
        return scoring().links(PARALLEL / f"alignments-NC/en-{code}-dev.tsv", path)["alignment_error"]


def alignment() -> None:
    pairs = gold_text("es", HELP_PAIRS)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("source", "target", "forward", "reverse")]
        for path, side in zip(paths, zip(*pairs, strict=True), strict=False):
            path.write_text("".join(" ".join(words) + "\n" for words in side), encoding="utf-8")
        ours = run(sys.executable, "-c", OURS, *paths)
        rows = [("Termloom", alignment_error("es", our_links(pairs)), ours)]
        if subprocess.run([PEERS, "-c", "import eflomal"], capture_output=True, check=False).returncode == 0:
            cost = run(PEERS, "-c", EFLOMAL, *paths)
            one, other = (path.read_text(encoding="utf-8").split("\n") for path in paths[2:])
            ways = [
                iter(one),
                iter(other),
                (" ".join({*a.split()} & {*b.split()}) for a, b in zip(one, other, strict=True)),
            ]
            rows.append(
                (
                    "eflomal (best of forward, reverse and both)",
                    min(alignment_error("es", way) for way in ways),
                    cost,
                )
            )
    print_table(
        [
            f"English-Spanish, {len(pairs):,} pairs",
            "Error, %",
            "CPU seconds",
            "Seconds",
            "CPU against Termloom's",
        ],
        (
            (name, error, f"{c.cpu:.1f}", f"{c.seconds:.1f}", f"{c.cpu / ours.cpu:.1f}")
            for name, error, c in rows
        ),
    )
    alone = ((f"en-{code}", alignment_error(code, our_links(gold_text(code)))) for code in ("es", "sl", "hu"))
    print_table(["Gold and companion text alone", "Error, %"], alone)


def time_alignments(files: Sequence[Path], title: str, ways: Sequence[str] = WAYS) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (baits := Path(folder, "baits.txt")).write_text(
            scoring().baits(PARALLEL / "en-eu/glossary-dev.tsv"), "utf-8"
        )
        command = (*TERMLOOM, "align", *files, "--source", "en", "--target", "eu", "--workspace", folder)
        options = dict(zip(WAYS, [("--baits", baits), (), ("--corpus", "stored")], strict=True))
        costs = {way: run(*command, *options[way]) for way in ways}
    print_table(
        [title, "Seconds", "CPU seconds", "Peak MB"],
        ((name, f"{c.seconds:.1f}", f"{c.cpu:.1f}", f"{c.megabytes:,.0f}") for name, c in costs.items()),
    )


def speed() -> None:
    time_alignments(sorted((PARALLEL / "en-eu").glob("*.gz")), "36,000 Basque pairs, file to term pairs")


def scale(size: int = 500_000, ways: Sequence[str] = WAYS[1:]) -> None:
    """The Basque pairs over and over. Each round respells some words on both sides, so the vocabulary grows."""
    rows = [row[1:] for path in sorted((PARALLEL / "en-eu").glob("*.gz")) for row in rows_of(path)[1:]]
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="eu"><seg>{}</seg></tuv></tu>\n'
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "large.tmx")).open("w", encoding="utf-8") as file:
            file.write('<tmx version="1.4"><header/><body>')
            for number in range(size):
                turn, row = divmod(number, len(rows))
                mark = chr(97 + turn) if turn and row % 2 else ""
                file.write(
                    unit.format(*(escape(re.sub(r"\b(?=[a-z]{9})", mark, text)) for text in rows[row]))
                )
            file.write("</body></tmx>")
        time_alignments([path], f"{size:,} pairs in TMX", ways)


def main() -> None:
    parts = {part.__name__: part for part in (quality, learning, alignment, speed, scale)}
    for name in [name for name in sys.argv[1:] if name in parts] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
