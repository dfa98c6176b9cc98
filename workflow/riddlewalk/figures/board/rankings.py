"""The best and worst placements, each as coins on a track beside its chance."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from riddlewalk.figures import style
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted, spaced

MOST_ROWS = 10  # of a ranking, and of the user's own placements; the tables have them all
ROW, TRACK = 0.165, 3.7  # inches
HEAD, FOOT = 0.42, 0.3
LONGEST_TRACK = 60  # with a mark for each space


def rankings(result: Result) -> Figure:
    board = style.board(result)
    table, own = result.tables["rankings"], result.tables["placements"]
    lists = []
    for objective in ("best", "worst"):
        for gap in board.min_gaps:
            rows = table[(table.objective == objective) & (table.min_gap == gap)]
            title = f"{objective.title()}, " + (
                f"at least {gap} apart" if gap > 1 else "neighbours allowed"
            )
            lists.append(
                (
                    title + _part(rows),
                    rows[:MOST_ROWS],
                    [str(rank) for rank in rows.rank[:MOST_ROWS]],
                )
            )
    if len(own):  # under the optimum, on the same scale
        names = ["placement", "exact", "simulated", "ci_low", "ci_high"]
        columns = [np.concatenate([table[name][:1], own[name][:MOST_ROWS]]) for name in names]
        rows = np.rec.fromarrays(columns, formats=None, names=names)
        lists.insert(
            0,
            (
                "Your placements, under the best" + _part(own),
                rows,
                ["best"] + [""] * (len(rows) - 1),
            ),
        )

    heights = [HEAD + ROW * len(rows) + FOOT for _, rows, _ in lists]
    subtitle = f"{counted(board.coins, 'coin')}, {style.setting(result)}; "
    subtitle += counted(result.run.trials, "walk")
    figure = style.page(0.7 + sum(heights), "The board game: where should the coins go?", subtitle)
    last = max(p[-1] for _, rows, _ in lists for p in rows.placement)
    top = sum(heights) + 0.05
    for (title, rows, ranks), height in zip(lists, heights, strict=True):
        top -= height
        track = style.panel(figure, 0.55, top + FOOT, TRACK, ROW * len(rows))
        check = style.panel(figure, 5.4, top + FOOT, 1.55, ROW * len(rows))
        own_last = max(p[-1] for p in rows.placement)
        tracks(
            track,
            rows.placement,
            ranks,
            max(min(10, board.length), last if last <= 30 else own_last),
        )
        survival(check, rows)
        track.text(
            -0.12,
            1 + 0.2 / ROW / len(rows),
            title,
            transform=track.transAxes,
            size=9,
            weight="bold",
        )
    figure.legend(*check.get_legend_handles_labels(), loc="upper right", borderaxespad=0.6)
    return figure


def _part(rows: Table) -> str:
    return f" (first {MOST_ROWS} of {len(rows):,})" * (len(rows) > MOST_ROWS)


def tracks(axes: Axes, placements: Sequence[list[int]], names: list[str], last: int) -> None:
    """Spaces 1..last for each placement. Numbers go on the coins, or before a crowded track."""
    rows, inches = np.arange(len(placements)), axes.bbox.width / axes.figure.dpi
    size, left = 72 * inches / last, 0.5
    numbered = size >= 7.5
    if not numbered:
        texts = [spaced(placement, 36) for placement in placements]
        share = (0.056 * max(map(len, texts)) + 0.12) / inches
        size, left = size * (1 - share), 0.5 - last * share / (1 - share)
        for row, text in enumerate(texts):
            axes.text(left, row, text, va="center_baseline", size=6.5)
    size = float(np.clip(size, 3, 10.5))
    axes.hlines(rows, 0.5, last + 0.5, color=style.FAINT, lw=0.6)
    if last <= LONGEST_TRACK:
        x, y = np.meshgrid(np.arange(1, last + 1), rows)
        axes.plot(x.ravel(), y.ravel(), "|", color=style.FAINT, ms=4, mew=0.6)
    y, x = np.array([(row, coin) for row, coins in enumerate(placements) for coin in coins]).T
    axes.plot(x, y, "o", ms=size, mfc="#F5C767", mec="#9A6A00", mew=0.4, clip_on=False)
    if numbered:
        for row, coin in zip(y, x, strict=True):
            axes.text(coin, row, coin, ha="center", va="center_baseline", size=min(6, size * 0.62))
    beside = axes.get_yaxis_transform()
    for row, name in enumerate(names):
        axes.text(
            -0.03,
            row,
            name,
            transform=beside,
            ha="right",
            va="center_baseline",
            size=7,
            color=style.MUTED,
        )
    axes.set(xlim=(left, last + 0.5), ylim=(len(rows) - 0.5, -0.5), yticks=[])
    axes.set_xticks([] if numbered else [1, last], [] if numbered else ["1", f"{last:,}"])
    axes.spines[:].set_visible(False)


def survival(axes: Axes, rows: Table) -> None:
    y = np.arange(len(rows))
    axes.plot(rows.exact, y, "|", color=style.EXACT, ms=9, mew=2, label="exact", clip_on=False)
    axes.hlines(y, rows.ci_low, rows.ci_high, color=style.SIMULATED, lw=0.8)
    axes.plot(
        rows.simulated,
        y,
        "o",
        color=style.SIMULATED,
        ms=2.8,
        mew=0,
        label=style.SIMULATED_LABEL,
        clip_on=False,
    )
    low, high = min(rows.ci_low.min(), rows.exact.min()), max(rows.ci_high.max(), rows.exact.max())
    margin = 0.06 * (high - low)
    axes.set(
        xlim=(max(0, low - margin), min(1, high + margin)), ylim=(len(rows) - 0.5, -0.5), yticks=[]
    )
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(3 if high - low > 1e-3 else 1, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(style.as_percent)
    beside, decimals = axes.get_yaxis_transform(), _decimals(rows.exact)
    for row, chance in enumerate(rows.exact):
        axes.text(
            -0.1,
            row,
            f"{100 * chance:.{decimals}f}%",
            transform=beside,
            ha="right",
            va="center_baseline",
            size=7,
        )
    axes.text(-0.1, -0.9, "exact survival", transform=beside, ha="right", size=7, color=style.MUTED)


def _decimals(chances: np.ndarray) -> int:
    """Enough to show the differences that the ranking rests on."""
    distinct = len(np.unique(chances.round(12)))
    return next(
        (d for d in range(3, 10) if len(np.unique((100 * chances).round(d))) >= distinct), 10
    )
