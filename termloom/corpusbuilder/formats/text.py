"""Plain text."""

import unicodedata

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.plain import text_blocks
from termloom.corpusbuilder.writing import draft
from termloom.decoding import decode


def read(data: bytes) -> Draft:
    return draft(text_blocks(unicodedata.normalize("NFC", decode(data))))
