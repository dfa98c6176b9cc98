"""Bins for the lengths of games: one pass wide below 8,192, then 512 for each doubling.

They are the same for every game and any number of trials, so counts from shards simply add.
"""

import numpy as np

SINGLE = 8192

# Bin i holds the lengths from EDGES[i] to EDGES[i + 1] − 1.
EDGES = np.concatenate([np.arange(SINGLE), *(np.arange(512, 1024) << s for s in range(4, 53))])
