"""Interruptions, damaged files and full disks lose nothing, and never give a wrong table."""

import os
import shutil
import signal
import subprocess

import pytest

import riddlewalk
from in_process import publish
from project import Project, jobs, wait_for
from riddlewalk.pipeline.jobs import tabulate
from riddlewalk.store.atomic import atomic

CONFIG = {"games": "hot_potato", "students": 6, "trials": 4000, "shard_size": 1000}
MERGE = "merge_tables_hot_potato_default"


def assert_undisturbed(project):
    expected = riddlewalk.simulate("hot_potato", students=6, trials=4000)
    folder = project.results / "hot_potato/default/tables"
    for name in ("win_probability", "game_length", "convergence", "sample_path", "summary"):
        assert riddlewalk.read(folder / f"{name}.parquet").to_json() == expected[name].to_json()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(project, stop):
    with project.start("tables", cores=1, **CONFIG) as run:
        wait_for(lambda: len(project.shards()) == 2)  # Snakemake has yet to hear of the second
        os.killpg(run.pid, stop)
        run.communicate(timeout=60)
    finished = dict([min(project.shards().items(), key=lambda shard: shard[1])])
    (partial := next(iter(finished)).with_name(".partial-0123456789abcdef")).touch()
    assert run.returncode and not list(project.results.glob("*/*/tables/*"))
    if stop == signal.SIGKILL:
        project.run("--unlock", **CONFIG)
    project.run("tables", **CONFIG)
    assert finished.items() <= project.shards().items() and not partial.exists()
    assert_undisturbed(project)


def test_a_partial_file_is_left_alone_while_its_job_is_writing_it(here):
    with atomic(here / "results/shards/busy.parquet") as file:
        (lost := here / "results/shards/.partial-0123456789abcdef").touch()
        publish("games=coin_flips")
        file.write(b"whole")
    assert (here / "results/shards/busy.parquet").read_bytes() == b"whole" and not lost.exists()


def damage(project):
    good, truncated, foreign, duplicated = project.shards()
    truncated.write_bytes(truncated.read_bytes()[:-100])
    shutil.copy(project.results / "hot_potato/default/tables/summary.parquet", foreign)
    shutil.copy(good, duplicated)
    return good


def test_bad_shards_are_played_again_and_never_merged(project):
    project.prepare(**CONFIG)
    good, before = damage(project), project.shards()
    project.prepare(**CONFIG)
    assert [path for path, time in project.shards().items() if time == before[path]] == [good]
    assert_undisturbed(project)


def test_too_much_damage_to_mend_at_once_is_left_to_the_next_run(project, monkeypatch):
    project.prepare(**CONFIG)
    good = damage(project)
    monkeypatch.setattr(tabulate, "REPAIR_SECONDS", 0)
    with pytest.raises(riddlewalk.RiddlewalkError, match=r"1000-2000\.parquet and 2 other files"):
        project.prepare(**CONFIG)
    assert list(project.shards()) == [good]
    assert jobs(project.run("tables", "-n", "-R", MERGE, **CONFIG)).count("simulate_shard") == 3


def test_an_edited_search_is_found_out(project):
    config = {"games": "board", "trials": 100, "board_length": 30}
    project.prepare(**config)
    (search,) = project.results.glob("solved/board/*/*.json")
    sound = search.read_text()
    search.write_text(sound.replace("[4, 5, 6]", "[4, 5, 9]"))
    assert search.read_text() != sound
    project.prepare(seed=1, **config)
    assert list(project.table("board", "rankings").placement[0]) == [4, 5, 6]
    assert search.read_text() == sound


@pytest.mark.slow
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
    assert "Cannot write results/coin_flips/default/tables/coins" in output.splitlines()[-1]
    assert "disk or your quota is full" in output and "Traceback" not in output
