"""What a sweep shows, in a sentence or two, for any game."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from riddlewalk.columns import column
from riddlewalk.game import Table
from riddlewalk.wording import digits_to_differ, listed, percent, signed, with_margin

EQUAL = 1e-9  # values that differ by a smaller share than this differ only by rounding


def sweep_finding(measures: Sequence[Table], names: Sequence[str]) -> str:
    """Tell of the first measure and, if the settings do not move it, of the first that they do.

    Each table has a row for each point, and `names` has the points' names.
    """
    known = [rows for rows in measures if np.isfinite(best_values(rows)).any()]
    if not known:
        return "No games were played, and the exact answers were not computed."
    moved = next((rows for rows in known if not is_level(best_values(rows))), None)
    told = [rows for rows in known if rows is known[0] or rows is moved or rows.is_told.any()]
    return " ".join(_sentence(rows, names) for rows in told)


def best_values(rows: Table) -> np.ndarray:
    """Return each row's exact value, or else its simulated one."""
    return np.where(np.isnan(rows.exact), column(rows, "simulated"), rows.exact)


def is_level(values: np.ndarray) -> bool:
    """Return whether the values that are known are all the same."""
    known = values[np.isfinite(values)]
    return bool(_are_equal(known, known[:1]).all())


def _are_equal(values: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Tell which values equal another, up to rounding. Nearly certain does not equal certain."""
    with np.errstate(over="ignore"):
        return np.isclose(values, other, EQUAL, 0) & ((values == 1) == (other == 1))


def value_text(point: Table, digits: int = 3) -> str:
    """Write one point's exact value, or else its simulated one with its margin."""
    if np.isfinite(point.exact):
        return percent(point.exact, digits) if point.is_chance else signed(point.exact, digits + 1)
    if np.isnan(point.simulated):
        return "not computed"
    if np.isnan(point.ci_low):
        rough = percent(point.simulated, 2) if point.is_chance else signed(point.simulated, 2)
        return f"about {rough}"
    scale, unit = (100, "%") if point.is_chance else (1, "")
    return with_margin(scale * point.simulated, scale * point.ci_low, scale * point.ci_high, unit)


def bracketed(names: Sequence[str]) -> list[str]:
    """Put brackets around each name of several parts, so that it reads as one in a sentence."""
    return [f"({name})" if "; " in name else name for name in names]


def _sentence(rows: Table, names: Sequence[str]) -> str:
    values, label = best_values(rows), rows.label[0]
    low, high = int(np.nanargmin(values)), int(np.nanargmax(values))
    if is_level(values):
        solved = list(compress(names, np.isfinite(values)))
        where = "in every setting" if len(solved) == len(names) > 1 else f"({listed(solved, 4)})"
        return f"The {label} is {value_text(rows[low])} {where}."
    write = percent if rows.is_chance[0] else signed
    digits = digits_to_differ(values[low], values[high], write, least=3)
    top, bottom = (
        f"{value_text(rows[row], digits)} ({_with_ties(values, row, names)})" for row in (high, low)
    )
    doubt = _doubt(rows, high, low, bracketed(names))
    return f"The {label} is highest at {top} and lowest at {bottom}.{doubt}"


def _with_ties(values: np.ndarray, row: int, names: Sequence[str]) -> str:
    """Name a point, and say which or how many others have the same value."""
    tied = list(compress(names, _are_equal(values, values[row])))
    return " or ".join(tied) if len(tied) <= 2 else f"{tied[0]}, and {len(tied) - 1:,} others"


def _doubt(rows: Table, high: int, low: int, names: Sequence[str]) -> str:
    """Say where the 95% interval of the highest or the lowest point meets that of the next best."""
    values, is_exact = best_values(rows), np.isfinite(rows.exact)
    if loose := list(compress(names, np.isfinite(values) & ~is_exact & np.isnan(rows.ci_low))):
        return f" Simulation alone cannot tell the order, with no interval for {listed(loose, 4)}."
    lows, highs = (np.where(is_exact, values, ends) for ends in (rows.ci_low, rows.ci_high))
    pairs: dict[frozenset[int], str] = {}
    for row in (high, low):
        meets = (lows <= highs[row]) & (highs >= lows[row]) & ~(is_exact & is_exact[row])
        if rivals := [other for other in np.flatnonzero(meets).tolist() if other != row]:
            rival = rivals[int(np.argmin(abs(values[rivals] - values[row])))]
            pairs.setdefault(frozenset((row, rival)), f"{names[row]} from {names[rival]}")
    return f" Simulation alone cannot tell {', or '.join(pairs.values())}." if pairs else ""
