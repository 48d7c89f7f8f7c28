import numpy as np
import pytest

from termloom.tagger.ranking import feedback, rerank
from termloom.tagger.ranking.meanings import load_meanings
from tests.ranking.corpora import HORSES, WIND, number


@pytest.fixture(params=["default", "saffron"])
def found(extract, request):
    return extract(WIND, HORSES, ranker=request.param)


def place(found, term, accepted=(), rejected=()):
    numbers = [np.array([number(found, each) for each in terms], int) for terms in (accepted, rejected)]
    score = rerank(found.evidence, found.ranking, *numbers)
    return (score > score[number(found, term)]).sum()


def test_without_decisions_nothing_moves(found):
    none = np.zeros(0, int)
    assert (rerank(found.evidence, found.ranking, none, none) == found.ranking.score).all()


def test_one_decision_moves_its_like(found):
    before = place(found, "extended trot")
    assert place(found, "extended trot", accepted=["collected trot"]) < before
    assert place(found, "extended trot", rejected=["collected trot"]) > before


def test_acceptances_alone_do_not_raise_noise(found):
    accepted = ["wind turbine", "gearbox", "nacelle", "tip speed ratio"]
    assert place(found, "airfoil", accepted) < place(found, "people", accepted)


def test_the_list_follows_the_reviewers_field(found):
    horses, wind = (
        ["collected trot", "rider", "horse", "half-halt"],
        ["wind turbine", "gearbox", "rotor", "nacelle"],
    )
    assert place(found, "canter", horses, wind) < place(found, "rotor blade", horses, wind)
    assert place(found, "canter", wind, horses) > place(found, "rotor blade", wind, horses)


def test_past_its_pool_and_its_decisions_it_still_learns(found, monkeypatch):
    monkeypatch.setattr(feedback, "POOL", 10)
    monkeypatch.setattr(feedback, "DECISIONS", 2)
    trots = ["collected trot", "trot", "extended canter"]
    assert place(found, "extended trot", accepted=trots) < place(found, "extended trot", rejected=trots)


def test_words_of_like_meaning_lie_close():
    fraud, corruption, heart, cardiac, unknown = load_meanings().of(
        ["fraud", "corruption", "heart", "cardiac", "風"]
    )
    assert fraud @ corruption > fraud @ cardiac
    assert heart @ cardiac > heart @ corruption
    assert not unknown.any()
