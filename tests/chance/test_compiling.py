import os
import subprocess
import sys


def test_a_damaged_compile_cache_is_rebuilt(tmp_path):
    script = "from riddlewalk.chance.sfc64 import deal; print(deal(1, 0, 0, 1))"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first = subprocess.check_output([sys.executable, "-c", script], env=env)
    (cached,) = tmp_path.rglob("*.nbc")
    cached.write_bytes(cached.read_bytes()[:50])
    assert subprocess.check_output([sys.executable, "-c", script], env=env) == first
    assert cached.stat().st_size > 50


def test_a_lock_that_a_killed_job_left_is_waited_for_once_and_not_for_ever(tmp_path):
    script = """import filelock, riddlewalk.chance.compiling as compiling
class Abandoned(filelock.SoftFileLock):  # what filelock falls back to where there is no flock
    def __init__(self, path, **options):
        print("waiting")
        with open(path, "w") as marker:
            marker.write("1\\nanother-node\\n")
        super().__init__(path, **options)
compiling.FileLock, compiling.LOCK_SECONDS = Abandoned, 0.2
compiling.code_digest = lambda modules: "code"  # these kernels are not in the package
print(compiling.kernel(lambda n: n + 1)(1), compiling.kernel(lambda n: n + 2)(1))
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", script], env=env, timeout=120)
    assert output.split() == [b"waiting", b"2", b"3"]
    assert not list(tmp_path.rglob("*.nbc"))


def test_jobs_take_turns_to_compile_a_kernel_but_not_to_load_it(tmp_path):
    script = """import filelock, riddlewalk.chance.compiling as compiling
compiling.FileLock = lambda *path, **options: print("locked") or filelock.FileLock(*path, **options)
from riddlewalk.chance.sfc64 import deal
deal(1, 0, 0, 1)
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    assert b"locked" in subprocess.check_output([sys.executable, "-c", script], env=env)
    assert subprocess.check_output([sys.executable, "-c", script], env=env) == b""


def test_no_two_kinds_of_processor_share_a_compiled_kernel(tmp_path):
    script = "from riddlewalk.chance.sfc64 import deal; print(deal(1, 0, 0, 1))"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=env | kind)
        for kind in ({}, {"NUMBA_CPU_NAME": "generic"})
    }
    assert len(outputs) == 1 and len({file.parent for file in tmp_path.rglob("*.nbc")}) == 2
