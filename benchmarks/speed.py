"""Whole processes beside the peers: adding, other languages, cores, cold starts and small additions."""

import gzip
import shutil
import tempfile
from pathlib import Path

from benchmarks.common import DATA, PEERS, TERMLOOM, Cost, acter, count_words, english_files, print_table, run

WORDS = 500_000
JATE_WORDS = 100_000  # it needs 2 GB for each 100,000 words, and gets no faster with more
REPEATS = 3
ONE_CORE = {"TERMLOOM_MAX_PROCESSES": "1"}
YAKE = """
import pathlib, sys, yake
text = "\\n\\n".join(path.read_text(encoding="utf-8") for path in sorted(pathlib.Path(sys.argv[1]).iterdir()))
yake.KeywordExtractor(lan="en", n=2, top=10**6, dedup_lim=1.0).extract_keywords(text)
"""
JATE = "import jate, sys; jate.extract_corpus(sys.argv[1], algorithm='basic', min_frequency=1)"


def gather(files: list[Path], folder: Path) -> Path:
    folder.mkdir()
    for number, path in enumerate(files):
        shutil.copyfile(path, folder / f"{number:04}-{path.name}")
    return folder


def in_language(code: str, folder: Path) -> Path:
    """Up to WORDS words of whatever real text the evaluation data has, in files of about 1,000 words."""
    lines = []
    for path in sorted(DATA.glob(f"parallel/en-{code}/*.tsv.gz")) + sorted(DATA.glob(f"raw/{code}/*.t*.gz")):
        lines += [
            line.split("\t")[-1] for line in gzip.decompress(path.read_bytes()).decode().splitlines()[1:]
        ]
    for path in sorted(acter().glob(f"{code}/*/**/*texts/*.txt")):
        lines += path.read_text(encoding="utf-8").splitlines()
    for path in DATA.glob(f"documents/large/{code}-*.txt"):
        lines += path.read_text(encoding="utf-8").splitlines()
    folder.mkdir()
    words = 0
    for line in lines:
        if words < WORDS:
            with (folder / f"{words // 1000:04}.txt").open("a", encoding="utf-8") as file:
                file.write(line + "\n\n")
            words += len(line.split())
    return folder


def add(folder: Path, *options: str, env: dict[str, str] | None = None) -> Cost:
    """The best of a few runs, each into a new workspace."""
    costs = []
    for _ in range(REPEATS):
        with tempfile.TemporaryDirectory() as workspace:
            costs.append(run(*TERMLOOM, "--workspace", workspace, "add", "corpus", folder, *options, env=env))
    return Cost(min(c.seconds for c in costs), min(c.cpu for c in costs), max(c.megabytes for c in costs))


def speed(folder: Path, cost: Cost) -> float:
    return count_words(folder.iterdir()) / cost.cpu


def beside_peers(root: Path, english: Path) -> None:
    medium, small = (
        gather(english_files(300_000), root / "medium"),
        gather(english_files(JATE_WORDS), root / "small"),
    )
    threads = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    jate = speed(small, run(PEERS, "-c", JATE, small, env=threads))
    rows = []
    for folder in (medium, english):
        yake = speed(
            folder,
            min((run(PEERS, "-c", YAKE, folder, env=threads) for _ in range(REPEATS)), key=lambda c: c.cpu),
        )
        ours = speed(folder, add(folder))
        words = f"{count_words(folder.iterdir()):,}"
        rows.append((words, f"{ours:,.0f}", f"{yake:,.0f}", f"{ours / yake:.1f}", f"{ours / jate:.0f}"))
    print_table(("Words", "Words per CPU second", "YAKE's", "× YAKE", f"× JATE's {jate:,.0f}"), rows)


def by_language(root: Path, english: Path) -> None:
    folders = {"en": english} | {
        code: in_language(code, root / code) for code in ("eu", "ga", "sr", "es", "fr", "nl")
    }
    speeds = {code: speed(folder, add(folder, "--lang", code)) for code, folder in folders.items()}
    print_table(
        ("Language", "Words", "CPU time a word, against English"),
        (
            (code, f"{count_words(folders[code].iterdir()):,}", f"{speeds['en'] / speeds[code]:.2f}")
            for code in speeds
        ),
    )


def cores_and_additions(root: Path) -> None:
    large = gather(english_files(), root / "large")
    one, two = add(large, env=ONE_CORE), add(large)
    (short := root / "short.txt").write_text(
        " ".join(
            min(acter().glob("en/wind/annotated/texts/*")).read_text(encoding="utf-8").split(" ")[:2000]
        ),
        encoding="utf-8",
    )
    workspace = ("--workspace", root / "workspace")
    run(*TERMLOOM, *workspace, "add", "large", large)
    addition = run(*TERMLOOM, *workspace, "add", "large", short)

    def quickest(*arguments: object) -> str:
        return f"{min(run(*TERMLOOM, *workspace, *arguments).seconds for _ in range(REPEATS)):.2f} s"

    rows = [
        ("Two cores against one, 3M words", f"{one.seconds / two.seconds:.2f} ×"),
        ("Building 3M words", f"{two.seconds:.1f} s"),
        ("Adding 2,000 words to them, against that", f"{addition.seconds / two.seconds:.2f}"),
        ("The same in CPU time", f"{addition.cpu / two.cpu:.2f}"),
        ("`terms --top 100` on 3M words", quickest("terms", "large", "--top", "100")),
        ("`extract` on 2,000 words", quickest("extract", short)),
        ("`--help`", quickest("--help")),
    ]
    print_table(("Job", "Figure"), rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        english = gather(english_files(WORDS), Path(name) / "en")
        beside_peers(Path(name), english)
        by_language(Path(name), english)
        cores_and_additions(Path(name))


if __name__ == "__main__":
    main()
