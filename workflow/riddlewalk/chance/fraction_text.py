"""Fractions as the tables hold them, in text."""

from fractions import Fraction
from typing import Any

FRACTION_DIGITS = 60


def fraction_text(value: Any) -> str | None:
    """Return text such as `343/432`, or None if the value is a float or has too many digits."""
    if not isinstance(value, Fraction | int) or value.denominator >= 10**FRACTION_DIGITS:
        return None
    text = str(value)
    return text if len(text.replace("/", "")) <= FRACTION_DIGITS else None
