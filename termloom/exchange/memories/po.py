"""Gettext catalogues."""

import re
from collections.abc import Iterator

from termloom.errors import TermloomError
from termloom.exchange.memories.units import ORIGINAL, TRANSLATION, Unit


def read_po(text: str) -> Iterator[Unit]:
    import polib

    # polib would end a line at any of these, and would open a text that happens to be a file's name.
    text = "#\n" + re.sub("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]", " ", text)
    try:
        catalogue = polib.pofile(text, encoding="utf-8")
    except (OSError, ValueError, IndexError, KeyError) as error:
        line = re.search(r"line (\d+)", str(error))
        where = f" at line {int(line[1]) - 1}" if line else ""
        raise TermloomError(f"The PO file has a syntax error{where}.") from error
    source = catalogue.metadata.get("X-Source-Language") or ORIGINAL
    target = catalogue.metadata.get("Language") or TRANSLATION
    for entry in catalogue:
        if entry.obsolete or entry.msgid == "translator-credits":
            continue
        pairs = [(entry.msgid, entry.msgstr)]
        if forms := [form for _, form in sorted(entry.msgstr_plural.items())]:
            pairs = list(zip((entry.msgid, entry.msgid_plural), forms, strict=False))
        for original, translation in pairs:
            yield Unit({source: original, target: translation}, fuzzy="fuzzy" in entry.flags)
