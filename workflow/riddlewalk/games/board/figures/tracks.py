"""Draw placements, one to a row: as numbered coins on a track, or in words if none would fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import blended_transform_factory

from riddlewalk.drawing import style
from riddlewalk.drawing.lettering import width_of
from riddlewalk.drawing.page import Page
from riddlewalk.games.board.figures.facts import spaces_text
from riddlewalk.games.track.rules import Jumps

LADDER, CHUTE = style.GREEN, style.MARK
NARROWEST, WIDEST = 0.155, 0.21  # inches for one space
COIN = 10.5  # points across
WORDS = 7.5  # the size of type for a placement in words

Placements = Sequence[Sequence[int]]


def _in_words(placement: Sequence[int], width: float) -> str:
    """Write a placement with enough of its middle left out to fit. No number is cut short."""
    texts = [spaces_text(placement, most) for most in range(max(3, min(30, len(placement))), 2, -1)]
    fitting = (text for text in texts if width_of(text, WORDS) <= width)
    return next(fitting, f"{placement[0]}, …")


class Tracks:
    """A column of placements, which all share one length of track."""

    def __init__(self, placements: Placements, room: float, extra: Placements = ()) -> None:
        """Fit the track into `room` inches. If any of `placements` is too long, there is none.

        An `extra` placement that is too long is written in words, and the others keep their track.
        """
        most, every = int(room / NARROWEST), [*placements, *extra]
        self.last = 0  # the last space of the track, if there is one
        if all(coins[-1] <= most for coins in placements):
            self.last = max(coins[-1] for coins in every if coins[-1] <= most)
        self.space = min(WIDEST, room / max(1, self.last))
        in_words = [_in_words(coins, room) for coins in every if coins[-1] > self.last]
        widths = [self.last * self.space, *(width_of(text, WORDS) + 0.01 for text in in_words)]
        self.width = min(room, max(widths))

    def draw(
        self, axes: Axes, left: float, rows: dict[float, Sequence[int]], jumps: Jumps = ()
    ) -> None:
        """Draw each placement of `rows` at its y, starting `left` inches from the page's edge."""
        assert isinstance(axes.figure, Page)
        inches = blended_transform_factory(axes.figure.corner, axes.transData)
        on_track = {y: coins for y, coins in rows.items() if coins[-1] <= self.last}
        for y, coins in rows.items():
            if y not in on_track:
                text = _in_words(coins, self.width)
                axes.text(left, y, text, size=WORDS, va="center_baseline", transform=inches)

        def mark(places: list[tuple[int, float]], marker: str, **look: Any) -> None:
            if places:
                spaces, y = np.transpose(places)
                x = left + (spaces - 0.5) * self.space
                axes.plot(x, y, marker, transform=inches, clip_on=False, **look)

        track = range(1, self.last + 1)
        empty = [(space, y) for y in on_track for space in track if space not in on_track[y]]
        ends = dict(jumps)
        mark([place for place in empty if place[0] not in ends], "o", color="#BBBBBB", ms=2, mew=0)
        ladders = [(space, y) for space, y in empty if ends.get(space, space) > space]
        mark(ladders, ">", color=LADDER, ms=4, mew=0, label="foot of a ladder")
        chutes = [(space, y) for space, y in empty if ends.get(space, space) < space]
        mark(chutes, "<", color=CHUTE, ms=4, mew=0, label="top of a chute")
        placed = [(space, y) for y, coins in on_track.items() for space in coins]
        mark(placed, "o", ms=COIN, mfc="#FBE3AE", mec="#9A6A00", mew=0.5)
        for space, y in placed:
            x = left + (space - 0.5) * self.space
            axes.text(x, y, str(space), size=6, ha="center", va="center_baseline", transform=inches)
