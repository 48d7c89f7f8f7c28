"""Writing a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from termloom.errors import TermloomError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to write to. It takes the place of `path` if the block ends well."""
    if not path.parent.is_dir():
        raise TermloomError(f"Cannot write {path}: there is no folder {path.parent}.")
    with TemporaryDirectory(prefix=".termloom-", dir=path.parent) as folder:
        scratch = Path(folder) / "new"
        yield scratch
        scratch.replace(path)
