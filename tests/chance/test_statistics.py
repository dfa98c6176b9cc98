"""The overall test passes right simulators, and fails wrong ones."""

from functools import reduce

import numpy as np
import pytest

from in_process import counts, game, solved
from riddlewalk import simulate, work
from riddlewalk.chance import statistics
from riddlewalk.chance.batches import added


def verdict(name, keys, shards, **really):
    """Judge by `keys` the counts of a simulator that really plays by other ones."""
    judged, played = game(name, **keys), game(name, **keys | really)
    pieces = solved(judged)
    total = reduce(added, (counts(played, games, pieces=pieces) for games in shards))
    return work.tables(judged, pieces, total)["summary"].verdict[0]


@pytest.mark.parametrize(
    ("game", "keys", "really"),
    [
        ("hot_potato", {}, {"heads": 0.501}),
        ("hot_potato", {"heads": 0.6}, {"heads": 0.4}),
        ("hot_potato", {"students": 8}, {"passes": {-1: 100, 0: 2, 1: 100}}),
        (
            "hot_potato",
            {"students": 160, "passes": {-1: 9, 1: 1}},
            {"passes": {-1: 90, 0: 1, 1: 10}},
        ),
        ("board", {}, {"die": {1: 100, 2: 100, 3: 100, 4: 100, 5: 100, 6: 102}}),
    ],
)
def test_a_slightly_wrong_simulator_disagrees(game, keys, really):
    assert verdict(game, keys, [range(1_000_000)]) == "agrees"
    assert verdict(game, keys, [range(1_000_000)], **really) == "disagrees"


@pytest.mark.parametrize("game", ["hot_potato", "board"])
def test_duplicated_shards_disagree(game):
    a, b, c, d = (range(first, first + 250_000) for first in range(0, 1_000_000, 250_000))
    assert verdict(game, {}, [a, b, c, d]) == "agrees"
    assert verdict(game, {}, [a, b, c, a]) == "disagrees"


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("hot_potato", {"students": 12, "heads": 0.9, "trials": 3}),
        ("hot_potato", {"students": 8, "trials": 5000}),
        ("board", {"board_length": 60, "top": 2, "trials": 2}),
        ("board", {"board_length": 60, "top": 2, "trials": 5000, "die": {1: 1, 2: 5000}}),
    ],
)
def test_p_values_are_not_too_small_with_tiny_counts_or_correlated_cells(game, keys):
    found = simulate(game, sweep={"seed": "1..16"}, **keys)["summary"].p_value
    assert found.min() > 1e-4
    assert (found < 0.1).sum() <= 5


def test_an_impossible_outcome_disagrees():
    checks = statistics.multinomial_checks(np.array([999, 1]), np.array([1.0, 0.0]))
    assert statistics.verdict(checks) == {"p_value": 0, "verdict": "disagrees"}
