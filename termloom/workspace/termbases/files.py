"""Reading a termbase in any format, and telling which language each of its terms is in."""

from __future__ import annotations

import locale
import re
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from termloom import limits
from termloom.errors import TermloomError
from termloom.exchange.entries import Entry
from termloom.exchange.sheets import read_sheet
from termloom.exchange.tbx import is_tbx, read_tbx
from termloom.language_codes import TWO_LETTERS

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

_TAG = re.compile(r"([a-z]{2,3})([-_][a-z0-9]{2,8})*")
# What the languages that ship call themselves.
_OWN_NAMES = {"euskara": "eu", "euskera": "eu", "gaeilge": "ga", "srpski": "sr", "српски": "sr"}
_OWN_NAMES |= {"español": "es", "castellano": "es", "français": "fr", "nederlands": "nl"}


class LanguageNames:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        # Python knows the names of some forty more, such as "german" for de_DE.
        named = {name: to for name, to in locale.locale_alias.items() if name.isalpha() and len(name) > 3}
        self._codes = {name: to[:2] for name, to in named.items() if re.match("(?!en)[a-z]{2}_", to)}
        self._codes |= _OWN_NAMES | TWO_LETTERS
        for language in corpus.workspace.languages():
            self._codes |= {language.name.casefold(): language.code, language.code: language.code}
        self._codes |= {info.language: info.language for info in corpus.documents.list()}
        self.code = cache(self._code)

    def _code(self, name: str) -> str | None:
        """The code for "EN", "en-GB" or "English (UK)"; "" for an undetermined language."""
        name = name.casefold().partition(" (")[0].strip()
        if name in ("", "und"):
            return ""
        if name in self._codes:
            return self._codes[name]
        tag = _TAG.fullmatch(name)
        return tag and self._codes.get(tag[1], tag[1])

    def of_column(self, name: str) -> str | None:
        """Stricter than `code`, as "id", "no" and "pos" head other columns."""
        code = self.code(name)
        is_tag = re.fullmatch(r"[a-z]{2}([-_][a-z]{2})?", name) and name not in ("id", "no", "nr")
        return code if code and (is_tag or code in self._codes.values()) else None


def read_entries(corpus: Corpus, name: str, data: bytes, needs_status: bool) -> list[Entry]:
    limits.FILE_SIZE.check(len(data) / limits.MEGABYTE, name)
    if data.startswith(b"{\\rtf"):
        raise TermloomError(f"{name} is in Rich Text Format. Save it as plain text, CSV or XLSX first.")
    names = LanguageNames(corpus)
    entries = (
        read_tbx(name, data) if is_tbx(name, data) else read_sheet(name, data, names.of_column, needs_status)
    )
    for entry in entries:
        for term in entry.terms:
            if (code := names.code(term.language)) is None:
                raise TermloomError(f"{term.place}: '{term.language}' is no language code, such as en or eu.")
            term.language = code
    return entries


def in_language(corpus: Corpus, name: str, entries: list[Entry], language: str) -> list[Entry]:
    """The terms that are in this language, or in no stated one."""
    if not (code := LanguageNames(corpus).code(language)):
        raise TermloomError(f"'{language}' is no language code, such as en or eu.")
    kept = [[replace(t, language=code) for t in entry.terms if t.language in ("", code)] for entry in entries]
    if not any(kept):
        present = ", ".join(sorted({term.language for entry in entries for term in entry.terms}))
        raise TermloomError(f"{name} has no terms in '{language}'. Its languages: {present}.")
    return [Entry(terms) for terms in kept if terms]
