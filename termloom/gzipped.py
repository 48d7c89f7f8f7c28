"""Files that may be compressed with gzip, as treebanks and parallel corpora often are."""

import gzip
import io
import zlib

from termloom.errors import TermloomError
from termloom.limits import FILE_SIZE, MEGABYTE


def gunzip(name: str, data: bytes) -> tuple[str, bytes]:
    """The file's name and bytes without any compression, within the limit on a file's size."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(FILE_SIZE.value * MEGABYTE + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise TermloomError(f"{name} is a damaged gzip file.") from error
        name = name.removesuffix(".gz")
    FILE_SIZE.check(len(data) / MEGABYTE, name)
    return name, data
