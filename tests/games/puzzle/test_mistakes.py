"""Each mistake gets a line or two that show the state, and never a number."""

import random
from fractions import Fraction
from itertools import count
from math import inf, nan
from pathlib import Path

import numpy as np
import pytest

import riddlewalk
from puzzles import puzzle
from riddlewalk.games.puzzle import outcomes
from riddlewalk.games.puzzle.chain import listing
from riddlewalk.games.puzzle.simulate import chain as simulate


def refusal(rules, **keys):
    with pytest.raises(riddlewalk.RiddlewalkError) as raised:
        riddlewalk.simulate(rules, **{"trials": 200} | keys)
    return str(raised.value)


def at(state, moves):
    """A walk of 2,000 steps, with other moves from one of them."""
    return puzzle(
        moves=lambda n: moves() if n == state else [(n + 1, 1)],
        outcome=lambda n: n if n == 2000 else None,
    )


class Card:
    def __init__(self, name):
        self.name = name

    def __eq__(self, other):
        return self.name == getattr(other, "name", None)

    def __hash__(self):
        return hash(self.name)


STREAM, CALLS = random.Random(1), count()
MISTAKES = {
    "False for None": (puzzle(outcome=lambda n: n > 2), "outcome(0) is False", "None"),
    "no moves": (at(1500, list), "moves(1500)", "no move"),
    "nothing returned": (at(2, lambda: None), "moves(2)", "no move"),
    "weights all 0": (at(2, lambda: [(3, 0)]), "moves(2)", "above 0"),
    "a trap": (at(1500, lambda: [(1500, 1)]), "no ending", "state"),
    "a rare trap": (
        puzzle(moves=lambda n: [(n, 1)] if n < 0 else [(n + 1, 10**30), (-7, 1)]),
        "state -7",
        "no ending",
    ),
    **{
        f"the weight {weight}": (at(2, lambda w=weight: [(3, 2), (3, w)]), "moves(2)", repr(weight))
        for weight in (-1, -0.5, inf, nan, None, "1/2", 1j)
    },
    "moves without end": (at(2, lambda: ((k, Fraction(1, 2**k)) for k in count(3))), "state 2 has"),
    "no weight": (at(2, lambda: [3]), "moves(2) yields 3", "yield state, 1"),
    "a pair without a weight": (
        puzzle(lambda: (1, 1), lambda s: [(s[0] + 1, s[1])], lambda s: s[0] > 5 or None),
        "outcome(2)",
        "weight missing",
    ),
    "a list": (at(2, lambda: [([3], 1)]), "state [3]", "tuples"),
    "a set to start": (puzzle(lambda: (0, {1})), "start()", "frozensets"),
    **{
        f"the outcome {value}": (puzzle(outcome=lambda n, v=value: v if n else None), "outcome(1)")
        for value in (nan, inf, (1, 2), "", "a\nb")
    },
    "random": (at(1500, lambda: [(1501, 1 + 0 * random.random())]), "moves(1500)", "`random`"),
    "numpy's random": (at(1500, lambda: [(1501, 1 + 0 * np.random.rand())]), "moves(1500)"),
    "a stream of its own": (at(2, lambda: [(STREAM.randint(3, 9), 1)]), "moves(2)", "`random`"),
    "a random start": (puzzle(lambda: STREAM.randint(-9, 0)), "start()", "`random`"),
    "a random outcome": (puzzle(outcome=lambda n: next(CALLS) if n else None), "outcome(1)"),
    "an overflow": (at(2, lambda: [(3, 10.0**400)]), "moves(2)", "OverflowError"),
    "states with no order or text": (at(2, lambda: {(Card(3), 1), (Card(4), 1)}), "dataclass"),
    "a state that grows": (
        puzzle(tuple, lambda s: [((*s, 1000, 1000), 1)], lambda s: None),
        "100 kB",
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_in_the_rules(name):
    rules, *words = MISTAKES[name]
    message = refusal(rules)
    assert all(word in message for word in words) and len(message.splitlines()) <= 3, message


@pytest.mark.parametrize("listed", [1, 5000])
def test_a_game_of_too_many_steps_is_refused_in_the_kernel_and_beyond_it(monkeypatch, listed):
    monkeypatch.setattr(simulate, "FIRST_LISTED", listed)
    slow = at(1500, lambda: [(1500, 10**9), (1501, 1)])
    if listed == 1:
        monkeypatch.setattr(simulate, "MOST_STEPS", 5000)
    message = refusal(slow)
    assert "at the state 1500" in message and "trials=0" in message
    assert riddlewalk.exact(slow)["summary"].exact_mean_steps[0] == pytest.approx(10**9 + 2000)


def test_a_long_game_with_no_exact_answer_is_not_told_to_ask_for_one(monkeypatch):
    monkeypatch.setattr(listing, "MOST_STATES", 1000)
    monkeypatch.setattr(simulate, "MOST_STEPS", 1200)
    message = refusal(at(0, lambda: [(1, 1)]))
    assert "1,200 steps" in message and "trials=0" not in message


def test_too_many_outcomes(monkeypatch):
    many = puzzle(lambda: -1, lambda _: [(n, 1) for n in range(50)], lambda n: None if n < 0 else n)
    monkeypatch.setattr(outcomes, "MOST_OUTCOMES", 20)
    assert "more than 20 different outcomes" in refusal(many, trials=0)
    monkeypatch.setattr(listing, "MOST_STATES", 5)  # so only the simulation can find them
    late = puzzle(
        moves=lambda n: [(n + 1, 1)] if n < 9 else [(-k, 1) for k in range(1, 50)],
        outcome=lambda n: n if n < 0 else None,
    )
    assert "more than 20 different outcomes" in refusal(late)


def with_weights(weights):
    return puzzle(moves=lambda n: enumerate(weights, 3))


@pytest.mark.parametrize(
    "weights",
    [(0.3, 0.5), (0.5, 0.3, 0.1), (0.6, 0.6), (0.5,), (0.495, 0.495), (0.01,) * 80, (1e-300, 0.9)],
)
def test_chances_that_do_not_add_up_to_1_are_refused(weights):
    message = refusal(with_weights(weights))
    assert "moves(0)" in message and f"{sum(weights):.7g}" in message and "relative" in message


@pytest.mark.parametrize(
    "weights",
    [(0.33,) * 3, (0.17,) * 6, (0.666, 0.333), (0.5, 1.0), (1e308, 1e308), (Fraction(1, 9),) * 2],
)
def test_rounded_chances_and_relative_weights_are_scaled(weights, recwarn):
    found = riddlewalk.exact(with_weights(weights))["win_probability"].exact
    total = sum(map(Fraction, weights))
    assert list(found) == pytest.approx([Fraction(w) / total for w in weights]) and not recwarn


FILE = """\
from dataclasses import dataclass
import statistics

def helper(n):
    return statistics.mean([n] * (2 - n))

@dataclass
class Puzzle:
    size: int = 1
    def start(self):
        return 0
    def moves(self, n):
        yield n + 1, 1 + helper(n)
    def outcome(self, n):
        return n if n == self.size else None
"""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("= 1", "= 5", ["moves(2) raised StatisticsError", "mine.py, line 5: return statistics"]),
        ("return 0", "return 0 +", ["SyntaxError", "mine.py, line 11: return 0 +"]),
        ("import statistics", "import nothing", ["ModuleNotFound", "line 2: import nothing"]),
        ("return 0", "exit()", ["start() raised", "line 11"]),
        ("(self, n):\n        yield", "(n):\n        yield", ["moves(0) raised TypeError"]),
        ("class Puzzle", "class Mine", ["no class called `Puzzle`"]),
        ("def outcome", "def result", ["no method `outcome`"]),
        ("@dataclass\n", "", ["@dataclass"]),
        (" = 1", "", ["`size` has no default"]),
        ("int = 1", "dict = None", ["`size` has the type dict"]),
        ("= 1", "= 1.5", ["default of size: 1.5"]),
        ("size: int", "seed: int", ["`seed`", "Rename"]),
        ("size: int", "start: int", ["`start` is one of its methods"]),
        ("self.size", "END", ["NameError"]),
    ],
)
def test_a_mistake_in_the_file_shows_its_own_line_and_none_of_ours(here, old, new, words):
    Path("mine.py").write_text(FILE.replace(old, new, 1))
    message = refusal("mine.py")
    assert all(word in message for word in words), message
    assert len(message.splitlines()) <= 2 and "riddlewalk/" not in message


def test_chance_in_setting_a_puzzle_up_is_refused():
    class Shuffled(puzzle()):
        def __init__(self):
            self.weight = STREAM.randint(1, 10**9)

        def moves(self, n):
            return [(n + 1, self.weight), (n + 2, 1)]

    assert "setting the puzzle up" in refusal(Shuffled)


class ThreeRolls:
    """The highest of three rolls, which is wrongly kept on `self`."""

    best = 0

    def start(self):
        return 0, 0

    def moves(self, state):
        self.best = max(self.best, state[1])
        return [((state[0] + 1, roll), 1) for roll in range(1, 7)]

    def outcome(self, state):
        return self.best if state[0] == 3 else None


class Tiring(puzzle()):
    """Its weights depend on the furthest state that it was asked about."""

    furthest = 0

    def moves(self, n):
        self.furthest = max(self.furthest, n)
        return [(n, self.furthest), (n + 1, 1)]


@pytest.mark.parametrize(("rules", "method"), [(ThreeRolls, "outcome"), (Tiring, "moves")])
def test_a_puzzle_that_remembers_its_calls_is_refused(rules, method):
    message = refusal(rules, trials=0)
    assert f"{method}(" in message and "`self`" in message


def test_a_cache_on_self_is_no_mistake():
    class Cached(puzzle()):
        def __init__(self):
            self.known, self.calls = {}, 0

        def moves(self, n):
            self.calls += 1
            return self.known.setdefault(n, [(n + 1, 1), (n + 2, 1)])

    assert list(riddlewalk.exact(Cached)["win_probability"].exact) == [5 / 8, 3 / 8]


def test_a_state_of_thousands_of_digits_is_no_mistake():
    huge = puzzle(lambda: 1 << 15000, outcome=lambda n: n % 4 == 2 or None)
    tables = riddlewalk.simulate(huge, trials=10)
    assert tables["summary"].exact_mean_steps[0] == 2
    assert tables["first_steps"].state[0].startswith("0x1000")
