"""results/config.yaml redraws a run, and no settings are lost to a forgotten flag."""

import re
import shutil
from contextlib import chdir

import pytest

from in_process import load, publish
from riddlewalk.pipeline.history import History
from riddlewalk.pipeline.jobs import carry_out
from riddlewalk.pipeline.plan import Plan

TYPED = {"games": "hot_potato", "trials": 100, "students": 12, "heads": "51%", "formats": "pdf"}


def test_a_columnist_redraws_narrower_forgets_the_flags_and_gets_it_all_back(project):
    project.prepare(report=True, **TYPED)
    tables, recipe = project.contents(), project.results / "config.yaml"
    shutil.rmtree(project.results / "shards")
    ran = project.ran("figures", "--configfile", recipe, figure_width=3.5)
    assert ran == ["draw_figures_hot_potato_default"] and project.contents() == tables
    narrow, figures = recipe.read_text(), project.contents("*/*/figures/*.pdf")
    assert "figure_width: 3.5" in narrow and not (project.results / "history").exists()

    output = project.run("tables", games="hot_potato", trials=100)
    (line,) = [line for line in output.splitlines() if "history" in line]
    assert "hot_potato/default, made with students 12 (now 30) and heads 51/100 (now 1/2)" in line
    kept = project.folder / re.search(r"results/history/\w+\.yaml", line)[0]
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
    assert not (here / "results/history").exists()
    assert History(plan.paths).replaced(before).records == {}
    publish(*scenario("[4, 16]"))
    line = replaced.line(is_dry_run=False)
    assert "row_length [4, 9] (now [4, 16])" in line
    assert load([line.split()[-1]]) == [before]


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
    plan = Plan(load([recipe], ["row_length=9"]), recipe="the new one", watched={str(recipe): ""})
    plan.prepare()
    carry_out("tabulate", plan.orders[plan.tables[0].stamp])
    assert recipe.read_text() == "the new one"
