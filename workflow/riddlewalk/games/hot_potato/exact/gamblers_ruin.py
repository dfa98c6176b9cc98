"""Exact answers for a circle with a coin and for a line, at any size, from gambler's ruin.

On a circle, seat k wins in two stages. The potato first reaches one of k's two neighbours, and then
gets all the way round to the other without being passed to k.

On a line, only a seat at an end can be the last. Between two stops m apart, from i steps short of
one of them, that one comes first with chance 1 − i/m, and then after (m² − (m − i)²)/3 passes on
average. From an end of the line, it takes d² passes to get d seats along.
"""

from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from fractions import Fraction
from itertools import accumulate
from typing import Any

FAIR = Fraction(1, 2)
FRACTION_DIGITS = 600  # above this, fractions are slow and the answers are too long to print


def circle(students: int, heads: Fraction, everyone: bool = False) -> tuple[list[Any], list[Any]]:
    """Return, by seat from 1, the chance of winning and that times the mean length of its wins."""
    if students == 1 or heads in (0, 1):
        chances = [Fraction(seat == (1 if heads else students)) for seat in range(1, students + 1)]
        return chances, [chance * (students - 1 + everyone) for chance in chances]
    digits = len(str(heads.denominator))
    if heads == FAIR or students * digits <= FRACTION_DIGITS:
        return _two_stages(students, heads, 1 - heads, everyone)
    # Near a fair coin, the mean times lose up to three times the coin's digits to cancellation.
    with localcontext(prec=40 + 3 * digits, Emax=MAX_EMAX, Emin=MIN_EMIN):
        left = Decimal(heads.numerator) / heads.denominator
        return _two_stages(students, left, 1 - left, everyone)


def _two_stages(n: int, left: Any, right: Any, everyone: bool) -> tuple[list[Any], list[Any]]:
    """Do the work of `circle`, in fractions or in decimals, as the chances of a pass are given."""
    # Between two ends m apart, from i steps right of the left end, the right end comes first
    # with chance scale[i] / scale[m], and then after clock[m] − clock[i] passes on average.
    # The left end comes first with chance power[i] × scale[m − i] / scale[m], after
    # clock[m] − clock[m − i].
    power = list(accumulate([left / right] * (n + 1), lambda a, b: a * b, initial=left / left))
    scale = [0 * left, *accumulate(power)]
    clock: list[Any]
    if left == right:
        clock = [Fraction(m * m, 3) for m in range(n + 2)]
    else:  # clock[0] is only ever multiplied by a chance of 0
        clock = [m and m * (1 + r) / (1 - r) / (right - left) for m, r in enumerate(power)]
    both_stages = clock[n - 1] + clock[n] - clock[1]

    def last_pass(i: int) -> Any:
        """Return the mean passes until the winner holds the potato, from i seats to its right."""
        m = n + 1
        to_the_right, to_the_left = scale[i] / scale[m], power[i] * scale[m - i] / scale[m]
        return clock[m] - to_the_right * clock[i] - to_the_left * clock[m - i]

    from_its_right, from_its_left = (last_pass(1), last_pass(n)) if everyone else (0, 0)
    chances, passes = [], []
    for seat in range(1, n + 1):
        # The neighbours are n − 1 apart: `after` steps to the left and `before` to the right.
        before, after = seat - 1, n - seat
        rightward = scale[after] / scale[n - 1] * power[n - 1] / scale[n]
        leftward = power[after] * scale[before] / scale[n - 1] / scale[n]
        chances.append(rightward + leftward)
        passes.append(
            rightward * (both_stages - clock[after] + from_its_right)
            + leftward * (both_stages - clock[before] + from_its_left)
        )
    return chances, passes


def far_end(behind: int, ahead: int, everyone: bool) -> tuple[Fraction, Fraction]:
    """Return the chance that a line's end `ahead` seats away wins, and that times its length."""
    whole = behind + ahead
    if not ahead:
        return Fraction(0), Fraction(0)
    chance = Fraction(ahead, whole)
    if everyone:
        return chance, chance * (Fraction(whole**2 - ahead**2, 3) + whole**2)
    # The game ends once both the other end and the winner's neighbour have held the potato.
    m = whole - 1
    end_first = Fraction(ahead - 1, m) * (Fraction(m**2 - (ahead - 1) ** 2, 3) + m**2)
    neighbour_first = Fraction(behind, m * whole) * Fraction(m**2 - behind**2 + whole**2 - 1, 3)
    return chance, end_first + neighbour_first
