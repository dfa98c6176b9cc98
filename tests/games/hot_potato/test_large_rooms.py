"""The sums over sets of students, the plain cases in any spelling, and the budget."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import riddlewalk
from in_process import game
from riddlewalk.games.hot_potato.exact import large_room, methods, small_room, subsets
from riddlewalk.games.hot_potato.exact.methods import recognise
from strategies import circles, rooms

UNTIL = st.sampled_from(["one_left", "everyone"])
SLOW = pytest.mark.slow
DIAGONALS = {"seating": "grid 5x6", "neighbours": 8}
STEPS = {-2: 1, -1: 1, 1: 1, 2: 1}


def solved(**keys):
    tables = riddlewalk.exact("hot_potato", **keys)
    return tables["win_probability"].set_index("seat"), tables["summary"].exact_mean_passes[0]


def check_against_the_small_solver(room, chances, by_winner, mean):
    expected, passes = np.array(small_room.solve(room), float)
    assert chances == approx(expected, abs=2e-12)
    assert list(np.equal(chances, 0)) == list(expected == 0)
    assert mean == approx(passes.sum(), rel=1e-10)
    often = expected > 1e-6
    assert np.array(by_winner)[often] == approx(passes[often] / expected[often], rel=1e-4)
    assert np.nan_to_num(np.multiply(by_winner, expected))[often] == approx(
        passes[often], abs=1e-9 * mean
    )


@settings(max_examples=15)
@given(
    (rooms(11) | circles(9)).filter(
        lambda keys: keys.get("students", len(keys.get("seating", ()))) > 1
    ),
    UNTIL,
)
def test_random_small_rooms_against_the_small_solver(keys, until):
    room = game("hot_potato", until=until, **keys).room
    if room.students > 1:
        check_against_the_small_solver(
            room, *large_room.merge(room, [large_room.solve_part(room, 1, 1)])
        )


@pytest.mark.parametrize(
    "keys",
    [
        {"seating": "grid 4x4", "until": "everyone"},
        {"seating": [[seat // 2, seat] for seat in range(1, 16)] + [[7, 9]]},
        {"students": 15, "passes": {1: 1_000_000, 3: 1, 0: 5}},
        {"students": 14, "passes": {3: 2, 5: 1}},
    ],
    ids=str,
)
def test_rooms_with_a_tree_above_the_blocks_in_three_pieces(keys):
    room = game("hot_potato", **keys).room
    parts = [large_room.solve_part(room, part, 3) for part in (1, 2, 3)]
    check_against_the_small_solver(room, *large_room.merge(room, parts))


@pytest.mark.parametrize(
    ("keys", "chances", "mean"),
    [
        (
            {"seating": "grid 5x6"},
            {5: 0.1449223969, 14: 0.0082743342, 29: 0.1504015040},
            172.2940648,
        ),
        pytest.param(DIAGONALS, {29: 0.1650282714}, 145.6980028, marks=SLOW),
        pytest.param(
            {"passes": STEPS}, {1: 0.0189722636, 15: 0.0404524774}, 210.8225250, marks=SLOW
        ),
    ],
    ids=str,
)
def test_real_classes_are_solved_by_default_and_agree_with_simulation(keys, chances, mean):
    tables = riddlewalk.simulate("hot_potato", trials=300_000, **keys)
    seats, summary = tables["win_probability"].set_index("seat"), tables["summary"].iloc[0]
    assert dict(seats.exact[list(chances)]) == approx(chances, abs=1e-10)
    assert (summary.exact_mean_passes, summary.verdict) == (approx(mean, abs=1e-7), "agrees")
    assert list(seats.mean_passes) == approx(list(seats.exact_mean_passes), rel=0.04)
    assert (summary.best_seat, summary.best_chance) == (max(chances), seats.exact[max(chances)])


def test_the_error_where_nothing_is_cut_and_the_answer_is_known():
    room = game("hot_potato", seating="complete", students=25).room
    stopping_there, timed, stopping = np.array(large_room.solve_part(room, 1, 1))[:, 1:]
    mean = 25 * sum(1 / k for k in range(2, 26))
    assert -stopping_there == approx(np.full(25, 1 / 25), abs=large_room.ERROR / 3)
    assert stopping - timed == approx(np.full(25, mean / 25), abs=large_room.ERROR * mean / 3)


def test_seats_that_cannot_win_have_exactly_0_in_a_sparse_room_of_64():
    links = [[seat, seat + 1] for seat in range(61)] + [[20, 62], [40, 63], [0, 5]]
    tables = riddlewalk.simulate("hot_potato", seating=links, trials=20_000)
    seats = tables["win_probability"]
    assert list(seats.seat[seats.exact != 0]) == [1, 2, 3, 4, 61, 62, 63]
    assert seats.exact_mean_passes[seats.exact == 0].isna().all()
    assert tables["summary"].verdict[0] == "agrees"


@pytest.mark.slow
def test_pieces_are_even_and_together_are_what_was_counted():
    potato = game("hot_potato", seating="grid 6x6")
    pieces, tree = potato.pieces(), subsets.Tree(potato.room)
    blocks = [tree.blocks(piece.part, piece.parts) for piece in pieces]
    sizes, together = list(map(len, blocks)), np.vstack(blocks)
    assert len(pieces) > 2 and max(sizes) < 1.25 * min(sizes)
    assert (
        len(set(together.view("V16").ravel().tolist())) == len(together) == len(tree.blocks(1, 1))
    )
    assert methods.counted_seconds(potato.room) == approx(
        len(together) * subsets.BLOCK_SECONDS, rel=0.1
    )


def test_the_densest_room_of_32_seats_is_within_the_default_budget():
    assert game("hot_potato", seating=list(combinations(range(32), 2))[1:]).pieces()


def test_over_the_budget_the_answer_names_the_setting_that_buys_it():
    keys = DIAGONALS
    with pytest.warns(UserWarning, match="`exact_seconds: 4`"):
        assert solved(exact_seconds=1, **keys)[0].exact.isna().all()
    assert game("hot_potato", exact_seconds=4, **keys).pieces()
    assert not game("hot_potato", exact_seconds=3, **keys).pieces()
    tables = riddlewalk.simulate("hot_potato", seating="grid 9x9", exact_seconds=1e9, trials=9)
    assert tables["summary"].verdict[0] == "no exact answer"
    assert "64 seats" in tables["summary"].answer[0]


def ring(seats, stride=1):
    return [[seat * stride % seats, (seat + 1) * stride % seats] for seat in range(seats)]


def spellings(n):
    """Plain rooms of n students, for an even n."""
    return [
        {"students": n, "passes": {-1: 1, 0: 2, 1: 1}},
        {"students": n, "passes": {1: 3, n: 2}},
        {"students": n, "passes": {2: 3, -2: 1, 0: 1}},
        {"students": n, "passes": dict.fromkeys(range(-n // 2, n // 2 + 1), 1)},
        {"seating": ring(n + 1, 2)},
        {"seating": list(combinations(range(n + 1), 2))},
        {"students": n, "seating": "line"},
        {"seating": f"grid {n + 1}x1"},
        {"seating": ring(n + 1, 2)[1:]},
        {"seating": ring(n + 1)[:1] + ring(n + 1)[2:]},
        {"seating": ring(n + 1)[: n // 2] + ring(n + 1)[n // 2 + 1 :]},
    ]


@pytest.mark.parametrize("until", ["one_left", "everyone"])
@pytest.mark.parametrize("keys", spellings(2)[:5] + spellings(4), ids=lambda keys: str(keys)[:50])
def test_closed_forms_against_the_small_solver(keys, until):
    room = game("hot_potato", until=until, **keys).room
    chances, passes = small_room.solve(room)
    seats, mean = solved(until=until, **keys)
    assert recognise(room) and list(map(Fraction, seats.exact_fraction)) == chances
    assert list((seats.exact * seats.exact_mean_passes).fillna(0)) == approx(passes, rel=1e-13)
    assert mean == approx(float(sum(passes)), rel=1e-13)


@pytest.mark.parametrize("keys", spellings(160), ids=lambda keys: str(keys)[:50])
def test_plain_rooms_of_any_size_agree_with_simulation(keys):
    assert riddlewalk.simulate("hot_potato", trials=100, **keys)["summary"].verdict[0] == "agrees"


def test_pauses_change_no_winner():
    seats, mean = solved(students=19, passes={-1: 1, 0: 2, 1: 1})
    assert (set(seats.exact_fraction), mean) == ({"1/19"}, 342)


def test_published_cover_times():
    cube = [[a, b] for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]
    assert solved(until="everyone")[1] == 465
    assert solved(until="everyone", seating=cube)[1] == 1996 / 95
    assert solved(until="everyone", seating="grid 3x3")[1] == approx(31.166914297, abs=1e-9)


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"students": 1},
        {"heads": 0.7},
        {"heads": 1},
        {"seating": "complete"},
        {"seating": "line"},
        {"seating": "grid 4x5"},
        {"seating": "grid 1x2"},
        {"students": 5, "passes": {-1: 1, 0: 1, 2: 1}},
    ],
    ids=str,
)
def test_playing_on_until_everyone_gives_the_same_winners_and_agrees(keys):
    short, long = (
        riddlewalk.simulate("hot_potato", trials=30_000, until=until, **keys)
        for until in ("one_left", "everyone")
    )
    assert long["win_probability"].wins.equals(short["win_probability"].wins)
    assert long["summary"].verdict[0] == "agrees"
    assert long["summary"].mean_passes[0] == approx(long["summary"].exact_mean_passes[0], rel=0.02)
    assert long["sample_path"][: len(short["sample_path"])].equals(short["sample_path"])
    assert long["sample_path"].seat.nunique() == len(long["win_probability"]) + 1
    lengths = long["game_length"].dropna()
    if len(lengths):
        assert lengths.exact @ lengths.passes_low == approx(
            long["summary"].exact_mean_passes[0], rel=1e-3
        )
