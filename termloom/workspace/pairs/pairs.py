"""A corpus's translation memories and term pairs."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from termloom import clock
from termloom.corpusbuilder import Source
from termloom.database import documents
from termloom.database import pairs as stored
from termloom.database.packing import unpack
from termloom.database.pairs import Direction, MemoryInfo, PairDecision
from termloom.errors import ConflictError, NotFoundError, TermloomError, unknown
from termloom.progress import Progress, silent
from termloom.tagger.bilingual.known import KnownPairs
from termloom.tagger.bilingual.result import Caught
from termloom.tei import xml_safe
from termloom.workspace.pairs import aligning, exchanging, inputs
from termloom.workspace.pairs.inputs import Given, one_line
from termloom.workspace.pairs.listing import STATUSES, Alignment, Listing, Pair, PairView
from termloom.workspace.report import Report

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

COLUMNS = ("source", "target", "score", "frequency", "novelty", "status")
LONGEST_TEXT = 2000  # characters

Change = tuple[str, str, Mapping[str, str | None]]
"""A source, a target, and new values for any of `status`, `edited` and `note`."""


@dataclass(frozen=True)
class ParallelLine:
    source: tuple[str, str, str]  # the text before the term, the term, and the text after
    target: tuple[str, str, str]
    memory: str


class Pairs:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._store = corpus.store
        self._loading = threading.Lock()
        self._listings: dict[Direction, tuple[object, int, Listing]] = {}  # with what each was made from

    @property
    def has_pairs(self) -> bool:
        return bool(self.directions())

    def directions(self) -> list[Direction]:
        """The latest alignment's first."""
        return stored.list_directions(self._store)

    def latest_direction(self) -> Direction:
        if not (directions := self.directions()):
            raise NotFoundError("This corpus has no term pairs. Align a translation memory first.")
        return directions[0]

    def memories(self) -> list[MemoryInfo]:
        return stored.list_memories(self._store)

    def align(
        self,
        files: Iterable[Given],
        source: str,
        target: str,
        baits: Source | Path | Corpus | Sequence[str] | None = None,
        word_list: Source | Path | None = None,
        termbase: Source | Path | None = None,
        progress: Progress = silent,
    ) -> Report:
        """Add memories, and catch the baits' translations in all that the corpus has for these languages.

        `baits` is a file, a corpus with accepted terms, or a list; an empty list stands for the source's own
        likely terms. Without baits or a word list, those of the last alignment serve. `termbase` is imported
        as known terms.
        """
        corpus, report = self._corpus, Report()
        direction = Direction(*(corpus.workspace.language(tag).code for tag in (source, target)))
        if direction.source == direction.target:
            raise TermloomError(f"The source and the target are both '{direction.source}'.")
        with corpus.lock:
            terms, words = stored.load_given(self._store, direction)
            if baits is not None:
                terms = inputs.read_baits(corpus, baits, direction.source)
            if word_list:
                words = inputs.read_word_list(corpus, word_list, direction)
            progress("Reading", 0, 0)
            memories = list(inputs.usable_memories(corpus.workspace, files, (source, target), report))
            if not memories and (report.failures or not self._has_text(direction)):
                nothing = f"Give a translation memory from '{source}' to '{target}'."
                raise TermloomError("\n".join(report.failures) or nothing)
            if termbase:
                report.notices += corpus.termbases.add(*inputs.read_file(termbase), progress=progress).notices
            report.notices += [aligning.store_memory(corpus, memory, direction) for memory in memories]
            del memories
            report.notices += aligning.catch_pairs(corpus, direction, terms, words, progress)
            if self._store.path:
                added = aligning.add_documents(
                    corpus, [each for each in self.memories() if not each.documents], progress
                )
                report.added, report.failures = added.added, report.failures + added.failures
        return report

    def remove_memory(self, memory: int, progress: Progress = silent) -> None:
        """With its documents. The pairs are caught again from the other memories, and decisions stay."""
        with self._corpus.changing(progress):
            info = next((each for each in self.memories() if each.id == memory), None)
            if info is None:
                raise NotFoundError("This corpus has no such translation memory. It may have been removed.")
            with self._store.write():
                stored.delete_memory(self._store, memory)
                for document in info.documents:
                    documents.delete(self._store, document)
                self._store.advance("generation")
            # Another memory may have had a side in common with this one.
            related = [
                each for each in self.memories() if {each.source, each.target} & {info.source, info.target}
            ]
            aligning.add_documents(self._corpus, related, progress)
            for direction in reversed(self.directions()):
                if info.serves(direction):
                    aligning.catch_pairs(
                        self._corpus, direction, *stored.load_given(self._store, direction), progress
                    )

    def _has_text(self, direction: Direction) -> bool:
        return any(each.serves(direction) for each in self.memories())

    def listing(self, direction: tuple[str, str]) -> Listing:
        direction = Direction(*direction)
        with self._store.read(), self._loading:
            basis = self._store.get("alignments", 0), self._corpus.generation
            revision, cached = self._store.get("pair revision", 0), self._listings.get(direction)
            if not cached or cached[:2] != (basis, revision):
                alignment = cached[2].alignment if cached and cached[0] == basis else self._load(direction)
                listing = Listing(alignment, stored.list_decisions(self._store, direction))
                cached = self._listings[direction] = basis, revision, listing
            return cached[2]

    def _load(self, direction: Direction) -> Alignment:
        if (data := stored.load_caught(self._store, direction)) is None:
            raise NotFoundError(
                f"This corpus has no pairs from '{direction.source}' to '{direction.target}'."
            )
        caught, language = unpack(Caught, data), self._corpus.documents.language
        languages = language(direction.source), language(direction.target)
        known = KnownPairs(languages, self._corpus.termbases.pairs(*direction), caught)
        return Alignment(direction, caught, known, bool(stored.load_given(self._store, direction)[0]))

    def select(
        self, view: PairView | None = None, direction: tuple[str, str] | None = None
    ) -> Iterator[Pair]:
        """Source term by source term, each one's best pair first. Without a direction, those of all."""
        directions = [direction] if direction else self.directions() or [self.latest_direction()]
        return chain.from_iterable(self.listing(each).select(view or PairView()) for each in directions)

    def records(
        self,
        top: int | None = None,
        everything: bool = False,
        undecided: bool = False,
        inconsistent: bool = False,
        direction: tuple[str, str] | None = None,
    ) -> Iterator[dict[str, Any]]:
        view = PairView(top is None and not everything, inconsistent, "undecided" if undecided else None)
        return map(Pair.record, islice(self.select(view, direction), top))

    def concordance(self, pair: Pair, offset: int = 0, limit: int = 50) -> list[ParallelLine]:
        """The units that show a pair, clearest first."""
        rows = pair.examples[offset : offset + limit].tolist()
        units = stored.some_units(self._store, pair.direction, [row[0] for row in rows])
        return [
            ParallelLine(_cut(units[unit][0], *edges[:2]), _cut(units[unit][1], *edges[2:]), units[unit][2])
            for unit, *edges in rows
            if unit in units
        ]

    def decide(
        self, direction: tuple[str, str], pairs: Iterable[tuple[str, str]], status: str | None
    ) -> None:
        """Accept, reject or doubt pairs, or with None take that back. A pair that was not caught is added."""
        self.apply(direction, [(source, target, {"status": status}) for source, target in pairs])

    def apply(
        self, direction: tuple[str, str], changes: Sequence[Change], seen: Sequence[int] | None = None
    ) -> None:
        """All or nothing. With `seen`, each pair's revision as last shown, refuse to overwrite a later change."""
        with self._store.write():
            listing = self.listing(direction)
            revision, changed = self._store.advance("pair revision"), dict[tuple[str, str], PairDecision]()
            for number, (source, target, fields) in enumerate(changes):
                source, target = _checked("term", source), _checked("term", target)
                before = listing.find(source, target) or PairDecision(source, target)
                if seen is not None and before.revision > seen[number]:
                    raise ConflictError(
                        f"'{source}' → '{target}' was changed elsewhere and is now {before.status or 'undecided'}. "
                        "Your change was not saved: look at the pair again, then repeat it."
                    )
                key = before.source.casefold(), before.target.casefold()
                checked: dict[str, Any] = {name: _checked(name, value) for name, value in fields.items()}
                changed[key] = replace(
                    changed.get(key, before), **checked, dated=clock.now(), revision=revision
                )
            stored.save_decisions(self._store, listing.direction, changed.values())

    def apply_table(self, name: str, data: bytes) -> Report | None:
        """Apply a reviewed sheet of pairs. None if the file is not one."""
        table = exchanging.read_pair_table(self.directions(), name, data) if self.has_pairs else None
        return exchanging.apply_table(self, table) if table else None

    def export(
        self,
        format: str,
        stream: IO[bytes],
        view: PairView | None = None,
        top: int | None = None,
        direction: tuple[str, str] | None = None,
    ) -> list[str]:
        """The accepted pairs, or those of a view, as tbx, tbx2008, xlsx or csv. Returns notices for the user."""
        chosen, notices = list(islice(self.select(view or PairView(status="accepted"), direction), top)), []
        if not chosen and format in exchanging.DIALECTS:
            nothing = "No pair matches." if view else "No pair has been accepted yet."
            raise TermloomError(f"{nothing} Accept some, or export the likely pairs.")
        if not chosen and not view:
            notices.append("No pair has been accepted yet, so the sheet holds the likely pairs to review.")
            chosen = list(self.select(PairView(likely=True, status="undecided"), direction))
        exchanging.write_pairs(self, chosen, format, stream, self._corpus.name)
        return [*notices, f"Pairs exported: {len(chosen):,}."]


def _cut(text: str, start: int, end: int) -> tuple[str, str, str]:
    return text[:start], text[start:end], text[end:]


def _checked(name: str, value: object) -> Any:
    if name == "status":
        if value not in (None, *STATUSES):
            raise unknown("status", value, STATUSES)
        return value
    if name not in ("term", "edited", "note"):
        raise unknown("field", name, ("status", "edited", "note"))
    if not isinstance(value, str) or len(value) > LONGEST_TEXT or (name == "term" and not one_line(value)):
        raise TermloomError(
            f"A pair's {name} must be text of at most {LONGEST_TEXT:,} characters, and a term not empty."
        )
    return xml_safe(value).strip() if name == "note" else one_line(value)
