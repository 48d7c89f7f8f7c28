"""Reviewing: decisions, edits, concepts and undo.

A term is named by its language and its headword, in any inflection, or as a reviewer edited it. Each change is
one step of an `author` (a browser tab, say), who can undo it. With `seen`, the `revision` at which the author
last looked, a change is refused if another author has changed one of its terms since.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

from termloom import clock
from termloom.arrays import Ints
from termloom.database import decisions as stored
from termloom.database.decisions import TEXT_FIELDS, Decision, Key
from termloom.errors import ConflictError, NotFoundError, TermloomError, unknown
from termloom.progress import Progress, silent
from termloom.tagger.terms import count_forms, dictionary_forms, find_phrase
from termloom.tei import xml_safe
from termloom.workspace.concepts import find_broken, merge_groups, split_off
from termloom.workspace.extraction import Extraction
from termloom.workspace.ledger import STATUSES, Ledger, Placed, State

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

LONGEST_TEXT = 20_000  # characters
FORMS_KEPT = 20


class Review:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._store = corpus.store
        self._ledger = Ledger(corpus.store)

    @property
    def revision(self) -> int:
        """Rises with every step."""
        return self._store.get("revision", 0)

    def decisions(self) -> list[Decision]:
        """All that hold anything, also those on terms that are no longer candidates."""
        return [each for each in self._ledger.read().decisions.values() if not each.is_empty]

    def placed(self, extraction: Extraction) -> Placed:
        return self._ledger.place(extraction)

    def statuses(self, extraction: Extraction) -> Ints:
        """Places in `STATUSES`. [candidates]"""
        return self.placed(extraction).statuses

    def get(self, language: str, term: str) -> Decision:
        """The decision on a term, which is blank if there is none yet."""
        [blank] = self.identify([(language, term)])
        return self._ledger.read().decisions.get(blank.key, blank)

    def require(self, terms: Sequence[Key]) -> None:
        """Refuse a term that is no candidate and has no decision: a misspelling must not become an entry."""
        decisions = self._ledger.read().decisions
        for blank in self.identify(terms):
            if not blank.forms and decisions.get(blank.key, blank).is_empty:
                raise NotFoundError(f"'{blank.headword}' is not a candidate in this corpus.")

    def synonyms(self, decision: Decision) -> list[Decision]:
        """The terms of its concept, itself included, with the preferred ones first."""
        members = [each for each in self._notable() if 0 < each.concept == decision.concept]
        return sorted(members, key=lambda each: (not each.preferred, each.key)) or [decision]

    def added_terms(self, language: str) -> list[str]:
        added = (each for each in self._notable() if each.added and each.language == language)
        return sorted({term for each in added for term in (each.headword, *each.forms)})

    def edited_headwords(self, extraction: Extraction) -> dict[int, str]:
        """What reviewers have renamed candidates to."""
        renamed, placed = [each for each in self._notable() if each.edited], self.placed(extraction)
        found = (placed.candidates.get(each.headword, -1) for each in renamed)
        return {each: edited for each in found if each >= 0 and (edited := placed.decisions[each].edited)}

    def _notable(self) -> Iterable[Decision]:
        return self._ledger.read().notable.values()

    def decide(
        self, terms: Iterable[Key], status: str | None, author: str = "", seen: int | None = None
    ) -> int:
        """Accept, reject or doubt terms, or with None take that back. Returns the new revision."""
        return self.apply([(term, {"status": status}) for term in terms], author, seen)

    def edit(
        self, language: str, term: str, author: str = "", seen: int | None = None, **fields: str | None
    ) -> int:
        """Set `status` or any of `TEXT_FIELDS`. `edited` is the headword as the reviewer wants it."""
        return self.apply([((language, term), fields)], author, seen)

    def apply(
        self,
        changes: Sequence[tuple[Key, Mapping[str, Any]]],
        author: str = "",
        seen: int | None = None,
        concepts: Sequence[Sequence[Key]] = (),
    ) -> int:
        """Many edits and merges as one step. A term that is no candidate keeps its decision until it is one."""
        checked = [_check_fields(fields) for _, fields in changes]
        blanks = iter(self.identify([*(term for term, _ in changes), *chain.from_iterable(concepts)]))
        edits = [(next(blanks), fields) for fields in checked]
        groups = [[next(blanks) for _ in group] for group in concepts]

        def change(current: State) -> Iterable[Decision]:
            changed: dict[Key, Decision] = {}
            for blank, fields in edits:
                before = changed.get(blank.key) or current.decisions.get(blank.key, blank)
                # The index is made from an added term's forms, so new ones would outdate it.
                forms = before.forms if before.added else blank.forms or before.forms
                changed[blank.key] = replace(before, forms=forms, **fields)
            if groups:
                numbers = iter(lambda: self._store.advance("concepts"), 0)
                changed |= merge_groups(current.decisions | changed, groups, numbers)
            return changed.values()

        return self._step(change, author, seen)

    def merge(self, terms: Sequence[Key], author: str = "", seen: int | None = None) -> int:
        """Make synonyms, and any that they have, one concept. Each language's first term is preferred."""
        different = len({blank.key for blank in self.identify(terms)})
        if different == 0 or (different == 1 and not self.get(*terms[0]).concept):
            raise TermloomError("A concept needs two different terms or more.")
        return self.apply((), author, seen, [terms])

    def split(self, language: str, term: str, author: str = "", seen: int | None = None) -> int:
        """Take a term out of its concept."""
        [blank] = self.identify([(language, term)])

        def change(current: State) -> Iterable[Decision]:
            leaving = current.decisions.get(blank.key, blank)
            return split_off(leaving, self.synonyms(leaving))

        return self._step(change, author, seen)

    def add_term(self, language: str, text: str, author: str = "", progress: Progress = silent) -> Decision:
        """Accept a stretch of a document as a term, and make it a candidate in all its inflections."""
        extraction = self._corpus.index(progress)[language]
        text = " ".join(text.split())
        if extraction.match([text])[0] >= 0:
            self.decide([(language, text)], "accepted", author)
            return self.get(language, text)
        start, size = find_phrase(extraction.tokens, extraction.language, text)
        if not len(start):
            raise NotFoundError(f"'{text}' is not in the corpus. Select whole words within one sentence.")
        [headword] = dictionary_forms(extraction.tokens, extraction.language, start[:1], size[:1])
        blank = Decision(language, headword or text)

        def change(current: State) -> Iterable[Decision]:
            before = current.decisions.get(blank.key, blank)
            return [replace(before, forms=[text], status="accepted", added=True)]

        self._step(change, author, None)
        self._corpus.index(progress)
        return self._ledger.read().decisions[blank.key]

    def undo(self, author: str = "") -> list[Decision]:
        """Take back the author's last step. Returns its terms as they now are: none if there was no step."""
        with self._store.write():
            step, replaced = stored.pop_history(self._store, author)
            current = self._ledger.read()
            overtaken = self._overtaken(step, replaced, current, author)
            if replaced and not overtaken:
                revision = self._store.advance("revision")
                self._save([replace(each, author=author, revision=revision) for each in replaced], current)
        # Raised after the commit, so that the next undo reaches the step before this one.
        if overtaken:
            raise ConflictError(
                f"'{overtaken[0].term}' has been changed elsewhere since, so that step stays."
            )
        decisions = self._ledger.read().decisions
        return [decisions[each.key] for each in replaced]

    def _overtaken(self, step: int, replaced: list[Decision], current: State, author: str) -> list[Decision]:
        """The terms on which undoing a step would spoil another author's later work."""
        touched = [now for each in replaced if (now := current.decisions[each.key]).revision != step]
        # The author's own undo may have brought another's decision back, under the author's name.
        later = stored.changed_after(self._store, step) if touched else set()
        overwritten = [each for each in touched if each.author != author or each.key in later]
        return overwritten or find_broken(current.notable, replaced)

    def _step(self, change: Callable[[State], Iterable[Decision]], author: str, seen: int | None) -> int:
        with self._store.write():
            current = self._ledger.read()
            revision, dated = self._store.advance("revision"), clock.now()
            changed = list(change(current))
            replaced = [
                current.decisions.get(each.key) or Decision(*each.key, each.forms) for each in changed
            ]
            for before in replaced:
                if seen is not None and before.revision > seen and before.author != author:
                    raise ConflictError(
                        f"'{before.term}' was changed elsewhere and is now {before.status or 'undecided'}. "
                        "Your change was not saved: look at the term again, then repeat it."
                    )
            if changed:
                stored.push_history(self._store, revision, author, replaced)
            self._save(
                [replace(each, dated=dated, author=author, revision=revision) for each in changed], current
            )
        return revision

    def _save(self, decisions: list[Decision], current: State) -> None:
        stored.save(self._store, decisions)
        added = {key for key, each in current.notable.items() if each.added}
        if any(each.added != (each.key in added) for each in decisions):
            self._store.advance("generation")

    def identify(self, terms: Sequence[Key]) -> list[Decision]:
        """For each term, a blank decision with the key that its decision has or will have, and its forms."""
        index = self._corpus.index()
        codes = {typed: self._corpus.documents.language(typed).code for typed in {each[0] for each in terms}}
        blanks = [Decision(codes[typed], " ".join(xml_safe(term).split())) for typed, term in terms]
        if not all(0 < len(blank.headword) <= LONGEST_TEXT for blank in blanks):
            raise TermloomError(f"A term must have 1 to {LONGEST_TEXT:,} characters.")
        renamed = {(each.language, each.edited): each.headword for each in self._notable() if each.edited}
        for code in index.keys() & codes.values():
            places = [place for place, blank in enumerate(blanks) if blank.language == code]
            extraction, placed = index[code], self.placed(index[code])
            names = [blanks[place].headword for place in places]
            names = [n if n in extraction.by_headword else renamed.get((code, n), n) for n in names]
            for place, name, candidate in zip(places, names, extraction.match(names).tolist(), strict=True):
                if candidate < 0:
                    blanks[place] = Decision(code, name)
                    continue
                earlier = placed.decisions.get(candidate)
                headword = earlier.headword if earlier else extraction.candidates.headwords[candidate]
                forms = list(count_forms(extraction.tokens, extraction.candidates, candidate))
                blanks[place] = Decision(code, headword, forms[:FORMS_KEPT])
        return blanks


def _check_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for name, value in fields.items():
        if name == "status":
            if value not in STATUSES:
                raise unknown("status", value, filter(None, STATUSES))
            checked[name] = value
        elif name not in TEXT_FIELDS:
            raise unknown("field", name, ("status", *TEXT_FIELDS))
        elif not isinstance(value, str | None) or len(value or "") > LONGEST_TEXT:
            raise TermloomError(f"The field {name} must be text of at most {LONGEST_TEXT:,} characters.")
        else:
            text = xml_safe((value or "").replace("\r\n", "\n")).strip()
            checked[name] = " ".join(text.split()) if name == "edited" else text
    return checked
