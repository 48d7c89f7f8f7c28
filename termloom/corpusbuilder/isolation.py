"""Runs readers in one helper process, so that one that hangs or crashes costs only its file.

It is a plain subprocess: `multiprocessing` would import the caller's script again, and may not be used
inside a daemon process. It also keeps PDFium, which is not thread-safe, away from the server's threads.
"""

import contextlib
import faulthandler
import os
import pickle
import subprocess
import sys
import time

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats import read_as
from termloom.errors import TermloomError
from termloom.limits import CONVERSION_MEMORY, CONVERSION_TIME, MEGABYTE

_START = f"from {__name__} import serve; serve()"
OWN_MEGABYTES = 200  # for the interpreter and its libraries
GRACE = 1  # second, so that a reader can first stop a program that it started


class Converter:
    """The helper process. It starts with the first file, and again after a crash."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def read_as(self, format_name: str, data: bytes) -> list[Draft]:
        seconds = CONVERSION_TIME.value
        if self.process is None:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START],  # -P: never import from the user's current folder
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            )
        assert self.process.stdin and self.process.stdout
        started = time.monotonic()
        try:
            pickle.dump((format_name, data, seconds), self.process.stdin)
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.close()
            if time.monotonic() - started >= seconds:
                raise CONVERSION_TIME.error("The time to convert it") from error
            raise TermloomError(
                "The converter crashed on this file, or ran out of memory. Save it in another format."
            ) from error
        if isinstance(answer, TermloomError):
            raise answer
        return answer

    def close(self) -> None:
        if self.process is not None:
            process, self.process = self.process, None
            process.kill()
            with contextlib.suppress(OSError), process:  # closes the pipes, and waits
                pass


def _limit_memory() -> None:
    """Only Linux enforces this. Elsewhere the system ends a helper that takes all the memory."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # a lower limit is set already
            resource.setrlimit(
                resource.RLIMIT_DATA, ((CONVERSION_MEMORY.value + OWN_MEGABYTES) * MEGABYTE,) * 2
            )


def serve() -> None:
    """The helper's loop. It ends when the caller closes the pipe, or dies."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not garble the answers
    sys.setrecursionlimit(10_000)  # readers take several calls for each level of nesting
    _limit_memory()
    while True:
        try:
            format_name, data, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # This watchdog is a C thread, so it ends the process even while a library holds the interpreter.
        faulthandler.dump_traceback_later(seconds + GRACE, exit=True)
        answer: list[Draft] | TermloomError
        try:
            answer = read_as(format_name, data)
        except TermloomError as error:
            answer = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()
