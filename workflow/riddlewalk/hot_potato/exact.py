"""The exact answers that can be had for a game of hot potato."""

from dataclasses import dataclass
from decimal import MIN_EMIN, localcontext
from fractions import Fraction
from math import fsum
from typing import Any

import numpy as np

from riddlewalk.hot_potato import circle, room
from riddlewalk.hot_potato.game import HotPotato
from riddlewalk.hot_potato.lengths import length_chances


@dataclass(frozen=True)
class Exact:
    chances: list[Any]  # by seat from 1; Fractions where those were affordable
    mean_by_winner: list[float]  # NaN for a seat that cannot win
    mean: float
    lengths: tuple[np.ndarray, float] | None


def solve(game: HotPotato) -> Exact | None:
    n = game.students
    if game.heads is not None:
        chances, passes = circle.solve(n, game.heads)
    elif game.seating == "complete":
        # With k students waiting, a pass reaches one of them with chance k/n.
        chances, passes = [Fraction(1, n)] * n, [fsum(1 / k for k in range(2, n + 1))] * n
    elif game.seats <= room.MOST_SEATS:
        chances, passes = room.solve(game)
    else:
        return None
    with localcontext(Emin=MIN_EMIN):
        by_winner = [float(t / p) if p else np.nan for t, p in zip(passes, chances, strict=True)]
    # Not sum(): how it adds floats changed in Python 3.12.
    mean = float(sum(passes)) if isinstance(passes[0], Fraction | int) else fsum(passes)
    return Exact(chances, by_winner, mean, length_chances(game))
