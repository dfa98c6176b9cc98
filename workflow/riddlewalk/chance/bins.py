"""Bins for the lengths of games, and checkpoints in the number of games played.

They are the same for every game and any number of trials, so counts from shards simply add.
"""

from typing import Any

import numpy as np

SINGLE = 8192  # each length below this has a bin to itself

# Bin i holds the lengths from EDGES[i] to EDGES[i + 1] − 1: one length wide below 8,192, and then
# 512 bins for each doubling.
EDGES = np.concatenate([np.arange(SINGLE), *(np.arange(512, 1024) << s for s in range(4, 53))])

# The table `convergence` has the wins after each of these numbers of games: 10, 20, 50, 100, …
CHECKPOINTS = np.array([lead * 10**power for power in range(1, 13) for lead in (1, 2, 5)])


def bin_of(lengths: Any) -> Any:
    """Return the bin of one length, or of each in an array."""
    return np.searchsorted(EDGES, lengths, side="right") - 1


def by_bin(lengths: np.ndarray) -> np.ndarray:
    """Count the lengths in each bin. If all are short, they are their bins and need no search."""
    return np.bincount(lengths if lengths.max() < SINGLE else bin_of(lengths), minlength=len(EDGES))
