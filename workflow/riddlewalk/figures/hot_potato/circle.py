"""Hot potato on a circle: the chances and one game, in two polar panels (Jason Ash's idea)."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.projections.polar import PolarAxes
from matplotlib.ticker import MaxNLocator

from riddlewalk.figures import style
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted, percent

HOLE = 0.28  # of the radius


def circle(result: Result) -> Figure:
    figure = style.page(4.75, "Hot potato: who is the last to hold it?", style.setting(result))
    seats = style.potato(result).seats
    left, right = (style.panel(figure, x, 0.85, 2.8, 2.8, polar=True) for x in (0.42, 3.98))
    chances(left, result.tables["win_probability"])
    sample_game(right, result.tables["sample_path"], seats)
    for axes in (left, right):
        _rim(axes, seats)
        axes.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, -0.1),
            ncols=2,
            columnspacing=1.2,
            handletextpad=0.4,
        )
    return figure


def _rim(axes: PolarAxes, seats: int) -> None:
    """Seats run anticlockwise from the bottom, so seat 1 is to the teacher's right."""
    axes.set_theta_zero_location("S")
    axes.set_xticks([])
    axes.set_yticks([])
    axes.spines["inner"].set_visible(False)
    step = 1 if seats <= 41 else int(MaxNLocator(24, steps=[1, 2, 5, 10]).tick_values(0, seats)[1])
    shown = np.array([s for s in range(0, seats, step) if s == 0 or seats - s > 0.7 * step])
    angles = 2 * np.pi * shown / seats
    rim = axes.get_xaxis_transform()
    spokes = np.tile([0, 1, np.nan], len(shown))
    axes.plot(np.repeat(angles, 3), spokes, transform=rim, color=style.FAINT, lw=0.4, zorder=0)
    for seat, angle in zip(shown, angles, strict=True):
        outward = np.array([np.sin(angle), -np.cos(angle)])
        reach = (0.545 + 0.009 * len(str(seat)) * abs(outward[0])) if seat else 0.575
        label, weight = (str(seat), "normal") if seat else ("teacher", "bold")
        x, y = 0.5 + reach * outward
        axes.text(
            x, y, label, transform=axes.transAxes, ha="center", va="center", size=7, weight=weight
        )
    axes.plot([0], [1], "s", transform=rim, color=style.INK, ms=4, clip_on=False, zorder=5)


def _rings(axes: PolarAxes, radii: np.ndarray, labels: list[str], centre: str) -> None:
    """A labelled radial scale, along the teacher's spoke, where no seat has data."""
    around = np.linspace(0, 2 * np.pi, 181)
    for radius, label in zip(radii, labels, strict=True):
        axes.plot(around, np.full(181, radius), color=style.FAINT, lw=0.4, zorder=0)
        axes.text(0, radius, label, ha="center", va="center", size=6, bbox=style.ON_WHITE, zorder=6)
    axes.text(
        0.5,
        0.5,
        centre,
        transform=axes.transAxes,
        ha="center",
        va="center",
        size=6.5,
        color=style.MUTED,
    )


def chances(axes: PolarAxes, table: Table) -> None:
    angles = 2 * np.pi * table.seat / (len(table) + 1)
    low = np.nanmin([table.ci_low, table.exact])
    high = np.nanmax([table.ci_high, table.exact])
    margin = 0.2 * (high - low)
    low, high = max(0, low - margin), high + margin / 1.5
    axes.set_ylim(low, high)
    axes.set_rorigin(low - (high - low) * HOLE / (1 - HOLE))

    if not np.isnan(table.exact).any():
        fine = np.linspace(angles[0], angles[-1], max(720, len(table)))
        ring = np.interp(fine, angles, table.exact)
        axes.plot(
            fine,
            ring,
            color=style.EXACT,
            lw=1.6,
            label="exact",
            zorder=3 if len(table) > 100 else 1,
        )
    style.intervals(axes, angles, table)
    extremes = [
        ("lowest", "v", table.simulated.argmin()),
        ("highest", "^", table.simulated.argmax()),
    ]
    for word, marker, row in extremes:
        label = f"{word}: seat {table.seat[row]}, {percent(table.simulated[row])}"
        axes.plot(
            angles[row],
            table.simulated[row],
            marker,
            color=style.MARK,
            ms=5.5,
            mew=0,
            label=label,
            clip_on=False,
            zorder=4,
        )

    ticks = np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high))
    ticks = ticks[(ticks >= low) & (ticks <= min(1, high - 0.07 * (high - low)))]
    _rings(axes, ticks, list(map(style.as_percent, ticks)), "chance of\nwinning")
    axes.set_title(f"Each seat in {counted(table.trials[0], 'game')}", y=1.09)


def sample_game(axes: PolarAxes, path: Table, seats: int) -> None:
    passes = path.step[-1]
    turns = np.unwrap(2 * np.pi * path.seat / seats)
    # Points between the passes bend each one into an arc.
    between = max(1, min(40, int(np.abs(np.diff(turns, prepend=0)).max() / 0.05)))
    steps = np.interp(
        np.arange(between * (len(path) - 1) + 1) / between, range(len(path)), path.step
    )
    end = max(passes, 1)
    axes.set_ylim(-end, 0)
    axes.set_rorigin(-end / (1 - HOLE))
    width = float(np.clip(11 / np.sqrt(end), 0.3, 1.4))
    axes.plot(
        np.interp(steps, path.step, turns),
        -steps,
        color=style.SIMULATED,
        lw=width,
        label="the potato",
    )
    axes.plot(
        turns[-1], -passes, "o", color=style.SIMULATED, ms=4, clip_on=False, label="last pass"
    )
    (winner,) = np.setdiff1d(np.arange(seats), path.seat)
    angle = 2 * np.pi * winner / seats
    axes.plot([angle, angle], [-end, 0], ":", color=style.MARK, lw=0.9)
    axes.plot(
        angle,
        0,
        "*",
        color=style.MARK,
        ms=11,
        mew=0,
        clip_on=False,
        zorder=5,
        label=f"winner: seat {winner}",
    )

    ticks = np.asarray(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]).tick_values(0, end))
    ticks = ticks[(ticks > 0) & (ticks <= passes)]
    _rings(axes, -ticks, [f"{tick:,.0f}" for tick in ticks], "passes,\nfrom the\nrim inward")
    axes.set_title(f"One game: {counted(passes, 'pass', 'passes')}", y=1.09)
