"""The chance of landing on each space."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from riddlewalk.figures import style
from riddlewalk.games.board.rules.board import HORIZON
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted, percent


def landing_probability(result: Result) -> Figure:
    table, summary = result.tables["landing_probability"], result.summary
    table = table[: unsettled(result)]
    whole = len(table) == style.board(result).length
    subtitle = f"{style.setting(result)}; {counted(result.run.trials, 'walk')}"
    figure = style.page(3.5, "The board game: where does the token land?", subtitle)
    axes = style.panel(figure, 0.7, 0.5, 6.3, 2.1)
    landings(axes, table, summary.long_run_level, summary.period)
    style.count_axis(axes, "space" + f" (the first {len(table):,})" * (not whole))
    return figure


def unsettled(result: Result) -> int:
    """How many spaces it takes to show all that is visibly off the long-run level."""
    table, summary = result.tables["landing_probability"][:HORIZON], result.summary
    level = np.where(table.space % summary.period, 0, summary.long_run_level)
    off = table.space[np.abs(table.exact - level) > 0.005 * summary.long_run_level]
    return int(min(len(table), max(30, 3 * summary.period, 1.5 * off.max(initial=0))))


def landings(axes: Axes, table: Table, level: float, period: int) -> None:
    edges = np.arange(len(table) + 1) + 0.5
    if len(table) <= 120:
        axes.bar(table.space, table.exact, 0.75, color=style.EXACT, alpha=0.6, label="exact")
    else:
        axes.stairs(table.exact, edges, fill=True, color=style.EXACT, alpha=0.6, label="exact")
    style.intervals(axes, table.space, table)
    where = f" on multiples of {period}, 0 elsewhere" * bool(period > 1)
    axes.axhline(
        level, color=style.INK, lw=0.7, ls="--", label=f"long run: {percent(level)}{where}"
    )
    axes.set_xlim(0, len(table) + 1)
    axes.set_ylim(0, 1.06 * max(level, table.exact.max(), table.ci_high.max()))
    style.chance_axis(axes, "chance of landing there")
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3)
