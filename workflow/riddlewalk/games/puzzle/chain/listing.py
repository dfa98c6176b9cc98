"""The states that a game can reach, numbered breadth first, with the moves of each."""

import gc
import sys
from array import array
from collections import deque
from collections.abc import Hashable
from typing import Any

import numpy as np

from riddlewalk.games.puzzle.chain import errors
from riddlewalk.games.puzzle.chain.rules import BEFORE, Moves, Outcome, Rules, randomness, size_of

MOST_STATES = 1_000_000
# Memory is counted and not measured, so that every computer stops at the same state.
MOST_BYTES, STATE_BYTES, MOVE_BYTES = 1_300_000_000, 120, 60
# Check the size and determinism of the first 256 states, and then of one in 256.
STRETCH = 256
ENDS_CHECKED = 1000  # the latest states in which a game has ended


class Listing:
    """The states and outcomes found so far, and the moves of the first `listed` states.

    State 0 is the one before the start. A move's target is a state's number, or ~n for outcome n.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.states: list[Hashable] = [BEFORE]  # with those whose moves are not listed yet
        self.outcomes: dict[Outcome, int] = {}
        self.weights: dict[tuple[Any, ...], int] = {}  # each different list of them, numbered
        self.weights_of = array("i")  # by state
        self.targets = array("i")  # of one state's moves after another's
        self.limit: str | None = None  # `states`, `memory` or `overflow`, once one has stopped it
        self._checked: list[tuple[Hashable, int]] = []  # states, with the hash of their moves
        self._ends: deque[tuple[Hashable, Outcome]] = deque(maxlen=ENDS_CHECKED)
        self._numbers: dict[Hashable, int] = {}
        self._bytes = 0

    @property
    def listed(self) -> int:
        return len(self.weights_of)

    @property
    def is_whole(self) -> bool:
        return self.listed == len(self.states)

    def has(self, state: Hashable) -> bool:
        return self._numbers.get(state, self.listed) < self.listed

    def extend(self, wanted: int = 2 * MOST_STATES) -> None:
        """List states until there are about `wanted`, or no more, or a limit is reached."""
        was_collecting = gc.isenabled()
        gc.disable()  # it would search all the states for garbage, over and over
        try:
            while self.listed < min(wanted, len(self.states)) and not self.limit:
                self._list_stretch()
        except errors.TooLarge as error:
            self.limit = error.limit
        finally:
            if was_collecting:
                gc.enable()

    def check_against(self, fresh: Rules) -> None:
        """Refuse a puzzle that remembers its calls, by asking a new one again in reverse order."""
        for state, outcome in reversed(self._ends):
            if fresh.outcome(state) != outcome:
                raise errors.remembers("outcome", state)
        for state, moves in reversed(self._checked):
            if state is not BEFORE and fresh.outcome(state) is not None:
                raise errors.remembers("outcome", state)
            if _hashed(fresh.moves(state)) != moves:
                raise errors.remembers("moves", state)

    def values(self) -> list[Any]:
        """Return the outcomes as the user gave them, in the order of their numbers."""
        return [value for _, value in self.outcomes]

    def _list_stretch(self) -> None:
        first, before = self.listed, randomness()
        for number in range(first, first + STRETCH):
            if len(self.states) > 1 + MOST_STATES:
                self.limit = "states"
            elif self._bytes + MOVE_BYTES * len(self.targets) > MOST_BYTES:
                self.limit = "memory"
            if self.limit or number == len(self.states):
                break
            if number < STRETCH or number == first:
                moves = self.rules.check_steady(self.states[number], 10 if number < 20 else 2)
                self._checked.append((self.states[number], _hashed(moves)))
                size = STATE_BYTES + size_of(self.states[-1])
            found = len(self.states)
            self._list(self.states[number])
            self._bytes += size * (len(self.states) - found)
        self.rules.check_unrandom(before, self.states[first : self.listed])

    def _list(self, state: Hashable) -> None:
        onward, weights = self.rules.moves(state)
        numbers = self._numbers
        self.targets.extend([numbers.get(each) or self._number(each) for each in onward])
        if (row := self.weights.get(weights)) is None:
            row = self.weights[weights] = len(self.weights)
            self._bytes += STATE_BYTES * (1 + len(weights))
        self.weights_of.append(row)

    def _number(self, state: Hashable) -> int:
        if (outcome := self.rules.outcome(state)) is None:
            number = self._numbers[state] = len(self.states)
            self.states.append(state)
            return number
        self._ends.append((state, outcome))
        if outcome not in self.outcomes:
            self.outcomes[outcome] = len(self.outcomes)
            self._bytes += 2 * STATE_BYTES + sys.getsizeof(outcome[1])
        return ~self.outcomes[outcome]

    def move_counts(self) -> np.ndarray:
        """Return the number of moves of each listed state."""
        return np.array([len(weights) for weights in self.weights])[np.asarray(self.weights_of)]


def _hashed(moves: Moves) -> int:
    states, weights = moves
    return hash((*states, *weights))
