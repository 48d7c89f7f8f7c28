"""A web page that a browser or Word saved as a single file."""

import email

from termloom.corpusbuilder.documents import Draft
from termloom.corpusbuilder.formats import html
from termloom.errors import TermloomError


def read(data: bytes) -> Draft:
    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            return html.read(page)
    raise TermloomError("The web archive holds no page. Save it again, as HTML.")
