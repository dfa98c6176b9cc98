"""A board too long to print: the track as a line, with a stem for each jump."""

from typing import Any

import numpy as np
from matplotlib.ticker import FuncFormatter

from riddlewalk.drawing import style
from riddlewalk.drawing.page import Flow
from riddlewalk.games.race.figures.board import CHUTE, LADDER
from riddlewalk.games.race.rules import Race


def long_board(flow: Flow, race: Race) -> None:
    flow.text("Along the track", 9)
    axes = flow.chart(2.2 if race.track.jumps else 0.4)
    starts, ends = np.array(race.track.jumps).reshape(-1, 2).T
    gains, size = ends - starts, 1.2 * style.dot_size(len(starts))
    axes.axhline(0, color=style.MUTED, lw=0.8)
    for own, colour, head, name in (
        (gains > 0, LADDER, "^", "ladder"),
        (gains < 0, CHUTE, "v", "chute"),
    ):
        if own.any():
            axes.vlines(starts[own], 0, gains[own], color=colour, lw=size / 5)
            axes.plot(starts[own], gains[own], head, color=colour, ms=size, mew=0, label=name)
    missed = [space for space, _ in race.miss_turns]
    for spaces, mark, name in (([race.start], "o", "start"), (missed, "x", "miss turns")):
        if spaces:
            look: dict[str, Any] = {"color": style.INK, "ms": 3.5, "mew": 0.7, "clip_on": False}
            axes.plot(spaces, np.zeros(len(spaces)), mark, label=name, **look)
    axes.set_xlim(0, race.track.length)
    style.base_axis(axes, "space")
    if race.track.jumps:
        style.value_axis(axes, "spaces gained or lost", is_chance=False, whole=True)
        axes.yaxis.set_major_formatter(FuncFormatter(_signed))
    else:
        axes.set_yticks([])
    flow.legend(axes)


def _signed(gain: float, _: object) -> str:
    return f"{gain:+,.0f}".replace("-", "−") if gain else "0"
