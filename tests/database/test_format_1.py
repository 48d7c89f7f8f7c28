"""format-1.termloom is a small corpus of model-written text. Never make it again: every release must open it."""

import io
import shutil
from pathlib import Path

import pytest

from termloom.workspace import Workspace
from termloom.workspace.pairs import PairView
from tests.samples import terms_of


@pytest.fixture
def corpus():
    workspace = Workspace()
    workspace.corpora_folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("format-1.termloom"), workspace.corpora_folder)
    yield workspace.open_corpus("Format 1")
    workspace.close()


def test_documents_and_settings_are_whole(corpus):
    wind, basque = corpus.documents.list()[:2]
    assert (wind.name, wind.title, wind.metadata) == ("wind.md", "Wind turbines", {"genre": "manual"})
    assert basque.language == "eu" and "sistema eragile" in terms_of(corpus, language="eu")
    assert corpus.documents.original(wind.id).startswith(b"# Wind turbines\n\nA wind turbine converts")
    assert (corpus.settings.max_length, corpus.settings.stop_list) == (4, ["year"])
    assert [(each.name, each.role, each.terms) for each in corpus.termbases.list()] == [
        ("known.txt", "known", 1)
    ]
    assert corpus.queries.count(corpus.queries.saved()["in headings"]) >= 1
    assert corpus.check().failures == []


def test_decisions_are_whole_and_can_still_be_undone(corpus):
    assert sorted(terms_of(corpus, status="accepted")) == ["gear unit", "inspect the gearbox", "wind turbine"]
    turbine = corpus.review.get("en", "wind turbine")
    assert (turbine.definition, turbine.subject, turbine.note) == (
        "A machine that the wind turns.",
        "energy",
        "=1+1",
    )
    assert [each.term for each in corpus.review.synonyms(corpus.review.get("en", "hub"))] == [
        "nacelle",
        "hub",
    ]
    assert terms_of(corpus, status="rejected") == ["shaft"]
    corpus.review.undo()
    assert terms_of(corpus, status="rejected") == []


def test_pairs_are_whole(corpus):
    [pair] = corpus.pairs.select(PairView(status="accepted"))
    assert (pair.source, pair.target) == ("blade", "pala") and corpus.pairs.concordance(pair, limit=1)
    corpus.pairs.export("tbx", stream := io.BytesIO())
    assert b">pala<" in stream.getvalue()
