"""The tables for a lesson: convergence, and the class's own tallies."""

from functools import reduce
from itertools import product
from statistics import stdev

import numpy as np
import pytest
from scipy.stats import multinomial, multivariate_hypergeom

import riddlewalk
from in_process import counts, game
from riddlewalk import work
from riddlewalk.chance.batches import added
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.hot_potato import simulate
from riddlewalk.games.hot_potato.goodness_of_fit import from_chances, from_simulation
from sentences import numbers


@pytest.mark.parametrize(
    ("trials", "games"),
    [
        (3, [3]),
        (50, [10, 20, 50]),
        (
            210_000,
            [*(m * 10**k for k in range(1, 5) for m in (1, 2, 5)), 100_000, 200_000, 210_000],
        ),
    ],
)
def test_each_row_of_convergence_is_the_run_of_so_many_games(trials, games):
    table = riddlewalk.simulate("hot_potato", students=4, trials=trials)["convergence"]
    assert list(table.games.unique()) == games
    for count, rows in table.groupby("games"):
        alone = riddlewalk.simulate("hot_potato", students=4, trials=count)["win_probability"]
        columns = ["seat", "wins", "simulated"]
        assert rows[columns].to_dict("list") == alone[columns].to_dict("list")


@pytest.mark.parametrize("size", [7, 10, 333])
def test_convergence_does_not_depend_on_the_shards(size):
    potato = game("hot_potato", students=4)
    shards = [
        counts(potato, range(first, min(first + size, 1000))) for first in range(0, 1000, size)
    ]
    whole = riddlewalk.simulate("hot_potato", students=4, trials=1000)
    merged = work.tables(potato, [], reduce(added, shards))
    assert merged["convergence"].equals(whole["convergence"])


def test_the_summary_has_the_seats_and_the_spread_of_the_lengths():
    summary = riddlewalk.simulate("hot_potato", trials=400_000)["summary"]
    assert list(summary)[-2:] == ["seats", "sd_passes"] and summary.seats[0] == 31
    assert summary.sd_passes[0] == pytest.approx(250.86, rel=0.01)
    assert np.isnan(riddlewalk.simulate("hot_potato", trials=1)["summary"].sd_passes[0])
    assert list(riddlewalk.exact("hot_potato", seating="grid 2x3")["summary"].seats) == [6]


def test_the_spread_is_that_of_the_very_games_whatever_the_shards():
    potato = game("hot_potato", students=160, heads="0.501")
    _, lengths = simulate.play(potato.room, deal(2017, potato.room.stream_key(), 0, 90))
    assert lengths.min() < 8192 < lengths.max()  # so that some are counted in ranges
    shards = [counts(potato, range(first, first + 30)) for first in (0, 30, 60)]
    summary = work.tables(potato, [], reduce(added, shards))["summary"]
    assert summary.equals(work.tables(potato, [], counts(potato, range(90)))["summary"])
    assert summary.sd_passes[0] == pytest.approx(stdev(lengths.tolist()), rel=1e-15)


@pytest.mark.parametrize("length", [8192, 2**20, 3 * 10**9 + 7, 2**60 - 1])
def test_the_squares_of_a_trillion_long_games_do_not_overflow(length, monkeypatch):
    monkeypatch.setattr(simulate, "play", lambda *_: (np.array([1]), np.array([length])))
    places = simulate.count(game("hot_potato").room, 1, range(1, 2))["long_squares"] * 10**12
    assert sum(int(n) << 20 * place for place, n in enumerate(places)) == 10**12 * length**2


@pytest.mark.parametrize("chances", [[1 / 3] * 3, [0.7, 0.29, 0.01]])
def test_the_p_value_is_valid_for_five_games_over_every_outcome(chances):
    outcomes = [wins for wins in product(range(6), repeat=3) if sum(wins) == 5]
    odds = multinomial.pmf(outcomes, 5, chances)
    found = np.array([from_chances(np.array(wins), np.array(chances)).p_value for wins in outcomes])
    # It is the chance of a p-value that small, to within the error of 100,000 draws.
    assert [odds[found <= p].sum() for p in found] == pytest.approx(found, abs=0.005)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"tallies": {1: 1, 7: 1, 9: 2, 30: 1}}, "5 games are not surprising"),
        ({"tallies": {4: 5}}, "5 games are surprising"),
        ({"seating": "line", "tallies": {3: 1, 30: 4}}, "impossible"),
        ({"seating": "grid 9x9", "tallies": {80: 2, 8: 3}}, "5 games are"),
    ],
)
def test_tallies_stand_beside_what_theory_expects(keys, words):
    tables = riddlewalk.simulate("hot_potato", trials=2000, **keys)
    table, summary = tables["tallies"], tables["summary"].iloc[0]
    assert dict(table[table.observed > 0][["seat", "observed"]].values.tolist()) == keys["tallies"]
    exact = tables["win_probability"].exact
    assert table.expected.sum() == pytest.approx(5)
    assert exact.isna().all() or list(table.expected) == list(5 * exact)
    assert words in summary.answer and 0 <= summary.tallies_p_value <= 1


def test_the_p_value_against_a_simulation_is_that_of_every_way_to_deal_the_games():
    pooled = np.array([6, 3, 0, 2, 1])
    classes = [np.array(c) for c in product(*map(range, pooled + 1)) if sum(c) == 4]
    odds = multivariate_hypergeom.pmf(classes, pooled, 4)
    found = np.array([from_simulation(wins, pooled - wins).p_value for wins in classes])
    assert [odds[found <= p].sum() for p in found] == pytest.approx(found, abs=0.015)


def test_fair_tallies_are_seldom_surprising_beside_a_small_simulation():
    room = {"seating": "grid 8x8", "exact_seconds": 0}
    truth = riddlewalk.simulate("hot_potato", **room, trials=20_000)["win_probability"].simulated
    stream = np.random.default_rng(1)
    pairs = [[stream.multinomial(games, truth) for games in (10, 30)] for _ in range(8)]
    assert sum(from_simulation(*pair).p_value < 0.05 for pair in pairs) <= 2

    def p_value(wins):
        tallies = dict(enumerate(wins.tolist(), 1))
        tables = riddlewalk.simulate("hot_potato", **room, trials=100, tallies=tallies)
        return tables["summary"].tallies_p_value[0]

    assert p_value(stream.multinomial(3000, truth)) > 0.05
    assert p_value(stream.multinomial(3000, truth[::-1])) < 0.05


def test_the_floor_of_the_estimate_is_not_given_as_its_value():
    summary = riddlewalk.exact("hot_potato", students=1000, tallies={7: 3000})["summary"]
    assert summary.tallies_p_value[0] == 0.0002
    assert numbers(summary.answer[0])[-1] == 1000


def test_without_tallies_the_table_has_no_rows():
    tables = riddlewalk.exact("hot_potato")
    assert tables["tallies"].empty and np.isnan(tables["summary"].tallies_p_value[0])
