"""All that the corpus says about one candidate. Each part is worked out when it is first asked for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from termloom.arrays import Ints
from termloom.database.decisions import Decision
from termloom.exchange.entries import GENDERS, PARTS_OF_SPEECH
from termloom.tagger.ranking import MEASURES, explain
from termloom.tagger.terms import count_forms, describe
from termloom.workspace.extraction import Extraction
from termloom.workspace.reader.collocates import Collocate, find_collocates
from termloom.workspace.reader.concordance import Line
from termloom.workspace.reader.definitions import find_definitions, patterns_of
from termloom.workspace.reader.examples import best_sentences
from termloom.workspace.reader.rows import Row, make_rows
from termloom.workspace.reader.spans import Spans
from termloom.workspace.reader.spread import Spread, find_spread

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus

RELATIVES = 15
SENTENCES = 4


@dataclass
class Profile:
    corpus: Corpus
    extraction: Extraction
    candidate: int

    @cached_property
    def row(self) -> Row:
        return make_rows(self.corpus, [(self.extraction, self.candidate)])[0]

    @cached_property
    def decision(self) -> Decision:
        blank = Decision(self.row.language, self.row.headword)
        return self.corpus.review.placed(self.extraction).decisions.get(self.candidate, blank)

    @cached_property
    def synonyms(self) -> list[Decision]:
        """The terms of its concept, itself included, if there are several."""
        return self.corpus.review.synonyms(self.decision) if self.decision.concept else []

    @cached_property
    def occurrences(self) -> Spans:
        return Spans.of_candidate(self.extraction, self.candidate)

    @property
    def pattern(self) -> str:
        candidates = self.extraction.candidates
        return candidates.patterns[candidates.pattern[self.candidate]]

    @property
    def in_termbases(self) -> list[tuple[str, str]]:
        """The name of each imported termbase that has it, and its definition there."""
        found = self.corpus.termbases.look_up(
            self.row.language, [self.row.term, self.row.headword, *self.forms]
        )
        return list(dict.fromkeys((name, term.definition) for name, term in found))

    @cached_property
    def grammar(self) -> tuple[str, str]:
        """The tagger's part of speech and gender, in the words of a termbase."""
        extraction = self.extraction
        upos, gender = describe(extraction.tokens, extraction.candidates, extraction.language, self.candidate)
        return PARTS_OF_SPEECH.get(upos, "other"), GENDERS.get(gender, "other") if gender else "none"

    @cached_property
    def forms(self) -> dict[str, int]:
        return count_forms(self.extraction.tokens, self.extraction.candidates, self.candidate)

    @cached_property
    def variants(self) -> list[Row]:
        """Its acronyms and other variants or, if it is one itself, the rest of that family."""
        main = int(self.extraction.ranking.variant_of[self.candidate])
        main = self.candidate if main < 0 else main
        family = {main, *self.extraction.variants.get(main, ())} - {self.candidate}
        return self._best(np.array(sorted(family), np.int64))

    @cached_property
    def longer(self) -> list[Row]:
        outer, inner = self.extraction.evidence.nesting
        return self._best(outer[inner == self.candidate])

    @cached_property
    def shorter(self) -> list[Row]:
        outer, inner = self.extraction.evidence.nesting
        return self._best(inner[outer == self.candidate])

    def _best(self, candidates: Ints) -> list[Row]:
        best = np.argsort(-self.extraction.ranking.score[candidates], kind="stable")[:RELATIVES]
        return make_rows(self.corpus, [(self.extraction, each) for each in candidates[best].tolist()])

    @cached_property
    def reasons(self) -> list[str]:
        return explain(self.extraction.ranking, self.candidate)

    @property
    def measures(self) -> list[tuple[str, str, float]]:
        """The label, description and value of each measure that the ranker computed."""
        return [
            (MEASURES[name].label, MEASURES[name].description, float(values[self.candidate]))
            for name, values in self.extraction.ranking.measures.items()
        ]

    @cached_property
    def collocates(self) -> dict[str, list[Collocate]]:
        return find_collocates(self.occurrences)

    @cached_property
    def spread(self) -> Spread:
        return find_spread(self.occurrences)

    @property
    def richest(self) -> list[tuple[Line, int]]:
        """For the documents where it is commonest: its first line, and its frequency there."""
        firsts, counts = zip(*self.spread.richest, strict=True)
        return list(zip(self.corpus.reader.lines(self.occurrences[np.array(firsts)]), counts, strict=True))

    @cached_property
    def _whole(self) -> Spans:
        return Spans.of_candidate(self.extraction, self.candidate, whole=True)

    @cached_property
    def definitions(self) -> list[Line]:
        return self._sentences(find_definitions(self._whole, patterns_of(self.extraction.language)))

    @cached_property
    def examples(self) -> list[Line]:
        """The best sentences that are not among the definitions."""
        spans = self._whole if len(self._whole) >= SENTENCES else self.occurrences
        shown = {line.text for line in self.definitions}
        lines = self._sentences(spans, SENTENCES + len(shown))
        return [line for line in lines if line.text not in shown][:SENTENCES]

    @property
    def gist(self) -> tuple[str, str]:
        """The one sentence that says most about the term, after a word for what kind it is."""
        if self.decision.definition:
            return "Your definition", self.decision.definition
        return (
            ("Defined", self.definitions[0].text) if self.definitions else ("Example", self.examples[0].text)
        )

    def _sentences(self, spans: Spans, most: int = SENTENCES) -> list[Line]:
        return self.corpus.reader.lines(best_sentences(spans, most), "sentence")
