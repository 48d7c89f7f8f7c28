import pytest

from termloom.workspace import Workspace
from tests.samples import WIND, sources


@pytest.fixture
def workspace():
    workspace = Workspace()
    yield workspace
    workspace.close()


@pytest.fixture
def corpus(workspace):
    corpus = workspace.create_corpus("wind")
    assert not corpus.add(sources(wind=WIND), "en").failures
    return corpus


@pytest.fixture
def reopened(workspace):
    """Opens the corpus as another process would, with nothing in memory."""
    others = []

    def reopen(name="wind"):
        others.append(Workspace(workspace.folder))
        return others[-1].open_corpus(name)

    yield reopen
    for other in others:
        other.close()
