"""Which random numbers belong to which game, and how they turn into choices.

Games are numbered from 0, in blocks of BLOCK. Each block has its own SFC64 stream from numpy's
SeedSequence, and deals three words to each of its games. Those are the state of that game's own
SFC64 stream. So a game plays out the same in whatever shard, batch or vector lane it falls.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from riddlewalk.digests import digest

BLOCK = 65_536


def block_stream(seed: int, rules: object, block: int) -> np.random.SFC64:
    """Return a block's stream. It depends on the rules, so a sweep's points are independent."""
    sequence = np.random.SeedSequence(seed, spawn_key=(int(digest(rules), 16), block))
    return np.random.SFC64(sequence)


def seed_block(game: int) -> range:
    """Return the games that share one seeding with this game, where a puzzle is a plain function.

    Seeding is slow, so a block has up to 4,096 games. But a shard that starts inside a block must
    replay its beginning, so early blocks are smaller: a slow puzzle never gets beyond them.
    """
    size = 1 << min(12, max(0, game.bit_length() - 7))
    first = game - game % size
    return range(first, first + size)


def cut_points(weights: Sequence[int]) -> list[int]:
    """Divide the range of a 64-bit draw among outcomes in proportion to their weights.

    A draw chooses outcome i when exactly i of the returned points are at or below it.
    """
    total = sum(weights)
    return [(partial << 64) // total for partial in accumulate(weights[:-1])]


def outcome_table(cuts: Sequence[int], bits: int = 8) -> np.ndarray:
    """Return the outcome that a draw chooses, for each value of its top `bits` bits.

    Where the other bits matter too, the entry is negative: ~i, if i is the lowest possible outcome.
    """
    firsts = np.arange(2**bits, dtype=np.uint64) << np.uint64(64 - bits)
    draws = firsts, firsts + np.uint64(2 ** (64 - bits) - 1)
    lowest, highest = np.searchsorted(np.array(cuts, np.uint64), draws, side="right")
    return np.where(lowest == highest, lowest, ~lowest)
