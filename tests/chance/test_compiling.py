"""The cache of compiled kernels, which jobs share."""

import os
import subprocess
import sys

import filelock
import pytest

from riddlewalk.chance import compiling


def successor(n):
    return n + 1


def double(n):
    return 2 * n


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache. Each call of `compiling.kernel` then acts as a new job would."""
    monkeypatch.setattr(compiling, "cache_folder", lambda name: tmp_path)
    monkeypatch.setattr(compiling, "code_digest", lambda modules: "code")
    return tmp_path


def test_a_damaged_compile_cache_is_rebuilt(cache):
    assert compiling.kernel(successor)(1) == 2
    (cached,) = cache.rglob("*.nbc")
    cached.write_bytes(cached.read_bytes()[:50])
    assert compiling.kernel(successor)(1) == 2 and cached.stat().st_size > 50


def test_a_lock_that_a_killed_job_left_is_waited_for_once_and_not_for_ever(cache, monkeypatch):
    waits = []

    def abandoned(path, **options):
        waits.append(path)
        (cache / path).write_text("1\nanother-node\n")
        return filelock.SoftFileLock(path, **options)  # filelock's choice where there is no flock

    monkeypatch.setattr(compiling, "FileLock", abandoned)
    monkeypatch.setattr(compiling, "LOCK_SECONDS", 0.1)
    assert (compiling.kernel(successor)(3), compiling.kernel(double)(3)) == (4, 6)
    assert len(waits) == 1 and not list(cache.rglob("*.nbc"))


def test_jobs_take_turns_to_compile_a_kernel_but_not_to_load_it(cache, monkeypatch):
    locks = []

    def lock(path, **options):
        locks.append(path)
        return filelock.FileLock(path, **options)

    monkeypatch.setattr(compiling, "FileLock", lock)
    for _ in range(2):
        assert compiling.kernel(successor)(1) == 2 and len(locks) == 1


@pytest.mark.slow
def test_no_two_kinds_of_processor_share_a_compiled_kernel(tmp_path):
    script = "from riddlewalk.chance.sfc64 import deal; print(deal(1, 0, 0, 1))"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=env | kind)
        for kind in ({}, {"NUMBA_CPU_NAME": "generic"})
    }
    assert len(outputs) == 1 and len({file.parent for file in tmp_path.rglob("*.nbc")}) == 2
