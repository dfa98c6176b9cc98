"""A puzzle's exact answer: against known values and the built-in games."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import riddlewalk
from project import ROOT
from puzzles import Coins, Potato, Race, puzzle
from riddlewalk.games.puzzle.chain import listing


def chances(tables, column="exact"):
    return dict(
        zip(tables["win_probability"].outcome, tables["win_probability"][column], strict=True)
    )


@pytest.mark.parametrize(
    ("file", "states", "steps", "expected"),
    [
        ("craps", 7, 557 / 165, {"win": 244 / 495}),
        ("six_to_start", 82, 45.225122308, {"home": 1}),
        (
            "no_passing_back",
            165,
            10.17875915,
            {
                "row 3, desk 3": 0.290513834,
                "row 1, desk 3": 0.257025622,
                "row 2, desk 2": 1 / 8,
                "row 2, desk 1": 0.035217461,
            },
        ),
    ],
)
def test_the_examples(file, states, steps, expected):
    tables = riddlewalk.simulate(ROOT / f"config/puzzles/{file}.py", trials=20_000)
    (summary,) = tables["summary"].itertuples()
    assert (summary.states, summary.exact_mean_steps) == (states, approx(steps, abs=1e-8))
    assert {key: chances(tables)[key] for key in expected} == approx(expected, abs=1e-9)
    assert summary.verdict == "agrees"


@pytest.mark.parametrize(("keys", "states"), [({}, 8555), ({"students": 6, "heads": "60%"}, 55)])
def test_hot_potato_as_a_puzzle_is_hot_potato(keys, states):
    own, ours = riddlewalk.exact(Potato, **keys), riddlewalk.exact("hot_potato", **keys)
    (summary,), seats = own["summary"].itertuples(), ours["win_probability"]
    assert chances(own) == approx(dict(zip(seats.seat, seats.exact, strict=True)), abs=1e-12)
    assert summary.states == states
    assert summary.exact_mean_steps == approx(ours["summary"].exact_mean_passes[0], rel=1e-12)
    lengths = own["game_length"][:40]
    assert list(lengths.steps_low) == list(ours["game_length"].passes_low[:40])
    assert list(lengths.exact) == approx(list(ours["game_length"].exact[:40]), abs=1e-14)
    if keys:
        assert list(own["win_probability"].exact_fraction) == list(seats.exact_fraction)


def test_the_board_game_and_the_race_as_puzzles_are_those_games():
    ours = riddlewalk.exact("board", placements=[[4, 5, 6], [2, 9]])["placements"].exact_fraction
    own = riddlewalk.exact(Coins, sweep={"placement": [[4, 5, 6], [2, 9]]})["win_probability"]
    assert list(own.exact_fraction[own.outcome]) == list(ours) and ours[0] == "343/432"
    race = riddlewalk.exact("race", board_length=12, die="d4", jumps={3: 9, 10: 2}, players=3)
    own = riddlewalk.exact(Race, players=3)
    assert list(chances(own).values()) == approx(list(race["win_probability"].exact), abs=1e-11)


def test_500_states_have_fractions():
    uphill = puzzle(
        moves=lambda n: [(max(0, n - 1), 3), (n + 1, 1), *[("lucky", 2)] * (n == 499)],
        outcome=lambda n: n if n in (500, "lucky") else None,
    )
    tables = riddlewalk.exact(uphill)
    assert chances(tables, "exact_fraction") == {"500": "1/3", "lucky": "2/3"}
    assert tables["summary"].states[0] == 500 and tables["summary"].exact_mean_steps[0] > 1e200


@pytest.mark.parametrize(("limit", "words"), [("MOST_STATES", "states"), ("MOST_BYTES", "memory")])
def test_past_a_limit_it_is_only_simulated_and_says_why(monkeypatch, limit, words):
    monkeypatch.setattr(listing, limit, 2000)
    with pytest.warns(UserWarning, match="no exact answer"):
        tables = riddlewalk.simulate(Potato, students=20, trials=50)
    assert (
        tables["win_probability"].exact.isna().all() and tables["win_probability"].wins.sum() == 50
    )
    assert words in tables["summary"].answer[0].partition("no exact answer")[2]


def test_a_random_start_is_no_step_and_a_weight_of_0_is_never_looked_at():
    tables = riddlewalk.simulate(
        puzzle(
            lambda: iter([(0, 1), (2, Fraction(1, 2)), (2, Fraction(1, 2)), (7, 2), ([], 0)]),
            lambda n: [(n + 1, 1), ("nonsense", 0.0)],
        ),
        trials=1000,
    )
    assert chances(tables, "exact_fraction") == {3: "1/2", 7: "1/2"}
    assert list(tables["game_length"].exact) == [0.5, 0.25, 0, 0.25]
    assert tables["summary"].verdict[0] == "agrees"


@pytest.mark.parametrize(
    ("outcomes", "column", "mean"),
    [
        ([10, 9, 9.0, np.int64(-1)], [-1, 9, 10], 6.75),
        ([Fraction(1, 2), 2], [0.5, 2.0], 1.25),
        ([True, np.False_], [False, True], np.nan),
        (["b", 10, 9, True, 1], ["True", "1", "9", "10", "b"], np.nan),
        ([1, "1", "a"], ["1", '"1"', '"a"'], np.nan),
        (["می\u200cروم", "a`b`c"], ["a`b`c", "می\u200cروم"], np.nan),
        ([2**70, 2**70 + 1], [str(2**70), str(2**70 + 1)], 2.0**70),
    ],
)
def test_outcomes_are_sorted_in_a_column_of_one_type(outcomes, column, mean):
    pick = puzzle(
        lambda: -1, lambda _: [(n, 1) for n in range(len(outcomes))], lambda n: [*outcomes, None][n]
    )
    tables = riddlewalk.simulate(pick, trials=500)
    assert list(map(repr, tables["win_probability"].outcome.tolist())) == list(map(repr, column))
    assert tables["summary"].exact_mean_outcome[0] == approx(mean, nan_ok=True)
    assert tables["summary"].verdict[0] == "agrees"
