"""A results folder from the released version upgrades in place, to the same numbers."""

import subprocess
import tarfile

import pandas as pd
import pytest

import riddlewalk
from boxes import problems
from in_process import load, publish
from project import ROOT, SNAKEMAKE, Project
from riddlewalk.store.atomic import has_bytes
from stand_in import checked

STORED = ROOT / "tests/stored"
RELEASE = STORED / "release_1"
SENTENCES = ["answer", "method"]


def unpack(folder, release=RELEASE):
    with tarfile.open(release / "results.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Project(folder)


def assert_same_numbers(old_path, new_path):
    old, new = riddlewalk.read(old_path), riddlewalk.read(new_path)
    assert old.attrs["points"] == new.attrs["points"]
    assert list(new.columns[: len(old.columns)]) == list(old.columns)
    old = old.drop(columns=SENTENCES, errors="ignore")
    exact = [name for name in old if name.startswith("exact") and name != "exact_fraction"]
    if "verdict" in old:  # rooms that had no exact answer may have one now
        judged = old.verdict != "no exact answer"
        assert list(new.verdict[judged]) == list(old.verdict[judged]) and "disagrees" not in set(
            new.verdict
        )
        pd.testing.assert_series_equal(new.p_value[judged], old.p_value[judged], check_exact=True)
        old = old.drop(columns=["verdict", "p_value"])
        if "tallies_p_value" in old:  # without an exact answer it has been corrected
            new["tallies_p_value"] = new.tallies_p_value.where(judged, old.tallies_p_value)
    if "exact_fraction" in old:
        new["exact_fraction"] = new.exact_fraction.where(old.exact_fraction.notna())
    counted = old.columns.difference(exact)
    pd.testing.assert_frame_equal(new[counted], old[counted], check_exact=True, obj=str(new_path))
    pd.testing.assert_frame_equal(
        new[exact].where(old[exact].notna()), old[exact], rtol=1e-12, atol=0
    )


@pytest.mark.parametrize(
    ("release", "count"),
    [("release_1", 48), pytest.param("release_2", 78, marks=pytest.mark.slow), ("release_3", 14)],
)
def test_a_released_config_gives_the_released_tables(here, release, count):
    old = unpack(here / "old", STORED / release)
    publish(files=[STORED / release / "config.yaml"])
    tables = sorted(old.results.glob("*/*/tables/*.parquet"))
    assert len(tables) == count
    for path in tables:
        new = path.relative_to(old.folder)
        assert_same_numbers(path, new)
        assert load([path]) == load([new])
    status, said = checked(old.results, new_run=here / "results")
    assert status == 3 and f"the numbers in {count} tables" in said, said


def test_released_recipes_give_the_settings_that_made_them(here):
    results = unpack(here, STORED / "release_3").results
    scenarios = load([STORED / "release_3/config.yaml"])
    assert load([results / "config.yaml"]) == scenarios
    for kind in ("png", "svg", "pdf"):
        (again,) = load([results / f"race/ladders/figures/game_length.{kind}"])
        assert (again.points, again.look) == (scenarios[0].points, scenarios[0].look)


@pytest.mark.slow
def test_a_released_puzzle_and_versions_of_a_board_are_made_again_from_their_files(here):
    release = STORED / "release_4"
    old, named = unpack(here / "old", release), f"puzzle={release / 'craps.py'}"
    publish(named, files=[release / "config.yaml"], report=True)
    tables = sorted(old.results.glob("*/*/tables/*.parquet"))
    assert len(tables) == 15
    for path in tables:
        assert_same_numbers(path, path.relative_to(old.folder))
    figures = [*old.results.glob("*/*/figures/puzzle.*"), *old.results.glob("*/*/figures/sweep.*")]
    assert len(figures) == 6
    for path in figures:
        pairs = [named] if path.stem == "puzzle" else []
        assert load([path], pairs) == load([path.relative_to(old.folder)], pairs)


@pytest.mark.slow
@pytest.mark.parametrize("release", ["release_1", "release_3"])
def test_a_released_folder_is_upgraded_in_place_and_loses_nothing(tmp_path, release):
    old, project = (unpack(tmp_path / name, STORED / release) for name in ("old", "work"))
    only_defaults = {"scenarios": "[]"} if release == "release_1" else {}
    project.run("--configfile", STORED / release / "config.yaml", **only_defaults)
    project.run("prune")
    scenarios = "default" if only_defaults else "*"
    files = [
        p for kind in ("tables", "figures") for p in old.results.glob(f"*/{scenarios}/{kind}/*")
    ]
    assert len(files) > 20
    for path in files:
        name = path.relative_to(old.results)
        assert (project.results / name).stat().st_size
        if path.suffix == ".parquet":
            assert_same_numbers(path, project.results / name)
        # The first release kept no checksums, so its files may be a user's work.
        if release == "release_1":
            places = [project.results, project.results / "edited", project.folder / "history"]
            assert any(has_bytes(place / name, path.read_bytes()) for place in places)
    # The sample's figures and report were emptied to save space, so only they count as edited.
    assert release == "release_1" or set(project.contents("edited/**/*").values()) == {b""}


@pytest.mark.slow
def test_a_released_folder_is_verified(tmp_path):
    project = unpack(tmp_path)
    command = [SNAKEMAKE.with_name("riddlewalk"), "-c2", "--verify", "results/hot_potato/tilted"]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True)
    assert done.returncode == 3 and "the numbers in 4 tables" in done.stdout, done


def test_released_tables_can_be_drawn(tmp_path):
    results = unpack(tmp_path).results
    for folder in ("hot_potato/tilted", "hot_potato/rooms", "board/own", "board/dice"):
        assert problems(riddlewalk.draw(results / folder)) == []
    with pytest.raises(riddlewalk.RiddlewalkError, match="no convergence table"):
        riddlewalk.draw(results / "hot_potato/tilted", "convergence")
