"""`prune` deletes only what riddlewalk wrote and nothing uses."""

import shutil
from pathlib import Path

import pytest

from in_process import planned, prune, publish
from project import Project, pairs
from riddlewalk import RiddlewalkError

CONFIG = {"games": "[board, coin_flips]", "trials": 100, "board_length": 20, "formats": "svg"}


def files():
    paths = [*Path("results").rglob("*"), *Path("history").rglob("*")]
    return {path.as_posix() for path in paths if path.is_file()}


@pytest.mark.slow
def test_prune_deletes_what_is_not_used_and_none_of_the_users_files(here):
    project = Project(here)
    project.prepare(report=True, **CONFIG)
    folder, (old_shard,) = project.results / "coin_flips/default", project.shards()
    shutil.copytree(folder, folder.with_name("backup"))
    retouched = "coin_flips/default/figures/coins.svg"
    (project.results / retouched).write_text("retouched")
    (folder / "tables/notes.csv").write_text("mine")
    (old_shard.parent / "notes.parquet").write_text("mine")
    (log := project.results / "logs/coin_flips/default/tables.log").parent.mkdir(parents=True)
    log.touch()
    now = CONFIG | {"games": "board", "top": 3}
    project.prepare(**now)

    before = files()
    preview = project.run("prune", "-n", **now).splitlines()
    assert files() == before
    output = project.run("prune", **now)
    gone = before - files() - {f"results/{retouched}"}
    assert {line.split()[-1] for line in preview if line.startswith("Would delete")} == gone
    assert f"Pruned {len(gone)} files (" in output and not old_shard.exists()
    kinds = {name.removeprefix("results/").split("/")[0] for name in gone}
    assert kinds == {"shards", "solved", "logs", "coin_flips", "history"}
    assert not any(word in name for name in gone for word in ("backup", "notes", "board/default/"))
    left = {path.name for path in folder.rglob("*") if path.is_file()}
    assert left == {"notes.csv"}
    assert (here / "results/edited" / retouched).read_text() == "retouched"
    assert all(path.exists() for path in planned(*pairs(now)).computation.efforts)


def test_plain_prune_keeps_the_last_run_even_if_it_has_a_puzzle(here):
    shutil.copy(Path(__file__).parents[2] / "config/puzzles/craps.py", here)
    scenarios = "scenarios=[{name: mine, game: hot_potato, sweep: {students: [3, 4]}}]"
    publish("puzzle=craps.py", "trials=50", scenarios)
    before = files()
    prune()
    assert files() == before


def test_no_report_is_left_with_links_to_pruned_files(here):
    own = "scenarios=[{name: a, game: coin_flips}]"
    publish("games=coin_flips", own, "formats=svg", report=True)
    Path("results/config.yaml").write_text("games: [coin_flips]")
    prune()
    assert not Path("results/coin_flips/a").exists() and not Path("results/report.html").exists()


def test_nothing_is_pruned_if_the_last_runs_settings_cannot_be_read(here):
    publish("games=[]", "scenarios=[{name: a, game: coin_flips}]")
    Path("results/config.yaml").write_text("scenarios: [{")
    before = files()
    with pytest.raises(RiddlewalkError, match=r"config\.yaml"):
        prune()
    assert files() == before
