"""Intervals, and the one overall test of a simulation against the exact answer.

Every check is a p-value that is valid at any count: none rests on a normal approximation.
"""

from collections.abc import Sequence
from math import exp, log

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincinv, gammaincc

THRESHOLD = 1e-6  # the verdict is `disagrees` below this p-value
TAIL = 0.025  # on each side of an interval
POOL = 100  # cells are pooled to so many expected games, or Fisher's method would lose its power


def significant(values: ArrayLike, digits: int) -> np.ndarray:
    """Round to significant digits, since the last ones vary between maths libraries."""
    return np.array([float(f"{value:.{digits}g}") for value in np.ravel(values)])


def estimate(hits: np.ndarray, trials: int) -> dict[str, np.ndarray]:
    """Return the columns of the observed shares and their Clopper–Pearson 95% intervals."""
    hits, rows = np.unique(hits, return_inverse=True)  # a long board repeats its counts
    # Each bound is found on the side where it is small, since floats are coarse near 1.
    few = np.minimum(hits, trials - hits)
    low, high = _bound(few, trials, TAIL), _bound(few + 1, trials, 1 - TAIL)
    low, high = np.where(hits == few, (low, high), (1 - high, 1 - low))
    return {
        "simulated": hits[rows] / trials,
        "ci_low": _published(low, trials)[rows],
        "ci_high": _published(high, trials)[rows],
    }


def _bound(hits: np.ndarray, trials: int, tail: float) -> np.ndarray:
    """Return the chance of a hit for which `hits` or more have the probability `tail`.

    scipy's inverse is right nearly always, and wildly wrong now and then. So it is checked against
    the tail itself, and replaced by bisection where it fails.
    """
    found = np.where(hits > 0, betaincinv(hits, trials - hits + 1, tail), 0)
    wrong = (hits > 0) & ~(np.abs(at_least(hits, trials, found) - tail) < 1e-9)
    if not wrong.any():
        return found
    low, high = np.full(wrong.sum(), 0.01 / trials), np.ones(wrong.sum())
    for _ in range(64):
        middle = np.sqrt(low * high)
        below = at_least(hits[wrong], trials, middle) < tail
        low, high = np.where(below, middle, low), np.where(below, high, middle)
    found[wrong] = high
    return found


def _published(bounds: np.ndarray, trials: int) -> np.ndarray:
    """Round bounds to 12 digits, unless an interval is so narrow and near 1 that it needs more."""
    return np.where((bounds > 0.99) & (trials > 10**8), bounds.round(16), significant(bounds, 12))


def at_least(hits: ArrayLike, trials: ArrayLike, chance: ArrayLike) -> np.ndarray:
    """Return the binomial chance of this many hits or more."""
    hits = np.asarray(hits)
    return np.where(hits > 0, betainc(hits, trials - hits + 1, np.clip(chance, 0, 1)), 1)


def binomial_p(hits: np.ndarray, trials: ArrayLike, chance: float | np.ndarray) -> np.ndarray:
    """Return the two-sided p-value of each number of hits."""
    tails = at_least(hits, trials, chance), at_least(trials - hits, trials, 1 - chance)
    return np.minimum(1, 2 * np.minimum(*tails))


def smallest(p_values: ArrayLike) -> float:
    """Combine p-values by Bonferroni's rule, which catches one that is far off.

    The result is valid however the checks are correlated.
    """
    p_values = np.asarray(p_values)
    return float(np.minimum(1, p_values.size * p_values.min())) if p_values.size else 1.0


def together(p_values: np.ndarray) -> float:
    """Combine p-values by Fisher's method, which catches many that are slightly off.

    Each check must be valid given the outcomes of the earlier ones.
    """
    with np.errstate(divide="ignore"):
        return float(gammaincc(len(p_values), -np.log(p_values).sum())) if len(p_values) else 1.0


def multinomial_checks(counts: np.ndarray, chances: np.ndarray) -> list[float]:
    """Return three p-values for the counts of cells, where each game falls in exactly one."""
    trials = counts.sum()
    starts, expected = [0], 0.0
    for cell, chance in enumerate(chances):
        if expected >= POOL:
            starts.append(cell)
            expected = 0.0
        expected += trials * chance
    if expected < POOL and len(starts) > 1:  # a last pool that is too small joins the one before
        starts.pop()
    pooled = np.add.reduceat(counts, starts)
    shares = np.add.reduceat(chances, starts)
    onward, onward_share = np.cumsum(pooled[::-1])[::-1], np.cumsum(shares[::-1])[::-1]
    return [
        smallest(binomial_p(counts, trials, chances)),
        smallest(binomial_p(onward[1:], trials, onward_share[1:])),  # catches a drift to one end
        # Given the cells before it, a cell is binomial in the games that are left.
        together(binomial_p(pooled[:-1], onward[:-1], shares[:-1] / onward_share[:-1])),
    ]


def mean_check(observed: float, exact: float, trials: int) -> float:
    """Return Chernoff's p-value for a mean of lengths that spread no more than an exponential."""
    if not observed or not exact:
        return float(observed == exact)
    ratio = observed / exact
    return min(1, 2 * exp(-trials * (ratio - 1 - log(ratio))))


def loose_mean_check(observed: float, exact: float, longest: float, trials: int) -> float:
    """Return Bernstein's p-value for a mean length, if no game has a mean over `longest` to go."""
    spread = 4 * max(observed, exact) * longest
    return min(1, 2 * exp(-trials * (observed - exact) ** 2 / spread))


def verdict(checks: Sequence[float]) -> dict[str, float | str]:
    """Return the columns `p_value` and `verdict`, given the p-values of all the checks."""
    if not checks:
        return {"p_value": np.nan, "verdict": "no exact answer"}
    p_value = significant(smallest(checks), 6)[0]
    return {"p_value": p_value, "verdict": "agrees" if p_value >= THRESHOLD else "disagrees"}
