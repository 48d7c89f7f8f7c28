"""Other people's terms in a corpus: as known terms, as a stop list, or as decisions."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import TYPE_CHECKING

from termloom import clock
from termloom.database import termbases as stored
from termloom.database.termbases import StoredTerm, TermbaseInfo
from termloom.errors import NotFoundError, TermloomError, unknown
from termloom.progress import Progress, silent
from termloom.tei import xml_safe
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.exchange.entries import Entry
    from termloom.workspace.corpus import Corpus

ROLES = {"known": "known terms", "stop": "a stop list", "decisions": "decisions"}


class Termbases:
    """Building the index loads this module, so the readers are imported only where they are used."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._store = corpus.store

    def list(self) -> builtins.list[TermbaseInfo]:
        """The known terms and stop lists, oldest first. Imported decisions are the corpus's own."""
        return stored.list_all(self._store)

    def terms(self, language: str, role: str) -> tuple[str, ...]:
        return stored.terms(self._store, language, role)

    def pairs(self, source: str, target: str) -> builtins.list[tuple[str, str]]:
        """The known translations from one language to another."""
        return stored.pairs(self._store, source, target)

    def look_up(self, language: str, spellings: Sequence[str]) -> builtins.list[tuple[str, StoredTerm]]:
        """The synonyms, translations and definitions that the termbases give, each with its termbase's name."""
        cases = {variant for each in spellings for variant in (each, each.lower(), each.capitalize())}
        return stored.entries_with(self._store, language, sorted(cases))

    def read(self, name: str, data: bytes, needs_status: bool = False) -> builtins.list[Entry]:
        """The entries of a TBX file, a table or a plain list, with languages as this workspace's codes."""
        from termloom.workspace.termbases.files import read_entries

        return read_entries(self._corpus, name, data, needs_status)

    def add(
        self,
        name: str,
        data: bytes,
        role: str = "known",
        language: str | None = None,
        author: str = "",
        progress: Progress = silent,
    ) -> Report:
        """Import a file. With `language`, only its terms in that language, or in no stated one."""
        name = xml_safe(name)  # a file's name may hold bytes that are not UTF-8
        return self._add(name, self.read(name, data), role, language, author, progress)

    def add_corpus(
        self,
        other: Corpus,
        role: str = "known",
        language: str | None = None,
        author: str = "",
        progress: Progress = silent,
    ) -> Report:
        """Import another corpus's accepted terms as known, its rejected ones as a stop list, or its decisions."""
        from termloom.workspace.termbases.describing import Describer

        if other.store.path == self._store.path and other.id:
            raise TermloomError("A corpus cannot import its own decisions.")
        status = {"known": "accepted", "stop": "rejected"}.get(role)
        decisions = [each for each in other.review.decisions() if status in (None, each.status)]
        if not decisions:
            raise TermloomError(f"{other.name} has no {status or 'decided'} terms.")
        entries = builtins.list(Describer(other).of_decisions(decisions, complete=False))
        return self._add(other.name, entries, role, language, author, progress)

    def apply_table(self, name: str, data: bytes, language: str | None = None, author: str = "") -> Report:
        """Apply a table with the columns term and status, a sheet of pairs, or a TBX file, as one step."""
        if report := self._corpus.pairs.apply_table(name, data):
            return report
        entries = self.read(name, data, needs_status=True)
        return self._add(name, entries, "decisions", language, author, silent)

    def remove(self, termbase: int | str, progress: Progress = silent) -> None:
        """By its id, or by its name."""
        with self._corpus.changing(progress), self._store.write():
            listed = self.list()
            found = [each for each in listed if str(each.id) == str(termbase)]
            found = found or [each for each in listed if each.name == termbase]
            if len(found) != 1:
                choices = ", ".join(f"{each.id} ({each.name})" for each in listed) or "none"
                many = "More than one termbase is" if found else "No termbase is"
                raise NotFoundError(f"{many} called '{termbase}'. This corpus has: {choices}.")
            stored.delete(self._store, found[0].id)
            self._store.advance("generation")

    def _add(
        self,
        name: str,
        entries: builtins.list[Entry],
        role: str,
        language: str | None,
        author: str,
        progress: Progress,
    ) -> Report:
        from termloom.workspace.termbases.deciding import apply_entries
        from termloom.workspace.termbases.files import in_language

        if role not in ROLES:
            raise unknown("role", role, ROLES)
        if not entries:
            raise TermloomError(f"{name} holds no terms.")
        if language:
            entries = in_language(self._corpus, name, entries, language)
        if role == "decisions":
            self._corpus.index(progress)
            return apply_entries(self._corpus, entries, author)
        return self._keep(name, entries, role, progress)

    def _keep(self, name: str, entries: builtins.list[Entry], role: str, progress: Progress) -> Report:
        terms = [(number, term) for number, entry in enumerate(entries) for term in entry.terms]
        kept = [each for each in terms if role == "stop" or each[1].status not in ("rejected", "maybe")]
        # A corrected headword may no longer match the text, where the extracted one does.
        rows = [
            StoredTerm(term.language, text, number, term.definition)
            for number, term in kept
            for text in dict.fromkeys([term.text, term.headword or term.text])
        ]
        if not rows:
            raise TermloomError(f"Every term in {name} is rejected or in doubt, so none is a known term.")
        with self._corpus.changing(progress), self._store.write():
            if not stored.insert(self._store, name, role, clock.now(), rows):
                return Report(notices=[f"{name}: these terms have been imported as {ROLES[role]} already."])
            self._store.advance("generation")
            info = self.list()[-1]
        notices = [f"{name}: terms imported as {ROLES[role]}: {info.terms:,}."]
        if len(kept) < len(terms):
            notices.append(f"Rejected or doubtful terms left out: {len(terms) - len(kept):,}.")
        present = self._corpus.index().keys()
        if present and not {row.language for row in rows} & {"", *present}:
            notices.append(
                f"They are in {', '.join(info.languages)}, but the corpus is in {', '.join(present)}."
            )
        return Report(notices=notices)
