"""Parse one setting from any of its spellings. A ValueError says what is allowed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from itertools import islice
from math import gcd, isfinite, lcm
from typing import Any

from riddlewalk.errors import note
from riddlewalk.wording import as_typed, percent

MOST_ITEMS = 1_000_000
MOST_ROUNDING = Fraction(1, 40)  # by which rounded chances may miss 100% in all
DECIMAL = r"[-+]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[-+]?\d{1,2})?"


def exact_number(value: Any) -> Fraction | None:
    """Return the exact number that a decimal, a fraction or a percentage spells, if it is one."""
    if isinstance(value, float) and isfinite(value):
        # Python's 1/3 is a float of 16 digits, and nobody means those digits.
        simple = Fraction(value).limit_denominator(10**6)
        if float(simple) == value and len(str(value).strip("0.")) > 12:
            return simple
    text = as_typed(value, 201).lower().replace("−", "-")
    if re.fullmatch(r"[1-9]\d{0,2}([,' ]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    top, slash, bottom = re.sub(r" ?%$", "/100", text).partition("/")
    parts = [top.strip(), bottom.strip() if slash else "1"]
    if len(text) > 200 or not all(re.fullmatch(DECIMAL, part) for part in parts):
        return None
    return Fraction(parts[0]) / Fraction(parts[1]) if Fraction(parts[1]) else None


def whole(low: int, high: int, what: str = "a whole number") -> Callable[[Any], int]:
    def parse(value: Any) -> int:
        if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.000", value):
            raise ValueError(f"Write {value[:-4]} or {value.replace('.', '')}, whichever you mean")
        is_plain = type(value) is int or (
            type(value) is str and value.isdecimal() and len(value) <= 20
        )
        found = int(value) if is_plain else exact_number(value)  # a list may have 200,000 of them
        if found is None or found.denominator > 1 or not low <= found <= high:
            raise ValueError(f"Use {what} from {low:,} to {high:,}")
        return int(found)

    return parse


def between(low: float, high: float, allowed: str) -> Callable[[Any], float]:
    def parse(value: Any) -> float:
        found = exact_number(value)
        if found is None or not Fraction(str(low)) <= found <= Fraction(str(high)):
            raise ValueError(f"Use {allowed}")
        return float(found)

    return parse


def chance(value: Any) -> Fraction:
    found = exact_number(value)
    if found is None or not 0 <= found <= 1:
        raise ValueError("Use a chance from 0 to 1, such as 0.6, 3/5 or 60%")
    return found


def word(value: Any) -> str:
    """Return a value as lower-case text, to compare with the words that a key allows."""
    return as_typed(value, 200).lower()


def optional(parse: Callable[[Any], Any], nothing: str = "none") -> Callable[[Any], Any]:
    def parse_or_none(value: Any) -> Any:
        is_nothing = value is None or (isinstance(value, str) and value.strip().lower() == nothing)
        return None if is_nothing else parse(value)

    return parse_or_none


def switch(value: Any) -> bool:
    if word(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError("Use true or false")
    return word(value) in ("true", "yes", "on", "1")


def tidy(text: str) -> str:
    """Return text on one line, without stray spaces or invisible marks, and accents composed."""
    marks = "\N{ZERO WIDTH SPACE}\N{BOM}\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}\ufffe\uffff"
    kept = (c for c in " ".join(text.split()) if c not in marks)
    seen = "".join(c for c in kept if unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", seen.strip())


def line(most: int) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        is_text = not (value is None or is_list(value) or isinstance(value, Mapping))
        text = tidy(value[: 10 * most] if isinstance(value, str) else as_typed(value, 10 * most))
        if not is_text or not 0 < len(text) <= most:
            raise ValueError(f"Use text of 1 to {most} characters, in quotes if it has a colon")
        return text

    return parse


def items(value: Any) -> list[Any]:
    """Return a list's items. `a,b` and a lone value count as lists, as people type them."""
    if isinstance(value, str):
        if re.search(r"\d,0\d\d\b", value):
            return [value]
        value = map(str.strip, value.split(",", MOST_ITEMS))
    if not is_list(value):
        return [] if value is None else [value]
    found = list(islice(value, MOST_ITEMS + 1))
    if len(found) > MOST_ITEMS:
        raise ValueError(f"Use a list of at most {MOST_ITEMS:,} values")
    return found


def is_list(value: Any) -> bool:
    is_scalar = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar


def suggestion(typed: Any, known: Iterable[str]) -> str:
    close = get_close_matches(word(typed), list(known), n=1, cutoff=0.72)
    return f"Did you mean `{close[0]}`? " if close else ""


def one_of(*names: str) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        name = re.sub(r"[- ]", "_", word(value))
        if name not in names:
            raise ValueError(f"{suggestion(name, names)}Choose from {', '.join(names)}")
        return name

    return parse


def several(parse: Callable[[Any], Any], least: int, most: int) -> Callable[[Any], tuple[Any, ...]]:
    def parse_all(value: Any) -> tuple[Any, ...]:
        found = tuple(dict.fromkeys(map(parse, items(value))))
        if not least <= len(found) <= most:
            raise ValueError(f"Use a list of {least} to {most} values")
        return found

    return parse_all


class Recorded(dict[Any, Any]):
    """A map from a recipe. Results were made with it, so it must be read as it was then."""


def converted(value: Any, convert: Callable[[Any], Any], map_type: type = dict) -> Any:
    """Return a copy of nested lists and maps, with each key and single value converted."""
    if isinstance(value, Mapping):
        return map_type({convert(key): converted(value[key], convert, map_type) for key in value})
    if is_list(value):
        return [converted(item, convert, map_type) for item in value]
    return convert(value)


def weights(key: str, value: Mapping[Any, Any], outcome_of: Callable[[Any], int]) -> dict[int, int]:
    """Return whole weights in lowest terms, by rising outcome, without the zeros."""
    found = {}
    for spelling, text in value.items():
        outcome, weight = outcome_of(spelling), exact_number(text)
        if weight is None or weight < 0:
            raise ValueError(f"Give {outcome} a weight of 0 or more")
        if outcome in found:
            raise ValueError(f"{outcome} is given twice. Remove one")
        found[outcome] = weight
    if not any(found.values()):
        raise ValueError("Give at least one weight above 0")
    common = 1
    for weight in found.values():
        if (common := lcm(common, weight.denominator)).bit_length() > 10_000:
            raise ValueError(
                "Use simpler weights: these have no common denominator of a usable size"
            )
    total = sum(found.values())
    are_chances = max(found.values()) < 1 or any("%" in word(text) for text in value.values())
    if are_chances and not _is_rounded([weight for weight in found.values() if weight]):
        problem = f"add up to {percent(float(total), 10)}"
        if not isinstance(value, Recorded):
            raise ValueError(
                f"The chances {problem}. Make them add up to 100%, or give relative weights as"
                " whole numbers, such as {1: 5, 2: 3}"
            )
        note(f"{key}: the recipe's chances {problem}, and are scaled to 100%.")
    unit = Fraction(gcd(*(weight.numerator for weight in found.values())), common)
    return {outcome: int(found[outcome] / unit) for outcome in sorted(found) if found[outcome]}


def _is_rounded(chances: list[Fraction]) -> bool:
    """Return whether chances add up to 1, but for rounding to two or more decimals."""
    for decimals in range(2, 20):
        if not any(chance * 10**decimals % 1 for chance in chances):
            allowed = min(Fraction(len(chances), 2 * 10**decimals), MOST_ROUNDING)
            return 1 - allowed < sum(chances) < 1 + allowed
    return sum(chances) == 1
