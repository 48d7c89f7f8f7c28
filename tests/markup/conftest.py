import pytest
from lxml import etree

from termloom.workspace import Workspace
from tests.samples import OFFSHORE, WIND, sources


@pytest.fixture(scope="session")
def tei_all(shared):
    return etree.RelaxNG(file=str(shared / "data/schemas/tei/tei_all.rng"))


@pytest.fixture
def workspace(tmp_path):
    opened = Workspace(tmp_path / "workspace")
    yield opened
    opened.close()


@pytest.fixture
def corpus(workspace):
    made = workspace.create_corpus("wind")
    made.add(sources(wind=WIND, offshore=OFFSHORE), "en")
    return made
