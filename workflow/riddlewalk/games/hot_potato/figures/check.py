"""The panel `check`: simulated minus exact chances, which is too small to see on a map."""

import numpy as np
from matplotlib.axes import Axes

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted, width_of
from riddlewalk.drawing.page import Flow
from riddlewalk.games.hot_potato.figures.facts import potato, seat_label, seat_names
from riddlewalk.runs import Result
from riddlewalk.wording import counted

NAME_WIDTH = 0.105  # inches along the axis that a student's name needs
MOST_UNDER_DOTS = 100  # with more seats, the line of zero is drawn over the dots that would hide it


def check(flow: Flow, result: Result, height: float) -> None:
    """Draw each seat's error with its interval, in a chart that is `height` inches tall."""
    table, is_circle = result.tables["win_probability"], bool(potato(result).room.passes)
    flow.text("Magnified: simulated minus exact", 9)
    units = f"In percentage points, after {counted(result.run.trials, 'game')}."
    luck = "By luck alone, about 1 interval in 20 can miss the line."
    flow.text(f"{units} {luck}", style.SMALL, colour=style.MUTED)
    errors = table.copy()
    for name in ("simulated", "ci_low", "ci_high"):
        errors[name] = 100 * (table[name] - table.exact)
    # A map with names shows no numbers, so names go on the axis. Round a circle, one can count.
    with_names = not is_circle and NAME_WIDTH * len(table) < flow.width - 0.5
    label = "seat, counting from the teacher's right" if is_circle else seat_label(result)
    axes = seat_chart(flow, result, table.seat, height, label, with_names)
    axes.axhline(0, color=style.EXACT, lw=1.2, zorder=3 if len(table) > MOST_UNDER_DOTS else 1)
    style.intervals(axes, table.seat, errors)
    margin, reach = 0.5 + 0.005 * len(table), 1.05 * max(-min(errors.ci_low), max(errors.ci_high))
    axes.set(xlim=(1 - margin, len(table) + margin), ylim=(-reach, reach))
    style.value_axis(axes, "", is_chance=False, bins=3 if height < 1 else 6)
    flow.top += 0.05


def seat_chart(
    flow: Flow, result: Result, seats: np.ndarray, height: float, label: str, with_names: bool
) -> Axes:
    """Add an empty chart with seats along its bottom: by name if there are names, or by number."""
    if not (with_names and potato(result).classroom.names):
        axes = flow.chart(height)
        style.base_axis(axes, label)
        return axes
    names = [fitted(name, 1.1, style.SMALL) for name in seat_names(result)]
    axes = flow.chart(height, below=width_of("\n".join(names[1:]), style.SMALL) + 0.2)
    axes.set_xticks(seats, [names[seat] for seat in seats])
    axes.tick_params("x", rotation=90, length=0)
    return axes
