"""Hot potato on a circle: the chances and one game, in two polar panels (Jason Ash's idea)."""

import numpy as np
from matplotlib.projections.polar import PolarAxes
from matplotlib.ticker import MaxNLocator

from riddlewalk.figures import style
from riddlewalk.figures.hot_potato.facts import first_holds, potato, seat_names, who
from riddlewalk.figures.lettering import fitted, width_of
from riddlewalk.figures.page import GUTTER, Flow
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import counted, percent

HOLE = 0.28  # of the radius
WIDEST = 4.8  # inches, with its labels
MOST_NAMED = 50
NAME_SHARE = 0.17  # of the width, for the longest name


def circle(body: Flow, result: Result) -> None:
    trials, path = result.run.trials, result.tables.get("sample_path")
    if not trials or path is None:
        _chances(body, _wheel(body, result, "Each seat, exactly"), result)
        return
    # Long names need more of the width.
    longest = max(width_of(name, style.SMALL) for name in seat_names(result))
    with body.split(1, 1, least=max(6.2, 2 * min(WIDEST, longest / NAME_SHARE) + GUTTER)) as (
        left,
        right,
    ):
        _chances(left, _wheel(left, result, f"Each seat in {counted(trials, 'game')}"), result)
        title = f"One game: {counted(path.step[-1], 'pass', 'passes')}"
        _sample_game(right, _wheel(right, result, title), result, path)


def _wheel(flow: Flow, result: Result, title: str) -> PolarAxes:
    """Seats run anticlockwise from the bottom, so seat 1 is to the teacher's right."""
    names, across = seat_names(result), min(flow.width, WIDEST)
    seats, is_named = len(names), bool(potato(result).classroom.names) and len(names) <= MOST_NAMED
    if is_named:
        labels = [
            fitted(name, NAME_SHARE * across, style.SMALL, seat == 0)
            for seat, name in enumerate(names)
        ]
    else:
        labels = ["teacher", *map(str, range(1, seats))]
    longest = max(
        width_of(label, style.SMALL, is_named) for label in labels[0 if is_named else 1 :]
    )
    rim = longest + 0.1 if is_named else max(0.26, longest + 0.08)
    radius = across / 2 - rim
    flow.text(title, 9, centred=True)
    flow.top += rim if is_named else 0.2
    axes = flow.canvas(2 * radius, 2 * radius, polar=True)
    flow.top += rim + 0.06 if is_named else 0.36
    axes.set_theta_zero_location("S")
    axes.set(xticks=[], yticks=[])
    axes.spines["inner"].set_visible(False)

    fitting = int(2 * np.pi * radius / (longest + 0.07))
    step = (
        1
        if is_named or seats <= fitting
        else int(
            MaxNLocator(min(24, fitting), steps=style.STEPS, integer=True).tick_values(0, seats)[1]
        )
    )
    shown = np.array([s for s in range(0, seats, step) if s == 0 or seats - s > 0.7 * step])
    angles, along = 2 * np.pi * shown / seats, axes.get_xaxis_transform()
    spokes = np.tile([0, 1, np.nan], len(shown))
    axes.plot(np.repeat(angles, 3), spokes, transform=along, color=style.FAINT, lw=0.4, zorder=0)
    for seat, angle in zip(shown, angles, strict=True):
        outward, width = (
            np.array([np.sin(angle), -np.cos(angle)]),
            width_of(labels[seat], style.SMALL, seat == 0),
        )
        if is_named:  # along its spoke, and never upside down
            reach, turn = 0.08 + width / 2, np.degrees(angle) % 180 - 90
        else:
            reach, turn = (0.07 + np.abs(outward) @ [width / 2, 0.045] if seat else 0.25), 0
        x, y = 0.5 + outward * (radius + reach) / (2 * radius)
        weight = "normal" if seat else "bold"
        axes.text(
            x,
            y,
            labels[seat],
            transform=axes.transAxes,
            ha="center",
            va="center",
            size=style.SMALL,
            weight=weight,
            rotation=turn,
        )
    axes.plot([0], [1], "s", transform=along, color=style.INK, ms=4, clip_on=False, zorder=5)
    return axes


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
        size=6,
        color=style.MUTED,
    )


def _chances(flow: Flow, axes: PolarAxes, result: Result) -> None:
    table = result.tables["win_probability"]
    angles, (low, high) = 2 * np.pi * table.seat / (len(table) + 1), style.extent(table)
    margin = 0.2 * (high - low) if high - low > 1e-9 else high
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
        if not result.run.trials:
            axes.plot(
                angles,
                table.exact,
                "o",
                color=style.EXACT,
                ms=style.dot_size(len(table)),
                rasterized=len(table) > style.MANY,
            )
    style.intervals(axes, angles, table)
    values = table.simulated if result.run.trials else table.exact
    extremes = [("lowest", "v", values.argmin()), ("highest", "^", values.argmax())]
    for word, marker, row in extremes if np.ptp(values) > 1e-11 else ():
        label = f"{word}: {who(result, row + 1)}, {percent(values[row])}"
        axes.plot(
            angles[row],
            values[row],
            marker,
            color=style.MARK,
            ms=5.5,
            mew=0,
            label=label,
            clip_on=False,
            zorder=4,
        )
    ticks = np.asarray(MaxNLocator(5, steps=style.STEPS).tick_values(low, high))
    ticks = ticks[(ticks >= low) & (ticks <= min(1, high - 0.07 * (high - low)))]
    _rings(axes, ticks, list(map(style.as_percent, ticks)), "chance of\nwinning")
    flow.legend(axes, centred=True)
    flow.top += 0.05


def _sample_game(flow: Flow, axes: PolarAxes, result: Result, path: Table) -> None:
    seats, passes = potato(result).room.seats, path.step[-1]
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
    _, winner = first_holds(path, seats)
    angle, label = 2 * np.pi * winner / seats, f"winner: {who(result, winner)}"
    axes.plot([angle, angle], [-end, 0], ":", color=style.MARK, lw=0.9)
    axes.plot(angle, 0, "*", color=style.MARK, ms=11, mew=0, clip_on=False, zorder=5, label=label)
    ticks = np.asarray(MaxNLocator(4, integer=True, steps=style.STEPS).tick_values(0, end))
    ticks = ticks[(ticks > 0) & (ticks <= 0.95 * passes)]
    _rings(axes, -ticks, [f"{tick:,.0f}" for tick in ticks], "passes,\nfrom the\nrim inward")
    flow.legend(axes, centred=True)
