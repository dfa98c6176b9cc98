"""A board with jumps, or one that the token cannot simply leave, as an absorbing Markov chain.

Its states are landings. The start of a jump is one too, and leads to the jump's end with no roll.
Everything follows from the fundamental matrix: the mean landings on each space, from each space.
"""

from functools import cached_property, lru_cache
from math import comb, fsum

import numpy as np

from riddlewalk.games.board.rules import Board, Placement
from riddlewalk.games.track.ending import reached
from riddlewalk.games.track.rules import STAYS, Track

DECIMALS = 14  # a survival is rounded to so many


class Chain:
    """The chain of one track, with the exact values that follow from it."""

    def __init__(self, track: Track) -> None:
        self.length = n = track.length
        # Column n + 1 is the end of the game. A roll that stays put is no new landing.
        steps, spaces, landings = np.zeros((n + 1, n + 2)), np.arange(n), np.array(track.landings())
        if track.overshoot == "leave":  # a token that passes the last space misses a coin there
            landings[n + 1 :] = n + 1
        for face, weight in track.die.pairs:
            landed = landings[spaces + face]
            steps[spaces, np.where(landed == STAYS, spaces, landed)] += weight / track.die.total
        np.fill_diagonal(steps, 0)
        moving = steps.sum(axis=1)
        self.steps = steps / np.where(moving > 0, moving, 1)[:, None]
        self.rolls = np.divide(1, moving, where=moving > 0, out=np.zeros(n + 1))  # for each landing
        for start, end in (*track.jumps, (n, n + 1)):
            self.steps[start], self.rolls[start] = 0, 0
            self.steps[start, end] = 1
        self.reached = reached(track)

    @cached_property
    def landings(self) -> np.ndarray:
        """The fundamental matrix, by Grassmann–Taksar–Heyman elimination, which never subtracts."""
        steps, found = self.steps.copy(), np.eye(self.length + 1)
        # A space that the token never gets to might be a trap, so it is made to end the game.
        steps[~self.reached] = np.eye(1, self.length + 2, self.length + 1)
        for k in range(self.length + 1):
            leaving = steps[k, k + 1 :].sum()
            steps[k, k + 1 :] /= leaving
            found[k] /= leaving
            rows = k + 1 + np.flatnonzero(steps[k + 1 :, k])
            found[rows] += steps[rows, k, None] * found[k]
            steps[rows, k + 1 :] += steps[rows, k, None] * steps[k, k + 1 :]
        for k in reversed(range(self.length)):
            later = k + 1 + np.flatnonzero(steps[k, k + 1 : -1])
            found[k] += (steps[k, later, None] * found[later]).sum(axis=0)
        return found

    def ever(self) -> np.ndarray:
        """Return the chance of ever landing on each space from 1."""
        chances = (self.landings[0] / self.landings.diagonal())[1:]
        return np.where(chances > 1 - 10.0**-DECIMALS, 1, chances)

    def mean_rolls(self, space: int = 0) -> float:
        """Return the mean rolls from a space to the end of the game."""
        return fsum(self.landings[space] * self.rolls)

    def survival(self, placement: Placement, need: int) -> float:
        """Return the chance of landing on `need` of the coins, by inclusion and exclusion.

        The sum is over sets of coins that are all missed. Each coin in turn is either left out of
        the set, or made to end the game by a Schur complement.
        """
        table = np.ones((len(placement) + 1,) * 2)  # the last column: the chance of hitting none
        table[:, :-1] = self.landings[np.ix_([*placement, 0], placement)]
        weights, terms, open_tables = miss_weights(len(placement), need), [1.0], [(table, 0)]
        while open_tables:
            table, left_out = open_tables.pop()
            if len(table) == 1:
                terms.append(-weights[len(placement) - left_out] * table[0, 0])
                continue
            rest = table[1:, 1:]
            open_tables.append((rest - table[1:, :1] * (table[0, 1:] / table[0, 0]), left_out))
            if left_out < need - 1:
                open_tables.append((rest, left_out + 1))
        return min(1.0, max(0.0, round(fsum(terms), DECIMALS)))


def chain(board: Board) -> Chain:
    """Return a board's chain. Boards that differ only in their coins share one."""
    return _chain(Track(board.length, board.die, board.jumps, board.overshoot))


_chain = lru_cache(maxsize=2)(Chain)


def miss_weights(coins: int, need: int) -> list[int]:
    """Return the weights of inclusion and exclusion, for missing a set of coins of each size."""
    missed = coins - need + 1
    return [
        (-1) ** (size - missed) * comb(size - 1, missed - 1) if size >= missed else 0
        for size in range(coins + 1)
    ]


def terms(coins: int, need: int) -> int:
    """Return how many times over `miss_weights` can magnify a rounding error."""
    weights = miss_weights(coins, need)
    return sum(abs(weight) * comb(coins, size) for size, weight in enumerate(weights) if weight)
