"""The simulation against the exact chances, magnified: their difference is too small for a map."""

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted, width_of
from riddlewalk.drawing.page import Flow
from riddlewalk.games.hot_potato.figures.facts import potato, seat_names, seat_order
from riddlewalk.runs import Result
from riddlewalk.wording import counted

NAME = 0.105  # inches along the axis, for each
MOST_UNDER_DOTS = 100  # with more seats, the dots would hide the line of zero


def check(flow: Flow, result: Result, height: float) -> None:
    table, game = result.tables["win_probability"], potato(result)
    flow.text("Magnified: simulated minus exact", 9)
    flow.text(
        f"In percentage points, after {counted(result.run.trials, 'game')}. By luck alone, about 1"
        " interval in 20 can miss the line.",
        style.SMALL,
        colour=style.MUTED,
    )
    errors = table.copy()
    for name in ("simulated", "ci_low", "ci_high"):
        errors[name] = 100 * (table[name] - table.exact)
    # A map with names shows no numbers, and round a circle they can be counted off.
    names = []
    if game.classroom.names and not game.room.passes and NAME * len(table) < flow.width - 0.5:
        names = [fitted(name, 1.1, style.SMALL) for name in seat_names(result)[1:]]
    below = max((width_of(name, style.SMALL) + 0.2 for name in names), default=0.42)
    axes, reach = flow.chart(height, below), 1.05 * max(-errors.ci_low.min(), errors.ci_high.max())
    axes.axhline(0, color=style.EXACT, lw=1.2, zorder=3 if len(table) > MOST_UNDER_DOTS else 1)
    style.intervals(axes, table.seat, errors)
    margin = 0.5 + 0.005 * len(table)
    axes.set(xlim=(1 - margin, len(table) + margin), ylim=(-reach, reach))
    style.value_axis(axes, "", is_chance=False, bins=3 if height < 1 else 6)
    if names:
        axes.set_xticks(table.seat, names)
        axes.tick_params("x", rotation=90, length=0)
    else:
        order = ", counting from the teacher's right" if game.room.passes else seat_order(result)
        style.base_axis(axes, f"seat{order}")
    flow.top += 0.05
