"""The race's figures and its part of the report."""

from itertools import pairwise

import numpy as np
import pytest

from boxes import problems, words
from in_process import publish
from riddlewalk import draw, exact, simulate
from riddlewalk.games.race.figures.board import centre
from riddlewalk.games.race.report import report_tables
from riddlewalk.store.results import frame_results
from sentences import numbers
from strategies import CHUTES, EXAMPLE

SLOW = pytest.mark.slow
SMALL = {"board_length": 12, "jumps": {3: 9, 11: 0}, "miss_turns": {5: 2}, "roll_again": 6}
CROWDED = {"jumps": {n: n + 35 * (-1) ** n for n in range(41, 125, 3)}, "miss_turns": {199: 100}}
NEEDED = {"board_length": 30, "die": "2d6", "overshoot": "stay", "jumps": {29: 5, 4: 20}}


@pytest.mark.parametrize(
    ("keys", "figure", "width"),
    [
        (SMALL, "race", 13),
        pytest.param(CROWDED | {"board_length": 200, "players": 20}, "race", 3.25, marks=SLOW),
        (CROWDED | {"board_length": 201}, "race", 7.2),
        (CROWDED | {"board_length": 200}, "jump_effects", 3.25),
        (NEEDED, "jump_effects", 3.25),
        ({"board_length": 1, "players": 1}, "race", 7.2),
        ({"board_length": 1000}, "race", 7.2),
        ({"board_length": 2, "die": {0: 4000, 1: 1}}, "game_length", 3.25),
        (SMALL | {"sweep": {"players": [1, 2, 5]}}, "sweep", 3.25),
    ],
)
def test_nothing_overlaps_or_is_cut_off(keys, figure, width):
    page = draw(simulate("race", trials=100, **keys), figure, figure_width=width)
    assert problems(page) == []


def test_each_finding_agrees_with_the_tables():
    tables = exact("race", players=4, **CHUTES)
    race, lengths, jumps = (draw(tables, name) for name in ("race", "game_length", "jump_effects"))
    assert numbers(lengths.finding) == [100, 19.3, 18, 95, 34]
    assert numbers(race.finding) == [100, 19.3, 18, 95, 34, 26.0, 24.0]
    without = tables["jump_effects"].set_index("space").exact_mean_rounds_without
    saved = without[80] - tables["summary"].exact_mean_rounds[0]
    assert numbers(jumps.finding) == [80, 100, round(saved, 1)]
    jumps = draw(exact("race", players=1, **CHUTES), "jump_effects")
    assert numbers(jumps.finding) == [80, 100, 19.8]
    labels = jumps.axes[0].get_yticklabels()
    (contrary,) = (label.get_text() for label in labels if label.get_fontstyle() == "italic")
    assert numbers(contrary)[:2] == [56, 53] and contrary.endswith("saves 0.014")


def test_the_board_winds_up_from_the_bottom_left():
    centres = [centre(space, 10) for space in range(1, 101)]
    assert [list(centres[space - 1]) for space in (1, 10, 11, 100)] == [
        [0, 0],
        [9, 0],
        [9, 1],
        [0, 9],
    ]
    assert all(np.abs(b - a).sum() == 1 for a, b in pairwise(centres))


@pytest.mark.slow
def test_the_example_gets_to_the_report(here):
    publish("trials=1000", "formats=svg", files=[EXAMPLE], report=True)
    page = (here / "results/report.html").read_text()
    for fact in (
        "The first player wins 50.8%",
        "50.79%",
        "ladder 80 → 100",
        "37.89",
        "13.49",
        "52.15",
    ):
        assert fact in page


def test_the_report_gives_the_simulated_mean_only_the_digits_that_its_games_support():
    (result,) = frame_results(simulate("race", trials=100, **CHUTES))
    _, lengths, jumps = report_tables(result)
    cells = dict(zip(lengths.headings, lengths.rows[0], strict=True))
    assert cells["Simulated mean"] == f"{result.summary.mean_rounds:.0f}"  # its margin is 2.7
    assert (cells["Exact mean"], cells["Standard deviation"]) == ("26.33", "13.49")
    assert "52.15" in lengths.note and "37.89" in jumps.rows[0]


def test_tables_without_the_rounds_speak_of_a_lone_token():
    tables = exact("race", **CHUTES)
    del tables["jump_effects"]["exact_mean_rounds_without"]  # as an earlier release stored them
    assert "lone token, it saves 19.8 turns" in draw(tables, "jump_effects").finding


def test_the_board_says_what_is_missed():
    keys = {"board_length": 30, "jumps": {3: 9}, "miss_turns": {5: 1, 7: 2}}
    shown = words(draw(exact("race", **keys)))
    assert [text for text in shown if text.startswith("miss ")] == [
        "miss turns",
        "miss 1",
        "miss 2",
    ]
    crowded = exact("race", board_length=200, miss_turns={5: 1, 7: 2})
    assert "miss turns: 1 on 5 and 2 on 7" in words(draw(crowded, figure_width=3.25))


@pytest.mark.parametrize(
    ("panel", "said", "width"),
    [
        ("board", "from 3 to 9", "85mm"),
        ("chances", "player wins", 7.2),
        ("length", "95% by", "85mm"),
    ],
)
def test_one_panel_fills_its_figure_and_its_finding(panel, said, width):
    tables = simulate("race", trials=321, **SMALL | {"jumps": {3: 9}})
    page = draw(tables, panels=panel, figure_width=width)
    assert ("321" in " ".join(words(page))) == (panel != "board")
    (axes,) = page.axes
    assert axes.get_position().width > 0.65 and problems(page) == []
    facts = ("from 3 to 9", "player wins", "95% by")
    assert [fact for fact in facts if fact in page.finding] == [said]


@pytest.mark.parametrize(
    ("panels", "count"), [("board,length", 2), ("board,chances,length", 3), ("board", 1)]
)
def test_the_chosen_panels_of_a_long_bare_board_for_one(panels, count):
    page = draw(exact("race", board_length=300, players=1), panels=panels)
    assert len(page.axes) == count and problems(page) == []
