"""Draw placements, one to a row: as numbered coins on a track, or in words if that is too long."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from riddlewalk.drawing.lettering import width_of
from riddlewalk.games.track.figures import CHUTE, LADDER
from riddlewalk.games.track.rules import Jumps
from riddlewalk.wording import listed

NARROWEST, WIDEST = 0.155, 0.21  # inches for one space
COIN = 10.5  # points across
WORDS = 7.5  # the size of type for a placement in words

Rows = Mapping[float, Sequence[int]]  # the placements, by their y


def placements(axes: Axes, rows: Rows, room: float, jumps: Jumps = ()) -> float:
    """Draw placements from x = 0, on axes whose x is in inches, and return the width they take."""
    last = max(coins[-1] for coins in rows.values())
    if last * NARROWEST <= room:
        step = min(WIDEST, room / last)
        _tracks(axes, rows, last, step, dict(jumps))
        return last * step
    texts = [_in_words(coins, room) for coins in rows.values()]
    for y, text in zip(rows, texts, strict=True):
        axes.text(0, y, text, size=WORDS, va="center_baseline")
    return width_of("\n".join(texts), WORDS)


def _in_words(placement: Sequence[int], width: float) -> str:
    """Write a placement with enough of its middle left out to fit. No number is cut short."""
    texts = (listed(placement, most) for most in range(30, 2, -1))
    return next((text for text in texts if width_of(text, WORDS) <= width), f"{placement[0]}, …")


def _tracks(axes: Axes, rows: Rows, last: int, step: float, ends: Mapping[int, int]) -> None:
    """Draw each row's spaces up to `last`, `step` inches apart. `ends` says where jumps lead."""

    def mark(places: list[tuple[int, float]], marker: str, **look: Any) -> None:
        if places:
            spaces, y = np.transpose(places)
            axes.plot((spaces - 0.5) * step, y, marker, clip_on=False, **look)

    empty = [(space, y) for y in rows for space in range(1, last + 1) if space not in rows[y]]
    mark([place for place in empty if place[0] not in ends], "o", color="#BBBBBB", ms=2, mew=0)
    ladders = [(space, y) for space, y in empty if ends.get(space, space) > space]
    mark(ladders, ">", color=LADDER, ms=4, mew=0, label="foot of a ladder")
    chutes = [(space, y) for space, y in empty if ends.get(space, space) < space]
    mark(chutes, "<", color=CHUTE, ms=4, mew=0, label="top of a chute")
    placed = [(space, y) for y, coins in rows.items() for space in coins]
    mark(placed, "o", ms=COIN, mfc="#FBE3AE", mec="#9A6A00", mew=0.5)
    for space, y in placed:
        axes.text((space - 0.5) * step, y, str(space), size=6, ha="center", va="center_baseline")
