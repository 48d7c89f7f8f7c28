"""Domain coherence: a term keeps company with the words that the corpus's best terms keep company with."""

from collections.abc import Iterator

import numpy as np

from termloom.arrays import Bools, Floats, Ints, ranges
from termloom.tagger.measures.evidence import Evidence
from termloom.tagger.measures.termhood import combo_basic

SEEDS = 200
DOMAIN_WORDS = 50
WINDOW = 5  # tokens on each side
SPREAD = 0.25  # the share of the documents in which a domain word must occur
BATCH = 2**18  # occurrences at a time


def domain_coherence(evidence: Evidence) -> Floats:
    """The mean positive PMI with the domain's 50 words, within 5 tokens. PostRankDC, Buitelaar et al. 2013.

    The domain's words are the widespread content words with the highest such mean with the best 200 terms.
    """
    size = len(evidence.candidates)
    seeds = np.sort(np.argsort(-combo_basic(evidence), kind="stable")[:SEEDS])
    eligible = _widespread_words(evidence)
    _, lemma, pmi = _associations(evidence, seeds, eligible)
    affinity = np.bincount(lemma, pmi, len(eligible))
    best = np.argsort(-affinity, kind="stable")[:DOMAIN_WORDS]
    model = np.zeros(len(eligible), bool)
    model[best] = affinity[best] > 0
    candidate, _, pmi = _associations(evidence, np.arange(size), model)
    return np.bincount(candidate, pmi, size) / max(int(model.sum()), 1)


def content_tokens(evidence: Evidence) -> Bools:
    """Nouns, verbs and adjectives. [tokens]"""
    tags = [tag.partition("|")[0] in ("NOUN", "PROPN", "VERB", "ADJ") for tag in evidence.tokens.tags]
    return np.array(tags, bool)[evidence.tokens.tag]


def _widespread_words(evidence: Evidence) -> Bools:
    """[lemmas]"""
    content, offsets = content_tokens(evidence), evidence.tokens.document_offsets
    documents = np.zeros(len(evidence.lemmas))
    for document in map(slice, offsets[:-1], offsets[1:]):
        documents[evidence.lemma[document][content[document]]] += 1  # a repeated index counts once
    return documents >= SPREAD * evidence.documents


def _associations(evidence: Evidence, chosen: Ints, wanted: Bools) -> tuple[Ints, Ints, Floats]:
    """Candidate, lemma and positive PMI, for each chosen candidate and each wanted lemma near it."""
    batches = [np.unique(keys, return_counts=True) for keys in _neighbours(evidence, chosen, wanted)]
    keys, pair = np.unique(np.concatenate([keys for keys, _ in batches]), return_inverse=True)
    together = np.bincount(pair, np.concatenate([counts for _, counts in batches]))
    candidate, lemma = keys >> 32, keys & 0xFFFFFFFF
    by_chance = evidence.frequency[candidate] * 2 * WINDOW * evidence.lemma_count[lemma] / evidence.total
    return candidate, lemma, np.maximum(np.log2(together / by_chance), 0)


def _neighbours(evidence: Evidence, chosen: Ints, wanted: Bools) -> Iterator[Ints]:
    """Batches of candidate << 32 | lemma."""
    candidates, tokens = evidence.candidates, evidence.tokens
    occurrences = ranges(candidates.offsets[chosen], candidates.frequency[chosen])
    for batch in np.array_split(occurrences, len(occurrences) // BATCH + 1):
        start = candidates.start[batch, None]
        steps = np.arange(WINDOW)
        near = np.hstack([start - 1 - steps, start + candidates.size[batch, None] + steps])  # [batch, 10]
        document = tokens.document_of(start)
        inside = (near >= tokens.document_offsets[document]) & (near < tokens.document_offsets[document + 1])
        lemma = evidence.lemma.take(near, mode="clip")
        yield (candidates.owner[batch, None].astype(np.int64) << 32 | lemma)[inside & wanted[lemma]]
