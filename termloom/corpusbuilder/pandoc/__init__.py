"""Reads word processors' formats with pandoc, a separate program that runs in its sandbox."""

import json
import subprocess
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from termloom.corpusbuilder.documents import DAMAGED
from termloom.corpusbuilder.documents import LOCKED as LOCKED
from termloom.corpusbuilder.documents import NOT_A_TEXT as NOT_A_TEXT
from termloom.corpusbuilder.nodes import Child
from termloom.corpusbuilder.pandoc.tree import Mapper, Picture
from termloom.errors import TermloomError
from termloom.limits import CONVERSION_MEMORY, CONVERSION_TIME

_HEAP_EXHAUSTED = 251  # the exit status of a Haskell program


@cache
def find_pandoc() -> str:
    """The copy that we were tested with. pypandoc's own search runs every pandoc that it can find."""
    package = find_spec("pypandoc")
    if package and package.origin:
        for name in ("pandoc", "pandoc.exe"):
            if (program := Path(package.origin).parent / "files" / name).is_file():
                return str(program)
    raise TermloomError("This format needs pandoc. Install it with: pip install pypandoc-binary")


def read_with_pandoc(format_name: str, data: bytes, picture: Picture) -> tuple[list[Child], dict[str, str]]:
    """A document's content and metadata."""
    command = [
        find_pandoc(),
        "+RTS",
        f"-M{CONVERSION_MEMORY.value}m",
        "-RTS",
        "--sandbox",
        "--track-changes=accept",
    ]
    try:
        done = subprocess.run(
            [*command, "--from", format_name, "--to", "json"],
            input=data,
            capture_output=True,
            timeout=CONVERSION_TIME.value,
        )
    except subprocess.TimeoutExpired as error:
        raise CONVERSION_TIME.error("The time to convert it") from error
    if done.returncode == _HEAP_EXHAUSTED:
        raise CONVERSION_MEMORY.error("The memory to convert it")
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise TermloomError(f"{DAMAGED} Pandoc says: {cause}")
    return Mapper(picture).document(json.loads(_join_words(done.stdout)))


def _join_words(tree: bytes) -> bytes:
    """Make one string of each run of words, where pandoc gives an object for every word and space.

    The patterns hold bare quotation marks, so they cannot match inside a document's text.
    """
    for gap in (b'{"t":"Space"}', b'{"t":"SoftBreak"}'):
        tree = tree.replace(gap, b'{"t":"Str","c":" "}')
    tree = tree.replace(b'{"t":"LineBreak"}', b'{"t":"LineBreak","c":[]}')  # so only a Str ends in a quote
    return tree.replace(b'"},{"t":"Str","c":"', b"")
