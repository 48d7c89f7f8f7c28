"""Running batches of per-document work: here, on this machine's cores, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import TypeVar

from termloom import limits
from termloom.errors import TermloomError

T = TypeVar("T")
R = TypeVar("R")

SMALLEST_SHARE = 2**20  # bytes of input that make it worth starting one more process
BATCH_SIZE = 2**19  # bytes: large enough to work on arrays, small enough to keep the progress bar moving
BATCH_FILES = 200
CONNECTION_TIME = 10  # seconds


def in_batches(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= BATCH_SIZE or len(batch) == BATCH_FILES:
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
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    from loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(count, env={"OPENBLAS_NUM_THREADS": "1"})
    try:
        yield executor, count
    except BrokenExecutor as error:
        raise TermloomError(
            "A worker process died, perhaps for want of memory. The documents that were finished are kept. "
            f"Set {limits.PROCESSES.setting}=1 and add the files again."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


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
