import pytest
from lxml import etree


@pytest.fixture(scope="session")
def tei_all(shared):
    return etree.RelaxNG(file=str(shared / "data/schemas/tei/tei_all.rng"))
