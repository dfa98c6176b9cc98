"""Which random numbers belong to which game, and how they turn into choices.

Games are numbered from 0, in blocks of BLOCK. Each block has its own SFC64 stream from numpy's
SeedSequence, and deals three words to each of its games. Those are the state of that game's own
SFC64 stream. So a game plays out the same in whatever shard, batch or vector lane it falls.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from riddlewalk.digests import digest

BLOCK = 65_536


def block_stream(seed: int, rules: object, block: int) -> np.random.SFC64:
    """Different rules get independent streams, so a sweep's points do not share their luck."""
    sequence = np.random.SeedSequence(seed, spawn_key=(int(digest(rules), 16), block))
    return np.random.SFC64(sequence)


def seed_block(game: int) -> range:
    """Return the games that share one seeding with this game, where a puzzle is a plain function.

    Seeding is slow, so a block has up to 1,024 games. But a shard that starts inside a block must
    replay its beginning, so early blocks are smaller: a slow puzzle never gets beyond them.
    """
    size = 1 << min(10, max(0, game.bit_length() - 7))
    first = game - game % size
    return range(first, first + size)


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
