"""The sample game: game 0 of the simulation, played again with a record of its holders."""

import numpy as np
from numpy import uint64

from riddlewalk.chance.compiling import kernel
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
    chance = uint64(0) if room.heads is None else binary_chance(room.heads)
    return _replay(dealt, passes, stride, arrange(room), room.heads is not None, chance)


@kernel
def _replay(
    dealt: np.ndarray, passes: int, stride: int, moves: Moves, by_coin: bool, chance: uint64
) -> np.ndarray:
    """Play game 0 pass by pass, from the same random bits as coin_kernel.py or room_kernel.py."""
    target, last = moves.target, len(moves.span) - 1
    path, waiting = np.zeros((2, MOST_STEPS + last + 1), np.int64), np.ones(last + 1, np.uint8)
    state, word, kept = opening(dealt, 0), uint64(0), 1
    waiting[0] = holder = 0
    for step in range(1, passes + 1):
        if by_coin:
            if step & 63 == 1:
                word, state = toss_64(chance, state)
            holder, word = holder + 1 - 2 * int(np.int64(word & uint64(1))), word >> uint64(1)
            holder = last if holder < 0 else 0 if holder > last else holder
        else:
            if step & 7 == 1:
                word, state = next_word(state)
            byte, word = word & uint64(255), word >> uint64(8)
            receiver = target[byte, uint64(holder)]
            if receiver < 0:
                receiver, state = settle_pass(holder, byte, ~receiver, state, moves)
            holder = receiver
        if waiting[holder] or step & (stride - 1) == 0:
            waiting[holder] = 0
            path[0, kept], path[1, kept] = step, holder
            kept += 1
    return path[:, :kept]
