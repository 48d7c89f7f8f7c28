"""A file as untagged TEI, with no corpus."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

from termloom.corpusbuilder import Document, Failure, convert_all, find_sources, unpack_sources
from termloom.corpusbuilder.header import CORPUS_END, start_corpus
from termloom.tagger.markup.identifiers import Identifiers
from termloom.tei import parse_xml, serialise
from termloom.workspace import Report
from termloom.workspace.memory_sides import expand_memories


def write_untagged(file: Path, language: str | None, stream: IO[bytes]) -> Report:
    """Write one TEI document, or a `teiCorpus` where the file holds several."""
    report = Report()
    documents = _documents(file, language, report)
    first = list(islice(documents, 2))
    is_corpus = bool(first) and first[0].name.count("/") == 1  # and not one among others in an archive
    header = first[0].corpus_header if is_corpus else b""
    if len(first) < 2 and not header:
        stream.writelines(document.tei for document in first)
        return report
    identifiers = Identifiers(is_listed=lambda candidate: False, shared=True)
    stream.write(start_corpus(file.name, header))
    for number, document in enumerate(chain(first, documents), 1):
        root = parse_xml(document.tei)
        identifiers.admit(root, f"d{number}-")
        stream.write(serialise(root).partition(b"\n")[2])  # without its XML declaration
    stream.write(CORPUS_END)
    return report


def _documents(file: Path, language: str | None, report: Report) -> Iterator[Document]:
    sources = expand_memories(unpack_sources(find_sources([file])), language)
    for result in convert_all(sources, language):
        if isinstance(result, Failure):
            report.failures.append(str(result))
            continue
        doubt = (
            f"its language is not certain, and was taken to be '{result.language}'. Give --lang to set it."
        )
        notices = result.notices + ([] if result.language_is_sure else [doubt])
        report.notices += [f"{result.name}: {notice}" for notice in notices]
        yield result
