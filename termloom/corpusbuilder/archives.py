"""Reads ZIP archives within the limits. DOCX, ODT and EPUB are archives too."""

import io
import posixpath
import re
import zipfile
import zlib
from pathlib import Path
from urllib.parse import unquote

from termloom.corpusbuilder.documents import DAMAGED
from termloom.decoding import decode
from termloom.errors import TermloomError
from termloom.limits import ARCHIVE_MEMBERS, ARCHIVE_SIZE, FILE_SIZE, MEGABYTE
from termloom.tei import Element, parse_xml

_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError)
_MEDIA = re.compile(r"\.(png|jpe?g|gif|webp|tiff?|bmp|[ew]mf|[ot]tf|odttf|woff2?|mp[34]|bin|xlsx)$", re.I)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # bits of a member's flags


class Archive:
    def __init__(self, data: bytes | Path) -> None:
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(data) if isinstance(data, bytes) else data)
        except _FAULTS as error:
            raise TermloomError(DAMAGED) from error
        self.members = [member for member in self.zip.infolist() if not member.filename.endswith("/")]
        self.size = sum(member.file_size for member in self.members)
        self.names = self._read_names()
        self._by_name = dict(zip(map(str.lower, self.names), self.members, strict=True))

    def check_limits(self, members_before: int = 0, size_before: int = 0) -> None:
        """Refuse by the sizes that the archive states: `read` never gives more than those."""
        ARCHIVE_MEMBERS.check(members_before + len(self.members), "The archive")
        ARCHIVE_SIZE.check((size_before + self.size) / MEGABYTE, "The archive")

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._by_name

    def size_of(self, name: str) -> int:
        return self._by_name[name.lower()].file_size

    def read(self, member: str | zipfile.ZipInfo) -> bytes:
        if isinstance(member, str):
            if member not in self:
                raise TermloomError(f"The file is damaged: its part {member} is missing.")
            member = self._by_name[member.lower()]
        FILE_SIZE.check(member.file_size / MEGABYTE, "The unpacked file")
        if member.flag_bits & _ENCRYPTED:
            raise TermloomError("The archive is locked with a password. Unpack it first.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other methods with no bound on the size, or not at all.
            raise TermloomError("The archive is compressed by an unusual method. Unpack it first.")
        try:
            with self.zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _FAULTS as error:
            raise TermloomError(DAMAGED) from error

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name))

    def optional_xml(self, name: str) -> Element:
        """A part that a document can do without; an empty element where it is missing."""
        return self.xml(name) if name in self else parse_xml(b"<none/>")

    def repack(self, changed: dict[str, bytes]) -> bytes:
        """A copy for pandoc, with some members changed. It trusts an archive, so ours has checked sizes.

        Pictures and fonts are left empty: only their names are needed.
        """
        changed = {name.lower(): data for name, data in changed.items()}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as copy:
            for name, member in zip(self.names, self.members, strict=True):
                is_needed = not _MEDIA.search(name)
                copy.writestr(name, changed.get(name.lower()) or (self.read(member) if is_needed else b""))
        return packed.getvalue()

    def _read_names(self) -> list[str]:
        """The members' names as their author saw them. macOS writes UTF-8 there without saying so."""
        unmarked = [m for m in self.members if not m.flag_bits & _UTF8_NAME and not m.filename.isascii()]
        names = {}
        try:
            if unmarked:
                raw = "\n".join(member.filename for member in unmarked).encode("cp437")
                names = dict(zip(map(id, unmarked), decode(raw).split("\n"), strict=True))
        except (TermloomError, ValueError):
            pass  # the names stay as the ZIP standard reads them
        return [names.get(id(member), member.filename).replace("\\", "/") for member in self.members]


def resolve(base: str, address: str) -> str:
    """The member that an address in the member `base` names."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(base), unquote(address))).lstrip("/")
