"""The table `histogram`: a function's measured outcomes, in equal bins with round edges."""

from decimal import Decimal
from math import floor, log10

import numpy as np
import pandas as pd

from riddlewalk.games.puzzle.estimates import Sample
from riddlewalk.games.puzzle.function.tally import bin_power

FEWEST_BINS, MOST_BINS = 10, 100
FENCE = 1.5  # times the range of the middle 80% of games: how far the bins may reach beyond that


def histogram(sample: Sample | None, centre: float) -> pd.DataFrame:
    """Return the table. `centre` is that of the narrow bins in the shards, which it adds up."""
    if sample is None:
        empty = pd.DataFrame(dict.fromkeys(("low", "high", "games", "simulated"), np.zeros(0)))
        return empty.astype({"games": int})
    edges = _edges(sample, centre)
    rows = np.searchsorted(edges, sample.values, "right")
    games = np.bincount(rows, sample.games, len(edges) + 1).astype(int)
    ends = {"low": [np.nan, *edges], "high": [*edges, np.nan]}
    return pd.DataFrame({**ends, "games": games, "simulated": games / sample.trials})


def _edges(sample: Sample, centre: float) -> list[float]:
    """Return multiples of 1, 2 or 5 times a power of ten that span all but far outliers."""
    low, high = sample.values[[0, -1]].tolist()
    tenth, ninetieth = sample.quantile(0.1), sample.quantile(0.9)
    if reach := FENCE * (ninetieth - tenth):
        low, high = max(low, tenth - reach), min(high, ninetieth + reach)
    if low == high:  # empty bins on either side show that the outcome does not vary
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    wanted = (high - low) / np.clip(sample.trials**0.5, FEWEST_BINS, MOST_BINS)
    # No edge may cut a narrow bin, and none of those is wider than the ones at the two ends.
    narrowest = bin_power(np.array([low - 3 * wanted, high + 3 * wanted]), centre).max()
    unit = Decimal(10) ** int(max(narrowest, floor(log10(wanted))))
    width = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= 0.99 * wanted)
    first, last = (floor(Decimal(str(end)) / width) for end in (low, high))
    return [float(step * width) for step in range(first, last + 2)]
