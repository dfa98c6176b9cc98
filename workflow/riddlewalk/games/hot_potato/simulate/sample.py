"""The sample game: game 0 of the simulation, played again with a record of its holders."""

import numpy as np
from numpy import uint64

from riddlewalk.chance.compiling import inlined, kernel
from riddlewalk.chance.sfc64 import next_word, opening
from riddlewalk.games.hot_potato.rules import Room
from riddlewalk.games.hot_potato.simulate.coin_kernel import binary_chance, toss_64
from riddlewalk.games.hot_potato.simulate.room_kernel import Moves, arrange, settle_pass

MOST_STEPS = 20_000  # of a longer game, only some passes are kept


def sample_path(room: Room, dealt: np.ndarray, passes: int) -> np.ndarray:
    """Return a row of steps and a row of their holders, for a game that took so many passes.

    A long game keeps only evenly spaced steps, and each one that reaches a new student.
    """
    stride = 1
    while passes // stride > MOST_STEPS:
        stride *= 2
    path, waiting = np.zeros((2, MOST_STEPS + room.seats), np.int64), np.arange(room.seats) > 0
    if room.heads is None:
        kept = _in_room(dealt, passes, stride, waiting, path, arrange(room))
    else:
        kept = _with_coin(dealt, passes, stride, waiting, path, binary_chance(room.heads))
    return path[:, :kept]


@kernel
def _with_coin(
    dealt: np.ndarray,
    passes: int,
    stride: int,
    waiting: np.ndarray,
    path: np.ndarray,
    chance: uint64,
) -> int:
    """Replay a game of coin_kernel.py into `path`, and return how many steps were kept."""
    state, holder, kept, tosses, last = opening(dealt, 0), 0, 1, uint64(0), len(waiting) - 1
    for step in range(1, passes + 1):
        if step & 63 == 1:
            tosses, state = toss_64(chance, state)
        holder += 1 - 2 * int(np.int64(tosses & uint64(1)))
        holder = last if holder < 0 else 0 if holder > last else holder
        tosses >>= uint64(1)
        if waiting[holder] or step & (stride - 1) == 0:
            kept = _keep(step, holder, waiting, path, kept)
    return kept


@kernel
def _in_room(
    dealt: np.ndarray, passes: int, stride: int, waiting: np.ndarray, path: np.ndarray, moves: Moves
) -> int:
    """Replay a game of room_kernel.py into `path`, and return how many steps were kept."""
    target = moves.target
    state, holder, kept, word = opening(dealt, 0), 0, 1, uint64(0)
    for step in range(1, passes + 1):
        if step & 7 == 1:
            word, state = next_word(state)
        byte, word = word & uint64(255), word >> uint64(8)
        receiver = target[byte, uint64(holder)]
        if receiver < 0:
            receiver, state = settle_pass(holder, byte, ~receiver, state, moves)
        holder = receiver
        if waiting[holder] or step & (stride - 1) == 0:
            kept = _keep(step, holder, waiting, path, kept)
    return kept


@inlined
def _keep(step: int, holder: int, waiting: np.ndarray, path: np.ndarray, kept: int) -> int:
    waiting[holder] = False
    path[0, kept], path[1, kept] = step, holder
    return kept + 1
