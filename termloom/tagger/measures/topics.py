"""Termhood from a topic model: a term's words are prominent in some topic."""

import numpy as np

from termloom.arrays import Floats, Ints
from termloom.tagger.measures.coherence import content_tokens
from termloom.tagger.measures.evidence import Evidence

TOPICS = 20
PASSAGE = 100  # content words that count as one document, so that a single long file has topics too
PASSAGES = 1500  # at most so many, evenly spread, train the model
ROUNDS = 30
TOPIC_PRIOR, WORD_PRIOR = 0.1, 0.01


def topic_score(evidence: Evidence) -> Floats:
    """f · Σ over its words of the largest P(word | topic). Li et al. 2013, as in McCrae and Doyle 2019."""
    prominence = fit_topics(evidence.lemma[content_tokens(evidence)], len(evidence.lemmas)).max(axis=1)
    return evidence.frequency * evidence.words[0].sum(prominence[evidence.word_lemma])


def fit_topics(text: Ints, vocabulary: int, topics: int = TOPICS) -> Floats:
    """P(word | topic) in latent Dirichlet allocation, by expectation maximisation. [vocabulary, topics]"""
    result = np.zeros((vocabulary, topics), np.float32)
    if not len(text):
        return result
    count = max(len(text) // PASSAGE, 1)
    passages = text[: count * PASSAGE].reshape(count, -1)[:: -(-count // PASSAGES)]
    seen, word = np.unique(passages, return_inverse=True)
    word = word.reshape(passages.shape)  # [passages, words]
    # Each passage starts out leaning to random topics: with an even start, all topics would stay alike.
    mixture = np.random.default_rng(0).dirichlet(np.full(topics, 0.5), len(word)).T  # [topics, passages]
    probability = np.ones((topics, len(seen)))
    for _ in range(ROUNDS):
        share = probability[:, word] * mixture[:, :, None]  # [topics, passages, words]
        share /= share.sum(axis=0)
        mixture = share.sum(axis=2) + TOPIC_PRIOR
        probability = np.array([np.bincount(word.ravel(), row.ravel()) for row in share]) + WORD_PRIOR
        probability /= probability.sum(axis=1, keepdims=True)
    result[seen] = probability.T
    return result
