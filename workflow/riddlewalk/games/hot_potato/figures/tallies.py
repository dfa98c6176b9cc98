"""The class's own wins, beside what theory expects."""

from functools import cache
from typing import Any

import numpy as np

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted, width_of
from riddlewalk.drawing.page import Flow, Page
from riddlewalk.drawing.parts import usual_range
from riddlewalk.games.hot_potato.answer import tallies_sentence
from riddlewalk.games.hot_potato.figures.facts import potato, seat_names, setting
from riddlewalk.runs import Result
from riddlewalk.wording import counted

MOST_NAMED = 120
BAR = 0.13  # inches, at least, for a bar with a name


def tallies(page: Page, result: Result) -> None:
    body = page.heading("Hot potato: how did the class do?", setting(result), finding(result))
    table = result.tables["tallies"]
    games, is_known = int(table.observed.sum()), not np.isnan(table.expected).any()
    usual = cache(lambda expected: usual_range(games, min(1, expected / games)))
    ranges = np.array(list(map(usual, table.expected)) if is_known else np.zeros((len(table), 2)))
    is_named = bool(potato(result).classroom.names) and len(table) <= MOST_NAMED
    names = [fitted(name, 1.1, style.SMALL) for name in seat_names(result)[1:]] if is_named else []
    below = max((width_of(name, style.SMALL) + 0.2 for name in names), default=0.42)
    charts = int(np.ceil(len(table) * BAR / (body.width - 1))) if is_named else 1
    for rows in np.array_split(np.arange(len(table)), charts):
        axes, part, many = (
            body.chart(1.8 if charts == 1 else 1.1, below),
            table[rows],
            len(rows) > 200,
        )
        if many:
            axes.vlines(
                part.seat,
                0,
                part.observed,
                color=style.SIMULATED,
                lw=0.6,
                label="won in class",
                rasterized=True,
            )
        else:
            axes.bar(
                part.seat,
                part.observed,
                0.7,
                color=style.SIMULATED,
                alpha=0.8,
                label="won in class",
            )
        if is_known:
            edges, (low, high) = np.append(part.seat - 0.5, part.seat[-1] + 0.5), ranges[rows].T
            axes.stairs(
                high,
                edges,
                baseline=low,
                fill=True,
                color=style.EXACT,
                alpha=0.22,
                zorder=0.5,
                label="luck's range for one seat, 95% of the time",
            )
            axes.stairs(
                part.expected,
                edges,
                baseline=None,
                color=style.EXACT,
                lw=1.6,
                zorder=3,
                label="expected",
            )
        axes.set(
            xlim=(part.seat[0] - 0.6, part.seat[-1] + 0.6),
            ylim=(0, 1.08 * max(table.observed.max(), ranges.max())),
        )
        style.value_axis(axes, "wins", is_chance=False, bins=4, whole=True)
        if is_named:
            axes.set_xticks(part.seat, [names[row] for row in rows])
            axes.tick_params("x", rotation=90, length=0)
        else:
            style.base_axis(axes, "seat")
    body.legend(axes)
    if result.summary.tallies_p_value > 0:
        _all_together(body, result)


def _all_together(body: Flow, result: Result) -> None:
    """The test itself: the whole may be surprising with every bar in its range, or the reverse."""
    from riddlewalk.games.hot_potato.goodness_of_fit import strays_of  # it imports scipy

    observed = result.tables["tallies"].observed
    strays = strays_of(observed, result.tables["win_probability"])
    body.top += 0.12
    body.text("All seats together", 9)
    about = f"{len(strays.made_up):,} made-up classes, each of {counted(observed.sum(), 'game')}"
    body.text(f"The class among {about}.", style.SMALL, colour=style.MUTED)
    axes = body.chart(1, below=0.42)
    # The class's own distance is an edge, so that each bar lies wholly on one side of it.
    step = max(np.ptp(np.append(strays.made_up, strays.real)), 0.5) / 50
    bars = np.floor((strays.made_up - strays.real) / step).astype(int)
    bars = np.where(strays.as_far, np.maximum(bars, 0), bars)
    first = min(0, bars.min())
    shares = np.bincount(bars - first) / len(bars)
    edges = strays.real + step * (first + np.arange(len(shares) + 1))
    look: dict[str, Any] = {"fill": True, "color": style.EXACT}
    if first:
        axes.stairs(shares[:-first], edges[: 1 - first], alpha=0.35, label="nearer", **look)
    if strays.as_far.any():
        axes.stairs(shares[-first:], edges[-first:], label="at least as far", **look)
    axes.axvline(strays.real, color=style.SIMULATED, lw=1.6, label="the class")
    axes.set_xlim(edges[0] - step, max(edges[-1], strays.real) + step)
    style.value_axis(axes, "classes", bins=3)
    style.base_axis(axes, "distance from the expected wins (log ratio)", whole=False)
    body.legend(axes)


def finding(result: Result) -> str:
    games, summary = int(result.tables["tallies"].observed.sum()), result.summary
    if np.isnan(summary.tallies_p_value):
        return f"The class played {counted(games, 'game')}; the expected wins were not computed."
    simulated = result.run.trials if np.isnan(summary.exact_mean_passes) else 0
    sentence = tallies_sentence(potato(result).room, games, summary.tallies_p_value, simulated)
    return sentence.replace("`", "")
