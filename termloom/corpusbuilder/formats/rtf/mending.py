"""Rewrites RTF for pandoc, which ignores code pages and fonts' character sets, and loses text boxes."""

import codecs
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from termloom.corpusbuilder.documents import DAMAGED
from termloom.corpusbuilder.formats.rtf.tables import RowDefinition
from termloom.corpusbuilder.pandoc.marks import mark
from termloom.errors import TermloomError
from termloom.limits import XML_DEPTH

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<value>-?\d{1,10})? ?"
    rb"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|\\.|[{}]",
    re.S,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]")
_BEYOND = re.compile("[\U00010000-\U0010ffff]+")
_NOT_PLAIN = re.compile(r"[^\t -~]+|[\\{}]")
# The code page of each \fcharset.
_CODE_PAGES = {0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}
_CHARACTER_SETS = {b"mac": 10000, b"pc": 437, b"pca": 850}
# Groups that repeat text for older readers, or hold none of the document's.
_UNSEEN = re.compile(
    rb"nonesttables|nesttableprops|nonshppict|shprslt|sp|tc|annotation|atn\w+|(header|footer)[lrf]?"
)
_OF_TABLES = frozenset({b"trowd", b"trhdr", b"clmrg", b"clvmrg", b"cellx", b"cell", b"row"})
# Pandoc loses nested tables and text boxes, so their content becomes plain paragraphs.
_REWRITTEN = {
    b"nestcell": b"\\par ",
    b"itap": b"",
    b"column": b"\\line ",
    b"caps": b"",  # capitals are only how it is shown, and pandoc would make them the spelling
    b"sect": b"\\par ",
    b"shp": b"",
    b"shpinst": b"",
    b"shptxt": b"\\par ",
}


@dataclass
class _Group:
    font: int = -1
    fallback: int = 1  # characters after a \u escape that are for older readers
    destination: bytes = b""
    is_seen: bool = True
    is_deleted: bool = False
    in_box: bool = False


def mend(data: bytes) -> tuple[bytes, dict[str, bytes]]:
    """RTF that pandoc reads right, and its pictures by their SHA-1, which is how pandoc names them."""
    mender = _Mender()
    return mender.mend(data), mender.pictures


def _encoding(code_page: int) -> str:
    try:
        return codecs.lookup("mac-roman" if code_page == 10000 else f"cp{code_page}").name
    except LookupError:
        return "cp1252"


def _spell(text: str) -> bytes:
    """Text in the one form of escape that pandoc reads right. That stops at U+FFFF."""
    text = _BEYOND.sub(lambda run: mark("text", run[0]), text)
    return _NOT_PLAIN.sub(
        lambda run: "{\\uc0" + "".join(f"\\u{ord(c)} " for c in run[0]) + "}", text
    ).encode()


class _Mender:
    def __init__(self) -> None:
        self.groups = [_Group()]
        self.body: list[bytes] = []
        self.boxes: list[bytes] = []  # text boxes, which wait for the end of their paragraph
        self.encodings = {-1: "cp1252"}  # by font; -1 is the document's own
        self.default_font = -1
        self.skip = 0  # fallback characters still to drop
        self.surrogate = ""  # the first half of a character beyond U+FFFF
        self.pictures: dict[str, bytes] = {}
        self.row = RowDefinition()
        self.cell_ends: list[int] = []  # of the open row, in `body`

    def mend(self, data: bytes) -> bytes:
        position, last_paragraph = data.index(b"{"), data.rfind(b"\\par")
        while token := _TOKEN.search(data, position):
            position, group = token.end(), self.groups[-1]
            if token["word"] == b"bin":
                start, position = position, position + max(int(token["value"] or 0), 0)
                self._write(group, self._text(data[start:position].hex().encode()))
            elif token["word"]:
                was_seen, out = group.is_seen, self.boxes if group.in_box else self.body
                part = self._word(token["word"], int(token["value"] or 0), token[0])
                if (
                    was_seen
                    and out[-1:] == [b"\\*"]
                    and (not part or token["word"] in (b"shppict", b"footnote"))
                ):
                    out.pop()  # pandoc skips a group that starts with this
                self._write(group, part)
            elif token["text"]:
                self._write(group, self._text(token[0]))
            elif token[0] == b"{":
                self._write(group, b"{")
                self.groups.append(replace(group))
                self.skip = 0
                XML_DEPTH.check(len(self.groups) - 1, "The document's nesting")
            elif token[0] != b"}":
                self._write(group, token[0])
            elif len(self.groups) > 2:
                self.groups.pop()
                self._write(self.groups[-1], b"}")
                self.skip = 0
            elif position > last_paragraph:  # else it is a brace too many, as some programs write
                return b"".join([*self.body, b"\\par ", *self.boxes, b"}"])
        raise TermloomError(DAMAGED)

    def _write(self, group: _Group, part: bytes) -> None:
        if group.is_seen:
            (self.boxes if group.in_box else self.body).append(part)
            if part == b"\\par " and not group.in_box and self.boxes:
                self.body += [b"{", *self.boxes, b"\\par}"]
                self.boxes = []

    def _word(self, word: bytes, value: int, written: bytes) -> bytes:
        group = self.groups[-1]
        if word == b"u":
            text, self.surrogate, self.skip = self.surrogate + chr(value % 0x10000), "", group.fallback
            if "\ud800" <= text[-1] < "\udc00":
                self.surrogate, text = text[-1], ""
            return (
                b""
                if group.is_deleted
                else _spell(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
            )
        if group.is_seen and not group.in_box and word in _OF_TABLES:
            return self._table_word(word, value)
        if word == b"uc":
            group.fallback = max(value, 0)
        elif word == b"ansicpg" or word in _CHARACTER_SETS:
            self.encodings[-1] = _encoding(value or _CHARACTER_SETS.get(word, 1252))
        elif word == b"fcharset" and value in _CODE_PAGES:
            self.encodings[group.font] = _encoding(_CODE_PAGES[value])
        elif word == b"deff":
            self.default_font = group.font = value
        elif word == b"f":
            group.font = value
        elif word == b"plain":
            group.font, group.is_deleted = self.default_font, False
        elif word in (b"deleted", b"v"):
            group.is_deleted = not written.rstrip().endswith(b"0")
            return b""
        elif word in (b"pict", b"info", b"fonttbl", b"stylesheet", b"fldinst"):
            group.destination = word
        elif word == b"shptxt":
            group.in_box = True
        elif word == b"page":
            return _spell(" " + mark("pb"))
        elif _UNSEEN.fullmatch(word):
            group.is_seen = False
            return b""
        # The space ends the word, whatever we put after it.
        return _REWRITTEN.get(word, written.rstrip() + b" ")

    def _table_word(self, word: bytes, value: int) -> bytes:
        """Pandoc starts a row at each definition and only there, so every row gets just one."""
        if word == b"trowd":
            self.row = RowDefinition()
            return b"" if self.cell_ends else b"\\trowd "
        if word == b"cell":
            self.cell_ends.append(len(self.body))
            return b"\\cell "
        if word == b"row":
            if self.cell_ends:
                self.body[self.cell_ends[0]] = _spell(self.row.as_mark(len(self.cell_ends))) + b"\\cell "
            self.cell_ends = []
            return b"\\row \\trowd "
        self.row.read(word, value)
        return b""

    def _text(self, written: bytes) -> bytes:
        group = self.groups[-1]
        data = _ESCAPE.sub(
            lambda escape: bytes.fromhex(escape[1].decode()) if escape[1] else escape[2] or b"", written
        )
        if group.destination == b"pict":
            with suppress(ValueError):
                picture = bytes.fromhex(data.decode())
                self.pictures[hashlib.sha1(picture, usedforsecurity=False).hexdigest()] = picture
            return data
        if group.destination in (b"fonttbl", b"fldinst"):
            return written if written.isascii() else _spell(data.decode("latin-1"))
        data, self.skip = data[self.skip :], max(self.skip - len(data), 0)
        font = -1 if group.destination else group.font
        text = data.decode(self.encodings.get(font, self.encodings[-1]), errors="replace")
        return b"" if group.is_deleted else _spell(text)
