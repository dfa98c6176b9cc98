"""Exact landing and survival chances on a plain board: one with no jumps, which the token leaves.

The walk starts afresh wherever it lands. So with u(n) the chance of landing on space n, the
chance that coin x is the first one hit is u(x) less, for each earlier coin y, the chance that y
was first times u(x − y). Survival is the sum of these.
"""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from riddlewalk.chance.fraction_text import FRACTION_DIGITS
from riddlewalk.games.board.rules import Board, Placement
from riddlewalk.games.track.rules import Die

PRECISION = Context(prec=40)
SETTLED = Decimal("1e-25")  # once u(n) stays this near its long-run level, it is taken to equal it
FRACTION_REACH = 1000  # fractions are worked out for placements that end by this space
# Fractions are worked out modulo this prime. It is so far above (1e60)² that no long fraction
# passes for a short one by luck. It must not be near a power: modulo 2^521 − 1, for example, a d2's
# chance of 2^−600 would pass for 2^−79.
PRIME = 3**327 + 7**184 + 481


class Landings:
    """The chance u(n) of landing on each space n of a board, good to 25 decimals."""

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
        """Return u(0), ..., u(stop − 1)."""
        return self._floats[self._index(np.arange(stop))]

    def survival(self, placement: Placement, need: int = 1) -> Decimal:
        """Return the chance of landing on at least `need` of the coins."""
        with localcontext(PRECISION):
            return _survival(placement, need, lambda spaces: self._values[self._index(spaces)])


landings = lru_cache(maxsize=4)(Landings)


def survivals(board: Board, placements: Sequence[Placement]) -> list[Fraction | Decimal]:
    """Return each placement's survival, as a fraction if that is short enough to print.

    The fractions on the way to a short one can have 30,000 digits. So the sums are done modulo a
    prime, and a short fraction with that remainder is looked for.
    """
    die = board.die.moving
    reach = max((p[-1] for p in placements if p[-1] <= FRACTION_REACH), default=0)
    u = _remainders(die, reach)

    def survival(placement: Placement) -> Fraction | Decimal:
        need = board.needed(len(placement))
        decimal = landings(die, board.length).survival(placement, need)
        if placement[-1] > reach:
            return _cleared(decimal)
        remainder = _survival(placement, need, u.__getitem__, lambda value: value % PRIME)
        fraction = _short_fraction(remainder)
        if fraction is not None and abs(fraction - Fraction(decimal)) < 1e-20:
            return fraction
        return decimal

    return list(map(survival, placements))


def rolls_fraction(board: Board) -> Fraction | None:
    """Return the mean rolls as a fraction, if the board has fractions and this one is short."""
    if not board.is_straight or board.length > FRACTION_REACH:
        return None
    moves = _remainders(board.die.moving, board.length - 1).sum()  # one from each landing
    moving_weight = sum(weight for face, weight in board.die.pairs if face)
    return _short_fraction(moves * board.die.total * pow(moving_weight, -1, PRIME) % PRIME)


def _remainders(die: Die, reach: int) -> np.ndarray:
    """Return u(0), ..., u(reach) modulo PRIME."""
    u, share = np.ones(reach + 1, object), pow(die.total, -1, PRIME)
    for n in range(1, reach + 1):
        u[n] = sum(weight * u[n - face] for face, weight in die.pairs if face <= n) * share % PRIME
    return u


def _short_fraction(remainder: int) -> Fraction | None:
    """Find a short fraction with this remainder modulo PRIME, by rational reconstruction.

    If p/q is one, then remainder/PRIME is within p/(q × PRIME) of a fraction with denominator q.
    """
    most = 10**FRACTION_DIGITS
    denominator = Fraction(remainder, PRIME).limit_denominator(most - 1).denominator
    numerator = remainder * denominator % PRIME
    return Fraction(numerator, denominator) if numerator < most else None


def _survival(
    placement: Placement,
    need: int,
    u: Callable[[np.ndarray], np.ndarray],
    reduced: Callable[[Any], Any] = lambda value: value,
) -> Any:
    """Work out a survival in the arithmetic of `u`'s values. `reduced` keeps them small."""
    coins = np.array(placement)
    if need == len(coins):
        return reduce(lambda a, b: reduced(a * b), u(np.diff(coins, prepend=0)))
    # In step k, `landing` is the chance of hitting each coin after k others or more, and `nth` is
    # the chance of hitting it after exactly k.
    landing = u(coins)
    for _ in range(need):
        nth = landing.copy()
        for i in range(1, len(coins)):
            nth[i] = reduced(landing[i] - nth[:i].dot(u(coins[i] - coins[:i])))
        landing = landing - nth
    return reduced(nth.sum())


def _cleared(survival: Decimal) -> Decimal:
    """Round to 20 decimals, which clears the noise from values such as 0 and 1."""
    with localcontext(PRECISION):
        return abs(round(survival, 20))


def rounded(survival: Decimal) -> int:
    """Return what the rankings compare: the survival in whole units of 1e-12."""
    return round(_cleared(survival).scaleb(12, PRECISION))
