"""Running batches of per-document work: here, on this machine's cores, or on a Dask cluster."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import TypeVar

from termloom import limits
from termloom.errors import TermloomError

T = TypeVar("T")
R = TypeVar("R")

# Each process loads the model and learns the vocabulary anew, which less text than this does not repay.
SMALLEST_SHARE = 3 * 2**20  # bytes
# Large batches are quicker to tag. Small ones keep every process, and the progress bar, moving to the end.
BATCH_SIZE, LARGEST_BATCH = 2**19, 2**21  # bytes
BATCHES = 4  # for each process, where the job is large enough
BATCH_FILES = 200
CONNECTION_TIME = 10  # seconds


def in_batches(items: Iterable[T], size_of: Callable[[T], int], total: int = 0) -> Iterator[list[T]]:
    full = min(max(BATCH_SIZE, total // (BATCHES * limits.PROCESSES.value)), LARGEST_BATCH)
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full or len(batch) == BATCH_FILES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def map_batches(
    work: Callable[[T], R], batches: Iterable[T], size: int, scheduler: str | None = None
) -> Iterator[tuple[T, R]]:
    """Each batch with its result, in order. Few batches are in memory at once. `size` is all their bytes."""
    processes = min(limits.PROCESSES.value, size // SMALLEST_SHARE)
    if processes < 2 and not scheduler:
        yield from ((batch, work(batch)) for batch in batches)
        return
    running: deque[tuple[T, Future[R]]] = deque()
    with _cluster(scheduler) if scheduler else _processes(processes) as (executor, workers):
        for batch in batches:
            running.append((batch, executor.submit(work, batch)))
            if len(running) > 2 * workers:
                done, future = running.popleft()
                yield done, future.result()
        yield from ((done, future.result()) for done, future in running)


@contextmanager
def _processes(count: int) -> Iterator[tuple[Executor, int]]:
    executor: Executor
    if sys.platform == "linux" and threading.active_count() == 1:
        # A fork has the libraries loaded already, but it is safe only with no other threads about.
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        executor = ProcessPoolExecutor(count, get_context("fork"), _follow, (os.getpid(),))
    else:
        # Unlike multiprocessing, loky does not run the caller's script again in each worker.
        import loky

        one_thread = {"OPENBLAS_NUM_THREADS": "1"}
        executor = loky.ProcessPoolExecutor(
            count, initializer=_follow, initargs=(os.getpid(),), env=one_thread
        )
    try:
        yield executor, count
    except BrokenExecutor as error:
        raise TermloomError(
            "A worker process died, perhaps for want of memory. The documents that were finished are kept. "
            f"Set {limits.PROCESSES.setting}=1 and add the files again."
        ) from error
    finally:
        executor.shutdown()


def _follow(parent: int) -> None:
    """Make a worker end with its parent, even a killed one. Otherwise it would wait for work for ever."""

    def is_alive() -> bool:
        if sys.platform == "win32":  # where a process keeps its dead parent's number
            import psutil

            return psutil.pid_exists(parent)
        return os.getppid() == parent

    def watch() -> None:
        while is_alive():
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise TermloomError(
            'A scheduler needs Dask. In the checkout, run: pip install ".[cluster]"'
        ) from error
    try:
        client = Client(address, timeout=CONNECTION_TIME, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TermloomError(f"No Dask scheduler answers at {address}.") from error
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise TermloomError(f"The Dask scheduler at {address} has no workers.")
        yield client.get_executor(pure=False), threads
