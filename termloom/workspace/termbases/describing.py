"""Decisions and candidates as termbase entries. What no reviewer filled in comes from the corpus."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from termloom.database.decisions import Decision
from termloom.exchange.entries import DESCRIPTIONS, GENDERS, PARTS_OF_SPEECH, Entry, Term
from termloom.tagger.terms import describe
from termloom.workspace.listing import Selection
from termloom.workspace.reader.concordance import make_lines
from termloom.workspace.reader.examples import best_sentences
from termloom.workspace.reader.spans import Spans

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus


class Describer:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._index = corpus.index()
        self._placed = {code: corpus.review.placed(extraction) for code, extraction in self._index.items()}

    @cached_property
    def _names(self) -> dict[int, str]:
        return {info.id: info.name for info in self._corpus.documents.list()}

    def candidate(self, decision: Decision) -> int:
        """The candidate that a decision is about, or -1."""
        if decision.language not in self._index:
            return -1
        found = self._placed[decision.language].candidates.get(decision.headword)
        return (
            self._index[decision.language].by_headword.get(decision.headword, -1) if found is None else found
        )

    def accepted(self, language: str | None = None) -> list[Decision]:
        """The accepted terms, and their synonyms that have no status of their own, in alphabetical order."""
        decisions = [each for each in self._corpus.review.decisions() if self._holds(each)]
        concepts = {each.concept for each in decisions if each.status == "accepted"} - {0}
        return [
            each
            for each in sorted(decisions, key=lambda each: (each.language, each.term.casefold()))
            if (each.status == "accepted" or (each.status is None and each.concept in concepts))
            and language in (None, each.language)
        ]

    def stranded(self, status: str | None, language: str | None) -> list[Decision]:
        """The decisions on terms that are not candidates now."""
        return [
            each
            for each in self._corpus.review.decisions()
            if status in (None, each.status or "undecided")
            and language in (None, each.language)
            and self.candidate(each) < 0
        ]

    def _holds(self, decision: Decision) -> bool:
        """Whether no other decision on the same candidate overrules it."""
        candidate = self.candidate(decision)
        rival = self._placed[decision.language].decisions.get(candidate) if candidate >= 0 else None
        return rival is None or rival.key == decision.key

    def selected(self, selection: Selection) -> list[Decision]:
        """The decision on each candidate, which is blank where there is none."""
        placed = {code: self._corpus.review.placed(each).decisions for code, each in selection.index.items()}
        pairs = zip(selection.keys(), selection, strict=True)
        return [placed[key[0]].get(candidate) or Decision(*key) for key, (_, candidate) in pairs]

    def of_decisions(self, decisions: Iterable[Decision], complete: bool = True) -> Iterator[Entry]:
        """One entry for each concept, where its first term comes."""
        concepts: dict[object, list[Decision]] = {}
        for decision in decisions:
            concepts.setdefault(decision.concept or decision.key, []).append(decision)
        for members in concepts.values():
            members.sort(key=lambda each: not each.preferred)
            yield Entry([self.term(each, complete) for each in members])

    def term(self, decision: Decision, complete: bool = True) -> Term:
        typed = {name: getattr(decision, name) for name in DESCRIPTIONS}
        term = Term(decision.term, decision.language, decision.status or "", dated=decision.dated, **typed)
        term.headword = decision.headword
        if (candidate := self.candidate(decision)) >= 0:
            term.headword = self._index[decision.language].candidates.headwords[candidate]
            if complete:
                self._complete(term, candidate)
        return term

    def _complete(self, term: Term, candidate: int) -> None:
        extraction = self._index[term.language]
        upos, gender = describe(extraction.tokens, extraction.candidates, extraction.language, candidate)
        term.part_of_speech = term.part_of_speech or PARTS_OF_SPEECH.get(upos, "other")
        term.gender = term.gender or GENDERS.get(gender or "", "")
        if not term.context:
            spans = Spans.of_candidate(extraction, candidate)
            example = best_sentences(spans, 1) if len(spans) > 1 else spans
            [line] = make_lines(example, "sentence", lambda document: self._names.get(document, ""))
            term.context = line.text
            term.source = term.source or line.document_name + (f", p. {line.page}" if line.page else "")
        term.statistics = {
            "frequency": int(extraction.candidates.frequency[candidate]),
            "documents": int(extraction.evidence.document_frequency[candidate]),
            "score": round(float(extraction.ranking.score[candidate]), 4),
        }
