"""Queries that teach the markup. They name the corpus's own best terms, so that they find something."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from termloom.errors import TermloomError
from termloom.workspace.extraction import Extraction
from termloom.workspace.reader.spans import Spans
from termloom.workspace.reader.survey import survey_of

if TYPE_CHECKING:
    from termloom.workspace.corpus import Corpus


class Example(NamedTuple):
    title: str
    xpath: str


def examples_for(corpus: Corpus) -> list[Example]:
    largest = None
    with suppress(TermloomError):  # a scope that fails is taken back on the page that lists these
        largest = max(corpus.index().values(), key=lambda each: len(each.tokens), default=None)
    first, second = _two_terms(largest) if largest and len(largest.candidates) else ("wind turbine", "rotor")
    term, other, part = map(_literal, (first, second, max(first.split(), key=len)))
    return [
        Example("Terms in headings", "//head//term"),
        Example("Every occurrence of one term", f"//term[@key = {term}]"),
        Example("Sentences with two given terms", f"//s[.//term/@key = {term} and .//term/@key = {other}]"),
        Example("Terms with a high C-value", "//term[@tl:cvalue > 5]"),
        Example("Terms whose headword has a word in it", f"//term[contains(@key, {part})]"),
        Example("Terms inside longer terms", "//term//term"),
        Example("Accepted terms", "//term[@subtype = 'accepted']"),
        Example("Undecided terms in lists and tables", "(//item | //cell)//term[not(@subtype)]"),
        Example("Verbs right after a term", "//term/following-sibling::*[1][@pos = 'VERB']"),
        Example("The first sentence of each document", "/TEI/text/descendant::s[1]"),
        Example("Each headword once", "distinct-values(//term/@key)"),
        Example("How many words", "count(//w)"),
        Example("A table of titles, words and terms", "/TEI ! [(.//title)[1], count(.//w), count(.//term)]"),
    ]


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _two_terms(extraction: Extraction) -> tuple[str, str]:
    """The best term, and the best other that shares a sentence with it, where there is one."""
    best = np.argsort(-extraction.ranking.score, kind="stable")[:30].tolist()
    headwords = [extraction.candidates.headwords[candidate] for candidate in best]
    sentences = [survey_of(extraction).sentences(Spans.of_candidate(extraction, c).start)[0] for c in best]
    for headword, own in zip(headwords[1:], sentences[1:], strict=True):
        if headword not in headwords[0] and headwords[0] not in headword and np.isin(own, sentences[0]).any():
            return headwords[0], headword
    return headwords[0], headwords[-1]
