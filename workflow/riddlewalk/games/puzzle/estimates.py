"""The mean of simulated outcomes with its interval, their spread, median and histogram."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import cbrt, floor, isclose, isnan, log10, nan, sqrt
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from riddlewalk.chance import statistics
from riddlewalk.games.puzzle.function.tally import Floats, bin_power

COLUMNS = ("mean_outcome", "mean_low", "mean_high", "sd_outcome", "median_outcome")
NO_ESTIMATES = dict.fromkeys(COLUMNS, nan)
FEWEST_BINS, MOST_BINS = 10, 100
FENCE = 1.5  # times the range of the middle 80% of games: how far the bins may reach beyond that
MOST_FEW = 10  # games. The mean has not settled if so few carry over half of the variance


class Sample:
    """The outcomes of many games, all numbers: those that were counted, and any floats."""

    def __init__(self, counted: Mapping[Any, int], floats: Floats) -> None:
        exact = [(Fraction(v) if type(v) is float else v, n) for v, n in counted.items()]
        total = floats.total + sum(value * count for value, count in exact)
        squares = floats.squares + sum(value**2 * count for value, count in exact)
        values = np.array([*counted, *floats.edges], float)
        games = np.array([*counted.values(), *floats.games], int)
        order = np.lexsort([games, values])
        self.values, self.games = values[order], games[order]
        self.trials = trials = int(self.games.sum())
        self.mean = float(total / trials)
        variance = (squares - total**2 / trials) / max(1, trials - 1)
        self.sd = float((Decimal(variance.numerator) / variance.denominator).sqrt())
        # Outcomes of 0 and 1 are a chance, which has an interval that holds however rare it is.
        self.hits = int(total) if np.isin(values, (0, 1)).all() and total == squares else None

    def quantile(self, share: float) -> float:
        """Return the outcome that this share of the games lie below, as `numpy.quantile` does."""
        rank = share * (self.trials - 1)
        rows = np.searchsorted(np.cumsum(self.games), [np.floor(rank), np.ceil(rank)], "right")
        return float(np.dot(self.values[rows], [1 - rank % 1, rank % 1]))

    def columns(self) -> dict[str, float]:
        """Return the values of COLUMNS."""
        # A median is never further than this from the mean, so one game gives just its outcome.
        median = min(max(self.quantile(0.5), self.mean - self.sd), self.mean + self.sd)
        found = self.mean, *self._interval(), self.sd if self.trials > 1 else nan, median
        return dict(zip(COLUMNS, found, strict=True))

    def checks(self, formula: float) -> list[float]:
        """Return the p-value of a formula for the mean, unless it cannot be tested."""
        if self.hits is not None and 0 <= formula <= 1:
            return [statistics.binomial_p(np.array(self.hits), self.trials, formula).item()]
        skew = self._skew()
        if isnan(formula) or (self.hits is None and isnan(skew)):
            return []
        is_equal = isclose(formula, self.mean, rel_tol=1e-14)
        if is_equal or self.hits is not None or not self.sd:
            return [float(is_equal)]
        t = np.clip((self.mean - formula) / self.sd * sqrt(self.trials), -1e9, 1e9)
        corrected = t + skew * t**2 / 3 + skew**2 * t**3 / 27 + skew / 6
        return [2 * stdtr(self.trials - 1, -abs(corrected))]

    def _interval(self) -> tuple[float, float]:
        """Return Student's 95% interval, corrected for skew by Hall's transformation (1992)."""
        if self.hits is not None:
            chance = statistics.estimate(np.array([self.hits]), self.trials)
            return chance["ci_low"][0], chance["ci_high"][0]
        skew, ends = self._skew(), []
        for tail in (1 - statistics.TAIL, statistics.TAIL):
            shifted = stdtrit(self.trials - 1, tail) - skew / 6
            root = cbrt(1 + skew * shifted)
            reach = 3 * shifted / (root**2 + root + 1) * (self.sd / sqrt(self.trials))
            ends.append(self.mean - statistics.significant(reach, 6)[0])
        return ends[0], ends[1]

    def _skew(self) -> float:
        """Return the skewness of the mean, or NaN if a few games carry most of the variance."""
        if not self.sd:
            return 0 if self.trials > 1 else nan
        halves = self.values / 2 - self.mean / 2
        deviations = halves / (np.abs(halves).max() or 1)
        variance = np.sum(self.games * deviations**2) or 1
        few = min(MOST_FEW, int(self.trials**0.25))
        furthest = np.argsort(-np.abs(deviations), kind="stable")[:few]
        largest = np.repeat(deviations[furthest], np.minimum(few, self.games[furthest]))[:few]
        if np.sum(largest**2) > variance / 2:
            return nan
        return np.sum(self.games * deviations**3) / variance**1.5


def histogram(sample: Sample | None, centre: float) -> pd.DataFrame:
    """Add up the shards' narrow bins, which lie around `centre`, into equal ones."""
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
