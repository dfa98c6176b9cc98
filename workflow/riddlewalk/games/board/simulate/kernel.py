"""Walk the board roll by roll. Each space keeps one bit for each of 64 walks, set on landing."""

import numpy as np
from numpy import int64, uint64

from riddlewalk.chance.sfc64 import next_word, opening, settle
from riddlewalk.compiling import inlined, kernel


@kernel
def walk(
    dealt: np.ndarray,
    roll_by_byte: np.ndarray,
    faces: np.ndarray,
    cuts: np.ndarray,
    coins: np.ndarray,
    starts: np.ndarray,
    landings: np.ndarray,
    lowest_rolls: np.ndarray,
    survivals: np.ndarray,
) -> None:
    """Add one walk for each row of `dealt`. Placement i is coins[starts[i]:starts[i + 1]]."""
    reach = uint64(max(len(landings), coins.max()))
    landed = np.empty(int64(reach) + 8 * faces[-1], uint64)
    for first in range(0, len(dealt), 64):
        landed[:] = 0
        for game in range(first, min(first + 64, len(dealt))):
            state, bit, space = opening(dealt, game), uint64(1) << uint64(game - first), uint64(0)
            landed[0] |= bit
            while space < reach:
                word, state = next_word(state)
                for _ in range(8):
                    byte, word = word & uint64(255), word >> uint64(8)
                    roll = roll_by_byte[byte]
                    if roll < 0:
                        outcome, state = settle(byte, cuts, ~roll, len(cuts), state)
                        roll = faces[outcome]
                    space += uint64(roll)
                    landed[space] |= bit
        for index in range(len(landings)):
            landings[index] += _ones(landed[index])
            # Only the lowest face can cover that distance.
            lowest_rolls[index] += _ones(landed[index] & landed[uint64(index + faces[0])])
        for index in range(len(survivals)):
            survived = uint64(0)
            for coin in range(starts[index], starts[index + 1]):
                survived |= landed[uint64(coins[uint64(coin)])]
            survivals[index] += _ones(survived)


@inlined
def _ones(word: uint64) -> int64:
    """The count of set bits, in the form that LLVM turns into one instruction."""
    word -= (word >> uint64(1)) & uint64(0x5555555555555555)
    word = (word & uint64(0x3333333333333333)) + ((word >> uint64(2)) & uint64(0x3333333333333333))
    word = (word + (word >> uint64(4))) & uint64(0x0F0F0F0F0F0F0F0F)
    return int64((word * uint64(0x0101010101010101)) >> uint64(56))
