"""The demo corpus, built once and copied for each test."""

import shutil

import pytest

from termloom.navigator import create_app
from termloom.workspace import Workspace, demo
from tests.browser import chromium, page, site  # noqa: F401
from tests.navigator.visitor import Visitor


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("demo"))
    assert workspace.create_corpus(demo.NAME).add(demo.demo_sources()).failures == []
    workspace.close()
    return workspace.folder


@pytest.fixture
def corpus(demo_folder, site):  # noqa: F811
    """In the workspace that `page` sees."""
    shutil.copytree(demo_folder, site.workspace.folder, dirs_exist_ok=True)
    return site.workspace.open_corpus(demo.NAME)


@pytest.fixture
def visitor(demo_folder, tmp_path):
    shutil.copytree(demo_folder, tmp_path / "visited")
    workspace = Workspace(tmp_path / "visited")
    yield Visitor(create_app(workspace), workspace.open_corpus(demo.NAME))
    workspace.close()
