"""Exact answers for rooms of up to 64 seats, by inclusion and exclusion over sets of students."""

from collections.abc import Sequence
from math import fsum, log10, sqrt

import numpy as np

from riddlewalk.games.hot_potato.exact.small_room import pass_chances
from riddlewalk.games.hot_potato.exact.subsets import Tree
from riddlewalk.games.hot_potato.rules import Room

# The kernel adds up this many blocks in plain floats. Those totals are then added without rounding.
BLOCKS_AT_ONCE = 1024
# One piece adds at most this rounding error to a chance, and this share of the mean length to a
# total of passes. It is three times the measured error. The errors of n pieces are independent, so
# together they are √n times as large.
ERROR = 1e-12


def solve_part(room: Room, part: int, parts: int) -> list[list[float]]:
    """Return the three sums of `sum_blocks`, by seat, over one piece of the tree."""
    from riddlewalk.games.hot_potato.exact.subset_kernel import sum_blocks

    tree = Tree(room)
    chances = np.ascontiguousarray(pass_chances(room).astype(float)[np.ix_(tree.order, tree.order)])
    blocks = np.ascontiguousarray(tree.blocks(part, parts))
    firsts = range(0, len(blocks), BLOCKS_AT_ONCE)
    sums = np.zeros((len(firsts) + 1, 3, room.seats))
    for first, each in zip(firsts, sums, strict=False):
        sum_blocks(chances, blocks[first : first + BLOCKS_AT_ONCE], each)
    return _total(sums)[:, np.argsort(tree.order)].tolist()


def merge(room: Room, parts: Sequence[list[list[float]]]) -> tuple[list[float], list[float], float]:
    """Add up the pieces into each seat's chance, the mean length of its wins, and the overall mean.

    The lists are by seat from 1. Each value is rounded to the digits that its error leaves right.
    """
    stopping_there, timed, stopping = _total(np.array(parts))[:, 1:]
    chances, passes = -stopping_there, -timed if room.everyone else stopping - timed
    mean, possible = fsum(passes), can_win(room)
    error = ERROR * sqrt(len(parts))
    by_winner = [
        round(total / chance, _decimals(error * mean / chance)) if chance > 1e5 * error else np.nan
        for total, chance in zip(passes.tolist(), (chances * possible).tolist(), strict=True)
    ]
    # A tiny chance is rounded up, so that only a seat that cannot win shows 0.
    chances = np.clip(chances.round(_decimals(error)), 10.0 ** -_decimals(error), 1) * possible
    return chances.tolist(), by_winner, round(mean, _decimals(error * mean))


def can_win(room: Room) -> np.ndarray:
    """Tell, by seat from 1, whether one walk from the teacher can visit all the others first."""
    leads, possible = pass_chances(room) > 0, []
    for seat in range(1, room.seats):
        reach = np.delete(np.delete(leads, seat, 0), seat, 1) | np.eye(room.students, dtype=bool)
        for via in range(room.students):
            reach |= reach[:, via, None] & reach[via]
        possible.append(reach[0].all() and (reach | reach.T).all())
    return np.array(possible)


def _total(sums: np.ndarray) -> np.ndarray:
    """Add along the first axis, with no rounding on the way."""
    return np.apply_along_axis(fsum, 0, sums)


def _decimals(error: float) -> int:
    return round(-log10(error))
