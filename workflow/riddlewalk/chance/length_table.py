"""The table `game_length`: each range of lengths, with its exact chance and its games."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from riddlewalk.chance.batches import Counts
from riddlewalk.chance.bins import EDGES


def length_table(
    unit: str, counts: Counts | None, known: Sequence[float], longer: float, wanted: Sequence[int]
) -> pd.DataFrame:
    """Return the table for lengths in a `unit` such as `passes`.

    `known` has the exact chances of the first bins, if any, and `longer` that of all the rest.
    The rows span the `wanted` bins and every game that was seen. If longer games are possible, the
    last wanted bin takes them in, and has no upper end.
    """
    games = counts["lengths"] if counts else np.zeros_like(EDGES)
    chances = np.full(len(EDGES), 0.0 if known else np.nan)
    chances[: len(known)] = known
    if longer:
        last = wanted[-1]
        chances[last] += longer
        games = np.append(games[:last], games[last:].sum())
    used = [*np.flatnonzero(games), *wanted]
    rows = np.arange(min(used, default=0), max(used, default=-1) + 1)
    highs = pd.array(EDGES[rows + 1] - 1, "Int64")
    if longer:
        highs[-1] = pd.NA
    played = {"games": games[rows], "simulated": games[rows] / games.sum()} if counts else {}
    bounds = {f"{unit}_low": EDGES[rows], f"{unit}_high": highs}
    return pd.DataFrame(bounds | played | {"exact": chances[rows]})
