import pytest

from termloom.workspace import Workspace
from tests.needs import need
from tests.xpath.basex_process import IS_INSTALLED, basex_server
from tests.xpath.corpora import fill
from tests.xpath.engines import documents_of
from tests.xpath.samples import DOCUMENTS


@pytest.fixture(scope="session")
def basex(tmp_path_factory):
    need(IS_INSTALLED, "BaseX")
    with basex_server(tmp_path_factory.mktemp("basex")) as server:
        yield server


@pytest.fixture(scope="session")
def documents():
    return documents_of(DOCUMENTS)


@pytest.fixture
def corpus(tmp_path):
    workspace = Workspace(tmp_path / "workspace")
    corpus = fill(workspace)
    yield corpus
    corpus.close()
