"""Keeps a document's own pictures inside its TEI, so that they show offline."""

import base64
import binascii
from collections.abc import Callable
from contextlib import suppress

from termloom.corpusbuilder.archives import Archive
from termloom.corpusbuilder.nodes import Child, Node
from termloom.corpusbuilder.writing import legal_address
from termloom.errors import TermloomError
from termloom.limits import MEGABYTE

LARGEST_PICTURE = MEGABYTE // 2
ALL_PICTURES = 4 * MEGABYTE  # in one document
# What any browser shows. Not SVG, which can hold scripts.
_KINDS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}


class Pictures:
    """Makes the figures of one document. A picture that is not embedded keeps only its name."""

    def __init__(self, archive: Archive | None = None) -> None:
        self.archive = archive
        self.room = ALL_PICTURES

    def at(self, address: str, description: str = "") -> Node:
        """The picture at a member of the archive, a data: URL, or an address that is never fetched."""
        archive = self.archive
        if address.startswith("data:"):
            encoded = address.partition("base64,")[2]
            return self._figure("", description, len(encoded) * 3 // 4, lambda: base64.b64decode(encoded))
        if archive is not None and address in archive:
            return self._figure(address, description, archive.size_of(address), lambda: archive.read(address))
        return self._figure(address, description, 0, bytes)

    def of(self, data: bytes) -> Node:
        return self._figure("", "", len(data), lambda: data)

    def _figure(self, name: str, description: str, size: int, read: Callable[[], bytes]) -> Node:
        url = legal_address(name) or "picture"
        if size <= min(LARGEST_PICTURE, self.room):
            self.room -= size
            with suppress(TermloomError, binascii.Error, ValueError):  # a broken picture costs no text
                data = read()
                for signature, kind in _KINDS.items():
                    if data.startswith(signature):
                        url = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        children: list[Child] = [Node("graphic", [], {"url": url})]
        return Node("figure", children + ([Node("figDesc", [description])] if description.strip() else []))
