"""The row of coins after all the flipping."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from riddlewalk.figures import style
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted

MOST_SHOWN, ACROSS, CELL = 200, 20, 0.33


def coins(result: Result) -> Figure:
    table = result.tables["coins"]
    shown = table[:MOST_SHOWN]
    height = CELL * np.ceil(len(shown) / ACROSS)
    share = f"{result.summary.coins_down:,} of {counted(len(table), 'coin')}"
    subtitle = f"{share}: those turned an odd number of times"
    subtitle += f". The first {MOST_SHOWN} are drawn" * (len(table) > MOST_SHOWN)
    figure = style.page(height + 2.9, "Coin flips: which end heads down?", subtitle)
    row(style.panel(figure, 0.4, 2.3, ACROSS * CELL, height), shown)
    flips(style.panel(figure, 0.6, 0.5, 6.3, 1.45), table)
    return figure


def row(axes: Axes, table: Table) -> None:
    y, x = np.divmod(table.position - 1, ACROSS)
    axes.set(xlim=(-0.5, ACROSS - 0.5), ylim=(y[-1] + 0.5, -0.5))
    axes.set_axis_off()
    axes.scatter(
        x, y, s=(62 * CELL) ** 2, c=np.where(table.heads_down, style.SIMULATED, "#EEEEEE"), lw=0
    )
    for coin, across, down in zip(table, x, y, strict=True):
        colour = "white" if coin.heads_down else style.MUTED
        axes.text(
            across, down, coin.position, ha="center", va="center_baseline", size=7, color=colour
        )


def flips(axes: Axes, table: Table) -> None:
    size = float(np.clip(40 / np.sqrt(len(table)), 1, 4))
    for down, colour, label in (
        (False, "#AAAAAA", "ends heads up"),
        (True, style.SIMULATED, "ends heads down"),
    ):
        rows = table[table.heads_down == down]
        # Of a long row's coins that would land on the same dot, one is enough.
        _, kept = np.unique(
            rows.position * 2000 // len(table) * 1000 + rows.flips, return_index=True
        )
        axes.plot(
            rows.position[kept],
            rows.flips[kept],
            "o",
            color=colour,
            ms=size * (1.3 if down else 1),
            mew=0,
            label=label,
            rasterized=len(table) > 2000,
        )
    style.count_axis(axes, "position")
    axes.set_ylim(0, 1.08 * table.flips.max() + 0.2)
    axes.locator_params("y", integer=True, nbins=5)
    axes.set_ylabel("times turned")
    axes.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=2, markerscale=4 / size, borderaxespad=0.2
    )
