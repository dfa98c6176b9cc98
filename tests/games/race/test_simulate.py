"""The race's simulator and its verdict."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given, settings

import literal
from in_process import counts, game, solved
from riddlewalk import simulate, work
from riddlewalk.chance.batches import added
from riddlewalk.chance.sfc64 import deal
from riddlewalk.config.keys import MOST_TRIALS
from riddlewalk.games.race.limits import LONGEST_GAME
from strategies import CHUTES, races

pytestmark = pytest.mark.filterwarnings("ignore:miss_turns")


def verdict(judged, counted):
    return work.tables(judged, solved(judged), counted)["summary"].verdict[0]


@settings(max_examples=20)
@given(races(longest=14, most_players=5))
def test_the_kernel_plays_the_literal_game(keys):
    assume(literal.race_always_ends(keys))
    race = game("race", **keys)
    played = [
        literal.race(keys, literal.words(dealt)) for dealt in deal(3, race.shard_settings(), 7, 107)
    ]
    found = counts(race, range(7, 107), seed=3, pieces=[])
    winners, rounds = zip(*played, strict=True)
    assert list(found["wins"]) == [winners.count(player) for player in range(keys["players"])]
    assert {row: found["lengths"][row] for row in found["lengths"].nonzero()[0]} == Counter(rounds)
    assert found["rounds"][0] == sum(rounds)


def test_rolls_that_the_top_bits_do_not_settle():
    # Only the two rare faces move the token, and neither has a value of the top bits to itself.
    keys = {"board_length": 2, "die": {0: 5000, 1: 1, 2: 1, 3: 3000}, "overshoot": "stay"}
    keys |= {"jumps": {}, "players": 2, "start": 0, "roll_again": [1], "miss_turns": {}}
    race = game("race", **keys)
    played = [
        literal.race(keys, literal.words(dealt)) for dealt in deal(3, race.shard_settings(), 0, 9)
    ]
    found = counts(race, range(9), seed=3, pieces=[])
    assert [found["wins"][1], found["rounds"][0]] == np.sum(played, axis=0).tolist()


def test_a_seed_keeps_its_counts_however_the_games_are_split():
    race = game("race", **CHUTES)
    whole = counts(race, range(70_000))
    parts = added(counts(race, range(123)), counts(race, range(123, 70_000)))
    assert all(np.array_equal(whole[name], parts[name]) for name in whole)
    assert [*whole["wins"], *whole["rounds"]] == [35650, 34350, 1842994]


@settings(max_examples=8)
@given(races(longest=14, most_players=20))
def test_the_verdict_raises_no_false_alarm(keys):
    assume(literal.race_always_ends(keys))
    summary = simulate("race", sweep={"trials": [1, 20_000]}, **keys)["summary"]
    assert set(summary.verdict) == {"agrees"}


@pytest.mark.parametrize(
    "keys",
    [
        {"board_length": 9, "die": [2]},
        {"board_length": 3, "die": [1, 2], "miss_turns": {1: 20_000}},
        {"board_length": 2, "die": {0: 4000, 1: 1}},
        CHUTES | {"roll_again": [1, 2, 3, 4, 5, 6]},
    ],
    ids=["no luck", "a long wait", "in ranges", "one turn"],
)
def test_nor_on_odd_boards(keys):
    tables = simulate("race", trials=2000, **keys)
    assert tables["summary"].verdict[0] == "agrees" and tables["game_length"].games.sum() == 2000


@pytest.mark.parametrize(
    "slip",
    [
        {"die": dict.fromkeys(range(1, 6), 10) | {6: 11}},
        {"overshoot": "bounce"},
        {"miss_turns": {31: 1}},
        {"roll_again": []},
    ],
    ids=str,
)
def test_the_verdict_catches_a_simulator_with_one_rule_wrong(slip):
    keys = CHUTES | {"roll_again": [6], "miss_turns": {31: 2}}
    played = counts(game("race", **keys | slip), range(500_000))
    assert verdict(game("race", **keys), played) == "disagrees"


def test_it_catches_players_in_the_wrong_order_and_games_that_cannot_happen():
    race = game("race", **CHUTES)
    played = counts(race, range(200_000))
    assert verdict(race, played) == "agrees"
    assert verdict(race, played | {"wins": played["wins"][::-1]}) == "disagrees"
    played["lengths"][[6, 20]] += [1, -1]
    assert verdict(race, played) == "disagrees"
    fixed, slower = (game("race", board_length=length, die=[1]) for length in (5, 6))
    assert verdict(fixed, counts(slower, range(1))) == "disagrees"


def test_the_most_trials_neither_overflow_nor_raise_an_alarm():
    assert 1.5 * LONGEST_GAME * MOST_TRIALS < 2**63
    race = game("race", **CHUTES)
    tables, random = work.tables(race, solved(race), None), np.random.default_rng(1)
    wins = random.multinomial(MOST_TRIALS, tables["win_probability"].exact)
    lengths = np.zeros_like(counts(race, range(1))["lengths"])
    rows = tables["game_length"]
    lengths[rows.rounds_low] = random.multinomial(MOST_TRIALS, rows.exact)
    rounds = np.array([lengths @ np.arange(len(lengths))])
    assert verdict(race, {"wins": wins, "lengths": lengths, "rounds": rounds}) == "agrees"


def test_the_estimate_of_the_rolls_allows_for_a_die_that_seldom_shows_0():
    race = game("race", board_length=30, players=2, die={0: 1, 1: 1000})
    assert race.cost.steps == pytest.approx(60, rel=0.1)
