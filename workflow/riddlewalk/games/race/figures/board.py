"""Draw the race's board: in squares as it is printed, or as a line if it is too long for that."""

from math import ceil, sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import width_of
from riddlewalk.drawing.page import Flow
from riddlewalk.drawing.parts import CORNERS
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.figures import CHUTE, LADDER, arches
from riddlewalk.wording import counted, listed

MOST_SPACES = 200  # a longer board is drawn as a line
MOST_COLUMNS = 15  # three digits still fit in a square in the narrowest figure
FEWEST_COLUMNS = 4  # a board with fewer does not fill the width
SQUARES = ("#FFFDF6", "#F1E9D2")
START, FINISH, MISS = "#CFE6F5", "#F7D154", "#C9B8D9"
BELOW_THE_NUMBER = np.array([0, -0.14])  # where in its square a jump starts or ends

Ends = tuple[np.ndarray, np.ndarray]  # the points at which a jump starts and ends


def printed_board(flow: Flow, race: Race) -> None:
    """Draw the board in squares, one unit wide, that wind up from the bottom left."""
    # Space 0 is off the board. It is drawn, below space 1, only if a token can come back to it.
    first = 0 if 0 in (*dict(race.jumps).values(), *dict(race.miss_turns)) else 1
    columns = _columns(race.length)
    centres = {space: centre(space, columns) for space in range(first, race.length + 1)}
    low, high = np.min(list(centres.values()), 0) - 0.53, np.max(list(centres.values()), 0) + 0.53
    square = flow.width / max(FEWEST_COLUMNS, (high - low)[0])
    axes = flow.canvas(*(square * (high - low)))
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    _squares(axes, race, centres, 72 * square)
    # Jumps get finer as they get more, so that the numbers still show.
    girth = float(np.clip(0.07 * sqrt(race.length / max(1, len(race.jumps))), 0.06, 0.14))
    anchors = {space: middle + BELOW_THE_NUMBER for space, middle in centres.items()}
    _chutes(axes, [(anchors[a], anchors[b]) for a, b in race.jumps if b < a], girth)
    _ladders(axes, [(anchors[a], anchors[b]) for a, b in race.jumps if b > a], girth, 72 * square)
    flow.top += 0.06
    flow.legend(axes, centred=True)
    flow.top += 0.08


def centre(space: int, columns: int) -> np.ndarray:
    """Return the middle of a space's square."""
    row, place = divmod(space - 1, columns)
    return np.array([columns - 1 - place if row % 2 else place, row], float)


def _columns(length: int) -> int:
    """Choose how many columns to use: about a square, and with a full top row if possible."""
    least = ceil(sqrt(length))
    widths = range(least, min(MOST_COLUMNS, int(1.45 * sqrt(length))) + 1)
    return next((columns for columns in widths if length % columns == 0), least)


def _squares(axes: Axes, race: Race, centres: dict[int, np.ndarray], points: float) -> None:
    """Draw the numbered squares, each `points` wide in print, and a key to their colours."""
    missed, last, has_jumps = dict(race.miss_turns), race.length, bool(race.jumps)
    special = {race.start: START} | dict.fromkeys(missed, MISS) | {last: FINISH}
    colours = [special.get(space, SQUARES[space % 2]) for space in centres]
    outlines = [middle + CORNERS for middle in centres.values()]
    axes.add_collection(PolyCollection(outlines, facecolors=colours, edgecolors="#B9B09A", lw=0.4))
    size = float(np.clip(0.25 * points, 5.5, 11))
    words = {space: f"miss {turns:,}" for space, turns in missed.items()}
    has_room = 72 * width_of("\n".join(words.values()), size) < 0.95 * points
    for (space, (x, y)), colour in zip(centres.items(), colours, strict=True):
        backing = {"facecolor": colour, "edgecolor": "none", "alpha": 0.8, "pad": 0.2}
        look: dict[str, Any] = {"size": size, "zorder": 4, "bbox": backing if has_jumps else None}
        axes.text(x - 0.44, y + 0.44, str(space), ha="left", va="top", **look)
        if space in missed and has_room:
            axes.text(x, y - 0.45, words[space], ha="center", va="bottom", style="italic", **look)
    miss = "miss turns"
    if len(set(missed.values())) == 1:
        miss = f"miss {counted(max(missed.values()), 'turn')}"
    elif not has_room:
        miss += ": " + listed([f"{turns:,} on {space}" for space, turns in missed.items()])
    for colour, name in {START: "start", FINISH: "finish", MISS: miss}.items():
        if colour in colours:
            axes.plot([], [], "s", color=colour, mec=style.MUTED, mew=0.4, ms=6, label=name)


def _ladders(axes: Axes, ladders: list[Ends], girth: float, points: float) -> None:
    """Draw each ladder as two rails with rungs. `girth` sets its width, in squares."""
    lines = []
    for foot, top in ladders:
        length = np.hypot(*(top - foot))
        across = 0.85 * girth * (top - foot)[::-1] * [1, -1] / length
        lines += [[foot + across, top + across], [foot - across, top - across]]
        rungs = np.linspace(foot, top, 2 + round(length / (1.8 * girth)))[1:-1]
        lines += [[rung + across, rung - across] for rung in rungs]
    width = max(0.5, 0.28 * girth * points)
    axes.add_collection(LineCollection(lines, color=LADDER, lw=width, capstyle="round", zorder=3))
    if ladders:
        axes.plot([], [], color=LADDER, lw=3, dashes=(0.3, 0.6), label="ladder, up")


def _chutes(axes: Axes, chutes: list[Ends], girth: float) -> None:
    """Draw each chute as a winding band that is wide at its top, and ends in an arrowhead."""
    outlines, along = [], np.linspace(0, 1, 60)[:, None]
    for top, foot in chutes:
        length = np.hypot(*(foot - top))
        ahead = (foot - top) / length
        across, neck = ahead[::-1] * [1, -1], foot - 2.2 * girth * ahead
        sway = np.sin(np.pi * along) * np.sin(np.pi * along * max(2, round(length / 1.1)))
        middle = top + along * (neck - top) + min(0.24, 0.1 * length) * sway * across
        half = girth * (0.95 - 0.5 * along) * across
        head = [neck + 1.25 * girth * across, foot, neck - 1.25 * girth * across]
        turn = np.linspace(0, np.pi, 9)[:, None]
        mouth = top - 0.95 * girth * (np.cos(turn) * across + np.sin(turn) * ahead)
        outlines.append(np.vstack([middle + half, head, (middle - half)[::-1], mouth]))
    axes.add_collection(PolyCollection(outlines, facecolors=CHUTE, edgecolors="#8A3A0A", lw=0.4))
    if chutes:
        axes.plot([], [], color=CHUTE, lw=3, label="chute, down")


def long_board(flow: Flow, race: Race) -> None:
    """Draw the track as a line, with its jumps, its start and the spaces that cost turns."""
    flow.text("Along the track", 9)
    axes = flow.chart(2.2 if race.jumps else 0.4)
    arches(axes, race.jumps)
    axes.set_xlim(0, race.length)
    look: dict[str, Any] = {"color": style.INK, "ms": 3.5, "mew": 0.7, "clip_on": False}
    axes.plot(race.start, 0, "o", label="start", **look)
    if missed := list(dict(race.miss_turns)):
        axes.plot(missed, np.zeros(len(missed)), "x", label="miss turns", **look)
    flow.legend(axes)
