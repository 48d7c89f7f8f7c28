import pytest


@pytest.fixture(scope="session")
def documents(shared):
    return shared / "data/documents"
