"""How random words become tosses of any coin, 64 at a time."""

from collections.abc import Iterator
from fractions import Fraction

FAIR = 1 << 63
ALL = (1 << 64) - 1
DIGITS_AT_ONCE = 12  # compared without looking; 64 tosses are then all settled 98% of the time


def binary_chance(heads: Fraction) -> int:
    """The first 64 binary digits of the chance of heads."""
    return min(int(heads * 2**64), ALL)


def toss_64(chance: int, words: Iterator[int]) -> int:
    """64 tosses, lowest bit first, a 1 for heads.

    Each toss is a uniform number, drawn one binary digit (inverted) per word. It is heads if it
    is below the chance, which is settled at the first digit where the two differ.
    """
    if chance == FAIR:
        return next(words)
    heads, tied, compared = 0, ALL, 0
    while compared < DIGITS_AT_ONCE or (tied and chance):
        word, digit = next(words), ALL * (chance >> 63)
        heads |= tied & word & digit
        tied &= word ^ digit
        chance, compared = (chance << 1) & ALL, compared + 1
    return heads
