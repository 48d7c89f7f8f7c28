import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termloom.tagger.bilingual.catching import Catch
from termloom.tagger.bilingual.classifier import load_classifier
from termloom.tagger.bilingual.feedback import learned_scores
from termloom.tagger.bilingual.matching import find_baits
from termloom.tagger.bilingual.parallel import ParallelText
from termloom.tagger.bilingual.sides import Side
from termloom.tagger.language import load_language
from tests.bilingual.sample import UNITS


def catch(units, baits, target="es", word_list=()):
    languages = load_language("en"), load_language(target)
    text = ParallelText(languages, [unit[0] for unit in units], [unit[1] for unit in units], word_list)
    return Catch(text, baits).score(load_classifier())


def firsts(caught):
    return {
        caught.baits[bait]: target
        for bait, target in reversed([*zip(caught.bait, caught.targets, strict=True)])
    }


def test_the_match_relation_ignores_inflection_order_and_stop_words():
    units = [
        "Change the font sizes.",
        "Set the size of the font.",
        "A font, size 3.",
        "The font",
        "size is big.",
    ]
    side = Side(load_language("en"), units)
    spans, exact = find_baits(side.words, side.read(["font size"]))
    places = zip(side.words.run[spans.start], *side.locate(spans.start, spans.end), strict=True)
    assert [units[unit][start:end] for unit, start, end in places] == ["font sizes", "size of the font"]
    assert exact.tolist() == [True, False]


def test_an_acronym_is_not_its_homograph():
    units = [
        ("The WHO checks the tower.", "La OMS revisa la torre."),
        ("The WHO sells the blades.", "La OMS vende las palas."),
        *[("The engineer who checks the brake.", "El ingeniero que revisa el freno.")] * 5,
    ]
    caught = catch(UNITS + units, ["WHO"])
    assert (firsts(caught), caught.bait_frequency.tolist()) == ({"WHO": "OMS"}, [2])


def test_a_translation_that_is_only_inflected_comes_in_dictionary_form():
    plurals = [unit for unit in UNITS if "checks" not in unit[0] and "storm" not in unit[0]]
    assert firsts(catch(plurals, ["wind turbine", "blade"])) == {
        "wind turbine": "turbina eólica",
        "blade": "pala",
    }


def test_a_bait_is_found_under_another_spelling():
    assert firsts(catch(UNITS, ["gear-box", "control-panel"])) == {
        "gear-box": "caja de cambios",
        "control-panel": "panel de control",
    }


def test_a_compound_translates_two_words():
    units = [
        ("Change the font size.", "Aldatu letra-tamaina."),
        ("Select the font size.", "Hautatu letra-tamaina."),
        ("Change the font colour.", "Aldatu letra-kolorea."),
        ("Select the page size.", "Hautatu orri-tamaina."),
        ("Change the colour.", "Aldatu kolorea."),
        ("Select the page.", "Hautatu orria."),
    ]
    assert firsts(catch(units * 2, ["font size"], "eu")) == {"font size": "letra-tamaina"}


def test_a_word_list_settles_what_the_text_cannot_in_any_inflection():
    units = [*UNITS, ("Never paint the horse sheds.", "Nunca pinte los establos equinos.")]
    assert firsts(catch(units, ["shed"])) != {"shed": "establo"}
    helped = catch(units, ["shed"], word_list=[("shed", "establo"), ("horse", "equino")])
    assert firsts(helped) == {"shed": "establo"}


def test_decisions_correct_the_scores_of_like_pairs():
    inputs = np.tile([[2.0, 1.0], [-2.0, 1.0]], (100, 1))
    logit, decided = np.tile([-0.5, 0.5], 100), np.arange(180)
    before = learned_scores(logit, inputs, decided[:0], decided[:0])
    after = learned_scores(logit, inputs, decided[::2], decided[1::2])
    assert before[-2] < 0.5 < before[-1] and after[-2] > 0.5 > after[-1]
    assert learned_scores(logit, inputs, decided, decided[:0]) == pytest.approx(before)


PHRASE = st.lists(
    st.sampled_from(["the", "blade", "pala", "de", "a-b", ",", "WHO", "3", "\u00ad"]), min_size=1, max_size=6
)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(PHRASE.map(" ".join), PHRASE.map(" ".join)), max_size=4),
    st.sets(PHRASE.map(" ".join), max_size=4),
)
def test_any_text_gives_pairs_whose_examples_lie_in_it(units, baits):
    caught = catch(units, sorted(baits))
    assert np.isfinite(caught.logit).all() and all(caught.targets)
    for unit, start, end, target_start, target_end in caught.examples:
        assert units[unit][0][start:end].strip() and units[unit][1][target_start:target_end].strip()
