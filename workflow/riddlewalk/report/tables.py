"""A table as the report shows it: headings in words, and cells as text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from riddlewalk.columns import column
from riddlewalk.game import Table
from riddlewalk.wording import percents

LONGEST_FRACTION = 22
NOTHING = "–"


Columns = dict[str, Sequence[str | None]]


class ReportTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def report_table(title: str, columns: Columns, note: str = "") -> ReportTable:
    """Return a table of these columns, by heading, without those that have nothing in them."""
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    rows = [[cell or NOTHING for cell in row] for row in zip(*filled.values(), strict=True)]
    return ReportTable(title, list(filled), rows, note)


def cut_note(rows: Table, most: int) -> str:
    """Return the note under a table that shows only its first rows."""
    return f"The first {most} of {len(rows):,}." if len(rows) > most else ""


def short_fractions(texts: np.ndarray) -> list[str | None]:
    """Return the fractions that are short enough to read, and None for the others."""
    return [t if isinstance(t, str) and len(t) <= LONGEST_FRACTION else None for t in texts]


def chance_columns(table: Table, noun: str, least: int = 2) -> Columns:
    """Return the columns of exact and simulated chances. `least` is the fewest exact decimals."""
    low, high = column(table, "ci_low"), column(table, "ci_high")
    # Enough decimals to show how wide a typical interval is.
    decimals = (
        int(np.clip(-np.log10(np.median(high - low)) - 0.5, 2, 6)) if np.isfinite(low).all() else 2
    )
    lows, highs = percents(low, decimals, False), percents(high, decimals, False)
    return {
        f"Exact {noun}": percents(table.exact, least, least > 2),
        "As a fraction": short_fractions(column(table, "exact_fraction")),
        "Simulated": percents(column(table, "simulated"), decimals, False),
        "95% interval": [a and f"{a} to {b}" for a, b in zip(lows, highs, strict=True)],
    }
