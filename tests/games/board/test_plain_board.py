from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pytest import approx

import literal
from in_process import game
from riddlewalk import RiddlewalkError, exact, simulate
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.board.exact import fronts, search
from riddlewalk.games.board.simulate import count
from strategies import dice


def ranking(objective, gap, **keys):
    table = exact("board", min_gaps=[gap], **keys)["rankings"]
    return table[table.objective == objective].reset_index()


@pytest.mark.parametrize("length", [1000, 1_000_000])
def test_the_published_puzzle(length):
    table = exact("board", board_length=length)["rankings"]
    assert len(table) == 80
    leaders = table[table["rank"] <= 2]
    assert list(zip(leaders.placement, leaders.exact_fraction, strict=True)) == [
        ([4, 5, 6], "343/432"),
        ([5, 6, 7], "1969/2592"),
        ([6, 8, 10], "1198777/1679616"),
        ([4, 6, 8], "33193/46656"),
        ([1, 2, 7], "3697/7776"),
        ([1, 2, 8], "23287/46656"),
        ([1, 3, 7], "3913/7776"),
        ([1, 7, 13], "189124369/362797056"),
    ]


@pytest.mark.parametrize(
    ("keys", "objective", "gap", "placement", "value"),
    [
        ({"coins": 5}, "worst", 1, [1, 2, 3, 7, 8], 451 / 648),
        ({"coins": 5}, "best", 2, [4, 6, 9, 11, 13], 8869231 / 10077696),
        ({"coins": 6}, "best", 1, [1, 2, 3, 4, 5, 6], 1),
        ({"coins": 10}, "worst", 1, [1, 2, 3, 7, 8, 13, 19, 25, 31, 37], 0.927880907391),
        ({"coins": 10}, "best", 2, [6, 9, 11, 13, 16, 18, 20, 23, 25, 27], 0.986336860723),
        ({"die": "2d6"}, "best", 1, [7, 8, 9], 0.499037279950),
        ({"die": "d20"}, "best", 1, [18, 19, 20], 0.343802747670),
        ({"die": "d100"}, "best", 1, [98, 99, 100], 0.078757969644),
    ],
)
def test_other_dice_and_more_coins(keys, objective, gap, placement, value):
    first = ranking(objective, gap, **keys).iloc[0]
    assert (first.placement, first.exact) == (placement, approx(value, abs=1e-12))


def test_single_spaces():
    landing = exact("board")["landing_probability"].set_index("space").exact
    assert list(landing.nlargest(5).index) == [6, 5, 11, 12, 10]
    assert (landing[6], landing[1000]) == (approx(0.360232, abs=1e-6), 2 / 7)
    even = exact("board", die=[2, 4, 6])
    assert list(even["landing_probability"].exact[-2:]) == [0, 0.5]
    assert list(even["summary"].loc[0, ["long_run_level", "period"]]) == [0.5, 2]


def check_ranking(weights, length, coins, gap, top):
    tables = exact("board", min_gaps=gap, die=weights, board_length=length, coins=coins, top=top)
    for objective, table in tables["rankings"].groupby("objective"):
        expected = literal.ranking(weights, length, coins, gap, objective, top)
        assert list(zip(table["rank"], map(tuple, table.placement), strict=True)) == expected


@settings(max_examples=15)
@given(dice(), st.integers(1, 12), st.integers(1, 6), st.integers(1, 3), st.integers(1, 30))
@example({1: 1, 2: 1}, 16, 1, 1, 16)  # space 13 is exactly halfway between two roundings
@example({1: 1, 2: 1}, 70, 1, 1, 60)  # ties that only rounding makes
@example({2: 1}, 40, 2, 3, 4)  # gaps longer than the walk's memory
@example({3: 1}, 20, 3, 1, 2)
def test_rankings_against_brute_force(weights, length, coins, gap, top):
    assume((coins - 1) * gap < length)
    check_ranking(weights, length, coins, gap, top)


@pytest.mark.parametrize("most", [0, 4])
def test_rankings_hold_however_crude_the_fronts(monkeypatch, most):
    monkeypatch.setattr(fronts, "MOST", most)
    check_ranking({1: 1, 3: 2, 4: 1, 6: 1}, 11, 4, 1, 10)


@pytest.mark.parametrize(
    ("die", "gap"), [("d2", 1), ("d3", 70), ("d6", 1), ("d6", 40), ([2, 4, 6], 3), ([9, 10], 2)]
)
def test_long_boards_against_inclusion_and_exclusion(die, gap):
    length, top = 220, 150
    tables = exact("board", die=die, board_length=length, min_gaps=gap, top=top)
    u = np.append(1, tables["landing_probability"].exact)
    a, b, c = triples = _apart(length, gap)
    value = u[a] + u[b] + u[c] - u[a] * (u[b - a] + u[c - a]) - u[b] * u[c - b]
    value = (value + u[a] * u[b - a] * u[c - b]).round(12)
    for objective, sign in (("best", -1), ("worst", 1)):
        leading = np.flatnonzero(sign * value <= np.partition(sign * value, top)[top])
        expected = triples.T[leading[np.argsort(sign * value[leading], kind="stable")[:top]]]
        found = tables["rankings"].query(f"objective == '{objective}'")
        assert list(found.placement) == expected.tolist()


def _apart(length, gap):
    a, b, c = np.ix_(*[np.arange(length - 2 * (gap - 1))] * 3)
    packed = 1 + np.argwhere((a < b) & (b < c))
    return (packed + np.arange(3) * (gap - 1)).T


def test_a_search_too_big_to_prove_is_refused(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 3e7)
    with pytest.raises(RiddlewalkError, match="Lower `coins`"):
        exact("board", die="d20", coins=6)


@settings(max_examples=10)
@given(dice(12), st.sets(st.integers(1, 40), min_size=1, max_size=15))
def test_own_placements_against_brute_force(weights, coins):
    tables = exact("board", die=weights, coins=1, board_length=40, placements=[list(coins)])
    row, expected = tables["placements"].iloc[0], literal.survival(weights, coins)
    assert (row.placement, row.exact) == (sorted(coins), float(expected))
    assert len(str(expected)) > 60 or row.exact_fraction == str(expected)


def test_coins_past_the_horizon_are_walked_to():
    tables = simulate("board", board_length=5000, placements=[[3000, 5000]], trials=20_000)
    row, landing = tables["placements"].iloc[0], tables["landing_probability"]
    assert row.exact == approx(1 - (5 / 7) ** 2, abs=1e-15)
    assert row.simulated == approx(row.exact, abs=0.015)
    assert list(landing.space[landing.simulated.notna()]) == list(range(1, 1001))
    assert len(landing) == 5000 and landing.exact.notna().all()
    assert tables["summary"].verdict[0] == "agrees"


@settings(max_examples=10)
@given(dice(30), st.integers(20, 60), st.integers(1, 200))
@example(dict.fromkeys(range(1, 301), 1), 900, 70)
def test_kernel_walks_the_literal_walk(weights, length, walks):
    board, placements = (
        game("board", die=weights, board_length=length).rules,
        [(1,), (4, 9, length)],
    )
    visited = []
    for dealt in deal(3, board.die.pairs, 7, 7 + walks):
        roll, spaces = literal.chooser(literal.words(dealt)), [0]
        while spaces[-1] < length + max(weights):
            spaces.append(spaces[-1] + roll(dict(sorted(weights.items()))))
        visited.append(set(spaces))
    counts = count(board, placements, 3, range(7, 7 + walks))
    landings = Counter(space for spaces in visited for space in spaces)
    assert list(counts["landings"]) == [landings[space] for space in range(length + 1)]
    assert list(counts["survivals"]) == [sum(bool(v & {*p}) for v in visited) for p in placements]
    lowest = [sum({s, s + min(weights)} <= v for v in visited) for s in range(length + 1)]
    assert list(counts["lowest_rolls"]) == lowest


@pytest.mark.slow
def test_fractions_that_are_too_long_to_print_are_never_worked_out():
    # In whole numbers this would take minutes: the denominator has over 30,000 digits.
    row = exact("board", die="20d50", coins=1, placements=[[1000], [20]])["placements"]
    assert list(row.exact_fraction.fillna("")) == ["", f"1/{50**20}"]
    assert row.exact[1] == 1 / 50**20


def test_a_short_fraction_is_found_however_long_the_way_to_it():
    table = exact("board", placements=[list(range(990, 996)), [995]])["placements"]
    assert list(table.exact_fraction.fillna("")) == ["1", ""]


@pytest.mark.parametrize("sides", [2, 4, 7])
def test_every_fraction_of_a_single_coin_is_the_true_one(sides):
    u = [Fraction(1)]
    for _ in range(700):
        u.append(sum(u[-sides:]) / sides)
    own = [[space] for space in range(1, 701)]
    table = exact("board", die=f"d{sides}", coins=1, top=1, placements=own)["placements"]
    short = [str(chance) if len(str(chance)) <= 61 else "" for chance in u[1:]]
    assert list(table.exact_fraction.fillna("")) == short
