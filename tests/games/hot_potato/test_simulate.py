import os
import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import literal
from in_process import game
from riddlewalk import simulate
from riddlewalk.chance.dealing import block_stream
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.hot_potato.best_seats import mirrored
from riddlewalk.games.hot_potato.simulate import play, room_kernel, sample, small_room_kernel
from strategies import circles, offsets, rooms


def coin_game(students, heads, dealt):
    tosses = literal.tosses(literal.words(dealt), heads)
    return literal.hot_potato(students, lambda seat: seat - 1 if next(tosses) else seat + 1)


def room_game(students, moves, dealt):
    choose = literal.chooser(literal.words(dealt))
    return literal.hot_potato(students, lambda seat: seat + choose(moves(seat)))


def check_kernel(keys, literal_game, games):
    rules = game("hot_potato", **keys).room
    dealt = deal(5, rules.stream_key(), 0, games)
    expected = [literal_game(rules.students, words) for words in dealt]
    winners, lengths = play(rules, dealt)
    assert list(winners) == [winner for winner, _ in expected]
    assert list(lengths) == [len(holders) - 1 for _, holders in expected]
    steps, seats = sample.sample_path(rules, dealt, lengths[0])
    assert list(seats) == [expected[0][1][step] for step in steps]
    assert steps[-1] == lengths[0]


def test_games_are_dealt_from_numpys_stream():
    words = block_stream(9, "rules", 2).random_raw((10, 3))
    assert (deal(9, "rules", 2 * 65_536 + 4, 2 * 65_536 + 10) == words[4:]).all()


@pytest.mark.parametrize(
    ("students", "heads", "games"),
    [
        (1, "1/2", 300),
        (2, "1/2", 300),
        (30, "1/2", 700),  # more games than lanes
        (65, "1/2", 40),
        (130, "1/2", 10),
        (300, "1/2", 3),  # wider than a byte
        (12, "0.51", 500),
        (12, "3/4", 100),
        (65, "1", 3),
        (66, "0", 3),
        (129, "0", 3),
        (400, "0.97", 20),
        (400, "1/30", 20),
    ],
)
def test_coin_kernel_plays_the_literal_game(students, heads, games):
    keys = {"students": students, "heads": heads}
    check_kernel(keys, lambda n, dealt: coin_game(n, Fraction(heads), dealt), games)


@settings(max_examples=20)
@given(rooms(12) | circles(12))
def test_room_kernel_plays_the_literal_game(keys):
    check_kernel(keys, lambda n, dealt: room_game(n, offsets(keys), dealt), 30)


@pytest.mark.parametrize("until", ["one_left", "everyone"])
@pytest.mark.parametrize(
    "keys",
    [
        {"seating": "grid 5x6"},
        {"seating": "grid 7x9", "neighbours": 8},
        {"students": 2, "passes": {0: 1, 1: 2}},
    ],
)
def test_the_kernel_for_small_rooms_plays_the_very_games_of_the_general_one(
    monkeypatch, keys, until
):
    room, dealt = game("hot_potato", until=until, **keys).room, deal(1, "any", 0, 3001)
    assert small_room_kernel.suits(room_kernel.arrange(room))
    fast = play(room, dealt)
    monkeypatch.setattr(small_room_kernel, "suits", lambda moves: False)
    assert np.array_equal(fast, play(room, dealt))


def test_room_kernel_with_more_choices_than_a_byte_has():
    weights = dict.fromkeys(range(1, 301), 1)
    keys = {"seating": "complete", "students": 300}
    check_kernel(keys, lambda n, dealt: room_game(n, lambda seat: weights, dealt), 2)


@settings(max_examples=10)
@given(rooms(9) | circles(9))
def test_simulation_agrees_with_exact_in_random_rooms(keys):
    assert simulate("hot_potato", trials=20_000, **keys)["summary"].verdict[0] == "agrees"


@given(st.integers(1, 700))
@settings(max_examples=5)
def test_every_trial_is_played(trials):
    tables = simulate("hot_potato", students=5, trials=trials)
    assert tables["win_probability"].wins.sum() == tables["game_length"].games.sum() == trials


def test_a_coin_is_the_same_game_in_either_spelling():
    by_heads = simulate("hot_potato", heads="60%", trials=1000)
    for name, table in simulate("hot_potato", passes={1: 4, -1: 6, 0: 0}, trials=1000).items():
        assert table.equals(by_heads[name])


def test_a_long_sample_game_is_thinned_but_keeps_every_first_hold():
    tables = simulate("hot_potato", students=2000, trials=1)
    path, seats = tables["sample_path"], tables["win_probability"]
    assert len(path) <= sample.MOST_STEPS + 2001 < path.step.iloc[-1]
    assert path.step.is_monotonic_increasing and path.step.is_unique
    assert set(range(2001)) - set(path.seat) == set(seats.seat[seats.wins == 1])
    assert path.step.iloc[-1] == tables["summary"].mean_passes[0]


def test_without_an_exact_answer_a_best_seat_is_named_only_when_it_shows():
    few = simulate("hot_potato", seating="grid 5x6", exact_seconds=0, trials=2000)
    assert few["win_probability"].exact.isna().all()
    assert few["summary"].verdict[0] == "no exact answer"
    assert np.isnan(few["summary"].p_value[0])
    assert not re.search(r"seats? \d", few["summary"].answer[0])
    assert "±" in few["summary"].answer[0]
    assert few["summary"].best_seat.isna().all()
    many = simulate("hot_potato", seating="grid 5x6", exact_seconds=0, trials=500_000)
    assert many["summary"].best_seat[0] == 29 and "seat 29" in many["summary"].answer[0]


def test_seats_that_mirror_each_other_tie():
    legs = [[0, 1], [0, 2], [1, 3], [2, 4]] + [[0, seat] for seat in range(5, 18)]
    summary = simulate("hot_potato", seating=legs, exact_seconds=0, trials=20_000)["summary"]
    assert "3 and 4" in summary.answer[0]
    assert summary.best_seat[0] == 3


@pytest.mark.parametrize(
    ("keys", "a", "b", "expected"),
    [
        ({"seating": "grid 5x5"}, 4, 20, True),
        ({"seating": "grid 5x5"}, 4, 24, False),
        ({"seating": "grid 5x6"}, 1, 6, False),
        ({"passes": {-2: 1, -1: 1, 1: 1, 2: 1}}, 3, 28, True),
        ({"passes": {-2: 1, -1: 1, 1: 1, 2: 2}}, 3, 28, False),
        ({"seating": [[0, 1], [0, 2], [1, 3]]}, 1, 2, False),
    ],
)
def test_mirrored(keys, a, b, expected):
    assert mirrored(game("hot_potato", **keys).room, a, b) == expected


@pytest.mark.slow
def test_counts_do_not_depend_on_the_processors_vector_width(tmp_path):
    script = """import riddlewalk
for heads in (0.5, 0.51):
    print(riddlewalk.simulate("hot_potato", heads=heads, trials=3000)["win_probability"].to_csv())
"""
    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_LOOP_VECTORIZE": "0",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    native, scalar = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | changes)
        for changes in ({}, plain)
    )
    assert native == scalar
