"""Each measure against a value worked out on paper."""

from math import exp, log, log2, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.errors import TermloomError
from termloom.tagger.measures import MEASURES, measure, phrases
from termloom.tagger.measures.topics import fit_topics
from tests.ranking.corpora import evidence_of

# 20 tokens in 4 documents. wind 5, farm 4, big 3; wind farm 3, in 2 documents; big wind farm 2.
DOCUMENTS = ["big wind farm a wind farm b", "big wind farm c", "wind d farm e", "wind f big g h"]
TERMS = ["wind farm", "big wind farm", "wind", "farm"]
GENERAL = {"wind": 99_999.9, "farm": 124_999.9}  # 2 and 2.5 in 20 tokens, once smoothed


def g2(*cells):
    return 2 * sum(observed * log(observed / expected) for observed, expected in cells)


# For "wind farm", E is 5 * 4 / 20 = 1. With general margins it is 2 * 2.5 / 20 = 0.25.
@pytest.mark.parametrize(
    ("name", "term", "expected"),
    [
        ("mi", "wind farm", log2(3)),
        ("mi3", "wind farm", log2(27)),
        ("tscore", "wind farm", 2 / sqrt(3)),
        ("chi2", "wind farm", 4 / 1 + 4 / 4 + 4 / 3 + 4 / 12),
        ("llr", "wind farm", g2((3, 1), (2, 4), (1, 3), (14, 12))),
        ("mi_general", "wind farm", log2(12)),
        ("mi3_general", "wind farm", log2(108)),
        ("tscore_general", "wind farm", 2.75 / sqrt(3)),
        ("chi2_general", "wind farm", 2.75**2 * (1 / 0.25 + 1 / 1.75 + 1 / 2.25 + 1 / 15.75)),
        ("llr_general", "wind farm", g2((3, 0.25), (18.5, 15.75))),
        ("mi", "big wind farm", log2(2 / (2 * 4 / 20))),  # "big wind" twice, against its head
        ("mi_general", "big wind farm", log2(2 / (2 * 2.5 / 20))),
        ("mi", "wind", 0),
        ("me", "big wind farm", 2 * 2 / ((3 + 2 + 2) / 3)),
        # Of 19 bigrams, 3 have both words, 2 only the first, 1 only the second and 13 neither.
        (
            "loglinear",
            "wind farm",
            log(3.5 * 13.5 / (2.5 * 1.5)) - 3.29 * sqrt(1 / 3.5 + 1 / 13.5 + 1 / 2.5 + 1 / 1.5),
        ),
        ("weirdness", "wind", 0.25 / 0.1),
        ("weirdness", "wind farm", 0.15 * (10 + 8)),
        ("relevance", "wind farm", 1 - 1 / log2(2 + 2.7 * 2 / 4)),
        ("tfidf", "wind farm", 3 * log(2)),
        ("ridf", "wind farm", 3 * (log2(1 - exp(-3 / 4)) - log2(2 / 4))),
        ("cvalue", "wind farm", log2(2.1) * (3 - 2)),
        ("cvalue", "wind", log2(1.1) * (5 - (3 + 2) / 2)),
        ("cvalue", "big wind farm", log2(3.1) * 2),
        ("combobasic", "wind farm", 2 * log(3) + 0.75 * 1 + 0.1 * 2),
    ],
)
def test_value(name, term, expected):
    evidence = evidence_of(DOCUMENTS, TERMS, GENERAL)
    assert measure(evidence, name)[TERMS.index(term)] == pytest.approx(expected, rel=1e-5)


def test_words_that_avoid_each_other_score_below_zero():
    evidence = evidence_of(["a b" + " a c" * 9 + " d b" * 9], ["a b"])
    assert measure(evidence, "llr")[0] < 0
    assert measure(evidence, "chi2")[0] < 0


def test_a_reference_corpus_replaces_the_general_frequencies():
    evidence = evidence_of(DOCUMENTS, TERMS, GENERAL, reference=["Wind farm x wind y z z z z"])
    assert measure(evidence, "weirdness")[:3] == pytest.approx([0.15 / 0.2, 0.1 / 0.1, 0.25 / 0.3])


def test_domain_coherence():
    # Of 40 tokens, "x" is the one word near "t": PMI = log2(2 / (2 * 10 * 2 / 40)) = 1. "u" has no neighbour.
    evidence = evidence_of(["t x", "t x", "u", "z " * 35], ["t", "u"])
    assert measure(evidence, "postrankdc") == pytest.approx([1, 0])


def test_topic_score():
    # With one word in the text, every topic gives it probability 1: f * (1 + 1).
    assert measure(evidence_of(["a a a a"], ["a a"]), "topic") == pytest.approx([3 * 2])


def test_topics_part_two_subjects():
    text = np.concatenate([np.tile([0, 1], 1000), np.tile([2, 3], 1000)])
    probability = fit_topics(text, 4, topics=2)
    assert probability.max(axis=1) == pytest.approx(0.5, abs=0.01)
    assert probability[0].argmax() != probability[2].argmax()


def test_nesting_lists_each_pair_once():
    outer, inner = evidence_of(DOCUMENTS, TERMS).nesting
    assert list(zip(outer, inner, strict=True)) == [(0, 2), (0, 3), (1, 0), (1, 2), (1, 3)]


def test_an_unknown_measure_lists_the_known():
    with pytest.raises(TermloomError, match="cvalue"):
        measure(evidence_of(DOCUMENTS, TERMS), "c")


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40))
def test_phrases_are_counted_across_chunks(monkeypatch, text):
    monkeypatch.setattr(phrases, "CHUNK", 7)
    spans = [(start, size) for start in range(len(text)) for size in (1, 2, 4) if start + size <= len(text)]
    counts = phrases.count_phrases(np.array(text), np.array(text), *np.array(spans).T)
    assert counts.tolist() == [
        sum(text[at : at + size] == text[start : start + size] for at in range(len(text)))
        for start, size in spans
    ]


@given(st.lists(st.lists(st.sampled_from("abc-"), max_size=8), max_size=3))
def test_every_measure_is_finite(documents):
    terms = {
        " ".join(words[at : at + n]) for words in documents for at in range(len(words)) for n in (1, 2, 5)
    }
    evidence = evidence_of([" ".join(words) for words in documents], sorted(terms), {"a": 900_000})
    for name in MEASURES:
        assert np.isfinite(measure(evidence, name)).all(), name
