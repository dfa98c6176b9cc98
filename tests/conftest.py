import gc
import os

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from project import Project

# As in a job. Both cores are busy, and searching the libraries for garbage only takes time.
threadpool_limits(1)
gc.set_threshold(200_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("RIDDLEWALK_TEST_ALL"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A new working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
