"""From sources to documents."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import closing
from pathlib import PurePosixPath

from termloom.corpusbuilder.documents import Document, Draft, Failure, Source
from termloom.corpusbuilder.formats import read_as, recognise
from termloom.corpusbuilder.header import write_document
from termloom.corpusbuilder.isolation import Converter
from termloom.corpusbuilder.languages import settle_language
from termloom.corpusbuilder.sources import read_source, unpack_sources
from termloom.errors import TermloomError
from termloom.progress import Progress, silent

STAGE = "Reading documents"


def convert_all(
    sources: Iterable[Source | Failure], language: str | None = None, progress: Progress = silent
) -> Iterator[Document | Failure]:
    """Each source's documents or its failure, in order. Without a `language`, each one's is detected."""
    total = len(sources) if isinstance(sources, Sized) else 0
    neighbour = ""  # the last language that was sure
    with closing(Converter()) as converter:
        for done, source in enumerate(sources):
            for member in [source] if isinstance(source, Failure) else unpack_sources([source]):
                progress(STAGE, done, total)
                if isinstance(member, Failure):
                    yield member
                    continue
                try:
                    data = read_source(member)
                    drafts = _read(member.name, data, converter)
                except TermloomError as error:
                    yield Failure(member.name, str(error))
                    continue
                for draft in drafts:
                    document = _finish(draft, member.name, data, language, neighbour)
                    neighbour = document.language if document.language_is_sure else neighbour
                    yield document
    progress(STAGE, total, total)


def _read(name: str, data: bytes, converter: Converter) -> list[Draft]:
    format_name = recognise(name, data)
    # Plain text meets no parser, and takes time in proportion to its size, so it needs no helper.
    return read_as(format_name, data) if format_name == "text" else converter.read_as(format_name, data)


def _finish(draft: Draft, name: str, original: bytes, given: str | None, neighbour: str) -> Document:
    language, is_sure, notices = (given, True, []) if given else settle_language(draft, neighbour)
    name = f"{name}/{draft.part}" if draft.part else name
    title = draft.metadata.get("title") or PurePosixPath(name).stem or name
    if draft.is_whole:
        tei = draft.xml.encode()
    else:
        tei = write_document(draft.xml, name, language, draft.metadata | {"title": title})
    # A file of a thousand documents must not be stored a thousand times, so only the first keeps all of it.
    original = tei if draft.part and not draft.corpus_header else original
    notices = draft.notices + notices
    return Document(
        name, original, tei, language, title, draft.metadata, notices, is_sure, draft.corpus_header
    )
