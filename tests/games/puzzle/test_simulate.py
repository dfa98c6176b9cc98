"""The kernel and the user's methods play the very same games."""

import os
import subprocess
import sys
import tarfile
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import riddlewalk
from in_process import counts, game
from project import ROOT
from puzzles import Potato, Race, puzzle
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.puzzle.chain import cost, listing
from riddlewalk.games.puzzle.simulate import chain as simulate
from riddlewalk.games.puzzle.simulate.chain import _columns

STORED = ROOT / "tests/stored/release_4"


@given(st.lists(st.integers(1, 10**20) | st.floats(1e-9, 1) | st.fractions("1/9", 9), min_size=1))
def test_the_columns_give_each_move_its_chance(weights):
    columns, found = _columns(tuple(weights)), Counter()
    for threshold, own, alias in columns:
        found[own] += Fraction(threshold, 2**64 * len(columns))
        found[alias] += Fraction(2**64 - threshold, 2**64 * len(columns))
    total = sum(map(Fraction, weights))
    assert set(found) == set(range(len(weights)))
    assert all(abs(found[n] - Fraction(w) / total) < 2**-64 for n, w in enumerate(weights))


def literally(rules, dealt):
    stream = np.random.SFC64()
    stream.state = stream.state | {"state": {"state": np.array([*dealt, 1], np.uint64)}}
    stream.random_raw()  # the start takes a word
    state, steps = rules.start(), 0
    while rules.outcome(state) is None:
        moves = Counter()
        for onward, weight in rules.moves(state):
            moves[onward] += weight
        states, word = sorted(moves), stream.random_raw()
        columns = _columns(tuple(moves[each] for each in states))
        threshold, own, alias = columns[word % len(columns)]
        state, steps = states[own if word < threshold else alias], steps + 1
    return rules.outcome(state), steps


@pytest.mark.parametrize("most", [3, 700, 10**6])
@pytest.mark.parametrize("rules", [Potato(14, Fraction(3, 5)), Race(3)], ids=repr)
def test_the_counts_are_those_of_a_literal_play_whatever_the_limit(monkeypatch, rules, most):
    monkeypatch.setattr(listing, "MOST_STATES", most)
    monkeypatch.setattr(simulate, "FIRST_LISTED", 1)
    played = game(type(rules), **vars(rules))
    found = counts(played, range(65_500, 65_600), pieces=[])
    dealt = [*deal(2017, {"puzzle": played.fields}, 65_500, 65_536)]
    dealt += [*deal(2017, {"puzzle": played.fields}, 65_536, 65_600)]
    outcomes, steps = zip(*(literally(rules, words) for words in dealt), strict=True)
    assert found.pop("steps") == sum(steps)
    assert list(found.pop("lengths")[: max(steps) + 1]) == list(np.bincount(steps))
    assert found == {f"outcome:{value}": [n] for value, n in Counter(outcomes).items()}


@pytest.mark.slow
def test_the_order_of_a_set_changes_nothing_in_any_process():
    script = """
import riddlewalk
class Hand:
    def __init__(self, held): self.held = held
    def __eq__(self, other): return self.held == other.held
    def __hash__(self): return hash(self.held)
    def __repr__(self): return f"Hand({self.held})"
class Puzzle:
    def start(self): return frozenset()
    def moves(self, held):
        for name in {"Ash", "Elm", "Fir", "Oak", "Yew"}:
            yield held ^ {name}, (1 + ord(name[0]) % 7) / 2.3
            yield (held ^ {name}) - {"Ash"}, 0.1
    def outcome(self, held):
        if len(held) == 3: return "".join(sorted(held))
class Hands(Puzzle):
    def start(self): return Hand(frozenset())
    def moves(self, hand): return [(Hand(held), w) for held, w in super().moves(hand.held)]
    def outcome(self, hand): return super().outcome(hand.held)
for rules in (Puzzle, Hands):
    print([table.to_csv() for table in riddlewalk.simulate(rules, trials=999).values()])
"""
    runs = [
        subprocess.Popen(
            [sys.executable, "-Wignore", "-c", script],
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    ]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second and b"agrees" in first


def test_a_stored_puzzle_keeps_its_counts():
    with tarfile.open(STORED / "results.tar.xz") as archive:
        for name in ("win_probability", "game_length"):
            stored = pd.read_parquet(
                archive.extractfile(f"results/puzzle/craps/tables/{name}.parquet")
            )
            made = riddlewalk.simulate(STORED / "craps.py", seed=13, trials=70_000)[name]
            pd.testing.assert_frame_equal(made, stored.astype(made.dtypes), rtol=1e-10, atol=0)


def test_a_simulation_that_plays_other_rules_disagrees(monkeypatch):
    monkeypatch.setattr(simulate, "_columns", lambda weights: _columns(weights[::-1]))
    for rules in (
        Potato,
        puzzle(moves=lambda n: [(n, 1), (n + 1, 2)]),
    ):  # the second has one outcome
        keys = {"students": 5, "heads": 0.55} if rules is Potato else {}
        assert (
            riddlewalk.simulate(rules, trials=20_000, **keys)["summary"].verdict[0] == "disagrees"
        )


@pytest.mark.parametrize(("most", "is_listed"), [(20_000, True), (12_000, False)])
def test_a_long_run_is_planned_by_whether_its_states_can_be_listed(
    monkeypatch, tmp_path, most, is_listed
):
    monkeypatch.setattr(listing, "MOST_STATES", most)
    monkeypatch.setattr("riddlewalk.about.cache_folder", lambda name: tmp_path)
    played = game(Potato, students=38)  # 17,575 states
    assert played.cost.steps == pytest.approx(38 * 37 / 2, rel=0.25)
    assert played.cost_of(10) == played.cost and played.cost.seconds > 1e-4
    assert (played.cost_of(10**7).seconds < 1e-5) == is_listed
    monkeypatch.setattr(cost, "survey", None)  # the next start of Snakemake does not list them
    assert (played.cost_of(10**7).seconds < 1e-5) == is_listed
