"""A simulated mean as text, with no more digits than its games support."""

from math import floor, log10, nan, sqrt

from riddlewalk.wording import amount


def mean_text(mean: float, games: int, sd: float = nan) -> str:
    """Write the mean length of some games, rounded at the first digit of its 95% margin.

    `sd` is the standard deviation of one game's length. If it is not known, it is taken to equal
    the mean, as it does for lengths that follow an exponential distribution.
    """
    margin = min(mean, 2 * (sd if sd >= 0 else mean) / sqrt(games))
    return amount(round(mean, -floor(log10(margin))) if margin else mean)
