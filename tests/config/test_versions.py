"""Versions with names, in a sweep of any game, and the keys that change only figures."""

from pathlib import Path

import pytest
from openpyxl import Workbook

import riddlewalk
from in_process import load, publish
from riddlewalk import RiddlewalkError

pytestmark = pytest.mark.usefixtures("here")


def test_each_version_is_the_game_with_its_keys_and_combines_with_other_swept_keys():
    versions = {"As it is": None, 2: {"die": "d8", "jumps": {3: 9}}}
    swept = riddlewalk.exact(
        "race", board_length=20, die="d4", sweep={"version": versions, "players": "2..3"}
    )["summary"]
    assert list(zip(swept.version, swept.players, strict=True)) == [
        ("As it is", 2),
        ("As it is", 3),
        ("2", 2),
        ("2", 3),
    ]
    for row, keys in ((1, {"die": "d4"}), (3, versions[2])):
        alone = riddlewalk.exact("race", board_length=20, players=3, **keys)["summary"]
        assert swept.exact_mean_rounds[row] == alone.exact_mean_rounds[0]


@pytest.mark.parametrize(
    "versions", ["{007: {sheet: 7A}, =B: {sheet: 7B, seed: 9}}", "{Only: {sheet: 1}}"]
)
def test_classes_from_one_workbook_are_made_again_without_it(versions):
    book = Workbook()
    book.active.append(["Teacher", "Oak", "Yew"])
    book.create_sheet("7A").append(["Ash", "Teacher", "Elm"])
    book.create_sheet("7B").append(["Teacher", "Fir", "Box", "Bay"])
    book.save("plans.xlsx")
    scenario = f"{{name: a, game: hot_potato, seating: plans.xlsx, sweep: {{version: {versions}}}}}"
    plan = publish("games=[]", "trials=0", f"scenarios=[{scenario}]")
    Path("plans.xlsx").unlink()
    table = riddlewalk.read(plan.tables[0].files[0])
    expected = (
        {"Only": "Oak Yew"} if "Only" in versions else {"007": "Ash Elm", "=B": "Fir Box Bay"}
    )
    assert table.groupby("version").name.agg(" ".join).to_dict() == expected
    assert load([plan.paths.recipe]) == load([plan.tables[0].files[0]]) == plan.scenarios


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ({"version": ["a", "b"]}, "each with the keys"),
        ({"version": {"a": "d8"}}, "each with the keys"),
        ({"version": {"a": {"playrs": 3}}}, "version `a`: playrs: .*`players`"),
        ({"version": {"a": {}, "b": {"players": 0}}}, "version `b`: players: 0"),
        ({"version": {"a": {}, "b": {"start": 5000}}}, "version `b`: start"),
        ({"version": {"a": {"players": 3}}, "players": [2, 3]}, "both set here and swept"),
        ({"version": {"a b": {}, "a  b": {}}}, "repeats"),
    ],
)
def test_a_bad_version_is_named(sweep, words):
    with pytest.raises(RiddlewalkError, match=words):
        riddlewalk.exact("race", sweep=sweep)


@pytest.mark.parametrize(
    "setting", ["players=[2, 3, 4]", "players=2..6 by 2", "die=[d6, d8, 2d6]", "seed=1,2,3"]
)
def test_a_list_for_one_value_gets_a_sweep_that_works(setting):
    with pytest.raises(RiddlewalkError) as refusal:
        load([], ["games=race", setting])
    shown = str(refusal.value).split("sweep: ")[1].removesuffix(".")
    (scenario,) = load([], ["games=race", f"sweep={shown}"])
    assert (scenario.game.name, len(scenario.points)) == ("race", 3)


@pytest.mark.parametrize("name", ["board.csv", "board.xlsx", "board.txt", "board.json"])
def test_a_board_given_as_a_config_gets_the_right_form(name):
    Path(name).write_text("[[3, 22], [17, 4]]" if "json" in name else "3,22\n17,4\n")
    with pytest.raises(RiddlewalkError, match=f"jumps={name}"):
        load([name])


@pytest.mark.parametrize(
    ("width", "inches"), [("85mm", 3.3465), ("8.6 cm", 3.3858), ("3.4in", 3.4), ("3.25", 3.25)]
)
def test_a_width_may_have_a_unit(width, inches):
    assert load([], [f"figure_width={width}"])[0].look.figure_width == pytest.approx(inches, 1e-4)


@pytest.mark.parametrize("width", ["82mm", "85", "3.2", "mm", "34cm", "3.4px"])
def test_other_widths_are_refused(width):
    with pytest.raises(RiddlewalkError, match=r"figure_width: .* 85mm"):
        load([], [f"figure_width={width}"])


def test_scenarios_under_one_title_are_told_apart_in_their_recipes_too():
    entries = (f"{{name: {name}, game: coin_flips}}" for name in ("a", "b", "c, title: Own"))
    scenarios = f"[{', '.join(entries)}]"
    plan = publish("games=[]", "title=Drafts", "formats=png", f"scenarios={scenarios}", report=True)
    titles = ["Drafts (a)", "Drafts (b)", "Own"]
    assert [load([each.files[0]])[0].look.title for each in plan.figures] == titles
    assert [scenario.look.title for scenario in load([plan.paths.recipe])] == titles
