"""A sweep is told in words, and its finding is that of its tables."""

import random
import re
from dataclasses import dataclass
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import riddlewalk
from boxes import problems, words
from project import ROOT
from riddlewalk.config.keys import game_keys
from riddlewalk.config.scenarios import single_scenario
from riddlewalk.drawing.lettering import width_of, wrapped
from riddlewalk.drawing.sweep import MEASURE, Measure
from riddlewalk.drawing.sweep_finding import sweep_finding
from riddlewalk.registry import NAMES, OWN, game_class
from riddlewalk.setting_words import Swept, Vocabulary
from strategies import CHUTES

JUMPS = {1: 18, 4: 14, 9: 21, 16: 6, 22: 2, 27: 7, 29: 11}


def without(start):
    return {first: last for first, last in JUMPS.items() if first != start}


def rows(*values, label="chance", **fields):
    """A value is exact, or else it is a simulated one with its interval."""
    points = [(np.nan, *value) if isinstance(value, tuple) else (value,) for value in values]
    return np.array([Measure(label, *point, **fields) for point in points], MEASURE).view(
        np.recarray
    )


@pytest.mark.parametrize("game", [game for game in NAMES if game != OWN])
def test_every_key_has_words(game):
    assert set(game_keys(game).model_fields) <= set(game_class(game).words.words)


@pytest.mark.parametrize(
    ("key", "phrases"),
    [
        ("students", {"1 student": 1, "1,000 students": 1000}),
        ("heads", {"a fair coin": 0.5, "51% heads": 0.51, "33.33% heads": 1 / 3}),
        ("precision", {"within 0.0001%": 1e-6, "no set precision": "none"}),
        ("need", {"1 coin needed": 1, "2 coins needed": 2, "all coins needed": "all"}),
        (
            "die",
            {"2d6": "2d6", "faces 1, 1, 2": [1, 1, 2], "faces 1, 6 weighted 9:1": {1: 9, 6: 1}},
        ),
        ("seating", {"a 5 by 6 grid": "grid 5x6", "b.csv": "grid a/b.csv", "links 0–1": [[0, 1]]}),
        ("links", {"links teacher–Ash": [["teacher", "Ash"]], "a circle": "none"}),
        ("passes", {"passing 2 left, 1 right ×3": {-2: 1, 1: 3}, "passes by the coin": "none"}),
        ("absent", {"nobody absent": [], "Ash absent": ["Ash"], "Ash, Al absent": ["Ash", "Al"]}),
        ("tallies", {"2 won by seat 3": {3: 2}, "no tallies": "none"}),
        (
            "placements",
            {"coins on 5 + 6": [[5, 6]], "coins on 5 + 6, 9 + 20 + 30": [[5, 6], [9, 20, 30]]},
        ),
        ("miss_turns", {"2 turns missed on 44": {44: 2}, "no missed turns": {}}),
        ("roll_again", {"another roll on 6": [6], "no extra rolls": []}),
        ("reach", {"passes of up to 1 cell": 1, "passes of any length": "none"}),
        (
            "jumps",
            {"the usual jumps": JUMPS, "with chute 9 → 8; without ladder 9 → 21": JUMPS | {9: 8}},
        ),
        (
            "roll_again",
            {"the usual extra rolls": [3, 4, 5, 6], "without another roll on 3": [4, 5, 6]},
        ),
        ("jumps", {f"without ladder {n} → {JUMPS[n]}": without(n) for n in (1, 4, 9)}),
    ],
    ids=lambda each: str(each)[:20],
)
def test_values_are_worded_by_what_differs(key, phrases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grid a").mkdir()
    (tmp_path / "grid a/b.csv").write_text("teacher,Ash\nElm,Fir\n")
    game = next(g for g in NAMES if key in game_keys(g).model_fields)
    fixed = {"absent": {"names": ["Ash", "Al", "Elm"]}, "jumps": {"board_length": 30}}.get(key, {})
    fixed |= {"board_length": 50} if key == "miss_turns" else {}
    points = single_scenario(game, fixed | {"sweep": {key: list(phrases.values())}}).points
    assert list(game_class(game).words.swept(points)[key].phrases.values()) == list(phrases)


def test_a_key_without_words_is_shown_by_its_name():
    worded = Swept(Vocabulary(), "a_new_key", {1: 1, "all": "all"})
    assert worded.phrases == {1: "a new key 1", "all": "a new key all"}


@given(st.lists(st.dictionaries(st.integers(1, 12), st.integers(20, 21))))
def test_no_two_values_get_the_same_words(boards):
    labels = {str(board): board for board in boards}
    worded = Swept(game_class("race").words, "jumps", labels)
    for texts in (worded.phrases, worded.cells):
        assert len(set(texts.values())) == len(labels)
        assert not any(re.search(r"[][{}]", text) for text in texts.values())


def test_a_sweep_of_jumps_keeps_its_labels_and_shows_what_differs():
    boards = [JUMPS, without(1), without(29)]
    tables = riddlewalk.exact(
        "board", board_length=30, overshoot="stay", coins=1, sweep={"jumps": boards}
    )
    assert list(tables["summary"].jumps) == list(map(str, boards))
    figure = riddlewalk.draw(tables, "sweep", figure_width=3.25)
    names, means = (
        ["the usual jumps", "without ladder 1 → 18", "without chute 29 → 11"],
        tables["summary"].exact_mean_rolls,
    )
    shown = " ".join(words(figure))
    assert all(name in shown for name in names) and "{" not in shown and problems(figure) == []
    assert f"highest at {means.max():.4g} ({names[means.argmax()]})" in figure.finding
    assert f"lowest at {means.min():.4g} ({names[means.argmin()]})" in figure.finding
    assert "game: race" in shown


@pytest.mark.parametrize(
    ("game", "sweep", "highest", "lowest"),
    [
        ("hot_potato", {"students": [20, 5, 10]}, "20% (5 students)", "5% (20 students)"),
        ("board", {"coins": [1, 3]}, "79.4% (3 coins)", "36% (1 coin)"),
        ("coin_flips", {"row_length": [3, 99]}, "9 (99 coins)", "1 (3 coins)"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_the_finding_names_the_highest_and_the_lowest_point(game, sweep, highest, lowest):
    finding = riddlewalk.draw(riddlewalk.exact(game, sweep=sweep), "sweep").finding
    assert f"highest at {highest}" in finding and f"lowest at {lowest}" in finding


@pytest.mark.parametrize(
    ("measures", "said", "doubt"),
    [
        ([rows(0.2, 0.5, 0.1)], ["50% (b)", "10% (c)"], ""),
        ([rows(0.2, 0.2, 0.1)], ["20% (a or b)", "10% (c)"], ""),
        ([rows(1, 1 - 1e-15, 0.1)], ["100% (a)"], ""),
        ([rows(1 - 1e-15, 1, 1)], ["100% (b or c)", ">99.9999% (a)"], ""),
        ([rows(0.5, 0.50001, 0.50002)], ["50.002% (c)", "50% (a)"], ""),
        ([rows(0.1, np.nan, (0.5, 0.48, 0.52))], ["50% ± 2% (c)", "10% (a)"], ""),
        ([rows(0.1, (0.5, 0.48, 0.52), (0.49, 0.47, 0.51))], ["(b)", "10% (a)"], "b from c"),
        ([rows(0.9, (0.5, 0.48, 0.52), 0.51)], ["90% (a)", "(b)"], "b from c"),
        ([rows((0.5, 0.4, 0.6), (0.45, 0.4, 0.5), np.nan)], ["(a)", "(b)"], "a from b"),
        ([rows((5,), (9,), (7,), is_chance=False)], ["about 9 (b)"], "the order"),
        ([rows(0.1, 0.1, 0.1), rows(9, 4, -1, is_chance=False)], ["10%", "9 (a)", "−1 (c)"], ""),
        ([rows(2.5e-12, 1, 4e307, is_chance=False)], ["2.5 × 10^−12", "4 × 10^307"], ""),
        ([rows(np.nan, 0.3, np.nan)], ["30% (b)"], ""),
        ([rows(np.nan, np.nan, np.nan)], ["not computed"], ""),
    ],
)
def test_a_finding_claims_no_more_than_the_values_show(measures, said, doubt):
    finding, _, doubted = sweep_finding(measures, "abc").partition("cannot tell ")
    assert all(each in finding for each in said) and re.split("[,.]", doubted)[0] == doubt


@given(
    st.lists(st.sampled_from([0, 1e-300, 1e-7, 0.5, 1 - 1e-9, 1, np.nan]), min_size=1, max_size=3),
    st.sampled_from([1, 1e20]),
)
def test_a_finding_reads_well_at_its_extremes(values, scale):
    measure = rows(*(scale * value for value in values), is_chance=scale == 1)
    assert not re.search(r"\de[-+]?\d|nan|inf|\b1 settings", sweep_finding([measure], "abc"))


@pytest.mark.parametrize("sweep", [{"players": [1, 2]}, {"die": ["d4", "d6"]}], ids=str)
def test_a_legend_tells_simulated_means_from_simulated_chances(sweep):
    tables = riddlewalk.simulate("race", board_length=12, trials=200, sweep=sweep)
    legend = riddlewalk.draw(tables, "sweep").legends[0]
    markers = {
        text.get_text(): handle.get_marker()
        for text, handle in zip(legend.texts, legend.legend_handles, strict=True)
        if "simulated" in text.get_text()
    }
    assert markers["simulated mean, with no interval"] != markers["simulated, with 95% interval"]


def test_a_line_does_not_break_inside_a_jump():
    width = width_of("with chute 19 → 1", 9)
    assert wrapped("with chute 19 → 13", width, 9) == ["with chute", "19 → 13"]


def test_a_heatmap_has_room_for_its_words():
    sweep = {"die": ["d2", "d3", "d4", [1, 1, 2], [1, 2, 2], {1: 30, 2: 1}], "need": [1, 2, "all"]}
    tables = riddlewalk.exact("board", board_length=6, top=1, min_gaps=1, sweep=sweep)
    figure = riddlewalk.draw(tables, "sweep", figure_width=3.25)
    assert {"faces 1, 2 weighted 30:1", "all coins needed"} <= set(words(figure))
    assert problems(figure) == []


def test_any_name_of_a_version_is_in_the_legend_as_it_was_typed():
    names = ["_old", "__", "$1 or $2", r"$\oops"]
    versions = {name: {"board_length": 10 + 9 * n} for n, name in enumerate(names)}
    figure = riddlewalk.draw(riddlewalk.exact("race", sweep={"version": versions}))
    assert [text.get_text() for text in figure.legends[-1].texts][:4] == names
    assert problems(figure) == []


def test_what_is_the_same_at_every_point_gets_no_panel():
    tables = riddlewalk.exact("hot_potato", students=5, sweep={"until": ["one_left", "everyone"]})
    passes, _ = riddlewalk.draw(tables).axes  # and the curves of the seats
    assert [bar.get_width() for bar in passes.patches] == list(tables["summary"].exact_mean_passes)


def test_a_square_law_is_a_straight_line_and_the_shared_rules_are_stated():
    sweep = {"students": [2, 4, 8, 16, 32, 64]}
    figure = riddlewalk.draw(riddlewalk.exact("hot_potato", until="everyone", sweep=sweep))
    assert [(axes.get_xscale(), axes.get_yscale()) for axes in figure.axes[:2]] == [
        ("log",) * 2
    ] * 2
    assert "until everyone has held it" in " ".join(words(figure)) and problems(figure) == []


def test_the_shared_rules_name_nobody():
    links = [["teacher", "Ash"], ["Ash", "Elm"]]
    tables = riddlewalk.exact("hot_potato", links=links, sweep={"until": ["one_left", "everyone"]})
    assert "Ash" not in " ".join(words(riddlewalk.draw(tables)))


@pytest.mark.parametrize("width", [3.25, 7.2])
def test_dice_are_bars_with_their_values_on_one_scale(width):
    tables = riddlewalk.exact("board", sweep={"die": ["d6", "2d6"]})
    figure = riddlewalk.draw(tables, figure_width=width)
    best, worst = figure.axes[:2]
    assert [bar.get_width() for bar in best.patches] == list(tables["summary"].best_chance)
    assert [text.get_text().strip() for text in best.texts] == ["79.4%", "49.9%"]
    assert best.get_xlim() == pytest.approx(worst.get_xlim()) and problems(figure) == []


def test_a_sweep_of_players_shows_the_equal_share_and_the_edge_over_it():
    tables = riddlewalk.exact("race", sweep={"players": [2, 4]}, **CHUTES)
    figure = riddlewalk.draw(tables)
    (fair,) = [line for line in figure.axes[1].lines if line.get_label() == "an equal share"]
    assert list(fair.get_ydata()) == [1 / 2, 1 / 4]
    assert "1.58% (2 players)" in figure.finding and "4.03% (4 players)" in figure.finding
    assert "19 jumps, overshooting stays put" in " ".join(words(figure))


def test_curves_that_would_hide_each_other_share_a_label():
    sweep = {"overshoot": ["stay", "bounce", "leave"]}  # on a bare board, the first two are as long
    figure = riddlewalk.draw(riddlewalk.exact("race", board_length=30, sweep=sweep))
    both, other, _ = (text.get_text() for text in figure.legends[-1].texts)
    assert "stays put" in both and "bounces back" in both and "ends the game" in other


@pytest.mark.parametrize(
    ("game", "first", "second", "also"),
    [
        ("race", {"board_length": 20}, {"board_length": 30, "players": 3}, {}),
        ("race", {"board_length": 20}, {"board_length": 30}, {"players": "2..4"}),
        ("board", {"board_length": 20, "jumps": {3: 9}}, {"coins": 1}, {}),
        ("hot_potato", {"students": 4}, {"seating": "grid 2x3"}, {}),
        ("coin_flips", {"row_length": 10}, {}, {}),
    ],
)
def test_versions_are_bars_with_their_names_and_values(game, first, second, also):
    tables = riddlewalk.exact(game, sweep={"version": {"2024": first, "Gentler": second}, **also})
    figure = riddlewalk.draw(tables, figure_width=3.25)
    axes = figure.axes[0]
    names = [label.get_text().split(";")[0] for label in axes.get_yticklabels()]
    assert names == list(tables["summary"].version) and problems(figure) == []
    values = [
        float(text.get_text().strip(" %")) / (100 if "%" in text.get_text() else 1)
        for text in axes.texts
    ]
    assert values == pytest.approx([bar.get_width() for bar in axes.patches], rel=0.005)


def lines_of(figure):
    (axes,) = figure.axes
    return {line.get_label(): list(line.get_ydata()) for line in axes.lines}


def test_a_function_swept_over_a_number_is_one_chart_with_its_formula():
    stick = ROOT / "config/puzzles/broken_stick.py"
    tables = riddlewalk.simulate(stick, trials=2000, sweep={"pieces": "3..5"})
    figure = riddlewalk.draw(tables, figure_width="85mm")
    lines = lines_of(figure)
    assert lines["your formula"] == [1 / 4, 1 / 2, 11 / 16]
    assert list(tables["summary"].mean_outcome) in lines.values()
    assert "(pieces = 5)" in figure.finding
    assert "exact" not in " ".join(words(figure)) and problems(figure) == []


def test_outcomes_share_one_chart_where_one_that_cannot_happen_has_no_chance():
    def play(sides=2):
        return ["_a", "$b$", "c"][random.randrange(sides)]

    tables = riddlewalk.simulate(play, trials=500, sweep={"sides": "1..3"})
    figure = riddlewalk.draw(tables, figure_width="85mm")
    assert [text.get_text() for text in figure.legends[0].texts][:3] == ["_a", "$b$", "c"]
    last = tables["win_probability"].query("outcome == 'c'").simulated.item()
    assert [0, 0, last] in lines_of(figure).values() and problems(figure) == []


def test_a_mean_that_has_not_settled_is_not_drawn_as_one_with_an_interval():
    def play(power=1.0):
        return random.random() ** -power

    tables = riddlewalk.simulate(play, trials=2000, sweep={"power": [0.1, 2]})
    settled, loose = tables["summary"].mean_outcome
    (axes,) = riddlewalk.draw(tables).axes
    marks = [(line.get_marker(), list(line.get_ydata())) for line in axes.lines]
    assert ("o", [settled]) in marks and ("D", [loose]) in marks


SHORT = {"board_length": 12, "min_gaps": 1, "coins": 1}


@pytest.mark.parametrize(
    ("game", "keys", "sweep", "is_certain"),
    [
        ("board", SHORT, {"die": ["d6", [1]]}, True),
        ("board", SHORT, {"overshoot": ["leave", "stay"]}, True),
        ("board", SHORT, {"die": [{1: 10**30, 2: 1}, "d6"]}, False),
        ("hot_potato", {"heads": 0}, {"students": [4, 5]}, True),
        ("hot_potato", {"heads": f"1/{10**18}"}, {"students": [4, 5]}, False),
        ("race", {"board_length": 12}, {"version": {"a": {"players": 1}, "b": {}}}, True),
    ],
    ids=str,
)
def test_only_a_certain_chance_is_written_as_100_percent(game, keys, sweep, is_certain):
    tables = riddlewalk.exact(game, **keys, sweep=sweep)
    figure = riddlewalk.draw(tables)
    values = [text.get_text() for axes in figure.axes for text in axes.texts]
    assert ("100%" in " ".join([figure.finding, *values])) == is_certain
    assert is_certain or "100%" not in tables["summary"].answer[0]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("size", "charts"), [(1e300, 1), (1.7e308, 0)])
def test_means_too_large_for_an_axis_are_told_but_not_drawn(size, charts):
    @dataclass
    class Puzzle:
        sign: int = 1

        def start(self):
            return 0

        def moves(self, state):
            yield 1, 1

        def outcome(self, state):
            return self.sign * size if state else None

    figure = riddlewalk.draw(riddlewalk.exact(Puzzle, sweep={"sign": [-1, 1]}))
    figure.savefig(BytesIO(), format="svg")
    assert "10^30" in figure.finding and len(figure.axes) == charts
