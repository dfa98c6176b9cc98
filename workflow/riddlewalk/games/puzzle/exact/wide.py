"""Numbers of 0 or more with a float's precision, which neither underflow nor overflow.

A chain can hinge on products of chances far below 1e-308: a game that can end only by one of two
runs of 2,000 tosses still ends, and the ratio of the runs' chances decides how.

A wide number is m × 2^(256 e). It is stored as the complex number m + ei, only so that one array
can hold both parts; complex arithmetic means nothing here. Ordinary numbers all have e = 0, so
their sums cost little more than those of floats.
"""

import numpy as np
from numpy.typing import ArrayLike

from riddlewalk.chance.compiling import called

BITS = 256
STEP, HIGH = 2.0**BITS, 2.0 ** (BITS // 2)
ZERO, ONE = complex(0, -np.inf), complex(1, 0)


def ratio(part: int, total: int) -> complex:
    """Return part / total, where 0 < part <= total."""
    steps = round((total.bit_length() - part.bit_length()) / BITS)
    return complex((part << BITS * steps) / total, -steps)


def from_floats(values: np.ndarray, steps: float) -> np.ndarray:
    """Return values × 2^(256 steps)."""
    own = np.round(np.frexp(values)[1] / BITS).astype(int)
    return np.where(values > 0, np.ldexp(values, -BITS * own) + 1j * (own + steps), ZERO)


def floats(numbers: np.ndarray, factors: ArrayLike = 1.0, steps: ArrayLike = 0) -> np.ndarray:
    """Return numbers × factors × 2^(256 steps), as floats. Only the result can be out of range."""
    digits, powers = np.frexp(factors)
    powers = powers + BITS * np.clip(numbers.imag + steps, -20, 20).astype(np.int32)
    return np.ldexp(numbers.real * digits, powers)


@called
def tidy(a: complex) -> complex:
    """Bring m within 2^±128. The factors of a product must be tidy, and the terms of a sum not."""
    while a.real > HIGH:
        a = complex(a.real / STEP, a.imag + 1)
    while 0 < a.real < 1 / HIGH:
        a = complex(a.real * STEP, a.imag - 1)
    return a


@called
def times(a: complex, b: complex) -> complex:
    return complex(a.real * b.real, a.imag + b.imag)


@called
def over(a: complex, b: complex) -> complex:
    return tidy(complex(a.real / b.real, a.imag - b.imag))


@called
def plus(a: complex, b: complex) -> complex:
    if a.imag == b.imag:
        return complex(a.real + b.real, a.imag)
    high, low = (a, b) if a.imag > b.imag else (b, a)
    gap = high.imag - low.imag
    scale = 1 / STEP if gap == 1 else 1 / STEP**2 if gap == 2 else 0.0
    return complex(high.real + scale * low.real, high.imag)
