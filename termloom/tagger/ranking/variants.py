"""Link acronyms and syntactic variants to the terms that they stand for."""

import re
from collections import Counter

import numpy as np

from termloom.arrays import Bools, Ints
from termloom.tagger.measures import Evidence
from termloom.tagger.measures.phrases import extend_hash
from termloom.tagger.ranking.survey import Kind, Survey

NEUTRAL_PREPOSITION = 2500  # per million: "of" and "for" only join words, "without" changes the meaning
MOST_USES = 100  # of an acronym for each of its term; past that, it may well mean something else elsewhere
LONGEST_EXPANSION = 120  # characters


def link_variants(survey: Survey) -> Ints:
    """The candidate that each is a variant of, which is itself no variant, or -1. [candidates] int32"""
    target = _rephrasings(survey)
    short, long = survey.acronyms
    target[short] = np.where(target[long] >= 0, target[long], long)
    return target


def find_acronyms(survey: Survey) -> tuple[Ints, Ints]:
    """Acronyms that the text spells out, as "heart failure (HF)" or "HF (heart failure)", and their terms."""
    evidence = survey.evidence
    candidates, kind = evidence.candidates, survey.kind
    opening = np.flatnonzero(kind[1:-2] == Kind.OPEN) + 1
    acronym = survey.written.acronym
    inside = opening[acronym[evidence.tokens.word[opening + 1]]]
    inside = inside[np.isin(kind[inside + 2], (Kind.CLOSE, Kind.COMMA))]
    before = opening[acronym[evidence.tokens.word[opening - 1]]]

    end = candidates.start + candidates.size
    single = _occurrences_at(evidence, candidates.start, np.concatenate([inside + 1, before - 1]))
    single = single[candidates.size[single] == 1]
    word_at = dict(zip(candidates.start[single].tolist(), evidence.owner_of(single).tolist(), strict=True))
    leading = _occurrences_at(evidence, end, inside)
    trailing = _occurrences_at(evidence, candidates.start, before + 1)
    trailing = trailing[kind.take(end[trailing], mode="clip") == Kind.CLOSE]
    places = np.concatenate([end[leading] + 1, candidates.start[trailing] - 2]).tolist()
    terms = evidence.owner_of(np.concatenate([leading, trailing])).tolist()
    pairs = Counter((word_at[at], term) for at, term in zip(places, terms, strict=True) if at in word_at)

    best: dict[int, tuple[float, int, int, int]] = {}
    headwords, normalise = candidates.headwords, evidence.language.normalise
    for (short, long), count in pairs.items():
        if fit := abbreviates(normalise(headwords[short]), normalise(headwords[long])):
            best[short] = max(best.get(short, (0, 0, 0, 0)), (fit, count, -len(headwords[long]), long))
    frequency = evidence.frequency
    found = [
        (short, long)
        for short, (*_, long) in best.items()
        if long not in best and frequency[short] <= MOST_USES * frequency[long]
    ]
    shorts, longs = np.array(found, np.intp).reshape(-1, 2).T
    return shorts, longs


def abbreviates(short: str, long: str) -> float:
    """0 unless the acronym's letters come in order in the term, from its first (Schwartz and Hearst 2003).

    Otherwise up to 1: the more letters are initials and the more long words give one, the higher.
    """
    letters, words = [c for c in short if c.isalnum()], re.findall(r"[^\W_]+", long)
    if not (letters and words and len(letters) + 3 <= len(long) <= LONGEST_EXPANSION):
        return 0
    rest = iter(long)
    if short in words or letters[0] != words[0][0] or not all(letter in rest for letter in letters):
        return 0
    initials = (Counter(word[0] for word in words) & Counter(letters)).total()
    unused = (Counter(word[0] for word in words if len(word) > 3) - Counter(letters)).total()
    return initials / (len(letters) + unused) if unused <= 1 else 0


def _occurrences_at(evidence: Evidence, edges: Ints, positions: Ints) -> Ints:
    """The occurrences whose edge, a start or an end, is one of the positions."""
    marked: Bools = np.zeros(len(evidence.tokens) + 1, bool)
    marked[positions] = True
    return np.flatnonzero(marked[edges])


def _rephrasings(survey: Survey) -> Ints:
    """Terms with one head and the same content words point to the commonest of them. [candidates]"""
    evidence = survey.evidence
    (runs, positions), lemma = evidence.words, evidence.word_lemma
    kind = survey.kind[positions]
    hashes = extend_hash(np.zeros(len(lemma), np.uint64), lemma)
    joins = (kind == Kind.ADPOSITION) & (evidence.listed_frequency[lemma] >= NEUTRAL_PREPOSITION)
    content = ~joins & (kind != Kind.DETERMINER)
    preposition = runs.sum(hashes * joins)
    bag = runs.sum(hashes * content)
    key = extend_hash(bag, lemma[evidence.word_at(evidence.candidates.head)])

    ordered = np.sort(key)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    members = np.flatnonzero(np.isin(key, repeated) & (runs.count(content) > 1))
    members = members[np.lexsort((runs.counts[members], -evidence.frequency[members], key[members]))]
    _, first, group = np.unique(key[members], return_index=True, return_inverse=True)
    main = members[first][group]
    ours, theirs = preposition[members], preposition[main]
    linked = (members != main) & ((ours == theirs) | (ours == 0) | (theirs == 0))
    target = np.full(len(key), -1, np.int32)
    target[members[linked]] = main[linked]
    return target
