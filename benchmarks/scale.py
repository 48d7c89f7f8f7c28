"""Time and memory as a corpus grows. Usage: python -m benchmarks.scale [MILLIONS OF WORDS...]

The text is the English files many times over. Each copy respells the rare words in its own way, so that the
vocabulary and the candidates keep growing, as they would in new text.
"""

import re
import sys
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import TERMLOOM, Cost, english_files, print_table, run

RARE = 5  # occurrences
LETTERS = "bcdfghklmnprstvz"


def write_copies(folder: Path, words: int) -> tuple[int, int]:
    """Returns the words written, and how many distinct ones there are."""
    texts = [path.read_text(encoding="utf-8") for path in english_files()]
    counts = Counter(word for text in texts for word in re.findall(r"[A-Za-z]+", text))
    pieces = [re.split(r"([A-Za-z]+)", text) for text in texts]
    written, distinct = 0, set()
    for copy in range(len(LETTERS) ** 2):
        mark = f"{LETTERS[copy % 16]}a{LETTERS[copy // 16]}" if copy else ""
        respelt = {word: word[:2] + mark + word[2:] for word, count in counts.items() if count <= RARE}
        for number, parts in enumerate(pieces):
            if written >= words:
                return written, len(distinct)
            text = "".join([respelt.get(part, part) for part in parts]) + f"\nCopy {copy}, file {number}.\n"
            (folder / f"{copy:03}-{number:04}.txt").write_text(text, encoding="utf-8")
            written += len(split := text.split())
            distinct.update(split)
    return written, len(distinct)


def run_watched(*command: object) -> Cost:
    """`run`, with the peak memory of all its processes together."""
    peak, finished = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.25):
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in psutil.Process().children(True)))

    threading.Thread(target=watch, daemon=True).start()
    cost = run(*command)
    finished.set()
    return Cost(cost.seconds, cost.cpu, max(cost.megabytes, peak / 2**20))


def main(millions: tuple[int, ...] = (3, 30)) -> None:
    rows, first = [], None
    for size in millions:
        with tempfile.TemporaryDirectory() as texts, tempfile.TemporaryDirectory() as workspace:
            words, distinct = write_copies(Path(texts), size * 10**6)
            cost = run_watched(*TERMLOOM, "--workspace", workspace, "add", "corpus", texts, "--lang", "en")
            stored = sum(path.stat().st_size for path in Path(workspace).rglob("*")) / 2**30
        first = first or cost
        ratios = f"{cost.seconds / first.seconds:.1f}", f"{cost.cpu / first.cpu:.1f}"
        sizes = f"{cost.megabytes / 1024:.1f}", f"{stored:.1f}"
        rows.append((f"{words:,}", f"{distinct:,}", f"{cost.seconds:.0f}", *ratios, *sizes))
    print_table(("Words", "Distinct", "Seconds", "× first", "× in CPU time", "Memory, GB", "File, GB"), rows)


if __name__ == "__main__":
    main(tuple(map(int, sys.argv[1:])) or (3, 30))
