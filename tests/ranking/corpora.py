"""Tiny corpora whose counts can be worked out on paper."""

import numpy as np

from termloom.arrays import Numbering, offsets_of
from termloom.tagger.analysis.spelling import Spelling
from termloom.tagger.candidates import Candidates
from termloom.tagger.ranking import Evidence
from termloom.tagger.tokens import Tokens


class WordList:
    """A language that is only a table of frequencies per million."""

    code = "xx"
    normalise = staticmethod(str.lower)
    spelling = Spelling({})

    def __init__(self, frequencies):
        self.frequencies = frequencies

    def lemma_frequency(self, words):
        return np.array([self.frequencies.get(word, 0.0) for word in words])

    general_frequency = lemma_frequency


def tokens_of(documents):
    """Every word is a noun and its own lemma."""
    split = [document.split() for document in documents]
    numbering = Numbering()
    word = numbering.number(word for document in split for word in document)
    zeros = np.zeros(len(word), np.int32)
    offsets = offsets_of([len(document) for document in split])
    return Tokens(
        list(numbering), list(numbering), ["NOUN"], word, word, zeros, zeros.astype(np.uint16), offsets
    )


def evidence_of(documents, terms, general=None, reference=None):
    """The terms are the candidates, in this order, each with its last word as head."""
    tokens = tokens_of(documents)
    text = [tokens.words[word] for word in tokens.word]
    words = [term.split() for term in terms]
    places = [[at for at in range(len(text)) if text[at : at + len(term)] == term] for term in words]
    length, counts = np.array([len(term) for term in words], np.uint8), [len(found) for found in places]
    candidates = Candidates(
        headwords=list(terms),
        patterns=["N"],
        pattern=np.zeros(len(terms), np.int32),
        length=length,
        head=length - 1,
        split=length - 1,
        offsets=offsets_of(counts),
        start=np.array([at for found in places for at in found], np.int32),
        size=np.repeat(length, counts),
        maximal=np.ones(sum(counts), bool),
    )
    return Evidence(tokens, candidates, WordList(general or {}), reference and tokens_of(reference))


# Model-written.
WIND = """A horizontal-axis wind turbine (HAWT) turns the wind into electricity. The rotor blades of a wind turbine
drive a gearbox in the nacelle. Each rotor blade is an airfoil, and its angle of attack sets the lift.

The gearbox drives a generator. Many people think that a wind turbine is a good idea, but the nacelle is heavy.
A crack in the blade of the rotor stops the HAWT. Last year Maria Jensen of Copenhagen built a rotor without blades.

The tip speed ratio of a wind turbine depends on the airfoil. A high tip speed ratio needs a smaller gearbox.
"""
HORSES = """The rider asks the horse for a collected trot. In a collected trot the horse carries its weight behind.
A half-halt prepares the extended trot, and the extended canter follows the collected canter."""


def number(extraction, term):
    (found,) = extraction.match([term])
    assert found >= 0, term
    return found
