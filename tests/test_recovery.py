"""Interruptions, damaged files and full disks lose nothing, and never give a wrong table."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

import riddlewalk
from project import Project, jobs

CONFIG = {"games": "hot_potato", "students": 6, "trials": 4000, "shard_size": 1000}


def assert_undisturbed(project):
    expected = riddlewalk.simulate("hot_potato", students=6, trials=4000)
    for name in ("win_probability", "game_length", "summary"):
        columns = (
            expected[name].select_dtypes(["int64", "float64"]).columns.difference(["passes_high"])
        )
        assert project.table("hot_potato", name)[columns].equals(expected[name][columns])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(project, stop):
    command = project.command("tables", cores=1, **CONFIG)
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        next(line for line in run.stderr if line.startswith("Finished jobid"))
        finished = project.shards()
        time.sleep(0.2)  # into the next job
        os.killpg(run.pid, stop)
        run.communicate(timeout=60)
    assert finished and not list(project.results.glob("*/*/tables/*"))
    if stop == signal.SIGKILL:
        project.run("--unlock", **CONFIG)
    project.run("tables", **CONFIG)
    assert finished.items() <= project.shards().items()
    assert_undisturbed(project)


def test_bad_shards_are_named_and_never_merged(project):
    project.run("tables", **CONFIG)
    good, truncated, foreign, duplicated = project.shards()
    truncated.write_bytes(truncated.read_bytes()[:-100])
    shutil.copy(project.results / "hot_potato/default/tables/summary.parquet", foreign)
    shutil.copy(good, duplicated)
    shutil.rmtree(project.results / "hot_potato")
    output = project.run("tables", succeeds=False, **CONFIG)
    message = output[output.rindex("riddlewalk: ") : output.rindex("Delete each file")]
    assert output.index("Error in rule") < output.rindex(message)
    assert "Traceback" not in output and f"/{good.name}" not in message
    assert not list(project.results.glob("*/*/tables/*"))
    for path in (truncated, foreign, duplicated):
        assert str(path.relative_to(project.folder)) in message
        path.unlink()
    assert jobs(project.run("tables", **CONFIG)).count("simulate_shard") == 3
    assert_undisturbed(project)


def test_a_full_disk_gives_a_clear_error(tmp_path):
    project = Project(tmp_path)
    project.results.mkdir()
    mount = 'mount -t tmpfs -o size=64k none "$0" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, project.results]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("cannot mount a small disk here")
    output = project.run(
        "tables", succeeds=False, prefix=prefix, games="coin_flips", row_length=50_000
    )
    assert "Cannot write results/coin_flips/default/tables/coins" in output
    assert "disk or your quota is full" in output and "Traceback" not in output


def test_a_damaged_compile_cache_is_rebuilt(tmp_path):
    script = "from riddlewalk.streams import deal; print(deal(1, 0, 0, 1))"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first = subprocess.check_output([sys.executable, "-c", script], env=env)
    (cached,) = tmp_path.rglob("*.nbc")
    cached.write_bytes(cached.read_bytes()[:50])
    assert subprocess.check_output([sys.executable, "-c", script], env=env) == first
    assert cached.stat().st_size > 50
