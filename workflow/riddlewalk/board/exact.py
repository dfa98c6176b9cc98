"""Exact landing and survival chances.

The walk starts afresh wherever it lands. So with u(n) the chance of landing on space n, the
chance that coin x is the first one hit is u(x) less, for each earlier coin y, the chance that y
was first times u(x − y). Survival is the sum of these.
"""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

import numpy as np

from riddlewalk.board.game import Die, Placement

PRECISION = Context(prec=40)
SETTLED = Decimal("1e-25")
FRACTION_REACH = 1000  # fractions are worked out for placements that end by this space


class Landings:
    """u(n) for every space of a board, good to 25 decimals."""

    def __init__(self, die: Die, length: int) -> None:
        self.die = die
        widest = die.faces[-1]
        with localcontext(PRECISION):
            chances = [(face, Decimal(weight) / die.total) for face, weight in die.pairs]
            self.level = die.period / sum((face * p for face, p in chances), Decimal(0))
            u = [Decimal(1)]
            for n in range(1, length + 1):
                u.append(sum((p * u[n - face] for face, p in chances if face <= n), Decimal(0)))
                # Each value is an average of the `widest` before it, so none strays further.
                if n % widest == 0 and all(
                    abs(value - self.level) < SETTLED for value in u[n : n - widest : -die.period]
                ):
                    break
        self.memory = len(u)  # from here on u is the level, or 0 off the multiples of the period
        self._values = np.array([*u, self.level, Decimal(0)], object)
        self._floats = self._values.astype(float)

    def _index(self, spaces: np.ndarray) -> np.ndarray:
        return np.where(spaces < self.memory, spaces, self.memory + (spaces % self.die.period > 0))

    def floats(self, stop: int) -> np.ndarray:
        """u(0), ..., u(stop − 1)."""
        return self._floats[self._index(np.arange(stop))]

    def survival(self, placement: Placement) -> Decimal:
        """Rounded to 20 decimals, which clears the noise from values such as 0 and 1."""
        with localcontext(PRECISION):
            firsts = _first_hits(placement, lambda spaces: self._values[self._index(spaces)])
            return abs(round(firsts.sum(), 20))


@lru_cache(maxsize=4)
def landings(die: Die, length: int) -> Landings:
    return Landings(die, length)


def survival_fractions(die: Die, placements: Sequence[Placement]) -> list[Fraction | None]:
    """Survival in exact arithmetic; None for placements that reach past FRACTION_REACH."""
    reach = max((p[-1] for p in placements if p[-1] <= FRACTION_REACH), default=0)
    # ways[n] = u(n) × total ** n is a whole number, and so are the first hits on that scale.
    scaled = [(face, weight * die.total ** (face - 1)) for face, weight in die.pairs]
    ways = np.ones(reach + 1, object)
    for n in range(1, reach + 1):
        ways[n] = sum(weight * ways[n - face] for face, weight in scaled if face <= n)

    def survival(placement: Placement) -> Fraction:
        hits = zip(placement, _first_hits(placement, ways.__getitem__), strict=True)
        last = placement[-1]
        return Fraction(sum(n * die.total ** (last - coin) for coin, n in hits), die.total**last)

    return [survival(p) if p[-1] <= reach else None for p in placements]


def _first_hits(placement: Placement, u: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    coins = np.array(placement)
    firsts = u(coins)
    for i in range(1, len(coins)):
        firsts[i] -= firsts[:i].dot(u(coins[i] - coins[:i]))
    return firsts


def rounded(survival: Decimal) -> int:
    """What rankings compare: survival in units of 1e-12."""
    return round(survival.scaleb(12, PRECISION))
