"""A sweep at the top level, its ranges, and which top-level settings reach a puzzle."""

import shlex
from pathlib import Path

import pytest

from in_process import load
from project import ROOT
from riddlewalk import RiddlewalkError
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import read_arguments
from riddlewalk.recipes.scenario import scenario_recipe
from riddlewalk.recipes.whole_run import run_recipe
from riddlewalk.runs import metadata

SHIPPED = (ROOT / "config/config.yaml").read_text()
PUZZLE = """
from dataclasses import dataclass

@dataclass
class Puzzle:
    students: int = 4
    x: float = 0.0
    maze: str = "."
    ignore: int = 0

    def start(self):
        return 0

    def moves(self, state):
        return [(1, 1), (2, 1)]

    def outcome(self, state):
        return state or None
"""


@pytest.fixture(autouse=True)
def puzzle(here):
    Path("p.py").write_text(PUZZLE)


def scenarios(text, *arguments):
    Path("mine.yaml").write_text(text or "seed: 1")
    return load(["mine.yaml"], arguments)


def labels(scenario):
    return [value for point in scenario.points for value in point.labels.values()]


def again(*arguments):
    """The scenarios of a run's recipe, once every file that it read but the puzzle has gone."""
    Path("recipe.yaml").write_text(run_recipe(Config([read_arguments(arguments)])))
    for file in Path().glob("*.csv"):
        file.unlink()
    return load(["recipe.yaml"], [each for each in arguments if each.startswith("puzzle=")])


@pytest.mark.parametrize(
    ("sweep", "expected"),
    [
        ("{students: 3..4}", [[3, 4], [], []]),
        ("{seed: [1, 2]}", [[1, 2], [1, 2], []]),
        ("{seed: [1], coins: [2]}", [[], [1, 2], []]),
        ("{version: {A: {}, B: {row_length: 5}}}", [[], [], ["A", "B"]]),
        ("null", [[], [], []]),
    ],
)
def test_a_top_level_sweep_is_the_default_scenario_of_each_game_with_its_keys(sweep, expected):
    arguments = [f"sweep={sweep}", "scenarios=[{name: plain, game: hot_potato}]"]
    found = scenarios(SHIPPED, *arguments)
    assert [each.name for each in found] == ["default"] * 3 + ["plain"]
    assert list(map(labels, found)) == [*expected, []]
    assert again(*arguments) == found


def test_a_top_level_sweep_of_files_finds_them_beside_its_config_and_its_recipe_needs_none():
    Path("sub").mkdir()
    for folder in (Path(), Path("sub")):
        (folder / "a.csv").write_text("Teacher,Ash,Elm")
        (folder / "b.csv").write_text("Oak,Teacher,Fir")
    found = load([], ["sweep={seating: [a.csv, b.csv]}"])
    assert again("sweep={seating: [a.csv, b.csv]}") == found
    Path("sub/mine.yaml").write_text("sweep: {seating: [a.csv, b.csv]}")
    assert load(["sub/mine.yaml"]) == found


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        ("", ["sweep={players: 2..4}"], "sweep: .*players.*race"),
        ("", ["sweep={students: [3], coins: [2]}"], "sweep: .*students and coins"),
        ("", ["games=[]", "sweep={seed: [3]}"], "sweep: .*seed"),
        ("", ["sweep={studnets: [3]}"], "`students`"),
        ("", ["sweep=[3, 4]"], "sweep: .* not allowed"),
        ("", ["students=5", "sweep={students: [3]}"], "students: both set and swept"),
        ("sweep: {students: [3]}", ["students=30"], "students: both set and swept"),
        ("sweep: {students: [3]}", ["seating=grid 3x3"], "students"),
        ("", ["sweep={heads: 0.4..0.7}"], "heads: .*by 0.05"),
        ("", ["sweep={students: 1..5 by 0}"], "students: .*step"),
        ("", ["sweep={students: 1..5 by two}"], "students: .*step"),
        ("", ["sweep={seed: 0...5 by 1}"], "seed: .*5..30"),
        ("", ["sweep={students: 3,4}"], "students: .*list"),
        ("", ["sweep={heads: 0..1 by 1e-50}"], "limit of 500"),
    ],
)
def test_a_sweep_that_cannot_apply_is_refused(text, arguments, words):
    with pytest.raises(RiddlewalkError, match=words):
        scenarios(text, *arguments)


def test_a_sweep_replaces_an_earlier_value_which_other_scenarios_keep():
    text = "games: hot_potato\nstudents: 12\nscenarios: [{name: a, game: hot_potato}]"
    swept, plain = scenarios(text, "sweep={students: 3..4}")
    assert (labels(swept), plain.points[0].run.game.room.students) == ([3, 4], 12)


@pytest.mark.parametrize(
    ("listing", "expected"),
    [
        ("-2..1", [-2, -1, 0, 1]),
        ("[-3 .. -2, 7]", [-3, -2, 7]),
        ("0.4..0.7 by 0.05", [0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7]),
        ("-0.2..0.3 by .1", [-0.2, -0.1, 0, 0.1, 0.2, 0.3]),
        ("1..10 by 4", [1, 5, 9]),
        ("10%..30% by 10%", [0.1, 0.2, 0.3]),
        ("0..1 by 1/3", [0, 1 / 3, 2 / 3, 1]),
        ("1e-7..2e-7 by 1e-7", [1e-7, 2e-7]),
    ],
)
def test_a_range_gives_the_numbers_that_one_would_type(listing, expected):
    arguments = ["puzzle=p.py", f"sweep={{x: {listing}}}"]
    (found,) = load([], arguments)
    assert labels(found) == expected and again(*arguments) == [found]


@pytest.mark.parametrize("numbers", [[1e-300, 1e300], [-0.5, 1 / 3]])
def test_the_labels_in_a_tables_recipe_are_the_same_numbers(numbers):
    (found,) = load([], ["puzzle=p.py", f"sweep={{x: {numbers}}}"])
    Path("recipe.yaml").write_text(scenario_recipe("default", metadata(found.points)["points"]))
    assert load(["recipe.yaml"], ["puzzle=p.py"]) == [found] and labels(found) == numbers


def field(found, name):
    (puzzle,) = [each for each in found if each.game.name == "puzzle"]
    return puzzle.points[0].run.settings()[name]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("students: 30", 30),
        ("students: 30\ncoins: 3\ntop: 20\nrow_length: 100", 30),
        (SHIPPED, 4),
        (SHIPPED.replace("students: 30", "students: 12"), 12),
    ],
    ids=["alone", "among defaults", "shipped", "shipped and edited"],
)
def test_only_the_shipped_default_does_not_reach_a_field(text, students):
    assert field(scenarios(text, "puzzle=p.py"), "students") == students


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (SHIPPED, "puzzle"),
        ("games: [hot_potato, board, coin_flips]", "hot_potato board coin_flips puzzle"),
        ("games: [puzzle, board]", "puzzle board"),
        ("games: []", "puzzle"),
        ("games: [board]\nscenarios: [{name: a, game: puzzle}]", "board puzzle"),
        ("games: []\nscenarios: [{name: a, game: puzzle, puzzle: ./p.py}]", "puzzle"),
    ],
    ids=lambda each: each[:20],
)
def test_chosen_games_run_and_so_does_a_puzzle_that_nothing_else_uses(text, games):
    assert [each.game.name for each in scenarios(text, "puzzle=p.py")] == games.split()


@pytest.mark.parametrize(
    "text", [".#. #..", "a: b: c", "010", "no", "null", "", "[x", "[a, b]", "{", "*", "'a' or 'b'"]
)
def test_a_text_field_gets_what_was_typed_and_keeps_it_in_a_recipe(text):
    arguments = ["puzzle=p.py", f"maze={text}"]
    assert field(load([], arguments), "maze") == field(again(*arguments), "maze") == text


def test_quotes_around_a_text_field_are_removed():
    assert field(load([], ["puzzle=p.py", "maze='a: b'"]), "maze") == "a: b"


def test_a_field_called_ignore_is_the_puzzles_alone():
    arguments = ["games=hot_potato", "puzzle=p.py", "ignore=3"]
    assert field(load([], arguments), "ignore") == 3 and again(*arguments) == load([], arguments)


def test_of_two_puzzles_neither_is_dropped_and_the_advice_runs_both():
    Path("q.py").write_text(PUZZLE + "# another")
    both = ["puzzle=p.py", "puzzle=q.py"]
    with pytest.raises(RiddlewalkError, match=r"p\.py would not run") as refusal:
        load([], both)
    found = load([], [*both, *shlex.split(str(refusal.value).partition("scenario: ")[2])])
    assert [each.points[0].run.game.reference.file for each in found] == ["q.py", "p.py"]
    assert load([], ["puzzle=p.py", "puzzle=./p.py"]) == load([], ["puzzle=p.py"])
