"""The class's own wins, beside what theory expects."""

from functools import cache

import numpy as np

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted, width_of
from riddlewalk.drawing.page import Page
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
                label="luck's range, 95% of the time",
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


def finding(result: Result) -> str:
    games, summary = int(result.tables["tallies"].observed.sum()), result.summary
    if np.isnan(summary.tallies_p_value):
        return f"The class played {counted(games, 'game')}; the expected wins were not computed."
    simulated = result.run.trials if np.isnan(summary.exact_mean_passes) else 0
    sentence = tallies_sentence(potato(result).room, games, summary.tallies_p_value, simulated)
    return sentence.replace("`", "")
