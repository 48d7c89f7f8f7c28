from tests.markup.conftest import corpus, workspace

__all__ = ["corpus", "workspace"]
