"""The race's settings: how they may be spelt, and what is refused."""

import json

import pytest
from hypothesis import assume, given, settings

import literal
from in_process import game, load
from riddlewalk import RiddlewalkError, exact, simulate
from riddlewalk.games.race import cost
from riddlewalk.games.race.exact.following import stretches
from riddlewalk.games.race.exact.means import means
from riddlewalk.games.race.exact.solution import outcome
from strategies import CHUTES, races

HURDLES = {"die": "d2", "board_length": 300, "jumps": dict.fromkeys(range(3, 299, 3), 1)}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"die": "2d6", "overshoot": "stay", "board_length": 30}, "never end.*space 29"),
        ({"die": "d2", "jumps": {7: 1, 8: 2}, "board_length": 30}, "never end.*space 6"),
        ({"die": [2], "overshoot": "stay", "board_length": 10, "start": 1}, "never end.*space 9"),
        ({"roll_again": [7]}, "roll_again: the die d6 cannot total 7. Choose from 1, 2"),
        ({"roll_again": 1, "die": "2d6"}, "cannot total 1"),
        ({"roll_again": "doubles"}, "roll_again: .*totals"),
        ({"start": 4, "jumps": {4: 14}}, "start: a jump starts on space 4. Start on 14"),
        ({"start": 1000}, "start: 1000 is not before the last space"),
        ({"start": -1}, "start: .*from 0"),
        ({"jumps": {4: 1001}}, "does not fit"),
        ({"miss_turns": {1001: 1}}, "miss_turns: space 1001 is off the board"),
        ({"jumps": {19: 7}, "miss_turns": {19: 2}, "board_length": 30}, "miss_turns: .*space 7"),
        ({"miss_turns": [19, 31]}, "miss_turns: .*such as"),
        ({"miss_turns": {19: 10**9}}, "miss_turns: .*1,000,000"),
        ({"miss_turns": {5: 1, "5": 2}}, "twice"),
        ({"players": 0}, "1 to 20"),
        ({"players": 21}, "1 to 20"),
        ({"board_length": 10_001}, "up to 10,000 spaces"),
        ({"board_length": 9000, "jumps": {n: n + 1 for n in range(1, 4000, 2)}}, "up to 1,000"),
        ({"board_length": 9000, "die": "d1000", "overshoot": "bounce"}, "totals are too many"),
        (HURDLES, r"jumps: the game is too long.*a token needs [\d.]+ × 10\^\d\d turns"),
        (HURDLES | {"roll_again": [1, 2]}, r"too long.*10\^\d\d rolls"),
        (
            {"die": "d2", "board_length": 3000, "jumps": dict.fromkeys(range(3, 2999, 3), 1)},
            r"a token needs 10\^308 or more",
        ),
        ({"die": {0: 10**9, 1: 1}}, "die: the game is too long.*1 trillion turns"),
        (
            {"die": {0: 100, 1: 1, 2: 1}, "board_length": 10_000, "jumps": {9997: 1, 9994: 1}},
            "exact answer would take",
        ),
        (
            {"die": {1: 1, 2: 10**12}, "board_length": 30, "jumps": {2: 30, 29: 1, 27: 3}},
            "too long. From space [1-9]",
        ),
    ],
    ids=lambda each: str(each)[:40],
)
def test_what_cannot_be_played_is_refused_with_its_cause(keys, words):
    with pytest.raises(RiddlewalkError, match=words):
        game("race", **keys)


def test_a_trap_behind_the_start_does_no_harm():
    tables = exact("race", die="d2", jumps={7: 1, 8: 2}, board_length=30, start=9)
    assert list(tables["jump_effects"].exact_taken) == [0, 0]


def test_turns_to_miss_on_the_last_space_get_a_note():
    with pytest.warns(UserWarning, match="no effect on 20"):
        assert exact("race", miss_turns={20: 3}, board_length=20)["game_length"].equals(
            exact("race", board_length=20)["game_length"]
        )


def test_other_spellings_give_the_same_race():
    assert game("race", roll_again="6, 1, 6") == game("race", roll_again=[1, 6])
    assert game("race", roll_again="none", miss_turns={5: 0}) == game("race", miss_turns=None)


@settings(max_examples=15)
@given(races(most_players=20))
def test_its_stored_settings_give_the_same_race(keys):
    assume(literal.race_always_ends(keys))
    race = game("race", **keys)
    stored = json.loads(json.dumps(race.settings()))
    assert game("race", **stored) == race == race.from_settings(stored)


def test_it_runs_only_when_asked_for():
    assert "race" not in [scenario.game.name for scenario in load([], ["board_length=1000000"])]
    (scenario,) = load([], ["games=race", "players=3"])
    assert scenario.points[0].run.game.rules.players == 3


def test_a_sweep_over_a_limit_is_refused_before_any_point_is_solved():
    means.cache_clear()
    with pytest.raises(RiddlewalkError, match="10,000 spaces"):
        exact("race", sweep={"board_length": "9502..10001"})
    assert means.cache_info().misses == 0


def test_every_key_can_be_swept():
    sweep = {"roll_again": [[], [6]], "miss_turns": [{}, {5: 1}], "jumps": [{}, {3: 9}]}
    summary = simulate("race", board_length=12, precision="1%", sweep=sweep)["summary"]
    assert list(summary.miss_turns.unique()) == ["{}", "{5: 1}"]
    assert summary.exact_mean_rounds.nunique() == 8 and set(summary.verdict) == {"agrees"}


@pytest.mark.parametrize(
    "keys",
    [
        {"board_length": 30, "players": 8, "miss_turns": {5: 10_000}},
        {"board_length": 30, "players": 2, "miss_turns": {5: 10_000}},
        {"board_length": 1, "players": 20, "die": {0: 300, 1: 1}},
        {"board_length": 100, "players": 20, "die": {0: 100, 1: 1}},
        {"board_length": 300, "players": 20, "jumps": {150: 145}},
        {"board_length": 15, "players": 20, "die": "d2", "jumps": {3: 1, 6: 1, 9: 1, 12: 1}},
        CHUTES | {"players": 4, "roll_again": 6},
    ],
    ids=lambda each: str(each)[:60],
)
def test_the_work_is_foreseen_within_a_factor_of_three(keys):
    race = game("race", **keys).rules
    assert 1 / 3 < cost._rounds(race)[0] / outcome(race).mean < 3
    followed = sum(len(more) for _, more in stretches(race))
    assert 1 / 3 < cost._turns_followed(race) / followed < 3
