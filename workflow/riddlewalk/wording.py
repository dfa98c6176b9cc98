"""Numbers and lists as people read them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import ROUND_CEILING, Context, Decimal
from math import inf
from typing import Any

LARGE = {6: "million", 9: "billion", 12: "trillion"}  # by power of ten


def number(value: float, digits: int = 10) -> str:
    """Write a number in full, to so many significant digits: `1,200` and `0.00005`."""
    return f"{Decimal(f'{value:.{digits}g}'):,f}"


def roughly(value: float) -> str:
    """Write a number of any size to two digits: `3,400`, `25 million` and `1.3 × 10^18`."""
    if value == inf:
        return "10^308 or more"
    rounded = Decimal(f"{Decimal(value if isinstance(value, int) else float(value)):.2g}")
    power = rounded.adjusted()
    if power < 6:
        return number(float(rounded))
    if name := LARGE.get(thousands := power // 3 * 3):
        return f"{number(float(rounded) / 10**thousands)} {name}"
    return f"{number(float(rounded.scaleb(-power)))} × 10^{power}"


def percent(chance: float, digits: int = 4) -> str:
    """Write a chance, with more digits where it would otherwise round to 0%, 50% or 100%."""
    if 0 < 1 - chance < 1e-12:
        return ">99.9999%"
    while 0 < 1 - chance < 10**-digits:
        digits += 1
    while abs(chance - 0.5) > 1e-12 and number(100 * chance, digits) == "50":
        digits += 1
    if 0 < chance < 1e-6:
        return "<0.0001%"
    return f"{number(100 * chance, digits)}%"


def digits_to_differ(
    a: float, b: float, write: Callable[[float, int], str] = percent, least: int = 2
) -> int:
    """Return the fewest digits that write two numbers differently, or `least` if none do."""
    return next((n for n in range(least, 14) if write(a, n) != write(b, n)), least)


def percents(chances: Collection[float], decimals: int, distinct: bool = True) -> list[str]:
    """Write a column of chances, blank for NaN. `distinct` adds decimals until they differ."""
    known = {round(chance, 12) for chance in chances if chance >= 0}
    while (
        distinct and decimals < 10 and len({round(100 * c, decimals) for c in known}) < len(known)
    ):
        decimals += 1
    last = 10**-decimals

    def text(share: float) -> str:
        if 0 < share < last / 2 or 0 < 100 - share < last / 2:  # never 0% or 100% unless it is
            return f"<{last:.{decimals}f}%" if share < 50 else f">{100 - last:.{decimals}f}%"
        return f"{share:.{decimals}f}%" if share >= 0 else ""

    return [text(100 * chance) for chance in chances]


def with_fraction(text: str, fraction: Any) -> str:
    """Write `79.4% (343/432)`, without the fraction if it is missing, whole or too long."""
    is_short = isinstance(fraction, str) and "/" in fraction and len(fraction) <= 20
    return f"{text} ({fraction})" if is_short else text


def amount(value: float) -> str:
    """Write a mean length, such as a game's. Only zero is written as 0."""
    if 0 < value < 0.01:
        return number(value, 1) if value >= 1e-6 else "<0.000001"
    if value >= 1e15:  # a float has no more digits to show
        return roughly(value)
    return number(round(value, 2 if value < 1000 else 0), 15)


def signed(value: float, digits: int = 4) -> str:
    """Write a number of any size and sign: `−0.01414`, `1,235` or `2.5 × 10^−12`.

    It has so many significant digits, or all of those before the point if they are more.
    """
    if value == 0 or 1e-6 <= abs(value) < 1e12:
        text = number(value + 0.0, max(digits, len(f"{abs(value):.0f}")))
    else:
        leading, power = f"{value:.{digits - 1}e}".split("e")
        text = f"{number(float(leading), digits)} × 10^{int(power)}"
    return text.replace("-", "−")


def with_margin(value: float, low: float, high: float, unit: str = "") -> str:
    """Write `0.5214 ± 0.0005`. The margin reaches both ends, and has the last digit shown."""
    if not (reach := max(value - low, high - value)):
        return signed(value) + unit
    margin = Context(1, ROUND_CEILING).create_decimal(0.95 * reach)  # so 0.00102 is not 0.002
    place = margin.adjusted()
    steps = round(Decimal(value).scaleb(-place))
    if abs(place) <= 12:
        text = f"{Decimal(steps).scaleb(place):,f}{unit} ± {margin:,f}{unit}"
    else:
        text = f"({steps:,} ± {margin.scaleb(-place):f}) × 10^{place}{unit}"
    return text.replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return with_noun(f"{count:,}", noun, plural)


def with_noun(size: str, noun: str, plural: str = "") -> str:
    """Add a noun to a number that is already text: `1 roll`, and `2.5 rolls`."""
    return f"{size} {noun if size == '1' else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """Raise the first letter. Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def listed(items: Sequence[object], most: int = 12, conjunction: str = "and") -> str:
    """Write `4, 5 and 6`, with the middle of a long list left out."""
    words = [str(item) for item in items]
    if len(words) > most:
        return ", ".join([*words[: most - 2], "…", words[-1]])
    if len(words) > 1:
        return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
    return "".join(words)


def duration(seconds: float) -> str:
    if (years := seconds / 31_557_600) >= 2:
        return f"{roughly(years if years > 100 else round(years))} years"
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def as_typed(value: Any, width: int = 60) -> str:
    """Write a raw value as one line of YAML, without reading more of it than can be shown."""
    text = ""
    for part in _spelling(value, width):
        text += part
        if len(text) > width:
            break
    return shortened(text, width)


def _spelling(value: Any, width: int) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield "{"
        for index, (key, item) in enumerate(value.items()):
            yield f"{', ' if index else ''}{as_typed(key, width)}: "
            yield from _spelling(item, width)
        yield "}"
    elif isinstance(value, list | tuple):
        yield "["
        for index, item in enumerate(value):
            yield ", " if index else ""
            yield from _spelling(item, width)
        yield "]"
    elif isinstance(value, int) and value.bit_length() > 10_000:  # str() would refuse it
        yield "a number of thousands of digits"
    elif value is None or (isinstance(value, str) and not value):
        yield "an empty value"
    elif isinstance(value, float) and 1e-15 <= abs(value) < 1e-4:  # str() would give 5e-05
        yield f"{Decimal(str(value)):f}"
    else:
        text = " ".join(str(value)[: 4 * width].split())
        yield "".join(letter if letter.isprintable() else "?" for letter in text)


def points(size: float) -> str:
    """Write a difference between two percentages."""
    return with_noun(number(size, 2), "percentage point")


def margin(table: Any) -> str:
    """Write how far the widest of a table's intervals reaches from its estimate."""
    reach = max((table.ci_high - table.simulated).max(), (table.simulated - table.ci_low).max())
    return f"±{points(100 * reach)}"
