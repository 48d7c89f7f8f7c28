"""Precision, recall and F of rankings against a gold list, in the tables of Alegria et al. 2004."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.errors import TermloomError
from termloom.tagger.ranking import Evidence, Ranking

LENGTHS = {"1 word": (1, 1), "2 words": (2, 2), "3+ words": (3, 255)}
PATTERNS = 8  # those with the most gold terms get a row
CURVE = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
LABEL = r"(?P<label>[BIO])(?:-\w+)?"
INLINE = re.compile(rf"(?P<word>.+)_{LABEL}", re.IGNORECASE)
COLUMNS = re.compile(rf"(?P<word>[^\t]+(?=\t)|\S+)(?:\s(?:.*\s)?|[,;]){LABEL}", re.IGNORECASE)
# A comment, a header, or the label of a token that is only a space.
NO_TOKEN = re.compile(r"#.*|(?:word|token|form)s?\W.*|[BIO]", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    table: str  # "ranker", "length", "pattern" or "curve"
    ranker: str
    nested: bool  # whether candidates that occur only inside longer ones take part
    group: str
    gold: int
    extracted: int  # the likely candidates; on the curve, the first so many
    correct: int
    precision: float  # percentages from here on
    recall: float
    f: float
    best_f: float  # at the best cut-off, which is what the paper reports
    candidate_recall: float


@dataclass(frozen=True)
class Gold:
    """A gold list matched to candidates. Inflections of one candidate count as one term."""

    is_term: Bools  # [candidates]
    missed: Ints  # the length in words of each gold term that is no candidate


def match_gold(evidence: Evidence, terms: Sequence[str]) -> Gold:
    from termloom.tagger.terms import match_terms

    terms = list({" ".join(map(evidence.language.normalise, term.split())): term for term in terms}.values())
    found = match_terms(evidence.tokens, evidence.candidates, evidence.language, terms)
    is_term = np.zeros(len(evidence.candidates), bool)
    is_term[found[found >= 0]] = True
    return Gold(is_term, np.array([len(terms[at].split()) for at in np.flatnonzero(found < 0)], int))


def evaluate(evidence: Evidence, ranking: Ranking, gold: Gold) -> Iterator[Row]:
    candidates = evidence.candidates
    order = np.argsort(-ranking.score, kind="stable")
    likely = ranking.score >= ranking.cutoff
    stands_alone = np.bincount(candidates.owner[candidates.maximal], minlength=len(candidates)) > 0
    groups = list(_groups(evidence, gold))
    for nested in (True, False):
        listed = order if nested else order[stands_alone[order]]
        for table, group, members, missed in groups:
            part, size = listed[members[listed]], int(gold.is_term[members].sum()) + missed
            yield _row((table, ranking.ranker, nested, group), gold.is_term[part], likely[part].sum(), size)
    size = int(gold.is_term.sum()) + len(gold.missed)
    for depth in [depth for depth in CURVE if depth < len(order)] + [len(order)]:
        yield _row(("curve", ranking.ranker, True, f"first {depth}"), gold.is_term[order], depth, size)


def _groups(evidence: Evidence, gold: Gold) -> Iterator[tuple[str, str, Bools, int]]:
    """Table, name, members [candidates], and the gold terms of the group that are no candidates."""
    candidates = evidence.candidates
    yield "ranker", "all", np.ones(len(candidates), bool), len(gold.missed)
    for name, (least, most) in LENGTHS.items():
        members = (candidates.length >= least) & (candidates.length <= most)
        yield "length", name, members, int(((gold.missed >= least) & (gold.missed <= most)).sum())
    counts = np.bincount(candidates.pattern[gold.is_term])
    for pattern in np.argsort(-counts, kind="stable")[: min(PATTERNS, np.count_nonzero(counts))]:
        yield "pattern", candidates.patterns[pattern], candidates.pattern == pattern, 0


def _row(label: tuple[str, str, bool, str], right: Bools, extracted: int, gold: int) -> Row:
    """From whether each listed candidate, best first, is gold."""
    hits = np.append(0, np.cumsum(right))
    f = 2 * hits / np.maximum(np.arange(len(hits)) + gold, 1)
    correct = int(hits[extracted])
    shares = (
        correct / max(extracted, 1),
        correct / max(gold, 1),
        f[extracted],
        f.max(),
        hits[-1] / max(gold, 1),
    )
    return Row(*label, gold, int(extracted), correct, *(round(100 * float(share), 1) for share in shares))


def read_iob(name: str, text: str) -> tuple[str, list[str]]:
    """The text and the terms of a file with a word and its label on each line, or with `word_B word_I`."""
    sentences, terms = [], []
    for sentence in _labelled_sentences(name, text):
        previous = "O"
        for word, label in sentence:
            if label == "B" or (label == "I" and previous == "O"):
                terms.append(word)
            elif label == "I":
                terms[-1] += " " + word
            previous = label
        sentences.append(" ".join(word for word, _ in sentence))
    return "\n\n".join(filter(None, sentences)), terms


def _labelled_sentences(name: str, text: str) -> Iterator[list[tuple[str, str]]]:
    inline = all(map(INLINE.fullmatch, text.split(maxsplit=20)[:20]))
    sentence: list[tuple[str, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        for item in line.split() if inline else filter(None, [line.strip()]):
            if found := (INLINE if inline else COLUMNS).fullmatch(item):
                sentence.append((found["word"], found["label"].upper()))
            elif inline or not NO_TOKEN.fullmatch(item):
                raise TermloomError(f"{name}, line {number}: expected a word first and B, I or O last.")
        if inline or not line.strip():
            yield sentence
            sentence = []
    yield sentence
