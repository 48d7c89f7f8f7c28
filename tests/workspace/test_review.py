from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termloom.database import decisions as stored
from termloom.errors import ConflictError, NotFoundError, TermloomError
from termloom.workspace import Decision
from tests.samples import OFFSHORE, sources, terms_of

TURBINE, BLADE, GEARBOX = (("en", term) for term in ("wind turbine", "rotor blade", "gearbox"))


def test_decisions_survive_new_documents_new_settings_and_a_restart(corpus, reopened):
    corpus.review.decide([TURBINE, GEARBOX], "accepted")
    corpus.review.edit(*BLADE, status="maybe", definition="An aerofoil on a hub.")
    corpus.add(sources(sea=OFFSHORE), "en")
    corpus.change_settings(min_frequency=3)
    assert terms_of(corpus, status="accepted") == ["wind turbine"]
    corpus.change_settings(min_frequency=1)
    again = reopened()
    assert sorted(terms_of(again, status="accepted")) == ["gearbox", "wind turbine"]
    blade = again.review.get(*BLADE)
    assert (blade.status, blade.definition) == ("maybe", "An aerofoil on a hub.") and blade.dated


def test_a_term_is_found_in_any_inflection_or_case(corpus):
    corpus.review.decide([("en", "Rotor Blades")], "rejected")
    assert [each.key for each in corpus.review.decisions()] == [BLADE]


def test_a_decision_follows_its_forms_when_the_headword_changes(corpus):
    old = Decision(
        "en", "rotor blad", ["rotor blades"], "accepted", revision=corpus.store.advance("revision")
    )
    stored.save(corpus.store, [old])
    assert terms_of(corpus, status="accepted") == ["rotor blade"]
    corpus.review.edit(*BLADE, note="checked")
    [decision] = corpus.review.decisions()
    assert (decision.status, decision.note) == ("accepted", "checked")


def test_a_decision_on_a_term_that_is_not_there_yet_waits_for_it(corpus):
    corpus.review.decide([("en", "submarine cables")], "accepted")
    corpus.add(sources(sea=OFFSHORE), "en")
    assert terms_of(corpus, status="accepted") == ["submarine cable"]


def test_an_edited_headword_is_listed_searched_and_decided_on(corpus):
    corpus.review.edit(*GEARBOX, edited="gear unit")
    corpus.review.decide([("en", "gear unit")], "accepted")
    assert terms_of(corpus, search="UNIT", status="accepted") == ["gear unit"]
    assert len(corpus.review.decisions()) == 1


def test_two_tabs_never_overwrite_each_other_silently(corpus):
    seen = corpus.review.revision
    corpus.review.decide([TURBINE], "accepted", "first", seen)
    corpus.review.decide([TURBINE], "maybe", "first", seen)
    with pytest.raises(ConflictError, match="wind turbine"):
        corpus.review.decide([BLADE, TURBINE], "rejected", "second", seen)
    assert [(each.key, each.status) for each in corpus.review.decisions()] == [(TURBINE, "maybe")]
    corpus.review.decide([TURBINE], "rejected", "second", corpus.review.revision)
    with pytest.raises(ConflictError):
        corpus.review.undo("first")
    assert corpus.review.get(*TURBINE).status == "rejected"


def test_synonyms_merge_and_split(corpus):
    review = corpus.review
    review.merge([TURBINE, BLADE])
    review.merge([GEARBOX, BLADE])
    members = review.synonyms(review.get(*TURBINE))
    assert [(each.key, each.preferred) for each in members] == [
        (GEARBOX, True),
        (BLADE, False),
        (TURBINE, False),
    ]
    review.split(*GEARBOX)
    assert [each.preferred for each in review.synonyms(review.get(*TURBINE))] == [True, False]
    review.split(*BLADE)
    assert review.decisions() == []


def test_selected_text_becomes_a_term_and_undo_takes_it_back(corpus, reopened):
    added = corpus.review.add_term("en", "inspect the gearbox")
    assert terms_of(reopened(), status="accepted") == [added.term] == ["inspect the gearbox"]
    corpus.review.undo()
    assert "inspect the gearbox" not in terms_of(corpus)
    with pytest.raises(NotFoundError):
        corpus.review.add_term("en", "solar panel")


@pytest.mark.parametrize(
    "fields", [{"status": "yes"}, {"colour": "red"}, {"note": 7}, {"note": "x" * 20_001}]
)
def test_a_bad_edit_is_refused_whole(corpus, fields):
    with pytest.raises(TermloomError):
        corpus.review.apply([(BLADE, {"note": "x" * 20_000}), (TURBINE, fields)])
    assert corpus.review.decisions() == []


def test_learning_moves_only_undecided_candidates_and_changes_no_score(corpus):
    corpus.add(sources(sea=OFFSHORE), "en")
    before = list(corpus.candidates.select().records())
    corpus.review.decide([("en", each["term"]) for each in before[:6]], "rejected")
    corpus.review.decide([("en", each["term"]) for each in before[-6:]], "accepted")
    after = list(corpus.candidates.select().records())
    terms = [[each["term"] for each in listed] for listed in (before, after)]
    assert terms[0] != terms[1] and terms[0][:6] == terms[1][:6] and terms[0][-6:] == terms[1][-6:]
    assert {each["term"]: each["score"] for each in before} == {each["term"]: each["score"] for each in after}


TERMS = st.sampled_from([TURBINE, BLADE, GEARBOX, ("en", "nacelle")])
STEPS = st.one_of(
    st.tuples(st.just("decide"), st.lists(TERMS, min_size=1), st.sampled_from([None, "accepted", "maybe"])),
    st.tuples(st.just("merge"), st.lists(TERMS, min_size=2, unique=True)),
    TERMS.map(lambda term: ("split", *term)),
    st.tuples(
        st.just("apply"), st.tuples(st.tuples(TERMS, st.fixed_dictionaries({"note": st.text(max_size=5)})))
    ),
)


@settings(max_examples=25)
@given(st.lists(STEPS, max_size=6))
def test_undo_retraces_every_step(corpus, steps):
    def state():
        return {each.key: replace(each, revision=0) for each in corpus.review.decisions()}

    states = []
    for name, *arguments in steps:
        before = state()
        getattr(corpus.review, name)(*arguments)
        if name != "merge" or state() != before:
            states.append(before)
        concepts = {each.concept for each in corpus.review.decisions()} - {0}
        assert sorted(each.concept for each in corpus.review.decisions() if each.preferred) == sorted(
            concepts
        )
    for earlier in reversed(states):
        corpus.review.undo()
        assert state() == earlier
    assert corpus.review.undo() == []


def test_undo_stops_at_a_decision_that_an_earlier_undo_brought_back(corpus):
    for status, author in [("accepted", "first"), ("rejected", "second"), ("maybe", "first")]:
        corpus.review.decide([TURBINE], status, author)
    corpus.review.undo("first")
    with pytest.raises(ConflictError):
        corpus.review.undo("first")
    assert corpus.review.get(*TURBINE).status == "rejected"


def test_undo_leaves_a_concept_that_another_has_joined_a_term_to(corpus):
    corpus.review.merge([TURBINE, BLADE], "first")
    corpus.review.merge([TURBINE, GEARBOX], "second")
    with pytest.raises(ConflictError):
        corpus.review.undo("first")
    assert len(corpus.review.synonyms(corpus.review.get(*GEARBOX))) == 3


def test_a_withdrawn_decision_does_not_hide_a_later_one_on_its_candidate(corpus, reopened):
    corpus.review.decide([BLADE], "maybe")
    corpus.review.undo()
    revision = corpus.store.advance("revision")
    stored.save(corpus.store, [Decision("en", "rotor blad", ["rotor blades"], "accepted", revision=revision)])
    assert terms_of(corpus, status="accepted") == terms_of(reopened(), status="accepted") == ["rotor blade"]


def test_editing_an_added_term_does_not_outdate_the_stored_index(corpus, reopened):
    added = corpus.review.add_term("en", "Inspect the Gearbox")
    corpus.review.edit(*added.key, note="A task.")
    assert reopened().index()["en"].key == corpus.index()["en"].key


def test_a_language_code_is_taken_in_any_spelling(corpus):
    corpus.review.decide([("EN-gb", "gearbox")], "accepted")
    assert terms_of(corpus, status="accepted") == ["gearbox"]


def test_a_misspelt_term_is_told_from_one_that_is_no_longer_a_candidate(corpus):
    corpus.review.decide([GEARBOX], "accepted")
    corpus.change_settings(min_frequency=3)
    corpus.review.require([GEARBOX, ("en", "Wind Turbines")])
    with pytest.raises(NotFoundError, match="gaerbox"):
        corpus.review.require([("en", "gaerbox")])
