"""`need`, `jumps` and `overshoot`."""

from collections import Counter
from itertools import combinations, pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

import literal
from in_process import counts, game, solved
from riddlewalk import RiddlewalkError, exact, simulate, work
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.board.exact.chain import _chain
from riddlewalk.games.board.simulate import count
from riddlewalk.games.track.keys.jumps import MOST_JUMPS
from strategies import SCENARIO

CHUTES = {"board_length": 100, "jumps": SCENARIO["jumps"]}


@st.composite
def boards(draw):
    length, coins = draw(st.integers(4, 9)), draw(st.integers(1, 4))
    jumps = draw(st.dictionaries(st.integers(1, length - 1), st.integers(0, length), max_size=3))
    keys = {
        "board_length": length,
        "die": draw(st.dictionaries(st.integers(0, 4), st.integers(1, 3), min_size=2)),
        "jumps": {start: end for start, end in jumps.items() if end not in jumps},
        "overshoot": draw(st.sampled_from(["leave", "leave", "stay", "bounce"])),
        "coins": coins,
        "need": draw(st.sampled_from(["all", *range(1, coins + 1)])),
        "min_gaps": draw(st.integers(1, 2)),
        "top": draw(st.integers(1, 12)),
        "placements": [sorted(draw(st.sets(st.integers(1, length), min_size=coins)))],
    }
    try:
        game("board", **keys)
    except RiddlewalkError as error:
        assume(not any(words in str(error) for words in ("never end", "with a gap of")))
        raise
    return keys


def brute_force(keys, placement):
    ends, rolls = literal.board_by_brute_force(
        keys["die"], keys["board_length"], keys["jumps"], keys["overshoot"], placement
    )
    return ends[len(placement) if keys["need"] == "all" else keys["need"] :].sum(), rolls


@settings(max_examples=20)
@given(boards())
def test_every_exact_value_and_ranking_against_brute_force(keys):
    tables, spaces = exact("board", **keys), range(1, keys["board_length"] + 1)
    ever = [brute_force(keys | {"need": 1}, [space])[0] for space in spaces]
    assert list(tables["landing_probability"].exact) == approx(ever, abs=1e-12)
    own, rolls = brute_force(keys, keys["placements"][0])
    assert (tables["placements"].exact[0], tables["summary"].exact_mean_rolls[0]) == approx(
        (own, rolls), abs=1e-11
    )
    allowed = [
        p
        for p in combinations(spaces, keys["coins"])
        if all(b - a >= keys["min_gaps"] for a, b in pairwise(p))
    ]
    values = {p: round(round(brute_force(keys, p)[0], 14), 12) for p in allowed}
    for objective, sign in (("best", -1), ("worst", 1)):
        rows = tables["rankings"].query(f"objective == '{objective}'")
        expected = sorted(allowed, key=lambda p: sign * values[p])[: keys["top"]]
        assert list(map(tuple, rows.placement)) == expected
        assert list(rows.exact) == approx([values[p] for p in expected], abs=2e-12)
        assert list(rows.tied) == [list(values.values()).count(values[p]) > 1 for p in expected]


@settings(max_examples=12)
@given(boards(), st.integers(1, 130))
def test_the_kernels_walk_the_literal_walk(keys, walks):
    board, length = game("board", **keys).rules, keys["board_length"]
    visited, rolls = [], 0
    for dealt in deal(3, board.stream_key(), 7, 7 + walks):
        roll, spaces = literal.chooser(literal.words(dealt)), [0]
        while spaces[-1] < length:
            spaces += literal.board_move(
                spaces[-1],
                roll(dict(sorted(keys["die"].items()))),
                length,
                keys["jumps"],
                keys["overshoot"],
            )
            rolls += 1
        visited.append(set(spaces))
    found, (placement,) = count(board, board.placements, 3, range(7, 7 + walks)), board.placements
    landings = Counter(space for spaces in visited for space in spaces)
    assert list(found["landings"]) == [landings[space] for space in range(length + 1)]
    need = len(placement) if keys["need"] == "all" else keys["need"]
    assert found["survivals"][0] == sum(len(spaces & set(placement)) >= need for spaces in visited)
    assert simulate("board", trials=1, **keys)["summary"].mean_rolls[0] >= 1
    assert found.get("rolls", found["landings"][:-1]).sum() == rolls


@pytest.mark.parametrize(
    ("need", "placement", "value"),
    [(2, [6, 11, 12], 0.252818956171), ("all", [6, 12, 18], 0.046746391646)],
)
@pytest.mark.parametrize("length", [24, 1_000_000])
def test_needing_more_coins(need, placement, value, length):
    first = exact("board", need=need, board_length=length)["rankings"].iloc[0]
    assert (first.placement, first.exact) == (placement, approx(value, abs=1e-12))


def test_closing_long_gaps_loses_no_placement():
    # A jump that nothing reaches makes the same board one on which every placement is scored.
    keys = {"board_length": 400, "die": [2, 4], "need": 2, "top": 8, "min_gaps": [1, 120]}
    short, full = (exact("board", jumps=jumps, **keys)["rankings"] for jumps in ({}, {1: 3}))
    assert short[["rank", "placement"]].equals(full[["rank", "placement"]])


@pytest.mark.parametrize(
    ("overshoot", "rolls"),
    [("stay", 39.225122308), ("leave", 35.834938414), ("bounce", 43.324597442)],
)
def test_chutes_and_ladders(overshoot, rolls):
    summary = simulate("board", overshoot=overshoot, trials=200_000, **CHUTES)["summary"].iloc[0]
    assert (summary.exact_mean_rolls, summary.mean_rolls) == (
        approx(rolls, abs=1e-9),
        approx(rolls, rel=0.01),
    )
    assert summary.verdict == "agrees" and f"{rolls:.2f} rolls" in summary.answer


def test_its_likeliest_spaces():
    rows = exact("board", overshoot="stay", coins=1, **CHUTES)["rankings"]
    assert list(rows.placement[:2]) == [[100], [44]]
    assert list(rows.exact[:2]) == [1, approx(0.619804346293, abs=1e-12)]


def test_the_verdict_sees_wrong_rolls_that_change_no_landing():
    judged, played = (
        game("board", die=die, overshoot="stay", **CHUTES)
        for die in ("d6", {0: 1} | dict.fromkeys(range(1, 7), 3))
    )
    pieces = solved(judged)
    counted = counts(played, range(200_000), pieces=pieces)
    assert work.tables(judged, pieces, counted)["summary"].verdict[0] == "disagrees"


def test_mean_rolls_is_null_where_walks_stop_at_the_horizon():
    short, long = (
        simulate("board", board_length=n, trials=2000)["summary"].iloc[0] for n in (1000, 1001)
    )
    assert short.mean_rolls == approx(short.exact_mean_rolls, rel=0.002)
    assert long.mean_rolls != long.mean_rolls and long.exact_mean_rolls == approx(
        short.exact_mean_rolls + 2 / 7
    )


def test_a_tie_for_first_place_is_told_even_with_one_row():
    assert "4, 5 and 6 (tied" in exact("board", coins=6, top=1)["summary"].answer[0]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"die": "2d6", "overshoot": "stay", "board_length": 30}, "never end.*space 29"),
        ({"die": "d2", "jumps": {7: 1, 8: 2}, "board_length": 30}, "never end.*space 6"),
        ({"jumps": {4: 14, 14: 2}}, "ends on 14, where another starts"),
        ({"jumps": {4: 4}}, "goes nowhere"),
        ({"jumps": {4: 1001}}, "does not fit"),
        ({"jumps": {1000: 4}}, "does not fit"),
        ({"jumps": {4: 5}, "board_length": 1e6}, "2,000 spaces"),
        ({"overshoot": "bounce", "die": "d20", "board_length": 10}, "past the start"),
        ({"overshoot": "wrap"}, "leave, stay, bounce"),
        ({"need": 4}, "more than the 3 coins"),
        ({"need": 2, "placements": [[5]]}, "fewer coins than need"),
        ({"jumps": {4: 14}, "coins": 5}, "has to be scored.*Lower `coins`"),
        ({"need": 2, "coins": 100}, "Lower `coins`"),
        (
            {"die": "d2", "jumps": dict.fromkeys(range(3, 99, 3), 1), "board_length": 100},
            "comes back to space",
        ),
    ],
    ids=lambda each: str(each)[:40],
)
def test_what_cannot_be_played_or_proven_is_refused_with_the_settings(keys, words):
    with pytest.raises(RiddlewalkError, match=words):
        game("board", **keys)


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ({"board_length": "1502..2001"}, "2,000 spaces"),
        ({"board_length": [*range(1999, 1900, -1), 15]}, "does not fit"),
        ({"board_length": "1900..1999", "coins": [1, 5]}, "has to be scored"),
        ({"board_length": "1900..1999", "need": [1, 4]}, "more than the"),
    ],
)
def test_a_sweep_over_a_limit_is_refused_before_any_point_is_solved(sweep, words):
    _chain.cache_clear()
    with pytest.raises(RiddlewalkError, match=words):
        exact("board", jumps={4: 14, 16: 6}, sweep=sweep)
    assert _chain.cache_info().misses == 0


@pytest.mark.parametrize("name", ["board", "race"])
def test_too_many_jumps_are_refused_before_the_rest_are_read(name):
    jumps = {2 * n + 1: 0 for n in range(MOST_JUMPS)} | {2: "not even a space"}
    with pytest.raises(RiddlewalkError, match=f"over {MOST_JUMPS:,} jumps"):
        game(name, jumps=jumps)
