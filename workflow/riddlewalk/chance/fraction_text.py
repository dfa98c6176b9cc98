"""Exact values as the tables hold them."""

from fractions import Fraction
from typing import Any

FRACTION_DIGITS = 60


def fraction_text(value: Any) -> str | None:
    """`343/432`, if the value is exact and short enough to read."""
    if not isinstance(value, Fraction | int) or value.denominator >= 10**FRACTION_DIGITS:
        return None
    text = str(value)
    return text if len(text.replace("/", "")) <= FRACTION_DIGITS else None
