"""The main figure with only some of its panels."""

import re
from functools import cache
from itertools import cycle, product

import pytest

import riddlewalk
from boxes import problems, words
from project import ROOT
from riddlewalk.drawing import draw
from riddlewalk.games.hot_potato.figures.facts import finding
from riddlewalk.runs import Look
from riddlewalk.store.results import frame_results

pytestmark = pytest.mark.filterwarnings("ignore:The potato can be thrown", "ignore:The exact")

CAPTIONS = {"chances": "Each seat's chance", "one_game": "One game:", "check": "Magnified:"}
ROOMS = {
    "circle": {"heads": 0.55},
    "names": {"names": [f"Black Walnut {letter}" for letter in "abcdefghijkl"]},
    "plan": {"seating": ROOT / "config/examples/horseshoe.csv"},
    "grid": {"seating": "grid 3x3"},
}


@cache
def tables_of(room):
    return riddlewalk.simulate("hot_potato", trials=300, **ROOMS[room])


def panels_in(figure):
    shown = words(figure)
    return [panel for panel, start in CAPTIONS.items() if any(t.startswith(start) for t in shown)]


@pytest.mark.parametrize(
    ("room", "panel", "width"),
    [(*case, width) for case, width in zip(product(ROOMS, CAPTIONS), cycle([3.25, 7.2]))],
)
def test_one_panel_fills_its_figure_under_a_finding_about_it(room, panel, width):
    tables = tables_of(room)
    figure = riddlewalk.draw(tables, "hot_potato", figure_width=width, panels=[panel])
    assert panels_in(figure) == [panel] and problems(figure) == []
    share = figure.axes[0].get_position().width
    assert share > (0.5 if room == "names" else 0.75) and figure.get_figheight() < width + 2.5
    if panel == "one_game":
        path, seats = tables["sample_path"], tables["win_probability"]
        (winner,) = seats[~seats.seat.isin(path.seat)].itertuples()
        assert f"{path.step.iloc[-1]:,} passes" in figure.finding
        assert (
            winner.name if room in ("names", "plan") else f"seat {winner.seat} "
        ) in figure.finding
    elif panel == "check":
        assert re.search("300 games.* within .* exact", figure.finding)
    else:
        assert figure.finding == finding(*frame_results(tables))


@pytest.mark.parametrize(
    ("keys", "panels"),
    [
        ({}, "chances"),
        ({}, "chances,one_game"),
        ({"students": 70, "passes": {1: 1, 3: 1}}, "chances"),
        ({"seating": "grid 9x9"}, "chances"),
        ({"seating": "grid 2x3"}, "check"),
    ],
)
def test_simulated_chances_come_with_their_number_of_games(keys, panels):
    tables = riddlewalk.simulate("hot_potato", trials=4321, **keys)
    assert "4,321" in " ".join(words(riddlewalk.draw(tables, panels=panels)))


@pytest.mark.parametrize(
    ("room", "left_out"),
    [("circle", "check"), ("circle", "chances"), ("plan", "one_game"), ("plan", "check")],
)
def test_any_two_panels(room, left_out):
    panels = [panel for panel in CAPTIONS if panel != left_out]
    figure = riddlewalk.draw(tables_of(room), "hot_potato", panels=panels[::-1])
    assert panels_in(figure) == panels and problems(figure) == []


def test_a_panel_of_another_game_changes_nothing():
    for room, panels in (("circle", list(CAPTIONS)), ("grid", ["chances", "one_game"])):
        figure = draw("hot_potato", frame_results(tables_of(room)), Look(panels=("board",)))
        assert panels_in(figure) == panels


@pytest.mark.parametrize(
    ("keys", "asked", "lack", "drawn"),
    [
        ({"trials": 0}, "one_game", "no simulated games", ["chances"]),
        ({"trials": 0, "seating": "grid 2x3"}, "check", "no simulated games", ["chances"]),
        ({"trials": 9, "seating": "grid 9x9"}, "check,one_game", "no exact answer", ["one_game"]),
        ({"trials": 0, "seating": "grid 9x9"}, "chances", "no simulated games", []),
    ],
)
def test_a_panel_that_the_tables_cannot_give_is_left_out_with_a_note(keys, asked, lack, drawn):
    tables = riddlewalk.simulate("hot_potato", **keys)
    with pytest.warns(UserWarning, match=f"left out `{asked.split(',')[0]}`.*{lack}"):
        assert panels_in(riddlewalk.draw(tables, "hot_potato", panels=asked)) == drawn
