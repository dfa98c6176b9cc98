"""The animation `one_game`. As a still figure, it shows the end of the sample game."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba_array

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import fitted
from riddlewalk.drawing.page import Page
from riddlewalk.games.hot_potato.figures.facts import first_holds, potato, seat_names, setting, who
from riddlewalk.games.hot_potato.figures.floor import Floor
from riddlewalk.runs import Result
from riddlewalk.wording import counted

MOST_FRAMES = 170
STATES = {
    "still waiting": "white",
    "has held it": "#BFDDEE",
    "has the potato": style.EXACT,
    "winner": style.MARK,
}
WAITING, HELD, HOLDING, WON = to_rgba_array(list(STATES.values()))


def one_game(page: Page, result: Result) -> None:
    """Draw the room, and give the page a function that recolours its desks for each frame."""
    floor, path = Floor.of(potato(result)), result.tables["sample_path"]
    reached, winner = first_holds(result)
    # The finding is on every frame, so it does not give away the winner.
    finding = f"This game takes {counted(path.step[-1], 'pass', 'passes')}."
    body = page.heading("Hot potato: one game", setting(result), finding)
    caption = body.text("…", 10, centred=True)
    body.top += 0.08
    texts, pitch = [[name] for name in seat_names(result)], floor.pitch(body.width, 2)
    axes, desks, labels = floor.draw(body, [WAITING] * len(texts), texts, pitch)
    # Where desks are too small to follow, a marker shows the holder, and then the winner.
    (marker,) = axes.plot([], [], "o", ms=0 if labels else 9, mec="white", zorder=4, clip_on=False)
    body.top += 0.12
    for label, colour in STATES.items():
        axes.plot([], [], "s", ms=7, mfc=colour, mec="#999999", mew=0.4, label=label)
    body.legend(axes, centred=True)

    def show(row: int) -> Sequence[Artist]:
        """Show one row of the path, and return the artists that changed."""
        step, holder = path[row]
        colours: Any = np.where((reached <= step)[:, None], HELD, WAITING)
        colours[holder] = HOLDING
        text = f"Pass {step:,}: {(reached > step).sum():,} still waiting"
        if row == len(path) - 1:
            holder, colours[winner] = winner, WON
            text = f"After {counted(step, 'pass', 'passes')}, {who(result, winner)} wins"
        caption.set_text(fitted(text, body.width, 10))
        desks.set_facecolor(colours)
        marker.set(data=floor.places[holder][:, None], mfc=colours[holder])
        return [desks, marker, caption]

    def frames() -> Iterator[Sequence[Artist]]:
        """Show each frame in turn. A long game skips passes evenly."""
        rows = np.linspace(0, len(path) - 1, min(len(path), MOST_FRAMES)).round()
        return map(show, rows.astype(int))

    show(len(path) - 1)
    page.frames = frames
