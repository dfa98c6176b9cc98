"""The points of a sweep, compared: a curve for each above, and a row of headline figures below."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from riddlewalk.figures import style
from riddlewalk.figures.board.landing import unsettled
from riddlewalk.figures.board.rankings import tracks
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted, shortened, spaced

MOST_CURVES, MOST_ROWS = 8, 40
TITLES = {"hot_potato": "Hot potato", "board": "The board game", "coin_flips": "Coin flips"}


def sweep(results: Sequence[Result]) -> Figure:
    game, keys = results[0].run.game.name, ", ".join(results[0].labels)
    rows = _spread(results, MOST_ROWS)
    height = 0.19 * len(rows) + 0.1
    curves = _spread(results, MOST_CURVES)
    subtitle = counted(len(results), "point") + _in_common(results)
    if len(curves) < len(results):
        subtitle += f"; {len(curves)} drawn above, {len(rows)} below"
    figure = style.page(height + 4.25, shortened(f"{TITLES[game]}, by {keys}", 70), subtitle)
    above = style.panel(figure, 0.75, height + 1.45, 4.75, 2.1)
    left, right = (style.panel(figure, x, 0.5, 2.45, height) for x in (1.7, 4.5))
    colours = colormaps["viridis"](np.linspace(0, 0.85, len(curves)))
    draw = {"hot_potato": _hot_potato, "board": _board, "coin_flips": _coin_flips}[game]
    draw(above, list(zip(curves, colours, strict=True)), left, right, rows)
    if above.get_legend_handles_labels()[0]:
        above.legend(
            title=shortened(keys, 26), loc="upper left", bbox_to_anchor=(1.01, 1), alignment="left"
        )
    for axes in (left, right):
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.set_yticks(range(len(rows)), [_name(r) if axes is left else "" for r in rows])
        axes.grid(axis="y", color=style.FAINT, lw=0.4)
        axes.set_axisbelow(True)
        axes.locator_params("x", nbins=4)
    return figure


Curves = list[tuple[Result, Any]]


def _in_common(results: Sequence[Result]) -> str:
    facts = []
    for run in (result.run for result in results):
        gap = run.settings().get("min_gaps", [1])[0]
        trials = f" of {counted(run.trials, 'game')} each" * (run.trials > 0)
        facts.append((trials, f"; coins at least {gap} apart" * (gap > 1)))
    return "".join(fact[0] for fact in zip(*facts, strict=True) if len(set(fact)) == 1)


def _spread(results: Sequence[Result], most: int) -> list[Result]:
    picks = np.unique(np.linspace(0, len(results) - 1, min(most, len(results))).round())
    return [results[int(pick)] for pick in picks]


def _name(result: Result) -> str:
    values = [f"{v:,}" if isinstance(v, int) else str(v) for v in result.labels.values()]
    return shortened("; ".join(values), 22)


def _pairs(axes: Axes, exact: Sequence[float], simulated: Sequence[float], label: str) -> None:
    """A tick for the exact value and a dot for the simulated one, in each row."""
    axes.plot(exact, range(len(exact)), "|", color=style.EXACT, ms=9, mew=2, label="exact")
    axes.plot(
        simulated, range(len(exact)), "o", color=style.SIMULATED, ms=3, mew=0, label="simulated"
    )
    axes.set_xlabel(label)


def _chances(axes: Axes, rows: Sequence[np.record], label: str) -> None:
    _pairs(axes, [r.exact for r in rows], [r.simulated for r in rows], label)
    axes.hlines(
        range(len(rows)),
        [r.ci_low for r in rows],
        [r.ci_high for r in rows],
        color=style.SIMULATED,
        lw=0.8,
    )
    axes.xaxis.set_major_formatter(style.as_percent)


def _curve(axes: Axes, x: np.ndarray, table: Table, label: str, colour: Any) -> None:
    axes.plot(x, table.exact, color=colour, lw=0.9)
    style.intervals(axes, x, table, colour, "")
    axes.plot([], [], "o-", color=colour, ms=3, lw=0.9, label=label)
    axes.set_title(
        "Lines are exact, where known. Dots are simulated, with 95% intervals.",
        loc="left",
        size=7,
        color=style.MUTED,
    )


def _hot_potato(above: Axes, curves: Curves, left: Axes, right: Axes, rows: list[Result]) -> None:
    for result, colour in curves:
        table = result.tables["win_probability"]
        _curve(above, table.seat, table, _name(result), colour)
    style.count_axis(above, "seat")
    style.chance_axis(above, "chance of winning")
    above.set_ylim(bottom=0)
    tables = [result.tables["win_probability"] for result in rows]
    leaders = [t[np.where(np.isnan(t.exact), t.simulated, t.exact).argmax()] for t in tables]
    _chances(left, leaders, "highest chance of any seat")
    summaries = [result.summary for result in rows]
    _pairs(
        right,
        [s.exact_mean_passes for s in summaries],
        [s.mean_passes for s in summaries],
        "mean passes",
    )
    right.xaxis.set_major_formatter("{x:,.10g}")
    _key(right)


def _board(above: Axes, curves: Curves, left: Axes, right: Axes, rows: list[Result]) -> None:
    if len({style.board(result).die for result, _ in curves}) > 1:
        spaces = max(unsettled(result) for result, _ in curves)
        for result, colour in curves:
            table = result.tables["landing_probability"][:spaces]
            period = result.summary.period
            table = table[table.space % period == 0]  # a zigzag would hide the other curves
            note = f"\n(on multiples of {period};\n0 in between)" * bool(period > 1)
            _curve(above, table.space, table, _name(result) + note, colour)
        style.count_axis(above, "space")
        style.chance_axis(above, "chance of landing there")
        above.set_ylim(bottom=0)
    else:  # the landings are all alike
        best = [result.tables["rankings"].placement[0] for result, _ in curves]
        above.set_position(above.get_position().translated(0.95 / style.WIDTH, 0))
        tracks(above, best, [_name(result) for result, _ in curves], max(10, *map(max, best)))
        above.set_title("The best placement", loc="left")
    for axes, objective in ((left, "best"), (right, "worst")):
        tables = [result.tables["rankings"] for result in rows]
        leaders = [table[table.objective == objective][0] for table in tables]
        _chances(axes, leaders, f"survival of the {objective} placement")
        low, high = axes.get_xlim()
        for y, leader in enumerate(leaders):
            text = spaced(leader.placement, 22)
            flip = leader.exact > (low + high) / 2
            x = leader.ci_low if flip else leader.ci_high
            axes.annotate(
                text,
                (x, y),
                (-5 if flip else 5, 0),
                textcoords="offset points",
                size=6.5,
                ha="right" if flip else "left",
                va="center",
                bbox=style.ON_WHITE,
            )
    _key(right)


def _coin_flips(above: Axes, curves: Curves, left: Axes, right: Axes, rows: list[Result]) -> None:
    for result, colour in sorted(curves, key=lambda curve: -curve[0].run.game.cost.rows):
        table = result.tables["coins"]
        down = table.position[table.heads_down]
        above.step(
            [*down, len(table)],
            [*range(1, len(down) + 1), len(down)],
            where="post",
            color=colour,
            label=_name(result),
        )
    style.count_axis(above, "position")
    above.set_ylabel("coins heads down so far")
    counts = [result.summary.coins_down for result in rows]
    most_turned = [result.tables["coins"].flips.max() for result in rows]
    for axes, values, label in (
        (left, counts, "coins heads down"),
        (right, most_turned, "most turns of one coin"),
    ):
        axes.plot(values, range(len(rows)), "o", color=style.SIMULATED, ms=4)
        style.count_axis(axes, label)


def _key(axes: Axes) -> None:
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0.2)
