"""The race's exact tables."""

import re

import icepool
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

import literal
from riddlewalk import RiddlewalkError, exact
from strategies import CHUTES, races

pytestmark = pytest.mark.filterwarnings("ignore:miss_turns")

EVERY_RULE = {"roll_again": [6], "miss_turns": {44: 2, 31: 1}, "overshoot": "bounce"}


@pytest.mark.parametrize(
    ("keys", "chances", "mean", "median", "most", "fewest"),
    [
        ({}, [1], 39.225122308, 32, 89, 7),
        ({}, [0.50791159, 0.49208841], 26.330956642, 23, 52, 7),
        ({}, [0.34298851, 0.33323056, 0.32378092], 21.728050506, 20, 40, 7),
        ({}, [0.26007884, 0.25322466, 0.24657453, 0.24012197], 19.266974750, 18, 34, 7),
        ({"roll_again": [6]}, [0.50932654, 0.49067346], 21.904385578, 19, 44, 1),
        (EVERY_RULE, [0.34256166, 0.33324081, 0.32419753], 20.497797720, 18, 40, 2),
    ],
)
def test_chutes_and_ladders(keys, chances, mean, median, most, fewest):
    tables = exact("race", players=len(chances), **CHUTES | keys)
    summary, lengths = tables["summary"].iloc[0], tables["game_length"]
    assert list(tables["win_probability"].exact) == approx(chances, abs=1e-8)
    assert summary.exact_mean_rounds == approx(mean, abs=1e-9)
    assert (summary.median_rounds, summary.rounds_95) == (median, most)
    assert summary.fewest_rounds == lengths.rounds_low[0] == fewest
    assert lengths.exact.sum() == approx(1, abs=1e-13)


def test_its_shortest_and_likeliest_games():
    alone = exact("race", players=1, **CHUTES)["game_length"].set_index("rounds_low").exact
    assert (alone[7], alone.idxmax()) == (approx(0.001511060, abs=1e-9), 22)
    sixes = exact("race", roll_again=[6], **CHUTES)["game_length"]
    assert sixes.exact[0] == approx(1.8e-10, abs=0.05e-10)


def test_its_jumps_and_its_answer():
    tables = exact("race", **CHUTES)
    without = tables["jump_effects"].set_index("space").exact_mean_turns_without
    assert list(without[[80, 28, 87, 56]]) == approx(
        [58.990822990, 49.601414139, 31.941305224, 39.238718798], abs=1e-9
    )
    assert tables["summary"].exact_mean_turns[0] == approx(39.225122308, abs=1e-9)
    answer = tables["summary"].answer[0]
    for fact in ("100 spaces", "26.3 rounds", "round 23", "round 52", "50.8%", "from 80 to 100"):
        assert fact in answer
    assert "11.6 rounds" in answer
    rounds = tables["jump_effects"].set_index("space").exact_mean_rounds_without
    assert list(rounds[[80, 28, 87, 56]]) == approx(
        [37.885985708, 32.437019252, 23.337862908, 26.303811826], abs=1e-9
    )
    alone = exact("race", players=1, **CHUTES)["summary"].answer[0]
    assert "39.2 rounds" in alone and "19.8 rounds" in alone


@pytest.mark.parametrize(
    ("players", "sd", "likeliest", "turns"),
    [
        (1, 25.224957113, 22, 39.225122308),
        (2, 13.488722303, 18, 52.154001690),
        (4, 7.758924469, 14, 75.534638638),
    ],
)
def test_its_spread_its_likeliest_length_and_its_turns(players, sd, likeliest, turns):
    summary = exact("race", players=players, **CHUTES)["summary"].iloc[0]
    assert (summary.exact_sd_rounds, summary.likeliest_rounds) == (approx(sd, abs=2e-9), likeliest)
    assert summary.exact_mean_total_turns == approx(turns, abs=1e-9)


def test_its_turns_left():
    left = exact("race", **CHUTES)["turns_left"].set_index("space").exact_turns_left
    assert list(left.index) == [space for space in range(100) if space not in CHUTES["jumps"]]
    assert list(left[[2, 27, 50, 79, 94, 99]]) == approx(
        [39.696406120, 34.963393966, 28.415023125, 20.520344680, 12.093836529, 6], abs=1e-9
    )


def test_the_edition_with_a_chute_on_48():
    jumps = {48 if start == 47 else start: end for start, end in CHUTES["jumps"].items()}
    tables = exact("race", sweep={"players": "2..4"}, **CHUTES | {"jumps": jumps})
    table = tables["win_probability"]
    assert tables["summary"].exact_mean_total_turns[0] == approx(52.518789, abs=1e-6)
    assert list(table.exact[table.player == 1]) == approx([0.50780, 0.34286, 0.25995], abs=5e-6)


@settings(max_examples=12)
@given(races(longest=6, most_players=2) | races(longest=3, most_players=3))
def test_the_race_against_a_solve_over_all_tokens_at_once(keys):
    assume(literal.race_always_ends(keys))
    tables = exact("race", **keys)
    summary, table = tables["summary"].iloc[0], tables["game_length"]
    chances, lengths, mean = literal.race_by_brute_force(keys, summary.rounds_95 + 1)
    assert list(tables["win_probability"].exact) == approx(chances, abs=1e-11)
    assert summary.exact_mean_rounds == approx(mean, rel=1e-10)
    found = table.set_index("rounds_low").exact.reindex(range(1, len(lengths) + 1), fill_value=0)
    assert list(found) == approx(lengths, abs=1e-11)
    firsts = 1 + np.searchsorted(np.cumsum(lengths), [1e-13, 0.5 - 1e-13, 0.95 - 1e-13])
    assert [summary.fewest_rounds, summary.median_rounds, summary.rounds_95] == list(firsts)
    for row in tables["jump_effects"].itertuples():
        fewer = keys | {"jumps": {a: b for a, b in keys["jumps"].items() if a != row.space}}
        ends = literal.race_always_ends(fewer)
        without = literal.race_by_brute_force(fewer, 0)[2] if ends else np.nan
        assert row.exact_mean_rounds_without == approx(without, rel=1e-10, nan_ok=True)
    lengths = np.array(literal.race_by_brute_force(keys, 20 * summary.rounds_95)[1])
    spread = lengths @ (np.arange(1, len(lengths) + 1) - mean) ** 2
    assert summary.exact_sd_rounds**2 == approx(spread, rel=1e-8, abs=1e-9)
    assert summary.likeliest_rounds == 1 + np.argmax(lengths > lengths.max() - 1e-13)


@settings(max_examples=20)
@given(races(longest=14))
def test_a_lone_token_against_solving_each_board_afresh(keys):
    if not literal.race_always_ends(keys):
        with pytest.raises(RiddlewalkError, match="never end"):
            exact("race", **keys)
        return
    tables, mean = exact("race", **keys), literal.race_by_brute_force(keys, 0)[2]
    assert tables["summary"].exact_mean_turns[0] == approx(mean, rel=1e-10)
    for row in tables["jump_effects"].itertuples():
        fewer = keys | {"jumps": {a: b for a, b in keys["jumps"].items() if a != row.space}}
        ends = literal.race_always_ends(fewer)
        without = literal.race_by_brute_force(fewer, 0)[2] if ends else np.nan
        assert row.exact_mean_turns_without == approx(without, rel=1e-10, nan_ok=True)
        track = [keys[key] for key in ("die", "board_length", "jumps", "overshoot")]
        hits, _ = literal.board_by_brute_force(*track, [row.space], keys["start"])
        assert row.exact_taken == approx(hits[1], abs=1e-11)
    for space, turns in tables["turns_left"].to_numpy()[:: 1 + keys["board_length"] // 5]:
        there = keys | {"start": int(space)}
        mean = (
            literal.race_by_brute_force(there, 0)[2] if literal.race_always_ends(there) else np.nan
        )
        assert turns == approx(mean, rel=1e-10, nan_ok=True)


def test_a_lone_token_against_icepool():
    def move(space, roll):
        return space if space + roll > 100 else CHUTES["jumps"].get(space + roll, space + roll)

    spaces, finished = icepool.Die([0]), [0]
    for _ in range(20):
        spaces = icepool.map(move, spaces, icepool.d6)
        finished.append(float(spaces.probability(100)))
    lengths = exact("race", players=1, **CHUTES)["game_length"].query("rounds_low <= 20")
    assert list(lengths.exact) == approx(np.diff(finished)[6:], rel=1e-12)


def test_a_game_with_no_luck_has_one_closed_row():
    tables = exact("race", board_length=10, die=[3], players=3, miss_turns={6: 2})
    assert tables["game_length"].to_numpy().tolist() == [[6, 6, 1]]
    assert list(tables["win_probability"].exact) == [1, 0, 0]
    assert re.findall(r"wins (\S+%)", tables["summary"].answer[0]) == ["100%", "0%"]


def test_a_win_that_is_only_all_but_certain_is_not_called_certain():
    tables = exact("race", board_length=1, die={0: 1, 1: 10**17}, players=3)
    assert re.findall(r"wins (\S+%)", tables["summary"].answer[0]) == [">99.9%", "<0.1%"]


@given(st.integers(1, 12))
def test_exactly_half_over_is_the_median(half):
    keys = {"board_length": half + 1, "die": f"d{2 * half}", "players": 1}
    assert exact("race", **keys)["summary"].median_rounds[0] == 1


def test_a_turn_that_goes_on_until_the_game_is_won():
    tables = exact("race", roll_again=[1, 2, 3, 4, 5, 6], **CHUTES)
    assert list(tables["win_probability"].exact) == approx([1, 0], abs=1e-12)
    assert list(tables["jump_effects"].exact_mean_turns_without) == approx([1] * 19)
    assert not re.search(r"from \d+ to \d+", tables["summary"].answer[0])


def test_long_games_are_in_ranges_that_add_up():
    tables = exact("race", board_length=3, die=[1, 2], miss_turns={1: 100_000}, players=2)
    lengths, summary = tables["game_length"], tables["summary"].iloc[0]
    assert list(lengths.rounds_low[1:]) == list(lengths.rounds_high[:-1] + 1)
    assert list(lengths.exact[lengths.exact > 0]) == [0.75, 0.25]
    assert (summary.median_rounds, summary.rounds_95) == (2, 100_003)


def test_the_shortest_game_is_known_where_its_chance_is_too_small_for_a_float():
    tables = exact("race", board_length=6000)
    assert tables["summary"].fewest_rounds[0] == 1000 and tables["game_length"].exact[0] == 0


def test_a_mean_without_a_jump_is_accurate_however_long():
    # From just past one chute, a d2 passes the next only by rolling 1 and then 2, in turn.
    def without(chutes):
        jumps = {1: 3 * chutes + 2, 2: 3 * chutes + 2} | {3 * n + 3: 4 for n in range(1, chutes)}
        keys = {"board_length": 3 * chutes + 2, "die": "d2", "jumps": jumps}
        return exact("race", players=1, **keys)["jump_effects"].exact_mean_turns_without[1]

    assert without(101) > 1e60 and without(101) / without(100) == approx(4, rel=1e-9)


def test_a_jump_that_the_game_needs_has_no_mean_without_it():
    tables = exact("race", board_length=30, die="2d6", overshoot="stay", jumps={29: 5, 4: 20})
    assert list(tables["jump_effects"].exact_mean_turns_without.isna()) == [False, True]
    assert re.search("from 29 to 5.* never end", tables["summary"].answer[0])


@pytest.mark.parametrize(
    "keys", [{"players": 20, "die": [0] + [1] * 9}, {"players": 2, "die": {0: 1, 1: 10**20}}]
)
def test_a_game_that_is_all_but_certain_is_not_called_so(keys):
    answer = exact("race", board_length=1, **keys)["summary"].answer[0]
    assert "100" not in answer and "1.0 rounds" in answer


def test_a_small_edge_is_not_rounded_onto_a_half():
    tables = exact("race", board_length=1, die={0: 1999, 1: 1})
    assert "wins 50.01%" in tables["summary"].answer[0]


def test_the_spread_of_a_long_game_keeps_its_digits():
    keys = {"board_length": 2, "die": [0, 1], "miss_turns": {1: 500_000}, "players": 1}
    assert exact("race", **keys)["summary"].exact_sd_rounds[0] == approx(2, abs=1e-8)


def test_a_large_board_leaves_the_rounds_empty_and_says_so():
    jumps = {n: n + 35 * (-1) ** n for n in range(41, 1500, 3)}
    tables = exact("race", board_length=1600, jumps=jumps)
    effects = tables["jump_effects"]
    assert effects.exact_mean_rounds_without.isna().all() and effects.exact_mean_turns_without.all()
    assert "lone token" in tables["summary"].answer[0]


def test_a_mean_that_rests_on_a_rare_and_endless_detour_is_left_empty_and_not_cut_short():
    jumps = {1: 120, 2: 120} | dict.fromkeys(range(6, 119, 3), 4)
    effects = exact("race", board_length=120, die="d2", jumps=jumps, players=20)["jump_effects"]
    assert list(effects.exact_mean_rounds_without.isna()) == [True, True] + [False] * 38
