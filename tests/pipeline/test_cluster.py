import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

import slurm
from in_process import load
from project import ROOT, SNAKEMAKE, Project
from riddlewalk.pipeline.plan import Plan

# A shard each for a board, a room and a puzzle, and the two pieces of that room's exact answer.
CONFIG = {
    "games": "[hot_potato, board, puzzle]",
    "puzzle": ROOT / "config/puzzles/craps.py",
    "trials": "3,000",
    "die": "{1: 1, 2: 3}",
    "seating": "grid 5x6",
    "neighbours": 8,
}
ON_SLURM = [
    f"--profile={ROOT / 'profiles/slurm'}",
    "--slurm-init-seconds-before-status-checks=1",
    "--seconds-between-status-checks=1",
]


@pytest.fixture
def login():
    if reason := slurm.obstacle():
        (pytest.fail if os.environ.get("RIDDLEWALK_TEST_ALL") else pytest.skip)(reason)
    # Not tmp_path: the path of a Unix socket has to be short.
    with tempfile.TemporaryDirectory() as home, slurm.cluster(Path(home)) as inside:
        yield inside


@pytest.mark.slow
def test_slurm_gives_the_local_tables_and_retries_a_failed_job(login, tmp_path):
    local, remote = Project(tmp_path / "local"), Project(tmp_path / "remote")
    local.run("tables", **CONFIG)
    # The nodes open this file too, and the run writes it anew.
    remote.results.mkdir()
    recipe = shutil.copy(local.results / "config.yaml", remote.results)

    # Python imports sitecustomize in every process. This one fails the first job that starts.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "if 'SLURM_JOB_ID' in os.environ:\n"
        f"    try: os.mkdir({str(tmp_path / 'failed')!r})\n"
        "    except FileExistsError: pass\n"
        "    else: os._exit(1)\n"
    )
    prefix = [*login, f"PYTHONPATH={tmp_path}"]
    settings = {"formats": "pdf", "puzzle": CONFIG["puzzle"]}
    output = remote.run("tables", *ON_SLURM, "--configfile", recipe, prefix=prefix, **settings)
    assert "formats: pdf" in Path(recipe).read_text()
    assert "3 shards. To solve exactly: 4 pieces" in output and len(output.splitlines()) <= 30
    assert remote.contents("solved/*/*/*") == local.contents("solved/*/*/*")
    assert remote.contents() == local.contents()

    listing = [*login, "squeue", "--noheader", "--states=all", "--format=%T %m %l"]
    submitted = sorted(subprocess.check_output(listing, text=True).splitlines())
    assert [job.split()[0] for job in submitted] == ["COMPLETED"] * 5 + ["FAILED"]
    assert {job.split(maxsplit=1)[1] for job in submitted} == {"800M 6:00", "1600M 12:00"}


@pytest.mark.slow
def test_a_table_is_verified_on_slurm_and_sbatch_is_quoted_if_it_refuses(login, project):
    project.prepare(games="race", board_length=20, trials=100)

    def verify(*options):
        command = [*login, SNAKEMAKE.with_name("riddlewalk"), "--verify", "results", *ON_SLURM]
        return subprocess.run(
            [*command, *options], cwd=project.folder, capture_output=True, text=True
        )

    page = (ROOT / "docs/cluster.md").read_text()
    site = re.search("`(--default-resources slurm_partition=.*?)`", page)[1].split()
    refused = verify("--retries=0", *site)
    assert refused.returncode == 1 and "invalid partition specified: short" in refused.stderr
    assert "Verified: 5 tables" in verify().stdout
    listing = [*login, "squeue", "--noheader", "--states=all", "--format=%T"]
    assert subprocess.check_output(listing, text=True).split() == ["COMPLETED"]


@pytest.mark.slow
def test_a_plain_function_with_a_module_and_data_gives_the_local_tables(login, tmp_path):
    (tmp_path / "sides.txt").write_text("6")
    (tmp_path / "dice.py").write_text(
        "from pathlib import Path\nSIDES = int(Path(__file__).with_name('sides.txt').read_text())"
    )
    (tmp_path / "mine.py").write_text(
        "import random\nfrom dice import SIDES\ndef play(): return SIDES * random.random()"
    )
    config = {"puzzle": tmp_path / "mine.py", "trials": 3000}
    local, remote = Project(tmp_path / "local"), Project(tmp_path / "remote")
    local.prepare(**config)
    remote.run("tables", *ON_SLURM, prefix=login, shard_size=1700, **config)
    assert len(remote.shards()) == 2 and remote.contents() == local.contents()


def first_shard(*arguments):
    plan = Plan(load([], ["games=hot_potato", *arguments]))
    return plan.specs, next(iter(plan.computation.points[0][0].shards))


def test_a_shards_resources_grow_with_its_work():
    (small, a), (large, b) = (first_shard(f"students={n}") for n in (30, 10_000))
    a, b = a.parent.name, b.parent.name
    assert small.minutes(a, 1, 10**6) < small.minutes(a, 1, 10**10) < large.minutes(b, 1, 10**10)
    assert small.megabytes(a, 1) < large.megabytes(b, 1) <= 1000


@pytest.mark.slow
def test_a_shard_whose_settings_are_not_in_the_config_is_refused(project):
    output = project.run(first_shard()[1], succeeds=False, students=31)
    assert "changed after this job was planned" in output
    assert not project.shards()


@pytest.mark.slow
def test_jobs_keep_the_users_pythonpath(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        f"import sys; print(sys.orig_argv, file=open({str(tmp_path / 'seen')!r}, 'a'))"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    Project(tmp_path / "work").run("tables", env=env, games="coin_flips")
    assert "'tabulate'" in (tmp_path / "seen").read_text()
