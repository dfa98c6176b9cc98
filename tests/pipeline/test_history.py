"""results/config.yaml redraws a run, and no settings are lost to a forgotten flag."""

import re
import shutil

from in_process import load, publish
from riddlewalk.pipeline.history import History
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
    project.run("figures", "--configfile", kept)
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
    assert "would replace" in History(plan.paths).keep(plan.scenarios[0], is_dry_run=True)
    assert not (here / "results/history").exists()
    line = History(plan.paths).keep(plan.scenarios[0], is_dry_run=False)
    assert "row_length [4, 9] (now [4, 16])" in line
    assert load([line.split()[-1]]) == [before]
    assert History(plan.paths).keep(before, is_dry_run=False) is None
