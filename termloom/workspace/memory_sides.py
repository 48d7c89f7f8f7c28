"""A translation memory among the files that are added to a corpus: each language's side is a document."""

from collections.abc import Iterable, Iterator

from termloom.corpusbuilder import Failure, Source
from termloom.corpusbuilder.sources import read_source
from termloom.errors import TermloomError
from termloom.exchange.memories import File, is_memory, linked_tei, sides_of


def expand_memories(sources: Iterable[Source | Failure], language: str | None) -> Iterator[Source | Failure]:
    """The sources, with TEI in place of each TMX, XLIFF or PO file: every side, or only the language's."""
    for source in sources:
        if isinstance(source, Failure) or not is_memory(source.name):
            yield source
            continue
        try:
            sides = sides_of(File(source.name, read_source(source)), language)
        except TermloomError as error:
            yield Failure(source.name, str(error).removeprefix(source.name).lstrip(": "))
        else:
            yield from (Source(side.name, side.tei) for side in linked_tei(source.name, sides))
