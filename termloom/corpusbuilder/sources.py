"""Finds the documents in folders and archives."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from termloom.corpusbuilder.documents import Failure, Source
from termloom.errors import TermloomError
from termloom.limits import FILE_SIZE, MEGABYTE

LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r", "__pycache__"})
DEEPEST_ARCHIVE = 4  # archives within archives
_PACKAGES = frozenset({".docx", ".docm", ".dotx", ".odt", ".ott", ".epub"})


def is_litter(name: str) -> bool:
    """Whether a system or an editor left this file or folder: hidden ones, lock files and backups."""
    is_hidden = name.startswith((".", "~$")) and name not in (".", "..")
    return is_hidden or name.endswith("~") or name.lower() in LITTER


def find_sources(given: Iterable[Source | Path | str]) -> list[Source]:
    """The given sources and files, and the files in the given folders. Names start at the file or folder."""
    sources = []
    for item in given:
        if isinstance(item, Source):
            sources.append(item)
        else:
            path = Path(item)
            sources += _walk(path, path.resolve().name if path.is_dir() else path.name)
    return sources


def _walk(path: Path, name: str) -> Iterator[Source]:
    try:
        entries = sorted(path.iterdir())
    except OSError:  # a file, or something that `read_source` will report
        yield Source(_clean(name), path)
        return
    pages = _page_folders(entry.name for entry in entries)
    for entry in entries:
        may_loop = entry.is_symlink() and entry.is_dir()
        if not (is_litter(entry.name) or may_loop or entry.name in pages):
            yield from (
                _walk(entry, f"{name}/{entry.name}")
                if entry.is_dir()
                else [Source(_clean(f"{name}/{entry.name}"), entry)]
            )


def _page_folders(names: Iterable[str]) -> set[str]:
    """A browser saves a page's scripts and pictures in a folder beside it."""
    return {name.rpartition(".")[0] + "_files" for name in names if name.lower().endswith((".html", ".htm"))}


def _clean(name: str) -> str:
    """A name in NFC, as on any system, and without the bytes that this one could not decode."""
    return unicodedata.normalize(
        "NFC", os.fsencode(name).decode(errors="replace") if not name.isprintable() else name
    )


def read_source(source: Source) -> bytes:
    """A source's bytes, within the limit."""
    if isinstance(source.data, bytes):
        FILE_SIZE.check(len(source.data) / MEGABYTE, "The file")
        return source.data
    try:
        FILE_SIZE.check(source.data.stat().st_size / MEGABYTE, "The file")
        if source.data.exists() and not (source.data.is_file() or source.data.is_dir()):
            raise TermloomError("This is a device or a pipe, not a file. Save its text to a file first.")
        return source.data.read_bytes()
    except OSError as error:
        raise TermloomError(f"The file cannot be read: {error.strerror or error}.") from error


def unpack_sources(sources: Iterable[Source]) -> Iterator[Source | Failure]:
    """The sources, with each archive replaced by its members, one at a time."""
    for source in sources:
        yield from _unpack(source, _Unpacked(), 0)


@dataclass
class _Unpacked:
    """What has come out of one archive and those inside it: the limits are on their sum."""

    members: int = 0
    size: int = 0


def _unpack(source: Source, unpacked: _Unpacked, depth: int) -> Iterator[Source | Failure]:
    if PurePosixPath(source.name).suffix.lower() in _PACKAGES or not _starts_as_zip(source):
        yield source
        return
    from termloom.corpusbuilder.archives import Archive
    from termloom.corpusbuilder.formats import is_package

    try:
        archive = Archive(read_source(source))
        if is_package(archive):
            yield source
            return
        if depth == DEEPEST_ARCHIVE:
            raise TermloomError(f"Archives are nested more than {DEEPEST_ARCHIVE} deep. Unpack them first.")
        archive.check_limits(unpacked.members, unpacked.size)
        unpacked.members += len(archive.members)
        unpacked.size += archive.size
        pages = _page_folders(archive.names)
        members = [
            (name, member)
            for name, member in zip(archive.names, archive.members, strict=True)
            if not any(map(is_litter, name.split("/"))) and name.rpartition("/")[0] not in pages
        ]
        if not members:
            raise TermloomError("The archive holds no documents.")
    except TermloomError as error:
        yield Failure(source.name, str(error))
        return
    for name, member in members:
        name = _clean(f"{source.name}/{name}")
        try:
            inner = Source(name, archive.read(member))
        except TermloomError as error:
            yield Failure(name, str(error))
        else:
            yield from _unpack(inner, unpacked, depth + 1)


def _starts_as_zip(source: Source) -> bool:
    if isinstance(source.data, bytes):
        start = source.data
    else:
        try:
            if not source.data.is_file():
                return False
            with source.data.open("rb") as file:
                start = file.read(4)
        except OSError:
            return False
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))
