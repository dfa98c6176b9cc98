"""Which random numbers belong to which game, and how they turn into choices.

Games are numbered from 0, in blocks of BLOCK. Each block has its own SFC64 stream from numpy's
SeedSequence, and deals three words to each of its games. Those are the state of that game's own
SFC64 stream. So a game plays out the same in whatever shard, batch or vector lane it falls.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from riddlewalk.locations import digest

BLOCK = 65_536


def block_stream(seed: int, rules: object, block: int) -> np.random.SFC64:
    """Different rules get independent streams, so a sweep's points do not share their luck."""
    sequence = np.random.SeedSequence(seed, spawn_key=(int(digest(rules), 16), block))
    return np.random.SFC64(sequence)


def game_stream(words: np.ndarray) -> np.random.SFC64:
    """The stream that a kernel steps through for the game that was dealt these three words."""
    stream = np.random.SFC64(0)
    stream.state = {**stream.state, "state": {"state": np.append(words, np.uint64(1))}}
    return stream


def batches(first: int, stop: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut a range of games into ranges of at most `most`, each within one block."""
    while first < stop:
        end = min(stop, first + most, (first // BLOCK + 1) * BLOCK)
        yield first, end
        first = end


def cut_points(weights: Sequence[int]) -> list[int]:
    """A 64-bit draw chooses outcome i when exactly i of these are at or below it."""
    total = sum(weights)
    return [(partial << 64) // total for partial in accumulate(weights[:-1])]


def outcome_by_byte(cuts: Sequence[int]) -> np.ndarray:
    """The outcome that each top byte of a draw settles.

    Where the other bits matter too, it is negative: ~i, if i is the lowest possible outcome.
    """
    lowest = np.array([bisect_right(cuts, byte << 56) for byte in range(256)])
    highest = np.array([bisect_right(cuts, ((byte + 1) << 56) - 1) for byte in range(256)])
    return np.where(lowest == highest, lowest, ~lowest)
