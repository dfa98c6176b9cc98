"""results/config.yaml redraws a run, and no settings are lost to a forgotten flag."""

import re
import shutil
import tarfile
from contextlib import chdir
from pathlib import Path

import pytest

from in_process import load, planned, prune, publish
from project import ROOT
from riddlewalk.pipeline.history import History
from riddlewalk.pipeline.jobs import carry_out
from riddlewalk.pipeline.plan import Plan

TYPED = {"games": "hot_potato", "trials": 100, "students": 12, "heads": "51%", "formats": "pdf"}


@pytest.mark.slow
def test_a_columnist_redraws_narrower_forgets_the_flags_and_gets_it_all_back(project):
    project.prepare(report=True, **TYPED)
    tables, recipe = project.contents(), project.results / "config.yaml"
    shutil.rmtree(project.results / "shards")
    ran = project.ran("figures", "--configfile", recipe, figure_width=3.5)
    assert ran == ["draw_figures_hot_potato_default"] and project.contents() == tables
    narrow, figures = recipe.read_text(), project.contents("*/*/figures/*.pdf")
    assert "figure_width: 3.5" in narrow and not (project.folder / "history").exists()

    output = project.run("tables", games="hot_potato", trials=100)
    (line,) = [line for line in output.splitlines() if "history" in line]
    assert "hot_potato/default, made with students 12 (now 30) and heads 51/100 (now 1/2)" in line
    kept = project.folder / re.search(r" (history/\w+\.yaml)", line)[1]
    assert kept.read_text() == narrow and "students: 30" in recipe.read_text()
    with chdir(project.folder):
        publish(files=[kept], report=True)
    assert project.contents() == tables and project.contents("*/*/figures/*.pdf") == figures


def test_tables_that_the_last_recipe_did_not_make_are_kept_from_their_own(here):
    def scenario(length):
        return [
            "games=[]",
            f"scenarios=[{{name: a, game: coin_flips, sweep: {{row_length: {length}}}}}]",
        ]

    (before,) = publish(*scenario("[4, 9]"), "title=Ours", report=True).scenarios
    publish("games=coin_flips")
    plan = Plan(load([], scenario("[4, 16]")))
    (replaced,) = plan.replaced.values()
    assert "would replace" in replaced.line(is_dry_run=True)
    assert not (here / "history").exists()
    assert History(plan.paths).replaced(before).files == {}
    publish(*scenario("[4, 16]"))
    line = replaced.line(is_dry_run=False)
    assert "row_length [4, 9] (now [4, 16])" in line
    assert load([line.split()[-1]]) == [before]


@pytest.mark.slow
def test_a_part_of_a_run_says_so_and_leaves_no_config_that_contradicts_a_table(project):
    project.prepare(games="coin_flips")
    recipe, rule = project.results / "config.yaml", "merge_tables_coin_flips_default"
    before = project.contents("**/*.*[vln]")
    output = project.run("tables", "--omit-from", rule, games="coin_flips", row_length=50)
    assert "only a part" in output and "Replacing" not in output
    assert project.contents("**/*.*[vln]") == before
    output = project.run("tables", "--until", rule, games="coin_flips", row_length=50)
    assert "only a part" in output and len(project.table("coin_flips", "coins")) == 50
    assert (
        not recipe.exists()
        and "row_length: 100"
        in (project.folder / output.split("--configfile ")[1].split()[0]).read_text()
    )


@pytest.mark.parametrize("has_tables", [True, False])
def test_a_config_yaml_that_a_run_was_given_is_rewritten_and_not_removed(here, has_tables):
    recipe = publish("games=coin_flips").paths.recipe
    if not has_tables:
        shutil.rmtree("results/coin_flips")
    plan = planned("row_length=9", files=[recipe])
    carry_out("tabulate", plan.spec_file, plan.tables[0].name)
    assert "row_length: 9" in recipe.read_text()
    publish("row_length=9", files=[recipe])
    assert not (here / "results/edited").exists()


@pytest.mark.parametrize(("report", "has_manifests"), [(True, True), (False, True), (False, False)])
def test_the_results_hold_no_name_of_a_class_that_was_replaced(here, report, has_manifests):
    small = ["games=hot_potato", "trials=50", "formats=svg"]
    publish(*small, "names=Quilliam,Quorra,Quade,Quenby", "absent=Quorra", report=True)
    for manifest in [] if has_manifests else here.glob("results/**/.*.json"):
        manifest.unlink()
    (replaced,) = publish(*small, "students=3", report=report).replaced.values()
    for path in filter(Path.is_file, here.glob("results/**/*")):
        assert not re.search(b"Qu(illiam|orra|ade|enby)", path.read_bytes()), path
    (earlier,) = load([replaced.way_back.split()[-1]])
    assert "Quilliam" in earlier.points[0].run.settings()["names"]


def test_an_edited_file_in_the_history_is_neither_replaced_nor_pruned(here):
    for length in (4, 9):
        publish("games=coin_flips", f"row_length={length}")
    (edited,) = here.glob("history/*.yaml")
    edited.write_text("mine")
    for length in (4, 9):
        plan = publish("games=coin_flips", f"row_length={length}")
    (replaced,) = plan.replaced.values()
    assert "row_length: 4" in Path(replaced.way_back.split()[-1]).read_text()
    prune()
    assert [path.read_text() for path in here.glob("history/*")] == ["mine"]


def test_a_recipe_in_the_history_of_an_earlier_release_still_runs(here):
    with tarfile.open(ROOT / "tests/stored/release_3/results.tar.xz") as archive:
        recipe = archive.extractfile("results/config.yaml").read()
    (kept := here / "results/history/5f0c1e7ab2d94c63.yaml").parent.mkdir(parents=True)
    kept.write_bytes(recipe)
    assert planned(files=[kept]).scenarios == load([ROOT / "tests/stored/release_3/config.yaml"])
