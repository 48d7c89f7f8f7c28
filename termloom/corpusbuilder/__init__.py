"""The corpus builder: any document in, TEI out."""

from termloom.corpusbuilder.conversion import convert_all
from termloom.corpusbuilder.documents import Document, Failure, Source
from termloom.corpusbuilder.header import update_header
from termloom.corpusbuilder.sources import find_sources, unpack_sources

__all__ = ["Document", "Failure", "Source", "convert_all", "find_sources", "unpack_sources", "update_header"]
