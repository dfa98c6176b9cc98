"""Play any range of games, a batch at a time, and add up the counts."""

from collections.abc import Callable, Iterator

import numpy as np

from riddlewalk.chance.dealing import BLOCK, seed_block

Counts = dict[str, np.ndarray]  # arrays of whole numbers, each under the name of what it counts
# A simulator plays a range of games. It is only given ranges that lie within one block.
Simulator = Callable[[range], Counts]

BATCH_SECONDS = 5  # about the longest wait between two reports of progress


def play(
    simulator: Simulator,
    games: range,
    seconds: float,
    played: Callable[[int], object] = lambda _: None,
) -> Counts:
    """Play a range of games and return their total counts.

    `seconds` is the rough time of one game, which sets the size of a batch. `played` is called
    after each batch with its number of games.
    """
    # This array is freed at once. After that, glibc keeps each batch's memory for the next batch.
    # Otherwise it may return the memory every time, and page faults add a third to a shard's time.
    np.empty(16_000_000, np.uint8)
    total: Counts = {}
    for batch in _batches(games, 1 + int(BATCH_SECONDS / seconds)):
        total = added(total, simulator(batch))
        played(len(batch))
    return total


def added(total: Counts, counts: Counts) -> Counts:
    """Return the sum of two sets of counts. A name that one of them lacks counts as 0."""
    return total | {name: total.get(name, 0) + values for name, values in counts.items()}


def _batches(games: range, most: int) -> Iterator[range]:
    """Cut the games into batches of about `most`, each of them within one block."""
    first = games.start
    while first < games.stop:
        stop = min(games.stop, seed_block(first + most - 1).stop, (first // BLOCK + 1) * BLOCK)
        yield range(first, stop)
        first = stop
