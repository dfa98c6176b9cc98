from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import literal
from in_process import game
from riddlewalk import exact
from riddlewalk.games.hot_potato.exact import gamblers_ruin, small_room
from strategies import circles, offsets, rooms

CUBE = [[a, b] for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]


def solved(**keys):
    tables = exact("hot_potato", **keys)
    return tables["win_probability"].set_index("seat"), tables["summary"].exact_mean_passes[0]


def test_the_published_puzzle():
    seats, mean = solved()
    assert list(seats.exact_fraction) == ["1/30"] * 30
    assert mean == 435
    assert list(seats.exact_mean_passes[[1, 15]]) == approx([299.667, 509.667], abs=1e-3)
    lengths = exact("hot_potato")["game_length"]
    passes, chances = lengths.passes_low, lengths.exact
    assert list(lengths.passes_high[:-1]) == list(passes[:-1])
    assert chances.sum() == approx(1, abs=1e-13)
    assert chances @ (passes - 435) ** 2 == approx(62_930)
    assert passes[chances.cumsum() >= 0.5].iloc[0] == 379
    assert chances[passes <= 435].sum() == approx(0.593034060330801, abs=1e-13)


def test_heads_passes_left():
    seats, mean = solved(heads="3/5")
    assert list(seats.exact[[1, 2]]) == approx([0.333335071707, 0.222223381138], abs=1e-12)
    assert seats.exact_fraction[30] == "536870912/205890058352825"
    assert mean == approx(134.99057358, abs=1e-8)
    assert list(solved(heads=0.51)[0].exact[[1, 30]]) == approx([0.056114, 0.017588], abs=1e-6)


def test_other_passes():
    seats, mean = solved(students=5, passes={-1: 1, 0: 1, 1: 1})
    assert (list(seats.exact_fraction), mean) == (["1/5"] * 5, 15)
    seats, mean = solved(students=6, passes={-2: 1, -1: 1, 1: 1, 2: 1})
    half = [0.156848894349, 0.161607874108, 0.181543231543]
    assert list(seats.exact) == approx(half + half[::-1], abs=1e-12)
    assert mean == approx(9.450423450, abs=1e-9)


def test_other_seatings():
    seats, mean = solved(seating="grid 3x3")
    assert list(seats.exact[[1, 8]]) == approx([0.060810821043, 0.256634559040], abs=1e-12)
    assert (seats.exact_fraction[4], mean) == ("17/497", approx(19.908942991, abs=1e-9))
    fractions = solved(seating=CUBE)[0].exact_fraction
    assert list(fractions[[1, 3, 7]]) == ["8483/65835", "3299/21945", "713/4389"]
    seats, mean = solved(seating="line", students=15)
    assert (list(seats.exact), mean) == ([0] * 14 + [1], 14**2)


@pytest.mark.parametrize(
    ("keys", "fraction"),
    [
        ({}, "435"),
        ({"students": 1}, "0"),
        ({"students": 3, "heads": "1/3"}, "20/7"),
        ({"students": 3, "passes": {-1: 1, 0: 3, 1: 2}}, "40/7"),
        ({"students": 5, "seating": "complete"}, "77/12"),  # 5/5 + 5/4 + 5/3 + 5/2
        ({"students": 5, "seating": "complete", "until": "everyone"}, "137/12"),
        ({"students": 15, "seating": "line"}, "196"),
        ({"seating": "grid 2x3"}, "267023/30030"),
    ],
)
def test_mean_lengths_have_fractions(keys, fraction):
    tables = exact("hot_potato", **keys)
    summary, seats = tables["summary"].iloc[0], tables["win_probability"].query("exact > 0")
    assert summary.exact_mean_passes_fraction == fraction
    assert (f"({fraction})" in summary.answer) == ("/" in fraction)
    assert summary.exact_mean_passes == approx(float(Fraction(fraction)), rel=1e-14)
    means = seats.exact_mean_passes_fraction.map(Fraction)
    assert list(map(float, means)) == approx(list(seats.exact_mean_passes), rel=1e-14)
    assert sum(means * seats.exact_fraction.map(Fraction)) == Fraction(fraction)


def check_against_brute_force(keys, moves):
    tables = exact("hot_potato", **keys)
    seats, lengths = tables["win_probability"], tables["game_length"]
    ends = literal.potato_by_brute_force(len(seats), moves)
    for row in seats.itertuples():
        won = {passes: chance for (seat, passes), chance in ends.items() if seat == row.seat}
        assert row.exact == approx(sum(won.values()), abs=1e-12)
        total = sum(passes * chance for passes, chance in won.items())
        assert np.nan_to_num(row.exact * row.exact_mean_passes) == approx(total, abs=1e-9)
    for row in lengths.head(30).itertuples():
        chance = sum(ends.get((seat, row.passes_low), 0) for seat in seats.seat)
        assert row.exact == approx(chance, abs=1e-12)


@settings(max_examples=15)
@given(st.integers(1, 7), st.fractions(0, 1, max_denominator=20))
def test_any_coin_against_brute_force(students, heads):
    weights = {-1: float(heads), 1: float(1 - heads)}
    check_against_brute_force({"students": students, "heads": heads}, lambda seat: weights)


@settings(max_examples=15)
@given(rooms(6) | circles(5))
def test_any_room_against_brute_force(keys):
    check_against_brute_force(keys, offsets(keys))


@pytest.mark.parametrize("students", [1, 2, 6])
def test_complete_against_brute_force(students):
    weights = dict.fromkeys(range(1, students + 1), 1)
    check_against_brute_force({"seating": "complete", "students": students}, lambda seat: weights)


@pytest.mark.slow
def test_sixteen_seats_with_nearly_every_link():
    pairs = list(combinations(range(16), 2))
    seats, mean = solved(seating=pairs[:-1])
    assert seats.exact.sum() == approx(1, abs=1e-12)
    assert seats.exact[14] == approx(seats.exact[15], rel=1e-12)
    assert seats.exact[15] > seats.exact[1]
    assert mean == approx(solved(seating="complete", students=15)[1], rel=0.01)


def test_floats_and_decimals_match_fractions(monkeypatch):
    grid, heads = game("hot_potato", seating="grid 3x3").room, Fraction(51, 100)
    expected = (
        np.array(small_room.solve(grid), float),
        np.array(gamblers_ruin.circle(40, heads), float),
    )
    monkeypatch.setattr(small_room, "FRACTION_SETS", 0)
    monkeypatch.setattr(gamblers_ruin, "FRACTION_DIGITS", 0)
    assert np.array(small_room.solve(grid)) == approx(expected[0], rel=1e-13)
    assert np.array(gamblers_ruin.circle(40, heads), float) == approx(expected[1], rel=1e-15)


@pytest.mark.parametrize(
    ("heads", "first", "mean"),
    [
        ("1/2", 1e-4, 49_995_000),
        ("0.50000000000000000001", 1e-4, 49_995_000),
        ("3/5", 1 / 3, 49_985),
        ("1e-40", 0, 9999),
    ],
)
def test_the_largest_class(heads, first, mean):
    seats, found = solved(students=10_000, heads=heads)
    assert (seats.exact[1], seats.exact.sum(), found) == approx((first, 1, mean), rel=1e-12)
    assert seats.exact_mean_passes.notna().all()


def test_long_games_are_binned_without_losing_any_chance():
    lengths = exact("hot_potato", students=100)["game_length"]
    assert len(lengths) < 11_000
    assert list(lengths.passes_high[:-1] + 1) == list(lengths.passes_low[1:])
    middles = (lengths.passes_low + lengths.passes_high.fillna(lengths.passes_low)) / 2
    assert (lengths.exact.sum(), lengths.exact @ middles) == approx((1, 4950), rel=1e-5)
