import pytest

from tests.markup.conftest import tei_all  # noqa: F401


@pytest.fixture(scope="session")
def documents(shared):
    return shared / "data/documents"
