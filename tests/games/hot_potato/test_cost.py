"""What is announced, limited and requested rests on an estimate of a game's length."""

from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from in_process import counts, game
from riddlewalk import RiddlewalkError
from strategies import rooms

FACTOR = 4


def check(games, **keys):
    potato = game("hot_potato", **keys)
    measured = counts(potato, range(games), pieces=[])["passes"].sum() / games
    assert 1 / FACTOR < (potato.cost.steps + 1) / (measured + 1) < FACTOR


def test_a_run_whose_passes_would_overflow_their_counter_is_refused():
    with pytest.raises(RiddlewalkError, match="trials"):
        game("hot_potato", students=10_000, trials=10**12)
    assert game("hot_potato", students=1000, trials=10**12)


def clique(seats):
    return list(combinations(range(seats), 2))


def path(first, last):
    return [(seat, seat + 1) for seat in range(first, last)]


@pytest.mark.parametrize(
    "keys",
    [
        {"students": 29, "passes": {15: 100_000, 1: 1, -1: 1}},
        {"students": 299, "passes": {100: 1000, 1: 1}},
        {"students": 500, "passes": {1: 1, 500: 1, 0: 5}},
        {"students": 2000, "passes": {1: 1000, 2: 1}},
        {"students": 2000, "passes": {1: 1, 2: 1}},
        {"students": 2000, "passes": {-45: 1, -1: 1, 1: 1, 45: 1}},
        {"students": 2000, "heads": 0.52},
        {"students": 300, "seating": "complete"},
        {"students": 300, "seating": "line"},
        {"seating": "grid 20x20"},
        {"seating": "grid 40x40"},
        {"seating": "grid 2x300"},
        {"seating": clique(80) + path(79, 80)},
        {"seating": clique(60) + path(59, 120)},
        {"seating": [(119 - a, 119 - b) for a, b in clique(60) + path(59, 119)]},
        {"seating": [(0, seat) for seat in range(1, 200)]},
        {"seating": [(seat // 2, seat) for seat in range(1, 300)]},
    ],
    ids=lambda keys: str(keys)[:60],
)
def test_hard_cases_against_measured_games(keys):
    check(10, **keys)


@settings(max_examples=20)
@given(rooms(60))
def test_random_rooms_against_measured_games(keys):
    check(200, **keys)


@settings(max_examples=30)
@given(
    st.integers(1, 120),
    st.dictionaries(
        st.integers(-130, 130), st.sampled_from([1, 2, 30, 1000]), min_size=1, max_size=4
    ),
)
def test_random_passes_against_measured_games(students, passes):
    try:
        assume(game("hot_potato", students=students, passes=passes).cost.steps < 1e6)
    except RiddlewalkError:
        assume(False)
    check(60, students=students, passes=passes)
