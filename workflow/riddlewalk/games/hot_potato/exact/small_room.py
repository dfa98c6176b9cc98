"""Exact answers for any small room, by following every set of past holders.

While the set of past holders stays the same, the potato is a Markov chain on that set. Solving
it gives the chance and the time of each way to enter the next larger sets. Sets of one size are
solved together. A set is a bit mask of seats.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from riddlewalk.games.hot_potato.rules import Room

FRACTION_SETS = 512  # fractions are used up to so many sets, which covers every room of 10 seats


def pass_chances(room: Room) -> np.ndarray:
    """Return the chance of each pass as a fraction, by holder and receiver."""
    chances = np.full((room.seats, room.seats), Fraction(0))
    for seat, moves in enumerate(room.moves):
        total = sum(weight for _, weight in moves)
        for offset, weight in moves:
            chances[seat, (seat + offset) % room.seats] += Fraction(weight, total)
    return chances


def holder_sets(chances: np.ndarray, goal: int) -> list[np.ndarray]:
    """Return the sets of past holders that a game in play can have, in an array for each size."""
    seats = np.arange(len(chances))
    layers = [np.array([1])]
    while len(layers) < goal:
        held = (layers[-1][:, None] >> seats) & 1
        sets, receivers = np.nonzero((held @ (chances > 0).astype(int) > 0) & (held == 0))
        layers.append(np.unique(layers[-1][sets] | (1 << receivers)))
    return layers


def solve(room: Room) -> tuple[list[Any], list[Any]]:
    """Return, by seat from 1, the chance of winning and that times the mean length of its wins."""
    chances = pass_chances(room)
    layers = holder_sets(chances, room.goal)
    in_play = sum(map(len, layers[: room.students - 1]))
    if in_play > FRACTION_SETS or max(chance.denominator for chance in chances.flat) > 1000:
        chances = chances.astype(float)
    # By set and first holder: the chance of entering it there, and that times the passes so far.
    entered, elapsed = np.zeros((2, 1 << room.seats, room.seats), chances.dtype)
    entered[1, 0] = 1
    for sets in layers:
        held = (sets[:, None] >> np.arange(room.seats)) & 1 == 1
        inside, outside = (np.nonzero(h)[1].reshape(len(sets), -1) for h in (held, ~held))
        leave = chances[inside[:, :, None], outside[:, None, :]]
        chain = _Chain(chances[inside[:, :, None], inside[:, None, :]], leave.sum(axis=2))
        visits = chain.visits(entered[sets[:, None], inside])
        timed = chain.visits(elapsed[sets[:, None], inside] + visits)
        larger = sets[:, None] | (1 << outside)
        entered[larger, outside] = (visits[:, :, None] * leave).sum(axis=1)
        elapsed[larger, outside] = (timed[:, :, None] * leave).sum(axis=1)
    if room.everyone:  # the winner is the one who enters the set of all seats
        return list(entered[-1, 1:]), list(elapsed[-1, 1:])
    final = (1 << room.seats) - 1 - (1 << np.arange(1, room.seats))
    return list(entered[final].sum(axis=1)), list(elapsed[final].sum(axis=1))


class _Chain:
    """Many small absorbing chains, by Grassmann–Taksar–Heyman elimination.

    It never subtracts, so it is accurate for any weights, and it works on fractions. LAPACK's
    last digits would depend on the processor.
    """

    def __init__(self, stay: np.ndarray, leave: np.ndarray) -> None:
        self.stay, self.pivot = stay, leave.copy()
        for j in range(leave.shape[1]):
            rest = slice(j + 1, None)
            self.pivot[:, j] = leave[:, j] + stay[:, j, rest].sum(axis=1)
            through = stay[:, rest, j] / self.pivot[:, j, None]
            stay[:, rest, rest] += through[:, :, None] * stay[:, None, j, rest]
            leave[:, rest] += through * leave[:, j, None]

    def visits(self, start: np.ndarray) -> np.ndarray:
        """Return the mean visits to each state, from the chances in `start`, overwriting it."""
        states = range(start.shape[1])
        for j in states:
            leaving = start[:, j] / self.pivot[:, j]
            start[:, j + 1 :] += leaving[:, None] * self.stay[:, j, j + 1 :]
        for j in reversed(states):
            returns = (start[:, j + 1 :] * self.stay[:, j + 1 :, j]).sum(axis=1)
            start[:, j] = (start[:, j] + returns) / self.pivot[:, j]
        return start
