"""The race's figures and its part of the report."""

from itertools import pairwise

import numpy as np
import pytest

from boxes import problems
from in_process import publish
from riddlewalk import draw, exact, simulate
from riddlewalk.games.race.figures.board import centre
from strategies import CHUTES, EXAMPLE

SMALL = {"board_length": 12, "jumps": {3: 9, 11: 0}, "miss_turns": {5: 2}, "roll_again": 6}
CROWDED = {"jumps": {n: n + 35 * (-1) ** n for n in range(41, 160, 3)}, "miss_turns": {199: 100}}
NEEDED = {"board_length": 30, "die": "2d6", "overshoot": "stay", "jumps": {29: 5, 4: 20}}


@pytest.mark.parametrize(
    ("keys", "figure", "width"),
    [
        (SMALL, "race", 13),
        (CROWDED | {"board_length": 200, "players": 20}, "race", 3.5),
        (CROWDED | {"board_length": 201}, "race", 7.2),
        (CROWDED | {"board_length": 200}, "jump_effects", 3.5),
        (NEEDED, "jump_effects", 3.5),
        ({"board_length": 1, "players": 1}, "race", 7.2),
        ({"board_length": 1000}, "race", 7.2),
        ({"board_length": 2, "die": {0: 4000, 1: 1}}, "game_length", 3.5),
        (SMALL | {"sweep": {"players": [1, 2, 5]}}, "sweep", 3.5),
    ],
)
def test_nothing_overlaps_or_is_cut_off(keys, figure, width):
    page = draw(simulate("race", trials=100, **keys), figure, figure_width=width)
    assert problems(page) == []


def test_each_finding_agrees_with_the_tables():
    tables = exact("race", players=4, **CHUTES)
    race, lengths, jumps = (draw(tables, name) for name in ("race", "game_length", "jump_effects"))
    assert lengths.finding == (
        "Four players finish in 19 rounds on average; half of all games are over by round 18, and "
        "95% by round 34."
    )
    assert race.finding == f"{lengths.finding} The first player wins 26.0%. The last wins 24.0%."
    assert "ladder from 80 to 100" in jumps.finding and "19.8 more" in jumps.finding
    bold = [text.get_text() for text in jumps.axes[0].texts if text.get_weight() == "bold"]
    assert bold == [" saves 0.014 "]


def test_the_board_winds_up_from_the_bottom_left():
    centres = [centre(space, 10) for space in range(1, 101)]
    assert [list(centres[space - 1]) for space in (1, 10, 11, 100)] == [
        [0, 0],
        [9, 0],
        [9, 1],
        [0, 9],
    ]
    assert all(np.abs(b - a).sum() == 1 for a, b in pairwise(centres))


def test_the_example_gets_to_the_report(here):
    publish("trials=1000", "formats=svg", files=[EXAMPLE], report=True)
    page = (here / "results/report.html").read_text()
    for words in ("The first player wins 50.8%", "50.79%", "ladder 80 → 100", "58.99"):
        assert words in page
