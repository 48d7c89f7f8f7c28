import pytest

from termloom.corpusbuilder import Source
from termloom.errors import ConflictError, TermloomError
from termloom.workspace import Settings
from tests.samples import OFFSHORE, sources, terms_of


def test_length_frequency_and_stop_list(corpus):
    corpus.change_settings(stop_list=["rotor blades"], min_frequency=2)
    assert "wind turbine" in terms_of(corpus) and not {"rotor blade", "nacelle"} & set(terms_of(corpus))
    corpus.change_settings(max_length=1)
    assert "gearbox" in terms_of(corpus) and not any(" " in term for term in terms_of(corpus))


def test_the_cutoff_moves_without_a_new_extraction(corpus):
    candidates = corpus.index()["en"].candidates
    corpus.change_settings(cutoff=0)
    assert terms_of(corpus, likely=True) == terms_of(corpus)
    assert corpus.index()["en"].candidates is candidates


@pytest.mark.parametrize(
    "change",
    [
        {"ranker": "best"},
        {"cutoff": 1.01},
        {"cutoff": float("nan")},
        {"min_frequency": 0},
        {"max_length": 13},
        {"max_length": "3"},
        {"stop_list": "wind"},
        {"grammars": {"en": "((("}},
        {"reference": "nowhere"},
        {"scope": "//["},
        {"colour": "red"},
    ],
)
def test_a_bad_setting_changes_nothing(corpus, change):
    with pytest.raises(TermloomError):
        corpus.change_settings(**change)
    assert corpus.settings == Settings()


def test_another_corpus_can_be_the_reference(corpus, workspace):
    def ratio(term):
        extraction, candidate = corpus.candidates.find("en", term)
        return extraction.measure("weirdness")[candidate]

    reference = workspace.create_corpus("general")
    reference.add(sources(sea=OFFSHORE), "en")
    corpus.change_settings(reference=reference.id)
    before = ratio("gearbox") / ratio("nacelle")
    reference.add(sources(cars="The gearbox of a car is heavy, and a new gearbox is dear."), "en")
    assert ratio("gearbox") / ratio("nacelle") == pytest.approx(before / 3, rel=1e-3)
    with pytest.raises(ConflictError, match="wind"):
        workspace.delete_corpus(reference)


def test_a_query_selects_the_text_that_candidates_come_from(corpus):
    corpus.add([Source("sea.md", f"Read this.\n\n# The submarine cable\n\n{OFFSHORE}".encode())], "en")
    corpus.change_settings(scope="//head")
    assert "submarine cable" in terms_of(corpus) and "wind turbine" not in terms_of(corpus)
    extraction, candidate = corpus.candidates.find("en", "submarine cable")
    [start] = extraction.candidates.start[extraction.candidates.occurrences(candidate)]
    assert extraction.tokens.spell(start - 1, start + 2) == "The submarine cable"


def test_the_weakest_candidates_go_past_the_cap_and_the_user_is_told(workspace, corpus, monkeypatch):
    count = corpus.index().size
    for cap, dropped in ((count, False), (count - 1, True)):
        monkeypatch.setenv("TERMLOOM_MAX_CANDIDATES", str(cap))
        capped, report = workspace.extract([Source("wind.txt", corpus.documents.original(1))], "en")
        assert capped.index().size <= cap and "wind turbine" in terms_of(capped)
        assert any("TERMLOOM_MAX_CANDIDATES" in notice for notice in report.notices) == dropped
