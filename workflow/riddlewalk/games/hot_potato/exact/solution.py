"""A room's exact answer, by whichever method fits it."""

from decimal import MIN_EMIN, localcontext
from fractions import Fraction
from math import fsum
from typing import NamedTuple

import numpy as np

from riddlewalk.fraction_text import fraction_text
from riddlewalk.games.hot_potato.exact import circle, small_room
from riddlewalk.games.hot_potato.exact.lengths import length_chances
from riddlewalk.games.hot_potato.rules.bins import EDGES
from riddlewalk.games.hot_potato.rules.room import Room


class Exact(NamedTuple):
    chances: list[float]  # by seat from 1
    fractions: list[str | None]
    mean_by_winner: list[float]  # NaN for a seat that cannot win
    mean: float
    lengths: list[float] | None = None  # the chance of each bin of lengths, from the first
    longer: float = 0  # and of all longer games


def solve(room: Room) -> Exact:
    n = room.students
    if room.heads is not None:
        chances, passes = circle.solve(n, room.heads)
    elif room.seating == "complete":
        # With k students waiting, a pass reaches one of them with chance k/n.
        chances, passes = [Fraction(1, n)] * n, [fsum(1 / k for k in range(2, n + 1))] * n
    else:
        chances, passes = small_room.solve(room)
    with localcontext(Emin=MIN_EMIN):
        by_winner = [float(t / p) if p else np.nan for t, p in zip(passes, chances, strict=True)]
    # Not sum(): how it adds floats changed in Python 3.12.
    mean = float(sum(passes)) if isinstance(passes[0], Fraction | int) else fsum(passes)
    exact = Exact(list(map(float, chances)), list(map(fraction_text, chances)), by_winner, mean)
    if found := length_chances(room):
        by_length, longer = found
        bins = np.searchsorted(EDGES, np.arange(len(by_length)), side="right") - 1
        return exact._replace(lengths=np.bincount(bins, by_length).tolist(), longer=float(longer))
    return exact
