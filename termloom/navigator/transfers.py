"""Uploads and downloads that pass through files, so that their size costs no memory."""

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from flask import request, send_file
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser
from werkzeug.wsgi import FileWrapper

from termloom import limits
from termloom.corpusbuilder import Source
from termloom.errors import TermloomError

FIELDS_IN_A_FORM = 100


@dataclass
class Upload:
    """A form whose files lie in a temporary folder. Leaving its `with` block removes them."""

    form: MultiDict[str, str]
    files: MultiDict[str, Source]  # by the name of the form's field
    folder: tempfile.TemporaryDirectory[str]

    def __enter__(self) -> "Upload":
        return self

    def __exit__(self, *_: object) -> None:
        # `cleanup` alone would first cancel the removal at exit, and Ctrl+C may end a job halfway through it.
        shutil.rmtree(self.folder.name, ignore_errors=True)
        self.folder.cleanup()

    def require(self, field: str) -> list[Source]:
        if field not in self.files:
            raise TermloomError("Choose a file first.")
        return self.files.getlist(field)


def receive_upload() -> Upload:
    """Read the request's form. An upload as a whole has the limits of an archive."""
    folder = tempfile.TemporaryDirectory(prefix="termloom-")
    streams: list[IO[bytes]] = []

    def next_file(*_: object, **__: object) -> IO[bytes]:
        if streams:
            streams[-1].close()  # thousands of files must not hold thousands of handles
        limits.ARCHIVE_MEMBERS.check(len(streams) + 1, "The upload")
        streams.append(Path(folder.name, str(len(streams))).open("wb+"))  # noqa: SIM115
        return streams[-1]

    request.max_content_length = limits.ARCHIVE_SIZE.value * limits.MEGABYTE
    parser = FormDataParser(
        next_file,
        max_form_memory_size=request.max_form_memory_size,
        max_form_parts=limits.ARCHIVE_MEMBERS.value + FIELDS_IN_A_FORM,
        silent=False,
    )
    try:
        _, form, files = parser.parse(
            request.stream, request.mimetype, request.content_length, request.mimetype_params
        )
    except RequestEntityTooLarge:
        raise limits.ARCHIVE_SIZE.error("The upload") from None
    except ValueError:
        raise TermloomError("The upload was cut short or is damaged. Try it again.") from None
    finally:
        if streams:
            streams[-1].close()
    sources = [(key, Source(f.filename, Path(f.stream.name))) for key, f in files.items(True) if f.filename]
    return Upload(form, MultiDict(sources), folder)


def receive_file(field: str) -> tuple[str, bytes]:
    """The name and content of one file that is read whole anyway, such as a table."""
    file = request.files.get(field)
    if not file or not file.filename:
        raise TermloomError("Choose a file first.")
    return file.filename, file.read()


def send_written(name: str, write: Callable[[Path], object]) -> Response:
    """Download, under this name, what `write` puts at a temporary path. An error comes before any byte."""
    folder = tempfile.TemporaryDirectory(prefix="termloom-")
    path = Path(folder.name, "download")
    write(path)
    stream = path.open("rb")
    response = send_download(name, stream)
    response.content_length = path.stat().st_size
    response.response = FileWrapper(stream, 2**16)
    response.direct_passthrough = False  # or `call_on_close` is never called
    response.call_on_close(folder.cleanup)
    return response


def send_download(name: str, stream: IO[bytes]) -> Response:
    """A file to save. The browser never shows it as a page of ours, whatever it holds."""
    plain_name = "".join(c if c.isprintable() and c not in '/\\:*?"<>|' else "_" for c in name)
    response = send_file(stream, "application/octet-stream", as_attachment=True, download_name=plain_name)
    response.headers["Cache-Control"] = "no-store"
    return response
