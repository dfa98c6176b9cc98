"""The figure `tallies`: the class's own wins, beside what theory expects."""

from functools import cache
from typing import Any

import numpy as np

from riddlewalk.columns import has_exact
from riddlewalk.drawing import style
from riddlewalk.drawing.page import Flow, Page
from riddlewalk.drawing.parts import usual_range
from riddlewalk.games.hot_potato.answer import tallies_sentence
from riddlewalk.games.hot_potato.figures.check import seat_chart
from riddlewalk.games.hot_potato.figures.facts import potato, setting
from riddlewalk.runs import Result
from riddlewalk.wording import counted

MOST_NAMED = 120  # in a larger class, the bars have numbers and not names
MOST_BARS = 200  # more seats are drawn as thin lines
BAR = 0.13  # inches, at least, for a bar with a name
WON: dict[str, Any] = {"color": style.SIMULATED, "label": "won in class"}
EXPECTED: dict[str, Any] = {"color": style.EXACT, "lw": 1.6, "zorder": 3, "label": "expected"}
USUAL: dict[str, Any] = {"color": style.EXACT, "fill": True, "alpha": 0.22, "zorder": 0.5}


def tallies(page: Page, result: Result) -> None:
    """Draw each student's wins, in as many charts as the names need, and then the overall test."""
    rules = setting(result, with_games=not has_exact(result.tables["win_probability"]))
    body = page.heading("Hot potato: how did the class do?", rules, finding(result))
    table = result.tables["tallies"]
    games, is_known = int(table.observed.sum()), not np.isnan(table.expected).any()
    usual = cache(lambda expected: usual_range(games, min(1, expected / games)))
    ranges = np.array(list(map(usual, table.expected)) if is_known else np.zeros((len(table), 2)))
    is_named = bool(potato(result).classroom.names) and len(table) <= MOST_NAMED
    charts = int(np.ceil(len(table) * BAR / (body.width - 1))) if is_named else 1
    for rows in np.array_split(np.arange(len(table)), charts):
        seats, won = table.seat[rows], table.observed[rows]
        axes = seat_chart(body, result, seats, 1.8 if charts == 1 else 1.1, "seat", is_named)
        if len(rows) > MOST_BARS:
            axes.vlines(seats, 0, won, lw=0.6, rasterized=True, **WON)
        else:
            axes.bar(seats, won, 0.7, alpha=0.8, **WON)
        if is_known:
            edges, (low, high) = np.append(seats - 0.5, seats[-1] + 0.5), ranges[rows].T
            label = "luck's range for one seat, 95% of the time"
            axes.stairs(high, edges, baseline=low, label=label, **USUAL)
            axes.stairs(table.expected[rows], edges, baseline=None, **EXPECTED)
        axes.set_xlim(seats[0] - 0.6, seats[-1] + 0.6)
        axes.set_ylim(0, 1.08 * max(table.observed.max(), ranges.max()))
        style.value_axis(axes, "wins", is_chance=False, bins=4, whole=True)
    body.legend(axes)
    if result.summary.tallies_p_value > 0:
        _all_together(body, result)


def _all_together(body: Flow, result: Result) -> None:
    """Draw where the class falls among the made-up classes of the test.

    The bars alone can mislead: the class may be surprising with each in its range, or the reverse.
    """
    from riddlewalk.games.hot_potato.goodness_of_fit import fit_of  # it imports scipy

    observed = result.tables["tallies"].observed
    fit = fit_of(observed, result.tables["win_probability"])
    body.top += 0.12
    body.text("All seats together", 9)
    about = f"{len(fit.made_up):,} made-up classes, each of {counted(observed.sum(), 'game')}"
    body.text(f"The class among {about}.", style.SMALL, colour=style.MUTED)
    axes = body.chart(1, below=0.42)
    # The class's own distance is an edge, so that each bar lies wholly on one side of it.
    step = max(np.ptp(np.append(fit.made_up, fit.real)), 0.5) / 50
    bars = np.floor((fit.made_up - fit.real) / step).astype(int)
    bars = np.where(fit.as_far, np.maximum(bars, 0), bars)
    first = min(0, bars.min())
    shares = np.bincount(bars - first) / len(bars)
    edges = fit.real + step * (first + np.arange(len(shares) + 1))
    look: dict[str, Any] = {"fill": True, "color": style.EXACT}
    if first:
        axes.stairs(shares[:-first], edges[: 1 - first], alpha=0.35, label="nearer", **look)
    if fit.as_far.any():
        axes.stairs(shares[-first:], edges[-first:], label="at least as far", **look)
    axes.axvline(fit.real, color=style.SIMULATED, lw=1.6, label="the class")
    axes.set_xlim(edges[0] - step, max(edges[-1], fit.real) + step)
    style.value_axis(axes, "classes", bins=3)
    style.base_axis(axes, "distance from the expected wins (log ratio)", whole=False)
    body.legend(axes)


def finding(result: Result) -> str:
    """Say whether the class's wins are surprising."""
    games, p_value = int(result.tables["tallies"].observed.sum()), result.summary.tallies_p_value
    if np.isnan(p_value):
        return f"The class played {counted(games, 'game')}; the expected wins were not computed."
    return tallies_sentence(potato(result).room, games, p_value)
