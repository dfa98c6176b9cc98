"""A circle of seats as polar axes: labels round the rim, and a scale along the teacher's spoke."""

from typing import Any

import numpy as np
from matplotlib.projections.polar import PolarAxes
from matplotlib.ticker import MaxNLocator

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted, width_of
from riddlewalk.drawing.page import Flow

HOLE = 0.36  # the share of the radius that is left empty in the middle
WIDEST = 4.6  # inches across a wheel and its labels
NAME_SHARE = 0.18  # the share of that width that the longest name may take
CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}


def wheel(
    flow: Flow, angles: np.ndarray, names: list[str], most_numbers: int, widest: float
) -> PolarAxes:
    """Add a wheel with a seat at each angle, labelled by `names` or by up to `most_numbers`.

    Seats run anticlockwise from the bottom, so seat 1 is to the teacher's right.
    """
    across, seats = min(flow.width, widest), len(angles)
    if names:
        longest = NAME_SHARE * across
        labels = [fitted(name, longest, style.SMALL, seat == 0) for seat, name in enumerate(names)]
        rims = 0.1 + np.array([width_of(label, style.SMALL, bold=True) for label in labels])
        radius, shown = across / 2 - rims.max(), list(range(seats))
        heights = -np.cos(angles) * (radius + rims)
        above, below = max(0, heights.max() - radius) + 0.06, -heights.min() - radius + 0.06
    else:
        labels, longest = ["teacher", *map(str, range(1, seats))], width_of(str(seats), style.SMALL)
        radius = across / 2 - max(0.26, longest + 0.09)
        shown = _numbered(seats, min(most_numbers, int(np.ptp(angles) * radius / (longest + 0.07))))
        above, below = 0.2, 0.34
    flow.top += above
    axes = flow.canvas(2 * radius, 2 * radius, polar=True)
    flow.top += below
    axes.set_theta_zero_location("S")
    axes.set_axis_off()

    along = axes.get_xaxis_transform()
    spokes = np.repeat(angles[shown], 3), np.tile([0, 1, np.nan], len(shown))
    axes.plot(*spokes, transform=along, color=style.FAINT, lw=0.4, zorder=0)
    axes.plot(*_circles([0, 1]), transform=along, color="#999999", lw=0.5, clip_on=False, zorder=1)
    axes.plot([0], [1], "s", transform=along, color=style.INK, ms=4, clip_on=False, zorder=5)
    for seat in shown:
        outward = np.array([np.sin(angles[seat]), -np.cos(angles[seat])])
        width = width_of(labels[seat], style.SMALL, seat == 0)
        if names:  # along its spoke, and never upside down
            reach, turn = 0.08 + width / 2, np.degrees(angles[seat]) % 180 - 90
        elif seat:
            reach, turn = 0.08 + np.abs(outward) @ [width / 2, 0.045], 0
        else:
            reach, turn = 0.23, 0
        x, y = 0.5 + outward * (radius + reach) / (2 * radius)
        text = axes.text(x, y, labels[seat], transform=axes.transAxes, rotation=turn, **CENTRED)
        text.set(size=style.SMALL, weight="normal" if seat else "bold")
    return axes


def _numbered(seats: int, most: int) -> list[int]:
    """Choose the seats to number: all if they fit, or round numbers clear of the teacher."""
    if seats <= most:
        return list(range(seats))
    locator = MaxNLocator(max(2, min(20, most)), steps=style.STEPS, integer=True)
    step = int(locator.tick_values(0, seats - 1)[1])
    return [seat for seat in range(0, seats, step) if seats - seat > 0.7 * step]


def rings(axes: PolarAxes, span: tuple[float, float], ticks: dict[float, str], centre: str) -> None:
    """Draw a wheel's scale, whose `span` is from the hole to the rim. `centre` is its label."""
    inner, outer = span
    axes.set_ylim(inner, outer)
    axes.set_rorigin(inner - (outer - inner) * HOLE / (1 - HOLE))
    axes.plot(*_circles(list(ticks)), color=style.FAINT, lw=0.4, zorder=0)
    for radius, label in ticks.items():
        axes.text(0, radius, label, size=6, bbox=style.ON_WHITE, zorder=6, **CENTRED)
    axes.text(0.5, 0.5, centre, transform=axes.transAxes, size=6, color=style.MUTED, **CENTRED)


def _circles(radii: list[float]) -> tuple[np.ndarray, np.ndarray]:
    """Return circles as one line with breaks in it, which is quicker to draw than several."""
    around = np.append(np.linspace(0, 2 * np.pi, 121), np.nan)
    return np.tile(around, len(radii)), np.repeat(radii, len(around))
