"""What a sweep shows, in a sentence or two, for any game."""

from collections.abc import Sequence

import numpy as np

from riddlewalk.game import Table
from riddlewalk.wording import amount, counted, digits_to_differ, number, percent

EQUAL = 1e-9  # values that differ by a smaller share than this differ only by rounding


def sweep_finding(measures: Sequence[Table], names: Sequence[str], is_ordered: bool) -> str:
    """The first measure; and if the settings do not move it, also the first one that they do.

    Each table has a row for each name. `is_ordered` says that the rows follow one rising number.
    """
    known = [rows for rows in measures if np.isfinite(_values(rows)).any()]
    if not known:
        return "No games were played, and the exact answers were not computed."
    told = [known[0]]
    if _is_level(known[0]):
        told += [rows for rows in known if not _is_level(rows)][:1]
    return " ".join(_sentence(rows, names, is_ordered) for rows in told)


def _values(rows: Table) -> np.ndarray:
    return np.where(np.isnan(rows.exact), rows.simulated, rows.exact)


def _is_level(rows: Table) -> bool:
    """Whether one value is the exact one, or lies in the interval, at every point."""
    is_estimate = np.isnan(rows.exact) & np.isfinite(rows.ci_low)
    low = np.where(is_estimate, rows.ci_low, _values(rows))
    high = np.where(is_estimate, rows.ci_high, _values(rows))
    return bool(np.nanmax(low) <= np.nanmin(high) * (1 + EQUAL))


def _sentence(rows: Table, names: Sequence[str], is_ordered: bool) -> str:
    values, label = _values(rows), rows.label[0]
    known = np.flatnonzero(np.isfinite(values))
    low, high = int(np.nanargmin(values)), int(np.nanargmax(values))
    texts = _texts(rows, low, high)
    if len(known) == 1:
        return f"The {label} is {texts[low]} ({names[low]})."
    if _is_level(rows):
        if np.isnan(rows.exact[known]).any():
            return f"The {label} differs by no more than luck could explain."
        where = "all" if len(known) == len(rows) else "the"
        solved = "" if len(known) == len(rows) else " that were solved"
        settings = (
            "both settings" if len(rows) == 2 else f"{where} {counted(len(known), 'setting')}"
        )
        return f"The {label} is {texts[low]} in {settings}{solved}."
    steps, slack = np.diff(values[known]), EQUAL * values[high]
    verb, ends = "ranges", (low, high)
    if is_ordered and (steps >= -slack).all():
        verb = "rises"
    elif is_ordered and (steps <= slack).all():
        verb, ends = "falls", (high, low)
    start, end = (f"{texts[row]} ({names[row]}{_ties(values, row)})" for row in ends)
    return f"The {label} {verb} from {start} to {end}."


def _ties(values: np.ndarray, row: int) -> str:
    others = int(np.isclose(values, values[row], rtol=EQUAL, atol=0).sum()) - 1
    return f", and {counted(others, 'other setting')}" if others else ""


def _texts(rows: Table, low: int, high: int) -> dict[int, str]:
    """Those two rows' values, with digits enough to tell them apart if they differ."""
    values = _values(rows)
    write = percent if rows.is_chance[0] else _mean
    digits = 3 if _is_level(rows) else digits_to_differ(values[low], values[high], write, least=3)
    texts = {row: write(values[row], digits) for row in (low, high)}
    return {
        row: f"about {text}" if np.isnan(rows.exact[row]) else text for row, text in texts.items()
    }


def _mean(value: float, digits: int) -> str:
    return amount(value) if digits == 3 else number(value, digits + len(f"{value:.0f}"))
