"""Settings, to a recipe, and back to settings, give the same tables."""

import os
import shutil
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from in_process import load, publish
from riddlewalk import RiddlewalkError
from riddlewalk.config.scenarios import Config, notes_key
from riddlewalk.config.sources import Source, read_arguments, read_source
from riddlewalk.config.yaml_text import read_yaml
from riddlewalk.digests import digest
from riddlewalk.recipes.scenario import scenario_recipe
from riddlewalk.recipes.whole_run import run_recipe
from riddlewalk.runs import metadata

ALL = os.environ.get("RIDDLEWALK_TEST_ALL")
FILES = {
    "plan.csv": "Class 4B\n\n,Teacher,,[Door]\nAsh,Elm,,007\nnull,Zoë,,李明",
    "row.csv": "Ash,Teacher,Elm,,,,Fir",
    "names.txt": "Ash\nElm\nno\n1e3\nO'Neil, Jo",
    "links.txt": "Teacher Ash\nAsh Elm\nElm 7",
    "wins.csv": "Ash,2\nElm,1",
}
WORDS = [
    "no",
    "null",
    "1e3",
    "007",
    "2017-13-45",
    "a: b # c",
    "Привет",
    "שלום",
    "先生 🥔",
    "=",
    "<<",
]
CHOICES = {
    "hot_potato": {
        "students": ["30", "5", "3"],
        "heads": ["1/2", "51%", "0.1", "1/3"],
        "passes": [{"-2": "1", "1": "2"}],
        "seating": [
            "circle",
            "grid 2x3",
            "plan.csv",
            "row.csv",
            "book.xlsx",
            [["0", "1"], ["1", "2"]],
        ],
        "links": ["links.txt", [["Teacher", "Ash"], ["Ash", "Elm"]]],
        "names": ["names.txt", ["Ash", "Elm", "1.50"]],
        "tallies": ["wins.csv", {"1": "2"}],
        "teacher": ["teacher", "Elm"],
        "neighbours": ["4", "8"],
        "reach": ["1", "2"],
        "absent": ["Ash", "Elm"],
        "sheet": ["1", "Second"],
        "until": ["one_left", "everyone"],
    },
    "board": {
        "board_length": ["12", "2e1"],
        "die": ["d4", "d2+1", ["1", "1", "3"], {"1": "25%", "2": "3/4"}],
        "coins": ["1", "2"],
        "need": ["1", "all"],
        "placements": [[["2", "3"]], []],
        "jumps": [{"3": "9"}, {"3": "9", "10": "2"}],
        "overshoot": ["leave", "bounce"],
    },
    "race": {
        "players": ["1", "3"],
        "start": ["0", "1"],
        "die": ["d4", "2d2"],
        "jumps": [{"3": "9"}, {"10": "2"}],
        "roll_again": ["4", ["2", "3"]],
        "miss_turns": [{"5": "1"}, {"5": "2"}],
    },
    "coin_flips": {"row_length": ["1", "1_000"]},
}
CHANCE = {"seed": ["1", "2017"], "trials": ["0", "2e6", "50"], "precision": ["10%", "0.2"]}
LOOK = {"title": WORDS, "figure_width": ["4", "7.2"], "formats": ["pdf"], "animate": ["true"]}


def some(choices, most):
    keys = st.lists(st.sampled_from(sorted(choices)), max_size=most, unique=True)
    return keys.flatmap(
        lambda keys: st.fixed_dictionaries({k: st.sampled_from(choices[k]) for k in keys})
    )


@st.composite
def configs(draw):
    game = draw(st.sampled_from(["hot_potato", "hot_potato", "hot_potato", *CHOICES]))
    choices = CHOICES[game] | ({} if game == "coin_flips" else CHANCE)
    file, typed, scenarios = draw(some(choices | LOOK, 3)), draw(some(choices, 2)), []
    for number in range(draw(st.integers(0, 2))):
        entry = {"name": ["007", "é"][number], "game": game} | draw(some(choices | LOOK, 2))
        swept = draw(
            st.lists(st.sampled_from(sorted(choices.keys() - entry.keys()) or ["seed"]), max_size=1)
        )
        sweep = {key: draw(st.permutations(choices[key]))[:2] for key in swept if key in choices}
        scenarios.append(entry | ({"sweep": sweep} if sweep else {}))
    games = [game] if not scenarios or draw(st.booleans()) else []
    base = {"board_length": "15", "games": games, "scenarios": scenarios}
    if games and draw(st.booleans()):
        key = draw(st.sampled_from(sorted(choices)))
        base["sweep"] = {key: draw(st.permutations(choices[key]))[:2]}
    return [Source(base | file), Source(typed, is_typed=True)]


@pytest.fixture
def files(here):
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    book = Workbook()
    book.active.append(["Teacher", "Ash", "Elm"])
    book.create_sheet("Second").append(["Elm", "Teacher", "Ash", "Oak"])
    book.save("book.xlsx")
    return here


def from_text(text):
    """As from a figure, where naming a file is refused."""
    return Config([Source(read_yaml(text, "recipe"), folder=None)])


def tables_of(scenario):
    """All that the tables depend on, with the type of each label."""
    return (
        scenario.name,
        digest(metadata(scenario.points)),
        [list(p.labels) for p in scenario.points],
    )


@settings(max_examples=300 if ALL else 80, suppress_health_check=list(HealthCheck))
@given(configs())
def test_a_recipe_gives_the_same_settings_with_no_file(files, sources):
    try:
        config = Config(sources)
    except RiddlewalkError:
        assume(False)
    text = run_recipe(config)
    assert yaml.safe_load(text)  # Snakemake opens it too
    again = from_text(text)
    # Written again, it may gain or lose a line that has no effect, but it means the same.
    third = from_text(run_recipe(again)).scenarios
    assert [(each, each.notes) for each in third] == [
        (each, each.notes) for each in again.scenarios
    ]
    for old, new in zip(config.scenarios, again.scenarios, strict=True):
        assert tables_of(old) == tables_of(new)
        assert (old.look, old.formats, old.animate) == (new.look, new.formats, new.animate)
        assert old.notes == new.notes
        own = scenario_recipe(old.name, metadata(old.points)["points"], old.look._asdict())
        (alone,) = from_text(own).scenarios
        assert (tables_of(alone), alone.look) == (tables_of(old), old.look)


@settings(max_examples=12 if ALL else 3, suppress_health_check=list(HealthCheck))
@given(configs())
def test_a_recipe_gives_the_same_bytes(files, sources):
    def tables(*arguments, files):
        shutil.rmtree("results", ignore_errors=True)
        publish(*arguments, files=files)
        return {path: path.read_bytes() for path in Path("results").glob("*/*/tables/*")}

    Path("a.yaml").write_text(yaml.dump({**sources[0].values, **sources[1].values}))
    try:
        first = tables("trials=50", files=["a.yaml"])
    except RiddlewalkError:
        assume(False)
    shutil.copy("results/config.yaml", "whole")
    shutil.copy(table := max(first), "table")
    assert tables(files=["whole"]) == first
    alone = tables(files=["table"])
    assert table in alone and alone.items() <= first.items()


def test_a_later_setting_reaches_each_scenario_that_had_none_of_its_own(files):
    scenarios = (
        "[{name: a, game: hot_potato}, {name: b, game: hot_potato, figure_width: 9, reach: 9}]"
    )
    config = Config([read_arguments(["games=[]", "seating=row.csv", f"scenarios={scenarios}"])])
    Path("recipe.yaml").write_text(run_recipe(config))
    later = ["figure_width=4", "reach=1", "absent=Ash"]
    expected = load([], ["games=[]", "seating=row.csv", f"scenarios={scenarios}", *later])
    Path("row.csv").unlink()
    assert load(["recipe.yaml"], later) == expected
    assert [scenario.look.figure_width for scenario in expected] == [4, 9]


def test_a_key_that_gave_way_in_silence_does_so_in_the_recipe_too(files):
    scenarios = [{"name": "plan", "game": "hot_potato", "seating": "plan.csv"}]
    earlier = Source({"games": "hot_potato", "reach": "1", "scenarios": scenarios})
    config = Config([earlier, read_arguments(["links=links.txt"])])
    assert from_text(run_recipe(config)).scenarios[0].notes == config.scenarios[0].notes == ()


def test_a_hosts_python_values_are_written_as_what_they_mean(files):
    config = Config([Source({"heads": 1 / 3, "names": Path("names.txt"), "min_gaps": range(1, 3)})])
    assert from_text(run_recipe(config)).scenarios == config.scenarios


def test_a_recipe_can_be_read(files):
    Path("a.yaml").write_text("games: hot_potato\nseating: plan.csv\ntrials: 1e4\nrow_length: 5")
    shown = yaml.safe_load(run_recipe(Config([read_source(files / "a.yaml")])))
    assert (shown["seed"], shown["trials"]) == (2017, 10_000) and "row_length" not in shown
    assert "Zoë" in str(shown["seating"]) and str(files) not in str(shown)


def test_a_note_in_an_earlier_releases_recipe_is_not_passed_on(files):
    first = Config([read_arguments(["games=hot_potato", "students=3"])])
    kept = {notes_key("default", first.scenarios[0].points): ["Skipped `Do not seat Bob by Di`."]}
    for field, is_kept in (("notes", False), ("cautions", True)):
        recipe = yaml.safe_load(run_recipe(first))
        recipe["recipe"][field] = kept
        again = from_text(yaml.dump(recipe, sort_keys=False))
        assert ("Bob" in f"{run_recipe(again)} {again.scenarios[0].notes}") == is_kept
