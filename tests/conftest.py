"""Fixtures for every test: outside needs, and a workspace that is never the user's own."""

import os
import tarfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from lxml import etree

from tests.needs import SHARED, need

# The user's own limits, password and BaseX server are none of the tests' business.
for setting in [name for name in os.environ if name.startswith("TERMLOOM_")]:
    del os.environ[setting]
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of outside data, beside the checkout."""
    need(SHARED.is_dir(), "../shared")
    return SHARED


@pytest.fixture(scope="session")
def acter(shared, tmp_path_factory) -> Path:
    """ACTER unpacked: LANGUAGE/DOMAIN/annotated/..."""
    folder = tmp_path_factory.mktemp("acter")
    with tarfile.open(shared / "data/terms/acter.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "acter"


@pytest.fixture(scope="session")
def tei_all(shared):
    return etree.RelaxNG(file=str(shared / "data/schemas/tei/tei_all.rng"))


@pytest.fixture(autouse=True)
def private_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMLOOM_WORKSPACE", str(tmp_path / "workspace"))
