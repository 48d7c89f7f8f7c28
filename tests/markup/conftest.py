import pytest

from termloom.workspace import Workspace
from tests.samples import OFFSHORE, WIND, sources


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
