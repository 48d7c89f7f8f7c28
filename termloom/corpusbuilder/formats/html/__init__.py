"""Web pages, however carelessly written."""

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats.html.body import read_body
from termloom.corpusbuilder.formats.html.page import parse_page, read_metadata, remove_navigation
from termloom.corpusbuilder.pictures import Pictures
from termloom.corpusbuilder.writing import draft
from termloom.decoding import decode


def read(data: bytes) -> Draft:
    root = parse_page(decode(data))
    metadata = read_metadata(root)
    return draft(read_body(remove_navigation(root), Pictures()), metadata)
