"""Pages of the corpus file overwritten, as a failing disk does it."""

import random
import sqlite3
from contextlib import closing

import pytest

from termloom.database.store import StorageError
from tests.samples import OFFSHORE, WIND, sources, terms_of

DERIVED = ["analyses", "derived", "sqlite_autoindex_derived_1"]


def spoil(corpus, table):
    """Fill the first page of a table or index with noise, or with None that of the list of free pages."""
    corpus.workspace.close()
    with closing(sqlite3.connect(corpus.store.path)) as db:
        pages = dict(db.execute("SELECT name, rootpage FROM sqlite_schema"))
        [(size,)] = db.execute("PRAGMA page_size")
    with corpus.store.path.open("r+b") as file:
        page = pages[table] if table else int.from_bytes(file.read(36)[32:])
        file.seek((page - 1) * size)
        file.write(random.Random(0).randbytes(size))


ACTIONS = {
    "list": lambda corpus, _: "gearbox" in terms_of(corpus),
    "add": lambda corpus, _: corpus.add(sources(sea=OFFSHORE), "en").added == [3],
    "remove": lambda corpus, _: corpus.documents.remove(2) or len(corpus.documents.list()) == 1,
    "query": lambda corpus, _: corpus.queries.count("//w[. = 'gearbox']") == 2,
    "check": lambda corpus, _: not corpus.check().failures,
    "back up": lambda corpus, path: (
        corpus.back_up(path) or "gearbox" in terms_of(corpus.workspace.restore_corpus(path))
    ),
}


@pytest.mark.parametrize("table", DERIVED)
@pytest.mark.parametrize("action", ACTIONS)
def test_damage_in_derived_tables_mends_itself(corpus, reopened, tmp_path, table, action):
    corpus.add(sources(yaw="The yaw drive turns the nacelle."), "en")
    corpus.review.decide([("en", "gearbox")], "accepted")
    spoil(corpus, table)
    again = reopened()
    assert ACTIONS[action](again, tmp_path / "backup")
    assert terms_of(again, status="accepted") == ["gearbox"]
    assert again.store.find_damage() == []
    assert again.documents.original(1) == WIND.encode()


def test_a_damaged_list_of_free_pages_is_made_again(corpus, reopened):
    [large] = corpus.add(sources(large=OFFSHORE * 200), "en").added
    corpus.documents.remove(large)
    spoil(corpus, None)
    assert not reopened().check().failures
    assert reopened().add(sources(sea=OFFSHORE * 200), "en").added


@pytest.mark.parametrize("table", ["originals", "history"])
def test_damage_to_what_cannot_be_rebuilt_is_reported_and_left_alone(corpus, workspace, tmp_path, table):
    spoil(corpus, table)
    before = corpus.store.path.read_bytes()
    assert workspace.check_corpus("wind").failures
    with pytest.raises(StorageError, match="damaged"):
        workspace.open_corpus("wind").back_up(tmp_path / "backup")
    workspace.close()
    assert corpus.store.path.read_bytes() == before and not (tmp_path / "backup").exists()
