"""Exact answers for a line, from gambler's ruin. Only a seat at an end can be the last.

Between two stops m apart, from i steps short of one of them, that one comes first with chance
1 − i/m, and then after (m² − (m − i)²)/3 passes on average. From an end of the line, it takes d²
passes to get d seats along.
"""

from fractions import Fraction


def far_end(behind: int, ahead: int, everyone: bool) -> tuple[Fraction, Fraction]:
    """The chance that the end `ahead` seats away wins, and that times its mean length."""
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
