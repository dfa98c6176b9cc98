"""The states that a game can reach, numbered breadth first, with the moves of each."""

import gc
import sys
from array import array
from collections import deque
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from riddlewalk.games.puzzle.chain.rules import BEFORE, Outcome, Rules, randomness, size_of
from riddlewalk.games.puzzle.errors import Overflow, TooLarge

MOST_STATES = 1_000_000
# Memory is counted and not measured, so that every computer stops at the same state.
MOST_BYTES, STATE_BYTES, MOVE_BYTES = 1_300_000_000, 120, 60
# Check the size and determinism of the first 256 states, and then of one in 256.
STRETCH = 256
FEW, REPEATS = 20, 10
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
        except TooLarge as error:
            self.limit = "overflow" if isinstance(error, Overflow) else "memory"
        finally:
            if was_collecting:
                gc.enable()

    def check_against(self, fresh: Rules) -> None:
        """Refuse a puzzle that uses chance or remembers its calls, by asking a new one again.

        The order is reversed, and the first few states are asked about several times.
        """
        for state, outcome in [*reversed(self._ends), *list(self._ends)[:FEW] * REPEATS]:
            fresh.check_same(state, outcome)
        for state, moves in [*reversed(self._checked), *self._checked[:FEW] * REPEATS]:
            fresh.check_same(state, None, moves)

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
            state, found = self.states[number], len(self.states)
            moves = self.rules.moves(state)
            if number < STRETCH or number == first:
                self._checked.append((state, hash(moves)))
                size = STATE_BYTES + size_of(self.states[-1])
            self._list(*moves)
            self._bytes += size * (len(self.states) - found)
        self.rules.check_unrandom(before, self.states[first : self.listed])

    def _list(self, onward: tuple[Hashable, ...], weights: tuple[Any, ...]) -> None:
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

    def spread(self, sizes: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Give each state the items of its list of weights, where each list has `sizes` items.

        States with the same weights share what is worked out from them, in one array that has each
        list's items in turn. Return each state's number of items, and their places in that array.
        """
        counts = np.take(sizes, self.weights_of)
        shifts = (np.cumsum(sizes)[self.weights_of] - counts.cumsum()).astype(np.int32)
        return counts, np.repeat(shifts, counts) + np.arange(counts.sum(), dtype=np.int32)
