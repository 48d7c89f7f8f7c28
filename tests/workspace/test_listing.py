import pytest
from hypothesis import given
from hypothesis import strategies as st

from termloom.errors import TermloomError
from termloom.tagger.language import load_language
from termloom.workspace import View
from termloom.workspace.search import Headwords, fold
from tests.samples import BASQUE, OFFSHORE, sources, terms_of


@pytest.fixture
def corpus(corpus):
    corpus.add(sources(sea=OFFSHORE, basque=BASQUE))
    corpus.documents.edit(2, metadata={"Site": "sea"})
    return corpus


def test_each_filter_keeps_just_the_records_that_it_describes(corpus):
    records = list(corpus.candidates.select().records())
    for view, keep in [
        ({"likely": True}, lambda r: r["likely"]),
        ({"language": "eu"}, lambda r: r["language"] == "eu"),
        ({"pattern": "N N"}, lambda r: r["pattern"] == "N N"),
        ({"min_frequency": 2, "max_frequency": 3}, lambda r: 2 <= r["frequency"] <= 3),
        ({"names": False}, lambda r: not r["name"]),
        ({"search": " TURBÍNE  wind"}, lambda r: "wind" in r["term"] and "turbine" in r["term"]),
    ]:
        assert terms_of(corpus, **view) == [r["term"] for r in records if keep(r)] != []


def test_filters_by_document(corpus):
    at_sea = terms_of(corpus, document=2)
    assert {"submarine cable", "rotor blade"} <= set(at_sea) and "gearbox" not in at_sea
    assert terms_of(corpus, metadata=("site", "sea")) == at_sea
    new = terms_of(corpus, new=True)
    assert {"submarine cable", "sistema eragile"} <= set(new) and "rotor blade" not in new


def test_folding_hides_what_occurs_only_inside_longer_terms(corpus):
    assert "cable" in terms_of(corpus) and "cable" not in terms_of(corpus, fold_nested=True)


def test_an_inflected_search_finds_the_headword(corpus):
    assert terms_of(corpus, search="rotor blades") == ["rotor blade"]


def test_sorting(corpus):
    def column(sort, **view):
        records = corpus.candidates.select(View(sort=sort, **view)).records()
        return [record.get(sort, record["measures"].get(sort)) for record in records]

    for sort in ("score", "frequency", "documents", "cvalue"):
        assert column(sort) == sorted(column(sort), reverse=True) == column(sort, reverse=True)[::-1]
    assert column("term", search="steel")[:2] == ["steel", "steel foundation"]
    with pytest.raises(TermloomError, match="cvalue"):
        column("size")


def test_an_edited_headword_takes_its_own_place_in_the_alphabet(corpus):
    assert terms_of(corpus, sort="term")[0] != "gearbox"
    corpus.review.edit("en", "gearbox", edited="Aardvark")
    assert terms_of(corpus, sort="term")[0] == "Aardvark"


def test_another_ranker_leaves_the_corpus_as_it_is(corpus):
    before = terms_of(corpus)
    records = corpus.candidates.select(View("en"), ranker="cvalue").records()
    values = [record["measures"]["cvalue"] for record in records]
    assert values == sorted(values, reverse=True)
    assert terms_of(corpus) == before


def test_search_ignores_serbian_script():
    headwords = Headwords(["ђачка књижица", "baza podataka"], load_language("sr"))
    assert headwords.contain("djacka knj").tolist() == [True, False]
    assert headwords.contain("БАЗА").tolist() == [False, True]


WORDS = st.text("abAéÉ- ђ", max_size=6)


@given(st.lists(WORDS), WORDS)
def test_search_agrees_with_plain_string_search(headwords, query):
    language = load_language("sr")
    expected = [
        all(word in fold(each, language) for word in fold(query, language).split()) for each in headwords
    ]
    assert Headwords(headwords, language).contain(query).tolist() == expected
