"""Numbers and lists as people read them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any


def percent(chance: float, digits: int = 4) -> str:
    """Never 100% for less than certainty, unless it is within 1e-12."""
    while 0 < 1 - chance < 10**-digits and digits < 12:
        digits += 1
    if 0 < chance < 1e-6:
        return "<0.0001%"
    return f"{100 * chance:.{digits}g}%"


def percents(chances: Collection[float], decimals: int, distinct: bool = True) -> list[str]:
    """A column, empty for NaN. If `distinct`, with enough decimals to tell its values apart."""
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


def chance_text(chance: float, fraction: Any) -> str:
    short = isinstance(fraction, str) and "/" in fraction and len(fraction) <= 20
    return f"{percent(chance)} ({fraction})" if short else percent(chance)


def amount(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".") if value < 1000 else f"{value:,.0f}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 12) -> str:
    """`4, 5 and 6`, with the middle of a long list left out."""
    words = [str(item) for item in items]
    if len(words) > most:
        return ", ".join([*words[: most - 2], "…", words[-1]])
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def duration(seconds: float) -> str:
    if seconds > 1e13:
        return f"{seconds / 31_557_600:.0e} years"
    for unit, length in (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def as_typed(value: Any, width: int = 60) -> str:
    """A raw value as one line of YAML. No more of it is looked at than can be shown."""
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
    else:
        text = " ".join(str(value)[: 4 * width].split())
        yield "".join(letter if letter.isprintable() else "?" for letter in text)


def spaced(placement: Sequence[int], width: int) -> str:
    return shortened(" ".join(map(str, placement)), width)


def margin(table: Any) -> str:
    """How far the widest of a table's intervals reaches from its estimate."""
    reach = max((table.ci_high - table.simulated).max(), (table.simulated - table.ci_low).max())
    return f"±{Decimal(f'{100 * reach:.2g}'):f} percentage points"
