"""Results always match the config and the code, and nothing is done twice."""

import os
import shutil
import time
from pathlib import Path

import pytest

from in_process import load, publish
from project import Project, copy_checkout, jobs
from riddlewalk.pipeline.freshness import set_stale_flag
from riddlewalk.pipeline.plan import Plan

SMALL = {
    "trials": 2500,
    "shard_size": 2000,
    "students": 6,
    "board_length": 30,
    "top": 2,
    "formats": "png",
}
POTATO = SMALL | {"games": "hot_potato"}
BOTH = SMALL | {"games": "[hot_potato, board]"}


@pytest.mark.slow
def test_results_follow_the_config_there_and_back_without_snakemakes_records(project):
    def everything():
        return project.contents("hot_potato/default/*/*") | project.contents("report.html")

    project.prepare(report=True, **POTATO)
    (mine := project.results / "hot_potato/default/figures/hot_potato.edited.pdf").touch()
    first = everything()
    project.forget()
    project.run(**POTATO | {"seed": 1, "formats": "pdf", "games": "[hot_potato, coin_flips]"})
    second = everything()
    assert {path.suffix for path in project.contents("*/*/figures/*")} == {".pdf"}
    alike = {path.name for path in second.keys() & first.keys() if second[path] == first[path]}
    assert alike == {mine.name, "tallies.csv"}  # which has no rows
    assert mine.exists()
    assert "Coin flips" in (project.results / "report.html").read_text()
    project.forget()
    assert "simulate_shard" not in project.ran(**POTATO)
    assert everything() == first
    assert "Coin flips" not in (project.results / "report.html").read_text()


@pytest.mark.slow
def test_tables_and_figures_are_the_same_bytes_however_they_were_reached(tmp_path):
    grown, fresh = Project(tmp_path / "grown"), Project(tmp_path / "fresh")
    config = BOTH | {"trials": 70_000, "shard_size": 40_000, "formats": "[png, svg, pdf]"}
    grown.prepare(**config | {"trials": 50_000})
    whole = {path: time for path, time in grown.shards().items() if path.name.startswith("0-")}
    assert grown.ran(**config).count("simulate_shard") == 2
    assert len(whole) == 2 and whole.items() <= grown.shards().items()
    (fresh.folder / "matplotlibrc").write_text("font.size: 20\nsavefig.bbox: tight")
    fresh.run(**config | {"shard_size": "auto"}, cores=1)
    for pattern in ("*/*/tables/*", "*/*/figures/*", "report.html", "datapackage.json"):
        assert grown.contents(pattern) == fresh.contents(pattern)


DRAWING = {"draw_figures_hot_potato_default", "draw_figures_board_default"}
POTATO_JOBS = {
    "simulate_shard",
    "merge_tables_hot_potato_default",
    "draw_figures_hot_potato_default",
}


def test_a_changed_setting_redoes_only_what_it_touches(here):
    config = BOTH | {"shard_size": "auto"}
    Project(here).prepare(report=True, **config)

    def planned(**changes):
        return Plan(load([], [f"{key}={value}" for key, value in (config | changes).items()]))

    def redone(**changes):
        plan = planned(**changes)
        tables = [each for each in plan.tables if not each.was_current]
        lacking = {path.parts[1] for each in tables for path in each.inputs if not path.exists()}
        return {
            *({"shards": "simulate_shard", "solved": "solve_whole"}[kind] for kind in lacking),
            *(f"merge_tables_{each.name.replace('/', '_')}" for each in tables),
            *(
                f"draw_figures_{each.name.replace('/', '_')}"
                for each in plan.figures
                if not each.was_current
            ),
        }

    assert redone() == set() and redone(students=7) == POTATO_JOBS
    assert redone(title="Ours", figure_width=4, shard_size=7) == DRAWING
    assert redone(names="a,b,c,d,e,f", formats="svg") == DRAWING | {
        "merge_tables_hot_potato_default"
    }
    files = planned(placements="[[2, 5]]").computation.efforts
    assert {path.parts[1:3] for path in files if not path.exists()} == {("shards", "board")}
    assert redone(scenarios="[{name: twin, game: hot_potato}]") == {
        "merge_tables_hot_potato_twin",
        "draw_figures_hot_potato_twin",
    }


@pytest.mark.slow
def test_an_edit_to_the_code_redoes_only_what_it_touches(tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    project, config = Project(tmp_path / "work", checkout), BOTH | {"shard_size": "auto"}
    project.prepare(report=True, **config)

    def redone(*names):
        for name in names:
            with (checkout / "workflow/riddlewalk" / name).open("a") as file:
                file.write("EDITED = True\n")
        return set(jobs(project.run("--dry-run", **config))) - {"write_report"}

    project.forget()
    one_file = project.run(
        "results/hot_potato/default/tables/summary.csv", "-n", **config | {"seed": 1}
    )
    assert "merge_tables_hot_potato_default" in jobs(one_file)
    board = DRAWING | {"merge_tables_board_default", "solve_whole"}
    assert redone("drawing/style.py", "games/board/cost.py", "games/board/exact/search.py") == board
    assert redone("pipeline/jobs/tabulate.py") == board | POTATO_JOBS - {"simulate_shard"}
    assert redone("games/hot_potato/simulate/coin_kernel.py") == board | POTATO_JOBS


@pytest.mark.slow
def test_another_shard_size_reruns_nothing_though_all_of_snakemakes_triggers_are_on(project):
    config = {"games": "hot_potato", "trials": 100, "students": 3}
    project.run("tables", **config)
    assert jobs(project.run("tables", "-n", shard_size=7, **config)) == []


@pytest.mark.slow
def test_figures_are_redrawn_from_the_tables_alone(project):
    config = SMALL | {"games": "board", "shard_size": "auto"}
    project.prepare(report=True, **config)
    figures = project.contents("*/*/figures/*")
    for folder in ("shards", "solved", "board/default/figures"):
        shutil.rmtree(project.results / folder)
    project.forget()
    assert project.ran("figures", **config) == ["draw_figures_board_default"]
    assert project.contents("*/*/figures/*") == figures


def test_a_sweep_is_one_tidy_table_and_shares_shards_with_equal_settings(project):
    sweep = "{name: both, game: hot_potato, sweep: {students: [6, 4], heads: [1/2]}}"
    twin = "{name: twin, game: hot_potato, passes: {-1: 3, 1: 3}}"
    project.prepare(**POTATO | {"shard_size": "auto", "scenarios": f"[{sweep}, {twin}]"})
    assert len(project.shards()) == 2
    table = project.table("hot_potato", "win_probability", "both")
    assert list(table.students) == [6] * 6 + [4] * 4
    assert list(table.heads) == [0.5] * 10
    assert table.iloc[:6, 2:].equals(project.table("hot_potato", "win_probability"))
    default, same = (project.contents(f"*/{name}/tables/*.csv") for name in ("default", "twin"))
    assert sorted(default.values()) == sorted(same.values())


@pytest.mark.slow
def test_light_points_share_jobs_and_a_longer_sweep_plays_only_its_new_points(project):
    def sweep(coins):
        scenario = f"{{name: a, game: board, sweep: {{coins: {coins}, die: [d4, d6]}}}}"
        return {"games": "[]", "trials": 500, "board_length": 30, "scenarios": f"[{scenario}]"}

    project.prepare(**sweep([1, 2]))
    before = project.shards()
    assert "1,000 games in 2 shards" in project.run("tables", **sweep([1, 2, 3]))
    assert jobs(project.log) == ["merge_tables_board_a", "simulate_batch"]
    assert len(before) == 4 and before.items() < project.shards().items()


@pytest.mark.slow
def test_forceall_plays_every_game_again_in_sweeps_too(project):
    def config(sizes):
        sweep = f"[{{name: a, game: hot_potato, sweep: {{students: {sizes}}}}}]"
        return {"games": "hot_potato", "trials": 100, "scenarios": sweep}

    project.prepare(**config([3, 4]))
    before = project.shards()
    assert "400 games in 4 shards" in project.run("tables", "--forceall", **config([3, 4, 5]))
    assert len(before) == 3 and before.items().isdisjoint(project.shards().items())


@pytest.mark.slow
def test_a_forced_shard_does_not_hide_stale_tables(project):
    config = {"games": "hot_potato", "trials": 100}
    project.prepare(students=5, **config)
    project.prepare(students=9, **config)
    project.run("tables", "-R", "simulate_shard", students=5, **config)
    assert len(project.table("hot_potato", "win_probability")) == 5


@pytest.mark.parametrize("skipping", [["--allowed-rules", "tables"], ["--profile", "touching"]])
def test_an_option_that_would_leave_a_target_stale_is_refused(project, skipping, monkeypatch):
    monkeypatch.chdir(project.folder.parent)
    Path("touching").mkdir(exist_ok=True)
    Path("touching/config.yaml").write_text("touch: true")
    project.prepare(games="coin_flips")
    before = project.contents()
    output = project.run("tables", *skipping, succeeds=False, games="coin_flips", row_length=9)
    assert project.contents() == before
    assert "coins.parquet is not up to date" in output.splitlines()[-1]


@pytest.mark.slow
def test_a_file_that_changes_under_a_run_fails_it_even_without_hooks(project):
    project.prepare(games="coin_flips")
    (project.folder / "sitecustomize.py").write_text(
        "import sys\n"
        "if 'draw' in sys.argv:\n"
        "    open('results/coin_flips/default/tables/coins.csv', 'a').write('101,1,True')\n"
    )
    env = os.environ | {"PYTHONPATH": str(project.folder)}
    output = project.run("figures", "--no-hooks", env=env, succeeds=False, games="coin_flips")
    assert "coins.parquet or a file beside it is not up to date" in output


@pytest.mark.slow
def test_results_from_another_time_zone_work(project):
    config = {"games": "hot_potato", "trials": 100, "students": 3, "formats": "svg"}
    project.prepare(report=True, **config)
    project.forget()
    for path in project.results.rglob("*"):
        os.utime(path, (time.time() + 9 * 3600,) * 2)
    assert project.ran(title="Ours", **config) == [
        "draw_figures_hot_potato_default",
        "write_report",
    ]
    assert "Ours" in (project.results / "hot_potato/default/figures/hot_potato.svg").read_text()


def test_a_figure_left_by_a_job_that_outlived_its_run_is_moved_away(here):
    settings = ["games=hot_potato", "trials=100", "students=3", "formats=svg"]
    (figures,) = publish(*settings, report=True).figures
    assert figures.is_current()
    (stray := figures.files[0].with_name("one_game.gif")).touch()
    assert Plan(load([], settings)).figures[0].was_stale
    publish(*settings, report=True)
    assert not stray.exists() and list(here.glob("results/edited/*/*/figures/one_game.gif"))


def test_a_flag_is_dated_only_by_its_owner(tmp_path, monkeypatch):
    set_stale_flag(flag := tmp_path / "flag", is_stale=False)
    utime = os.utime

    with flag.open() as theirs:  # while it is open, no new file can take its number

        def as_a_second_user(path, times):
            if os.path.samestat(path.stat(), os.fstat(theirs.fileno())):
                raise PermissionError
            utime(path, times)

        monkeypatch.setattr(os, "utime", as_a_second_user)
        set_stale_flag(flag, is_stale=False)
        set_stale_flag(flag, is_stale=True)
    assert flag.stat().st_mtime > time.time()


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [-30, 3600])
def test_the_clock_of_a_file_server_does_not_matter(tmp_path, seconds):
    # In every process, a file that is touched or written gets the server's time.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, time\n"
        "utime, replace = os.utime, os.replace\n"
        "def touch(path, times=None, **options):\n"
        f"    utime(path, times or (time.time() + {seconds},) * 2, **options)\n"
        "os.utime, os.replace = touch, lambda old, new: (touch(old), replace(old, new))\n"
    )
    project, env = Project(tmp_path / "work"), os.environ | {"PYTHONPATH": str(tmp_path)}
    for length, served in ((5, env), (9, env if seconds < 0 else None)):
        project.run("tables", env=served, games="coin_flips", row_length=length)
        assert len(project.table("coin_flips", "coins")) == length
