"""Ranges of numbers in a sweep, such as `5..30`, `-2..3` and `0.4..0.7 by 0.05`."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from riddlewalk.config.values import exact_number
from riddlewalk.errors import RiddlewalkError

MOST_POINTS = 500  # over all scenarios
RANGE = re.compile(r"(.{1,40}?)(?<!\.)\.\.(?!\.)(.{1,40}?)(?: by (.{1,40}))?", re.IGNORECASE)


def expand_ranges(key: str, items: list[Any]) -> list[Any]:
    """Return a list with each range in it replaced by its values."""
    found: list[Any] = []
    for item in items:
        found += expand_range(key, item) or [item]
        check_points(len(found))
    return found


def expand_range(key: str, value: Any) -> list[str] | None:
    """Return the values that a range stands for, or None if `value` is not a range."""
    if not (parts := isinstance(value, str) and RANGE.fullmatch(value)):
        return None
    first, last, step = (exact_number(part.strip()) for part in parts.groups("1"))
    if first is None or last is None:
        return None
    if first > last:
        problem = f"Put the lower end first: {parts[2].strip()}..{parts[1].strip()}"
    elif step is None or step <= 0 or (not parts[3] and (first % 1 or last % 1)):
        problem = "Give it a step above 0, as in 0.4..0.7 by 0.05"
    else:
        check_points(count := (last - first) // step + 1)
        return [_as_one_would_type(first + index * step) for index in range(count)]
    raise RiddlewalkError(f"sweep: {key}: {value} is not allowed. {problem}.")


def _as_one_would_type(value: Fraction) -> str:
    """Return a decimal, or a fraction such as 1/3 if no decimal is equal to the value."""
    decimal = Decimal(value.numerator) / value.denominator
    return f"{decimal:f}" if Fraction(decimal) == value else str(value)


def check_points(points: int) -> None:
    if points > MOST_POINTS:
        raise RiddlewalkError(
            f"{points:,} scenarios and sweep points are more than the limit of {MOST_POINTS}. Use "
            "shorter lists."
        )
