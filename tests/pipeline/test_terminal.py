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
from snakemake.cli import parse_args

import riddlewalk
from in_process import load
from project import ROOT, Project, copy_checkout, jobs, wait_for
from riddlewalk import RiddlewalkError
from riddlewalk.pipeline import snakemake_adapter
from riddlewalk.pipeline.command_line import Given, given_settings
from riddlewalk.pipeline.jobs import compute
from riddlewalk.pipeline.plan import Plan
from riddlewalk.pipeline.progress import Progress
from riddlewalk.pipeline.snakemake_adapter import Adapter
from riddlewalk.pipeline.workload import Workload

SMALL = {"games": "hot_potato", "trials": 100}


@pytest.mark.slow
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
    plan = Plan(load([], ["games=hot_potato", "trials=1000", "shard_size=800"]))
    first, second = plan.computation.points[0][0].shards
    progress = Progress(Workload(plan, {1: [first], 2: [second]}), {1: log})
    assert progress.measure()[1] == 600
    progress.finished.add(2)
    assert progress.measure() == (pytest.approx(0.8), 800)


def test_progress_never_runs_ahead_of_the_games_and_a_long_run_says_how_to_shorten_it():
    plan = Plan(load([], ["games=hot_potato", "trials=1e11"]))
    shards = dict(enumerate([path] for path in plan.computation.points[0][0].shards))
    work = Workload(plan, shards | {-1: plan.figures[0].outputs})
    assert "`trials`" in work.announcement(with_total=True)[-1]
    work.seconds[-1] = 1e9  # an estimate that is far too high
    progress = Progress(work, {})
    progress.finished |= {-1, 0}
    assert progress.measure() == (1e-5, 1_000_000)


@pytest.mark.slow
def test_verbose_brings_back_snakemakes_output(project):
    output = project.run("tables", "--verbose", games="coin_flips")
    assert jobs(output) == ["merge_tables_coin_flips_default"] and "perfect squares" in output


@pytest.mark.slow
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
    assert "display has failed" in output and "4 of 4 steps (100%) done" in output


def test_drawing_is_in_the_announced_time():
    def seconds(*settings):
        plan = Plan(load([], ["games=hot_potato", "trials=200", *settings]))
        return Workload(plan, {1: plan.figures[0].outputs}).seconds[1]

    large = "seating=grid 30x30"
    assert seconds() < seconds(large) < seconds(large, "animate=true")
    assert seconds("formats=png") < seconds("formats=png,svg,pdf")


@pytest.mark.slow
def test_every_config_and_configfile_counts(project):
    (first := project.folder / "a.yaml").write_text("seed: 4\nstudents: 9")
    (second := project.folder / "b.yaml").write_text("trials: 50")
    files = ["--configfile", first, "--configfile", second]
    output = project.run("tables", *files, "--config", "students=5", games="hot_potato", heads=0.6)
    stored = project.table("hot_potato", "win_probability")
    assert (len(stored), stored.trials[0], stored.exact_fraction[0]) == (5, 50, "81/211"), output


@pytest.mark.slow
def test_the_clones_own_config_is_judged_like_any_other(tmp_path):
    config = copy_checkout(tmp_path) / "config/config.yaml"
    edited = config.read_text().replace("students: 30", "students: 12")
    config.write_text(edited.replace("seating: circle", "seating: grid 3x3"))
    assert "students: 12 contradicts" in Project(tmp_path, tmp_path).run(succeeds=False)


@pytest.mark.slow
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


@pytest.mark.slow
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
def test_options_are_known_however_they_are_typed(here, words, expected):
    def args_to_api(args):  # as Snakemake calls the function that reads the Snakefile
        return snakemake_adapter._options()

    assert args_to_api(parse_args(words.split())[1])[:2] == expected


@pytest.mark.slow
def test_letters_that_no_font_has_stop_a_run_before_any_work_unless_it_draws_nothing(project):
    config = {"games": "coin_flips", "title": "\N{CUNEIFORM SIGN A}\N{NUSHU ITERATION MARK}"}
    assert "formats=svg" in project.run(succeeds=False, **config)
    assert not project.results.exists()
    assert jobs(project.run("tables", "-n", **config)) == ["merge_tables_coin_flips_default"]


def test_until_says_if_no_job_matches(project):
    sweep = "[{name: a, game: hot_potato, sweep: {students: [3, 4]}}]"
    output = project.run("--until", "simulate_shard", games="[]", trials=10, scenarios=sweep)
    assert "No job matched --until simulate_shard" in output and "simulate_batch" in output


@pytest.mark.slow
def test_a_disagreement_fails_every_run_after_all_its_files_are_written(tmp_path):
    project = Project(copy_checkout(tmp_path), tmp_path)
    with (tmp_path / "workflow/riddlewalk/games/hot_potato/simulate/__init__.py").open("a") as file:
        file.write(
            "honest = simulator\n"
            "def simulator(settings, seed): return honest(settings | {'heads': '2/3'}, seed)\n"
        )
    config = {"games": "hot_potato", "trials": 5000, "students": 5, "formats": "svg"}
    for _ in range(2):
        output = project.run(succeeds=False, **config)
        assert "DISAGREES" in output and "hot_potato/default" in output.splitlines()[-1]
        assert "stopped" not in output
    assert {"report.html", "config.yaml"} < {path.name for path in project.results.iterdir()}
    (table := project.results / "hot_potato/default/tables/summary.csv").unlink()
    project.run(table.relative_to(tmp_path), succeeds=False, **config)
    assert "disagrees" in table.read_text()


def test_a_snakemake_that_lacks_what_we_read_is_named_as_the_cause():
    with pytest.raises(RiddlewalkError, match=r"Snakemake \S+ has no .*is_main_snakefile"):
        Adapter(SimpleNamespace(modifier=object()))


@pytest.mark.slow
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
