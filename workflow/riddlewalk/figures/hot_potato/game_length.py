"""How long hot potato lasts, overall and by winner."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from riddlewalk.figures import style
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import amount, counted

BARS = 60
SHOWN = 0.999  # of the games


def game_length(result: Result) -> Figure:
    subtitle = f"{style.setting(result)}; {counted(result.run.trials, 'game')}"
    figure = style.page(3.3, "Hot potato: how long does a game last?", subtitle)
    distribution(
        style.panel(figure, 0.7, 0.5, 3.35, 2.0), result.tables["game_length"], result.summary
    )
    by_winner(style.panel(figure, 5.0, 0.5, 2.05, 2.0), result.tables["win_probability"])
    return figure


def distribution(axes: Axes, table: Table, summary: np.record) -> None:
    known = not np.isnan(table.exact).any()
    ends = np.nan_to_num(table.passes_high, nan=table.passes_low[-1]) + 1
    cumulative = [np.cumsum(column) for column in (table.simulated, table.exact)[: 1 + known]]
    stop = max(ends[min(np.searchsorted(c, SHOWN), len(c) - 1)] for c in cumulative)
    start = table.passes_low[0]
    width = int(np.ceil((stop - start) / BARS))
    width += width % 2 * (width > 1)  # even, since odd and even lengths are often unequally likely
    edges = np.arange(start, stop + width, width)
    shares = [np.diff(np.interp(edges, [start, *ends], [0, *c])) for c in cumulative]
    axes.stairs(
        shares[0], edges - 0.5, fill=True, color=style.SIMULATED, alpha=0.55, label="simulated"
    )
    if known:
        axes.stairs(shares[1], edges - 0.5, color=style.EXACT, lw=1.3, label="exact")
    label = f"mean {amount(summary.mean_passes)}"
    if not np.isnan(summary.exact_mean_passes):
        label += f" (exact {amount(summary.exact_mean_passes)})"
    axes.axvline(summary.mean_passes, color=style.INK, lw=0.7, ls="--", label=label)
    axes.set_ylim(0, 1.06 * np.max(shares))
    hidden = 1 - shares[0].sum()
    beyond = f" ({100 * hidden:.1g}% of games last longer)" * bool(hidden > 1e-12)
    style.count_axis(axes, "passes" + beyond, bins=4 if stop > 1e5 else 7)
    style.chance_axis(axes, "share of games" + f" per {width:,} passes" * (width > 1))
    axes.legend(
        loc="lower left", bbox_to_anchor=(-0.02, 1), ncols=3, columnspacing=1, handlelength=1.4
    )


def by_winner(axes: Axes, table: Table) -> None:
    size = float(np.clip(18 / np.sqrt(len(table)), 1, 4))
    many = len(table) > 2000
    axes.plot(
        table.seat,
        table.exact_mean_passes,
        "-" if len(table) > 2 else "_-",  # one or two seats make no curve
        color=style.EXACT,
        ms=12,
        zorder=3 if len(table) > 100 else 1,
    )
    axes.plot(
        table.seat, table.mean_passes, "o", color=style.SIMULATED, ms=size, mew=0, rasterized=many
    )
    style.count_axis(axes, "winning seat", bins=3 if many else 4)
    axes.set_xlim(0.5 - 0.02 * len(table), 1.02 * len(table) + 0.5)
    axes.set_ylim(0, 1.1 * max(1, np.nanmax([table.mean_passes, table.exact_mean_passes])))
    axes.yaxis.set_major_formatter("{x:,.10g}")
    axes.set_ylabel("mean passes, by winner")
