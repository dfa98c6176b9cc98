"""What a sweep shows, in a sentence or two, for any game."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from riddlewalk.game import Table
from riddlewalk.wording import amount, counted, digits_to_differ, listed, number, percent

EQUAL = 1e-9  # values that differ by a smaller share than this differ only by rounding

Names = Sequence[Sequence[str]]  # for each point, a phrase for each swept key


def sweep_finding(measures: Sequence[Table], names: Names, is_ordered: bool) -> str:
    """The first measure; and if the settings do not move it, also the first one that they do.

    Each table has a row for each name. `is_ordered` says that the rows follow one rising number.
    """
    known = [rows for rows in measures if np.isfinite(_values(rows)).any()]
    if not known:
        return "No games were played, and the exact answers were not computed."
    told = [known[0]]
    if _is_level(known[0]):
        told += [rows for rows in known if not _is_level(rows)][:1]
    told += [
        rows for rows in known if rows.is_told.any() and not any(rows is each for each in told)
    ]
    return " ".join(_sentence(rows, names, is_ordered) for rows in told)


def value_texts(rows: Table) -> list[str]:
    """Each row's exact value, or else its simulated one."""
    values = _values(rows)
    texts = [percent(v, 3) if rows.is_chance[0] else amount(v) for v in np.nan_to_num(values)]
    return [
        "not computed" if np.isnan(value) else f"about {text}" if np.isnan(exact) else text
        for text, value, exact in zip(texts, values, rows.exact, strict=True)
    ]


def _values(rows: Table) -> np.ndarray:
    return np.where(np.isnan(rows.exact), rows.simulated, rows.exact)


def _is_level(rows: Table) -> bool:
    """Whether one value is the exact one, or lies in the interval, at every point."""
    is_estimate = np.isnan(rows.exact) & np.isfinite(rows.ci_low)
    low = np.where(is_estimate, rows.ci_low, _values(rows))
    high = np.where(is_estimate, rows.ci_high, _values(rows))
    return bool(np.nanmax(low) <= np.nanmin(high) + EQUAL * abs(np.nanmin(high)))


def _sentence(rows: Table, names: Names, is_ordered: bool) -> str:
    values, label = _values(rows), rows.label[0]
    known = np.flatnonzero(np.isfinite(values))
    low, high = int(np.nanargmin(values)), int(np.nanargmax(values))
    texts = _texts(rows, low, high)
    if len(known) == 1:
        return f"The {label} is {texts[low]} ({'; '.join(names[low])})."
    if _is_level(rows):
        if np.isnan(rows.exact[known]).any():
            return f"The {label} differs by no more than luck could explain."
        where = "all" if len(known) == len(rows) else "the"
        solved = "" if len(known) == len(rows) else " that were solved"
        settings = (
            "both settings" if len(rows) == 2 else f"{where} {counted(len(known), 'setting')}"
        )
        return f"The {label} is {texts[low]} in {settings}{solved}."
    steps, slack = np.diff(values[known]), EQUAL * abs(values[high])
    verb, ends = "ranges", (low, high)
    if is_ordered and (steps >= -slack).all():
        verb = "rises"
    elif is_ordered and (steps <= slack).all():
        verb, ends = "falls", (high, low)
    start, end = (f"{texts[row]} ({_where(values, row, names)})" for row in ends)
    return f"The {label} {verb} from {start} to {end}."


def _where(values: np.ndarray, row: int, names: Names) -> str:
    """The points that have this row's value: by the settings that decide it, if some do."""
    tied = list(compress(names, np.isclose(values, values[row], EQUAL, 0)))
    common = {key: part for key, part in enumerate(tied[0]) if all(t[key] == part for t in tied)}
    if common and sum(all(name[key] == common[key] for key in common) for name in names) == len(
        tied
    ):
        return "; ".join(common.values())
    if len(tied) <= 3 and len(common) == len(tied[0]) - 1:
        choices = (list(dict.fromkeys(parts)) for parts in zip(*tied, strict=True))
        return "; ".join(listed(each, conjunction="or") for each in choices)
    return f"{len(tied):,} settings, such as {'; '.join(tied[0])}"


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
