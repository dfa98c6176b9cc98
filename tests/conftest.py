import gc

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from project import Project

# As in a job. Both cores are busy, and searching the libraries for garbage only takes time.
threadpool_limits(1)
gc.set_threshold(200_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A new working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
