"""What the figures of the board game and of the race share."""

import numpy as np
from matplotlib.axes import Axes

from riddlewalk.drawing import style
from riddlewalk.games.track.rules import Jumps
from riddlewalk.runs import Result
from riddlewalk.wording import counted

LADDER, CHUTE = "#00694D", "#E8793A"  # one dark and one light, for grey print
# Which side of the track each kind of jump is on, and its colour, arrowhead and label.
ARCHES = (1, LADDER, "v", "ladder (forward)"), (-1, CHUTE, "^", "chute (back)")


def setting(result: Result, with_games: bool = True) -> str:
    """Return the line of settings under a figure's title, in the words that a sweep uses."""
    rules, games = ", ".join(result.run.game.words.shared([result])), result.run.trials
    return f"{rules}; {counted(games, 'simulated game')}" if with_games and games else rules


def arches(axes: Axes, jumps: Jumps) -> None:
    """Draw the track as a line, with ladders as arches over it and chutes as arches under it."""
    turn, size = np.append(np.linspace(0, np.pi, 30), np.nan), style.dot_size(len(jumps))
    axes.axhline(0, color=style.MUTED, lw=0.6)
    for side, colour, head, label in ARCHES:
        if own := [(start, end) for start, end in jumps if (end - start) * side > 0]:
            starts, ends = np.transpose(own)[..., None]
            x = (starts + ends) / 2 + (starts - ends) / 2 * np.cos(turn)
            span = abs(ends - starts) / np.ptp(jumps, axis=1).max()  # as a share of the longest
            y = side * (0.2 + 0.8 * np.sqrt(span)) * np.sin(turn)
            axes.plot(x.ravel(), y.ravel(), color=colour, lw=size / 4.5, label=label)
            axes.plot(starts, 0 * starts, "o", c=colour, ms=0.6 * size, mew=0, clip_on=False)
            axes.plot(ends, 0 * ends + 0.07 * side, head, c=colour, ms=size, mew=0, clip_on=False)
    axes.set(ylim=(-1.1, 1.1), yticks=[])
    axes.spines["left"].set_visible(False)
    style.base_axis(axes, "space")
