import sqlite3
from contextlib import closing, suppress

import psutil
import pytest

from termloom.database.store import FORMAT_VERSION, StorageError
from termloom.errors import ConflictError, NotFoundError, TermloomError
from termloom.tagger.terms import grammar_text
from termloom.workspace import Workspace, indexing
from tests.samples import WIND, sources, terms_of


def change_file(corpus, statement):
    with closing(sqlite3.connect(corpus.store.path, isolation_level=None)) as db:
        db.execute(statement)


@pytest.mark.parametrize("name", ["../../outside", "C:\\CON", "<b>x", "Ђак / Éire", "x" * 200])
def test_a_name_is_any_text_and_never_a_path(workspace, name):
    corpus = workspace.create_corpus(name)
    assert corpus.store.path.parent == workspace.corpora_folder and corpus.store.path.stem.isalnum()
    assert workspace.open_corpus(name.upper()) is corpus


@pytest.mark.parametrize("name", ["", "  ", "a\0b", "x" * 201])
def test_a_bad_name_leaves_nothing(workspace, name):
    with pytest.raises(TermloomError, match="name"):
        workspace.create_corpus(name)
    assert workspace.list_corpora() == []


def test_rename_and_delete(workspace, corpus, reopened):
    other = workspace.create_corpus("sea")
    with pytest.raises(ConflictError):
        workspace.rename_corpus(other, "WIND")
    workspace.rename_corpus(corpus, "Wind")
    elsewhere = reopened()
    workspace.delete_corpus(corpus)
    assert [entry.name for entry in workspace.list_corpora()] == ["sea"]
    with pytest.raises(NotFoundError, match="deleted"):
        elsewhere.review.decide([("en", "gearbox")], "accepted")


def test_a_backup_restores_beside_the_corpus(workspace, corpus, tmp_path):
    corpus.review.edit("en", "gearbox", status="accepted", note="See the nacelle.")
    corpus.back_up(tmp_path / "copy")
    restored = workspace.restore_corpus(tmp_path / "copy")
    assert restored.name == "wind (2)"
    assert restored.review.decisions() == corpus.review.decisions()
    assert list(restored.candidates.select().records()) == list(corpus.candidates.select().records())
    assert restored.documents.original(1) == WIND.encode()


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: b"term,status\n" * 99, lambda data: data[:40_000]]
)
def test_a_bad_backup_is_refused(workspace, corpus, tmp_path, spoil):
    corpus.back_up(backup := tmp_path / "copy")
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(StorageError):
        workspace.restore_corpus(backup)
    assert len(workspace.list_corpora()) == 1


def test_a_corpus_from_a_newer_release_is_refused_untouched(workspace, corpus):
    workspace.close()
    change_file(corpus, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = corpus.store.path.read_bytes()
    with pytest.raises(StorageError, match="newer"):
        workspace.open_corpus("wind", create=True)
    [entry] = workspace.list_corpora()
    assert entry.name == "wind" and "newer" in entry.problem
    assert corpus.store.path.read_bytes() == before


def test_a_stored_index_is_not_built_again(corpus, reopened, monkeypatch):
    monkeypatch.setattr(indexing, "find_candidates", None)
    assert terms_of(reopened()) == terms_of(corpus)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE derived SET data = randomblob(length(data))",
        "UPDATE derived SET parts = 2",
        "UPDATE analyses SET data = substr(data, 1, 100)",
        "DELETE FROM analyses",
    ],
)
def test_a_damaged_index_rebuilds_itself(corpus, reopened, damage):
    expected = list(corpus.candidates.select().records())
    change_file(corpus, damage)
    assert list(reopened().candidates.select().records()) == expected


def test_an_interrupted_upload_is_reported_until_it_is_repeated(corpus, reopened):
    def interrupt(stage, done, total):
        if done:
            raise KeyboardInterrupt

    more = sources(more="The yaw drive turns the nacelle.")
    with pytest.raises(KeyboardInterrupt):
        corpus.add(more, "en", interrupt)
    again = reopened()
    assert "yaw drive" in terms_of(again)
    assert "interrupted" in again.check().notices[0]
    again.add(more, "en")
    assert again.check().notices == []


def test_a_failed_first_upload_leaves_no_corpus(workspace, tmp_path):
    with workspace.filling("wind") as corpus:
        assert corpus.add([tmp_path / "missing.txt"]).failures
    assert workspace.list_corpora() == []
    workspace.create_corpus("empty")
    for name, texts in [("empty", {}), ("wind", {"wind": WIND})]:
        with workspace.filling(name) as corpus:
            corpus.add(sources(**texts), "en")
    assert [entry.name for entry in workspace.list_corpora()] == ["empty", "wind"]


def test_a_deleted_corpus_leaves_no_file(workspace, corpus):
    workspace.delete_corpus(corpus)
    assert list(workspace.corpora_folder.glob(f"{corpus.id}*")) == []


def test_a_backup_cannot_replace_the_corpus(corpus):
    with pytest.raises(TermloomError, match="own file"):
        corpus.back_up(corpus.store.path)


def test_listing_keeps_no_corpus_open_and_skips_hidden_files(workspace, corpus):
    workspace.close()
    (workspace.corpora_folder / f"._{corpus.store.path.name}").write_bytes(b"Finder's notes")
    assert [entry.name for entry in workspace.list_corpora()] == ["wind"]
    assert not [file for file in psutil.Process().open_files() if corpus.id in file.path]


def test_a_workspace_may_have_any_path(tmp_path):
    with closing(Workspace(tmp_path / "Éire #1 100%20")) as workspace:
        assert workspace.create_corpus("wind").store.path.is_file()


def test_the_list_of_documents_follows_other_programs_and_failed_changes(corpus, reopened):
    with suppress(KeyboardInterrupt), corpus.store.write():
        corpus.documents.rewrite(1, metadata={"year": "1999"})
        assert corpus.documents.list()[0].metadata["year"] == "1999"
        raise KeyboardInterrupt
    reopened().documents.edit(1, metadata={"year": "2024"})
    assert corpus.documents.list()[0].metadata["year"] == "2024"


def test_metadata_finds_a_name_as_macos_spells_it(corpus):
    corpus.add(sources(Éire="The yaw drive turns the nacelle."), "en")
    assert not corpus.documents.apply_metadata("m.csv", "file,year\nE\u0301ire.txt,2024\n".encode()).failures
    assert corpus.documents.get(2).metadata["year"] == "2024"


def test_a_grammar_is_kept_under_its_language_in_any_spelling(corpus):
    assert list(
        corpus.check_settings(grammars={"EN": grammar_text(corpus.workspace.language("en"))}).grammars
    ) == ["en"]


def test_a_corpus_whose_name_cannot_be_read_is_not_just_called_missing(workspace, corpus):
    workspace.close()
    corpus.store.path.write_bytes(b"overwritten" * 99)
    with pytest.raises(NotFoundError, match="not a Termloom corpus"):
        workspace.open_corpus("wind")
