"""No byte that a user has written in the results is ever lost."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from in_process import planned, prune, publish
from project import Project
from riddlewalk.pipeline.jobs import carry_out

COINS = ["games=coin_flips", "formats=svg"]
FIGURE, TABLE = "coin_flips/default/figures/coins.svg", "coin_flips/default/tables/coins.csv"


def retype(name, words="retyped"):
    path = Path("results", name)
    path.write_text(text := f"{path.read_text()}\n# {words}\n")
    return text


def kept():
    paths = filter(Path.is_file, Path("results/edited").rglob("*"))
    return {path.relative_to("results/edited").as_posix(): path.read_text() for path in paths}


def test_edited_files_are_moved_aside_made_again_and_never_replaced_or_pruned(here, capsys):
    publish(*COINS, report=True)
    clean = Project(here).contents("**/*.*[glv]")
    edits = {name: retype(name) for name in (FIGURE, TABLE, "report.html")}
    recipe = retype("config.yaml")
    publish(*COINS, report=True)
    assert Path("history/config.yaml").read_text() == recipe  # it may hold a class's names
    assert kept() == edits and clean.items() <= Project(here).contents("**/*.*[glv]").items()
    said = capsys.readouterr().out
    assert all(f"results/edited/{name}" in said for name in edits)

    edits[FIGURE.replace(".svg", ".2.svg")] = retype(FIGURE, "again")
    retype(TABLE)  # just as before, so it is not kept twice
    publish("games=coin_flips", "formats=png", report=True)
    publish("games=[]", "scenarios=[{name: a, game: coin_flips}]")
    prune("games=[]")
    assert kept() == edits and not Path("results", FIGURE).exists()


def test_without_its_manifest_a_file_stays_only_if_it_is_what_would_be_written(here):
    publish(*COINS)
    for manifest in here.glob("results/**/.*.json"):
        manifest.unlink()
    edit = retype(TABLE)
    publish(*COINS, "title=Ours")
    assert kept() == {TABLE: edit}
    assert "row_length: 100" in Path("history/config.yaml").read_text()


def test_new_tables_take_the_old_figures_and_report_away_and_new_figures_the_report(here):
    publish(*COINS, report=True)
    plan = planned("games=coin_flips", "formats=png")
    carry_out("draw", plan.spec_file, plan.figures[0].name)
    assert not plan.paths.report.exists()
    publish(*COINS, report=True)
    edit = retype(FIGURE)
    publish(*COINS, "row_length=9")
    assert kept() == {FIGURE: edit}
    assert not list(here.glob("results/*/*/figures/*")) and not plan.paths.report.exists()


@pytest.mark.slow
def test_a_run_says_what_it_has_moved(here):
    project = Project(here)
    project.prepare(games="coin_flips")
    edit = retype(TABLE)
    assert f"results/edited/{TABLE}" in project.run("tables", games="coin_flips")
    assert kept() == {TABLE: edit}


def test_deleting_all_output_takes_the_records_too_and_keeps_edits(here):
    project = Project(here)
    project.prepare(games="coin_flips")
    edit = retype(TABLE)
    project.run("--delete-all-output", games="coin_flips")
    left = {path.as_posix() for path in project.contents("**/*")}
    assert left == {".gitattributes", f"edited/{TABLE}"} and kept() == {TABLE: edit}


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["import", "withdraw_outdated", "write_manifest"])
def test_an_edit_survives_a_job_that_fails(here, moment):
    project = Project(here)
    project.prepare(report=True, games="coin_flips", formats="svg")
    edit = retype(FIGURE)
    (here / "sitecustomize.py").write_text(
        "import os, sys\n"
        "def stop(frame, event, _):\n"
        f"    if {moment!r} in ('import', frame.f_code.co_name): os._exit(1)\n"
        "if 'draw' in sys.argv: sys.setprofile(stop)\n"
    )
    env = os.environ | {"PYTHONPATH": str(here)}
    project.run(env=env, succeeds=False, games="coin_flips", formats="svg")
    publish(*COINS, report=True)
    assert kept() == {FIGURE: edit}


@pytest.mark.slow
def test_an_edit_survives_when_snakemake_has_no_room_for_its_backup(here):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    project = Project(here)
    project.prepare(games="coin_flips")
    edit = retype(TABLE, "long" * 100_000)
    command = project.command("tables", games="coin_flips")
    subprocess.run(command, preexec_fn=limit_files, capture_output=True)
    publish("games=coin_flips")
    assert kept() == {TABLE: edit}
