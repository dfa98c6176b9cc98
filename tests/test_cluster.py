import os
import subprocess
import tempfile
from pathlib import Path

import pytest

import slurm
from project import ROOT, Project
from riddlewalk.config.scenarios import load
from riddlewalk.layout import shard_key, shards
from riddlewalk.plan import Plan

CONFIG = {"games": "[hot_potato, board]", "trials": "3,000", "die": "{1: 1, 2: 3}", "heads": "60%"}


@pytest.fixture
def login():
    if reason := slurm.obstacle():
        (pytest.fail if os.environ.get("RIDDLEWALK_TEST_ALL") else pytest.skip)(reason)
    # Not tmp_path: the path of a Unix socket has to be short.
    with tempfile.TemporaryDirectory() as home, slurm.cluster(Path(home)) as inside:
        yield inside


def test_slurm_gives_the_local_tables_and_retries_a_failed_shard(login, tmp_path):
    local, remote = Project(tmp_path / "local"), Project(tmp_path / "remote")
    local.run("tables", **CONFIG)

    # Python imports sitecustomize in every process. This one fails the first shard that starts.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "if 'SLURM_JOB_ID' in os.environ:\n"
        f"    try: os.mkdir({str(tmp_path / 'failed')!r})\n"
        "    except FileExistsError: pass\n"
        "    else: os._exit(1)\n"
    )
    haste = ["--slurm-init-seconds-before-status-checks=1", "--seconds-between-status-checks=1"]
    prefix = [*login, f"PYTHONPATH={tmp_path}"]
    remote.run("tables", "--profile", ROOT / "profiles/slurm", *haste, prefix=prefix, **CONFIG)
    assert remote.contents() == local.contents()

    listing = [*login, "squeue", "--noheader", "--states=all", "--format=%T %m %l"]
    submitted = sorted(subprocess.check_output(listing, text=True).splitlines())
    assert [job.split()[0] for job in submitted] == ["COMPLETED", "COMPLETED", "FAILED"]
    assert {job.split(maxsplit=1)[1] for job in submitted} == {"400M 6:00", "800M 12:00"}


def test_a_shards_resources_grow_with_its_work():
    small, large = (Plan(load([], ["games=hot_potato", f"students={n}"])) for n in (30, 10_000))
    a, b = (shard_key(plan.scenarios[0].points[0].run) for plan in (small, large))
    assert small.minutes(a, 10**6, 1) < small.minutes(a, 10**10, 1) < large.minutes(b, 10**10, 1)
    assert small.megabytes(a, 1) < large.megabytes(b, 1) <= 500


def test_a_job_whose_settings_have_left_the_config_refuses_to_run(project):
    (point,) = load([], ["games=hot_potato"])[0].points
    output = project.run(next(iter(shards(point))), succeeds=False, students=31)
    assert "changed after this job was planned" in output
    assert not project.shards()
