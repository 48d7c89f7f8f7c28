import pytest

from termloom.corpusbuilder import Source
from termloom.workspace import Workspace


@pytest.fixture
def extract():
    """The extraction of some Markdown documents."""

    def run(*documents, language="en", ranker="default", suffix="md"):
        sources = [Source(f"{number}.{suffix}", text.encode()) for number, text in enumerate(documents)]
        corpus, report = Workspace().extract(sources, language, ranker)
        assert not report.failures
        return corpus.index()[language]

    return run
