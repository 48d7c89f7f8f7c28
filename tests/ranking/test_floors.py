"""Floors under the figures in docs/measures.md. Lowering one is a deliberate act."""

import pytest

from benchmarks.quality import HeldOut, mean
from benchmarks.reviewer import review_domains
from termloom.tagger.ranking import rank
from termloom.tagger.ranking.learned import load_ranker, ranker_card
from termloom.tagger.ranking.training import score_on


@pytest.fixture(scope="module")
def held_out(acter):
    return HeldOut(acter)


def test_english(held_out):
    scores = held_out.scores("en")
    assert mean(scores, "p_at_100") >= 88
    assert mean(scores, "f1_at_gold_size") >= 50
    assert mean(scores, "f1_likely") >= mean(scores, "f1_at_gold_size") - 2
    assert mean(scores, "candidate_recall") >= 90


@pytest.mark.parametrize(("language", "floor"), [("fr", 44), ("nl", 53)])
def test_other_languages(held_out, language, floor):
    assert mean(held_out.scores(language), "f1_at_gold_size") >= floor


def test_the_ranker_carries_over_to_a_language_it_never_saw(held_out):
    learned, saffron = held_out.scores("nl", trained_on=("en", "fr")), held_out.scores("nl", "saffron")
    assert mean(learned, "f1_at_gold_size") >= mean(saffron, "f1_at_gold_size") + 20


def test_the_list_learns_from_a_reviewer(held_out):
    learning, fixed = review_domains(held_out, "en").T
    assert learning.mean() >= 650
    assert (learning > fixed + 40).all()


def test_the_shipped_weights_fit_the_shipped_taggers_and_the_card(held_out):
    """They have seen this domain, so they can only do worse than the card says if they are out of date."""
    part = held_out.parts["en", "wind"]
    figures = part.score(rank(part.evidence))
    assert figures["f1_at_gold_size"] > ranker_card()["scores"]["en-wind"]["f1_at_gold_size"]
    assert score_on(part.corpus, load_ranker()).items() <= figures.items()
