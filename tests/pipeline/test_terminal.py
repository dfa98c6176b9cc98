"""What a run says, and settings as they are typed."""

import os
import pty
import re
import subprocess
import sys
import termios
from contextlib import suppress
from types import SimpleNamespace

import pytest

import riddlewalk
from in_process import load
from project import ROOT, Project, copy_checkout, jobs, wait_for
from riddlewalk import RiddlewalkError
from riddlewalk.pipeline.command_line import Given, given_settings, typed_options
from riddlewalk.pipeline.jobs import compute
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.progress import Progress, announcement
from riddlewalk.pipeline.snakemake_adapter import Adapter

SMALL = {"games": "hot_potato", "trials": 100}


def test_a_terminal_gets_a_bar_with_the_time_left(project):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with subprocess.Popen(project.command("tables", **SMALL), stderr=theirs) as run:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while part := os.read(ours, 4096):
                shown += part
    assert run.returncode == 0
    assert re.search(r" [1-9]\d% \|█.* left", shown.decode())


def test_the_bar_follows_a_long_shard_through_its_log(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(compute, "PROGRESS_SECONDS", 0)
    played = compute._progress(4)
    played(1), played(2)
    (log := tmp_path / "shard.log").write_text(capsys.readouterr().out)
    progress = Progress({1: 80, 2: 20})
    progress.running[1] = log
    progress.finish(2)
    assert progress.share() == pytest.approx(0.2 + 0.8 * 0.75)


def test_verbose_brings_back_snakemakes_output(project):
    output = project.run("tables", "--verbose", games="coin_flips")
    assert jobs(output) == ["merge_tables_coin_flips_default"] and "perfect squares" in output


def test_if_snakemakes_log_changes_its_own_display_takes_over(project):
    # Snakemake's own handlers come first, so only riddlewalk's finds the field renamed.
    (project.folder / "sitecustomize.py").write_text(
        "import logging\n"
        "handle = logging.Handler.handle\n"
        "def renaming(handler, record):\n"
        "    if type(handler).__name__ == 'LogFollower' and 'job_id' in vars(record):\n"
        "        record.job_number = vars(record).pop('job_id')\n"
        "    return handle(handler, record)\n"
        "logging.Handler.handle = renaming\n"
    )
    env = os.environ | {"PYTHONPATH": str(project.folder)}
    output = project.run("tables", env=env, games="coin_flips")
    assert "display has failed" in output and "3 of 3 steps (100%) done" in output


def test_drawing_is_in_the_announced_time():
    def seconds(*settings):
        plan = Plan(load([], ["games=hot_potato", "trials=200", *settings]))
        return announcement(plan, {1: plan.figures[0].outputs}, with_total=True)[1][1]

    large = "seating=grid 30x30"
    assert seconds() < seconds(large) < seconds(large, "animate=true")
    assert seconds("formats=png") < seconds("formats=png,svg,pdf")


def test_every_config_and_configfile_counts(project):
    (first := project.folder / "a.yaml").write_text("seed: 4\nstudents: 9")
    (second := project.folder / "b.yaml").write_text("trials: 50")
    files = ["--configfile", first, "--configfile", second]
    output = project.run("tables", *files, "--config", "students=5", games="hot_potato", heads=0.6)
    stored = project.table("hot_potato", "win_probability")
    assert (len(stored), stored.trials[0], stored.exact_fraction[0]) == (5, 50, "81/211"), output


def test_the_clones_own_config_is_judged_like_any_other(tmp_path):
    config = copy_checkout(tmp_path) / "config/config.yaml"
    edited = config.read_text().replace("students: 30", "students: 12")
    config.write_text(edited.replace("seating: circle", "seating: grid 3x3"))
    assert "students: 12 contradicts" in Project(tmp_path, tmp_path).run(succeeds=False)


@pytest.mark.parametrize(
    ("file", "added", "words"),
    [
        ("config/config.yaml", "", "changed during the run"),
        (
            "workflow/riddlewalk/store/tables.py",
            "EDITED = True",
            "source code was edited during the run",
        ),
    ],
)
def test_an_edit_during_a_run_is_named_as_the_cause_last(tmp_path, file, added, words):
    project = Project(copy_checkout(tmp_path), tmp_path)
    with project.start("tables", **SMALL) as run:
        wait_for(lambda: list(tmp_path.glob(".snakemake/locks/*")))
        text = (tmp_path / file).read_text()
        (tmp_path / file).write_text(text.replace("students: 30", "students: 31") + added)
        output = run.communicate()[0]
    assert run.returncode == 1 and words in output.splitlines()[-1]
    assert len(output.splitlines()) < 10


def test_snakemakes_linter_finds_only_what_the_docs_explain(project):
    output = project.run("--lint", succeeds=False)
    found = {line.strip("* :") for line in output.splitlines() if line.startswith("    * ")}
    assert found == {"Specify a conda environment or container for each rule."}


def test_a_config_file_is_never_dropped_for_a_change_of_folder(monkeypatch):
    monkeypatch.setattr(
        sys, "argv", ["snakemake", "--configfile", "a.yaml", "--configfile", "b.yaml"]
    )
    kept = Given(["/typed/here/b.yaml"], [])
    assert given_settings(kept, has_moved=False).files == ["a.yaml", *kept.files]
    with pytest.raises(RiddlewalkError, match=r"--configfile a\.yaml b\.yaml"):
        given_settings(kept, has_moved=True)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("-c2 -t", ("--touch", False)),
        ("--executor touch", ("--touch", False)),
        ("--allowed mine -nF", ("--allowed-rules", True)),
        ("-R own_simulate_batch --config title=-t", (None, True)),
        ("--force tables -R simulate_shard --config title=-F", (None, False)),
    ],
)
def test_options_are_known_however_they_are_typed(words, expected):
    assert typed_options(words.split()) == expected


def test_a_snakemake_that_lacks_what_we_read_is_named_as_the_cause():
    with pytest.raises(RiddlewalkError, match=r"Snakemake \S+ has no .*is_main_snakefile"):
        Adapter(SimpleNamespace(modifier=object()))


def test_an_edit_to_a_puzzle_during_a_run_does_not_reach_its_jobs(project):
    craps = ROOT / "config/puzzles/craps.py"
    (file := project.folder / "mine.py").write_text(craps.read_text())
    with project.start("tables", puzzle="mine.py", trials=900, shard_size=500) as run:
        wait_for(lambda: list(project.folder.glob(".snakemake/locks/*")))
        file.write_text(craps.read_text().replace("(7, 11)", "(7,)"))
        output = run.communicate()[0]
    assert run.returncode == 1 and "mine.py changed during the run" in output.splitlines()[-1]
    expected = riddlewalk.simulate(craps, trials=900)["win_probability"]
    assert project.table("puzzle", "win_probability").to_json() == expected.to_json()
    assert (project.results / "puzzle/default/puzzle.py").read_text() == craps.read_text()
