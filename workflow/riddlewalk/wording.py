"""Numbers and lists as people read them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

FRACTION_DIGITS = 60


def fraction_text(value: Any) -> str | None:
    """`343/432`, if the value is exact and short enough to read."""
    if not isinstance(value, Fraction | int) or value.denominator >= 10**FRACTION_DIGITS:
        return None
    text = str(value)
    return text if len(text.replace("/", "")) <= FRACTION_DIGITS else None


def percent(chance: float, digits: int = 4) -> str:
    """Never 100% for less than certainty, unless it is within 1e-12."""
    while 0 < 1 - chance < 10**-digits and digits < 12:
        digits += 1
    return f"{100 * chance:.{digits}g}%"


def chance_text(chance: float, fraction: Any) -> str:
    short = isinstance(fraction, str) and "/" in fraction and len(fraction) <= 20
    return f"{percent(chance)} ({fraction})" if short else percent(chance)


def amount(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".") if value < 1000 else f"{value:,.0f}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(numbers: Sequence[int], most: int = 12) -> str:
    """`4, 5 and 6`, with the middle of a long list left out."""
    words = [str(number) for number in numbers]
    if len(words) > most:
        return ", ".join([*words[: most - 2], "…", words[-1]])
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def duration(seconds: float) -> str:
    for unit, length in (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def as_typed(value: Any, width: int = 60) -> str:
    """A raw value as one line of YAML."""
    if isinstance(value, Mapping):
        text = "{" + ", ".join(f"{k}: {as_typed(v, width)}" for k, v in value.items()) + "}"
    elif isinstance(value, list | tuple):
        text = "[" + ", ".join(as_typed(item, width) for item in value) + "]"
    else:
        text = "an empty value" if value in (None, "") else " ".join(str(value).split())
    return shortened(text, width)


def spaced(placement: Sequence[int], width: int) -> str:
    return shortened(" ".join(map(str, placement)), width)


def margin(table: Any) -> str:
    """How far the widest of a table's intervals reaches from its estimate."""
    reach = max((table.ci_high - table.simulated).max(), (table.simulated - table.ci_low).max())
    return f"±{100 * reach:.2g} percentage points"
