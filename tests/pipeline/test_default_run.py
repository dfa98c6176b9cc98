"""The default run, from end to end."""

import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pyarrow.parquet as pq
import pytest

import riddlewalk
from project import Project, jobs

COLUMNS = {
    "hot_potato/win_probability": (
        "seat wins trials simulated ci_low ci_high exact exact_fraction "
        "mean_passes exact_mean_passes name exact_mean_passes_fraction"
    ),
    "hot_potato/convergence": "games seat wins simulated",
    "hot_potato/tallies": "seat name observed expected",
    "hot_potato/game_length": "passes_low passes_high games simulated exact",
    "hot_potato/sample_path": "step seat",
    "hot_potato/summary": (
        "trials mean_passes exact_mean_passes p_value verdict answer best_seat best_chance"
        " tallies_p_value worst_seat worst_chance exact_mean_passes_fraction seats sd_passes"
    ),
    "board/rankings": (
        "objective min_gap rank placement exact exact_fraction simulated ci_low ci_high tied"
    ),
    "board/landing_probability": "space exact simulated ci_low ci_high",
    "board/placements": "placement exact exact_fraction simulated ci_low ci_high",
    "board/summary": (
        "trials method long_run_level period p_value verdict answer best_chance mean_rolls"
        " exact_mean_rolls exact_mean_rolls_fraction"
    ),
    "coin_flips/coins": "position flips heads_down",
    "coin_flips/summary": "coins_down answer",
}


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("default"))
    preview = project.run("--dry-run")
    assert not project.results.exists()
    # Jupyter sets this for every program that it starts.
    output = project.run(
        env=os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    )
    return SimpleNamespace(project=project, preview=preview, output=output, log=project.log)


def test_a_dry_run_says_what_would_be_done(default):
    assert "To simulate: 4,000,000 games in 4 shards" in default.preview.splitlines()[-1]
    for game in ("hot_potato", "board"):
        for games in ("0 to 999999", "1000000 to 1999999"):
            assert f"{game}/default, seed 2017, games {games}:" in default.preview
    games = ("board", "coin_flips", "hot_potato")
    own = [f"{verb}_{game}_default" for verb in ("draw_figures", "merge_tables") for game in games]
    assert jobs(default.preview) == [*own, *["simulate_shard"] * 4, "solve_whole", "write_report"]
    assert jobs(default.preview) == jobs(default.log)


def test_a_run_ends_with_the_answers_and_the_report(default):
    assert len(default.output.splitlines()) <= 25
    ending = " ".join(default.output.split("on one core.")[1].split())
    for words in ("(1/30)", "435 passes", "4, 5 and 6", "64, 81 and 100", "results/report.html"):
        assert words in ending
    assert ending.count("The simulation agrees.") == 2


@pytest.mark.parametrize("name", COLUMNS)
def test_tables_have_their_columns_in_parquet_and_csv(default, name):
    game, name = name.split("/")
    table = default.project.table(game, name)
    assert list(table.columns) == COLUMNS[f"{game}/{name}"].split()
    path = default.project.results / game / "default/tables" / f"{name}.csv"
    texts = {column: "str" for column in table if column.endswith(("name", "_fraction"))}
    csv = pd.read_csv(path, converters={"placement": json.loads}, dtype=texts)
    if "placement" in table:
        table["placement"] = table.placement.map(list)
    pd.testing.assert_frame_equal(csv, table, check_dtype=False, rtol=1e-12, atol=0)


@pytest.mark.parametrize(
    ("game", "name"), [("hot_potato", "win_probability"), ("board", "rankings")]
)
def test_the_python_interface_gives_the_pipelines_numbers(default, game, name):
    stored = default.project.table(game, name)
    assert list(riddlewalk.simulate(game)[name].simulated) == list(stored.simulated)
    assert ((stored.ci_low < stored.simulated) & (stored.simulated < stored.ci_high)).all()


def test_metadata_holds_the_format_and_settings_that_give_the_table_again(default):
    table = riddlewalk.read(default.project.results / "board/default/tables/summary.parquet")
    assert table.attrs["format_version"] == 1
    settings = table.attrs["points"][0]["settings"]
    assert (settings["seed"], settings["trials"], settings["coins"]) == (2017, 2_000_000, 3)
    assert riddlewalk.simulate(**settings)["summary"].p_value[0] == table.p_value[0]


@pytest.mark.parametrize("game", ["hot_potato", "board"])
def test_shards_are_small_files_of_counts(default, game):
    shards = default.project.shards(game)
    assert len(shards) == 2
    for path in shards:
        assert path.stat().st_size < 50_000
        assert pq.read_schema(path).names == ["counter", "index", "count"]


def test_every_figure_is_drawn_and_inside_the_report(default):
    drawn = {path.name for path in default.project.contents("*/*/figures/*")}
    names = ("hot_potato", "convergence", "game_length", "rankings", "landing_probability", "coins")
    assert drawn == {f"{name}.{kind}" for name in names for kind in ("png", "svg")}
    page = (default.project.results / "report.html").read_text()
    assert page.count('src="data:image/png;base64,') == len(names)
    assert all(link.startswith("data:") for link in re.findall(r'src="([^"]*)', page))
    for words in ("Where should you sit?", "343/432", "agrees", "board_length", "numba"):
        assert words in page


def test_a_second_run_does_nothing_and_still_gives_the_answers(default):
    idle, answers = default.project.run().split("\n\n", 1)
    assert "Nothing to be done" in idle and not jobs(default.project.log)
    assert answers == default.output.split("\n\n", 1)[1]


def test_snakemake_records_no_param_since_it_would_load_pandas_to_compare_one(default):
    files = filter(Path.is_file, default.project.folder.glob(".snakemake/metadata/**/*"))
    assert {tuple(json.loads(file.read_text())["params"]) for file in files} == {()}


@pytest.mark.slow
def test_snakemakes_summary_lists_the_shards_and_finds_all_well(default):
    rows = [line.split("\t") for line in default.project.run("--summary").splitlines()]
    files = [row for row in rows if row[0].startswith("results/")]
    assert {row[4] for row in files} == {"ok"}
    assert sum(row[2] == "simulate_shard" for row in files) == 4


@pytest.mark.slow
def test_snakemakes_own_report_works(default):
    default.project.run("--report", default.project.folder / "own.html")
    assert "landing_probability.png" in (default.project.folder / "own.html").read_text()


def test_bad_settings_stop_before_any_job_and_leave_results_alone(default):
    before = default.project.contents("**/*.*[a-z]")
    output = default.project.run(succeeds=False, studnets=3, trials=-1)
    assert "`students`" in output and "trials: -1" in output
    assert len(output.splitlines()) <= 5
    assert default.project.contents("**/*.*[a-z]") == before


@pytest.mark.slow
def test_settings_as_people_type_them_survive_snakemakes_own_parsing(project):
    (config := project.folder / "windows.yaml").write_bytes(
        b"\xef\xbb\xbfstudents: 010\r\ngames: [Coin_Flips]\r\nheads: 60%\r\n"
    )
    project.run("tables", "--configfile", config, trials="2,000", games="[HOT_POTATO]")
    stored = riddlewalk.read(project.results / "hot_potato/default/tables/summary.parquet")
    settings = stored.attrs["points"][0]["settings"]
    assert (settings["students"], settings["trials"], settings["heads"]) == (10, 2000, "3/5")
    assert not (project.results / "coin_flips").exists()
