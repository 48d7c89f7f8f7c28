"""What the benchmarks share: their data, timers and tables."""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"
# Debian's linux-doc-6.1: three million words of technical English.
LINUX_DOC = Path(os.environ.get("BENCHMARK_TEXTS", "/usr/share/doc/linux-doc-6.1/html/_sources"))
# The Python of an environment that holds the peers; docs/benchmarks.md says how to make it.
PEERS = os.environ.get("BENCHMARK_PEERS", sys.executable)
CACHE = Path(tempfile.gettempdir()) / "termloom-benchmarks"
TERMLOOM = (sys.executable, "-m", "termloom")


@dataclass
class Cost:
    seconds: float
    cpu: float  # seconds, with those of child processes
    megabytes: float = 0.0  # the peak memory of the largest process


def run(*command: object, env: dict[str, str] | None = None) -> Cost:
    """Time a whole process, and discard what it prints. Unix only."""
    began = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [*map(str, command)], env=os.environ | (env or {}), stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()[-2000:]}")
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def timed(work: Callable[[], object]) -> Cost:
    """Time a call in this process."""
    began, cpu = time.perf_counter(), time.process_time()
    work()
    return Cost(time.perf_counter() - began, time.process_time() - cpu)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (columns, ["---"] * len(columns), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def english_files(words: int = 10**9) -> list[Path]:
    """About this many words of the English files in LINUX_DOC, from all over it, always the same ones."""
    files = sorted(path for path in LINUX_DOC.rglob("*.txt") if "translations" not in path.parts)
    if not files:
        sys.exit(f"No texts in {LINUX_DOC}. Install Debian's linux-doc-6.1, or set BENCHMARK_TEXTS.")
    chosen, total = [], 0
    for path in (path for start in range(7) for path in files[start::7]):
        if total >= words:
            break
        if size := count_words([path]):
            chosen.append(path)
            total += size
    return chosen


def count_words(files: Iterable[Path]) -> int:
    return sum(len(path.read_bytes().split()) for path in files)


def acter() -> Path:
    """ACTER unpacked: LANGUAGE/DOMAIN/annotated/..."""
    if not (CACHE / "acter").is_dir():
        with tarfile.open(DATA / "terms/acter.tar.xz") as archive:
            archive.extractall(CACHE, filter="data")
    return CACHE / "acter"
