"""Parse one setting from any of its spellings. A ValueError says what is allowed."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from riddlewalk.board.game import Die, Placement
from riddlewalk.hot_potato.game import Pairs

MOST_STUDENTS = 10_000
MOST_LINKS = 100_000
MOST_SPACES = 1_000_000
MOST_TRIALS = 10**12
HIGHEST_FACE = 1000
MOST_DICE = 20
MOST_PLACED = 10_000  # coins, over all of a scenario's own placements
WIDEST_ODDS = 10**6  # between two passes; rarer ones can make a game all but endless

DECIMAL = r"[-+]?(\d+(_\d+)*\.?\d*|\.\d+)(e[-+]?\d{1,2})?"


def number(value: Any) -> Fraction | None:
    """The exact number that a decimal, a fraction or a percentage spells."""
    text = " ".join(str(value).lower().replace("−", "-").split())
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
        found = number(value)
        if found is None or found.denominator > 1 or not low <= found <= high:
            raise ValueError(f"Use {what} from {low:,} to {high:,}")
        return int(found)

    return parse


def chance(value: Any) -> Fraction:
    found = number(value)
    if found is None or not 0 <= found <= 1:
        raise ValueError("Use a chance from 0 to 1, such as 0.6, 3/5 or 60%")
    return found


def items(value: Any) -> list[Any]:
    """A list; also `a,b` or a lone value, as people type after --config."""
    if isinstance(value, str):
        if re.search(r"\d,0\d\d\b", value):
            return [value]
        return [item.strip() for item in value.split(",")]
    if value is None:
        return []
    return list(value) if _is_list(value) else [value]


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def suggestion(word: Any, known: Iterable[str]) -> str:
    close = get_close_matches(str(word).lower(), list(known), n=1)
    return f"Did you mean `{close[0]}`? " if close else ""


def one_of(*names: str) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        name = re.sub(r"[- ]", "_", str(value).strip().lower())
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


def shard_size(value: Any) -> int | None:
    if value is None or str(value).lower() == "auto":
        return None
    return whole(1, MOST_TRIALS, "`auto`, or a whole number")(value)


def _weights(value: Mapping[Any, Any], parse_key: Callable[[Any], int]) -> dict[int, int]:
    """Whole weights in lowest terms, without the zeros."""
    weights = {}
    for key, text in value.items():
        outcome, weight = parse_key(key), number(text)
        if weight is None or weight < 0:
            raise ValueError(f"Give {key} a weight of 0 or more")
        if outcome in weights:
            raise ValueError(f"{outcome} is given twice. Remove one")
        weights[outcome] = weight
    if not any(weights.values()):
        raise ValueError("Give at least one weight above 0")
    unit = Fraction(
        gcd(*(w.numerator for w in weights.values())),
        lcm(*(w.denominator for w in weights.values())),
    )
    return {
        outcome: int(weights[outcome] / unit) for outcome in sorted(weights) if weights[outcome]
    }


def die(value: Any) -> Die:
    face = whole(1, HIGHEST_FACE, "faces that are whole numbers")
    if isinstance(value, Mapping):
        return Die.of(_weights(value, face))
    if named := re.fullmatch(r"(\d{0,9}) ?d(\d{1,9})", str(value).strip().lower()):
        dice, sides = int(named[1] or 1), int(named[2])
        if not (1 <= dice <= MOST_DICE and 1 <= dice * sides <= HIGHEST_FACE):
            raise ValueError(
                f"Use 1 to {MOST_DICE} dice whose highest total is 1 to {HIGHEST_FACE:,}"
            )
        return Die.sum_of(dice, sides)
    if not (_is_list(value) or "," in str(value)) or not items(value):
        raise ValueError("Use d6, 2d6, faces such as [1, 1, 2, 5], or weights such as {1: 3, 6: 1}")
    faces = [face(item) for item in items(value)]
    return Die.of({each: faces.count(each) for each in set(faces)})


def placements(value: Any) -> tuple[Placement, ...]:
    listed = items(value)
    if listed and not any(map(_is_list, listed)):
        listed = [listed]
    space = whole(1, MOST_SPACES, "spaces that are whole numbers")
    found = [tuple(sorted(map(space, items(placement)))) for placement in listed]
    if any(not p or len(set(p)) < len(p) for p in found):
        raise ValueError("Put each placement's coins on different spaces: [[5, 6, 11], [10, 20]]")
    if sum(map(len, found)) > MOST_PLACED:
        raise ValueError(f"Use at most {MOST_PLACED:,} coins in all")
    return tuple(dict.fromkeys(found))


def passes(value: Any) -> Pairs | None:
    if value is None or str(value).lower() == "none":
        return None
    if not isinstance(value, Mapping):
        raise ValueError("Use weights by offset, such as {-2: 1, -1: 1, 1: 1, 2: 1}")
    weights = _weights(value, whole(-MOST_STUDENTS, MOST_STUDENTS, "offsets"))
    is_coin = weights.keys() <= {-1, 1}
    if not is_coin and max(weights.values()) > WIDEST_ODDS * min(weights.values()):
        raise ValueError(f"Keep the largest weight within {WIDEST_ODDS:,} times the smallest")
    return tuple(weights.items())


def seating(value: Any) -> str | Pairs:
    if _is_list(value):
        seat = whole(0, MOST_STUDENTS, "seats")
        pairs = [sorted(map(seat, items(pair))) for pair in value]
        if not 1 <= len(pairs) <= MOST_LINKS or any(len(p) != 2 or p[0] == p[1] for p in pairs):
            raise ValueError(f"Use 1 to {MOST_LINKS:,} pairs of different seats: [[0, 1], [1, 2]]")
        return tuple(sorted({(a, b) for a, b in pairs}))
    text = str(value).strip().lower()
    if grid := re.fullmatch(r"grid\s*(\d{1,9})\s*[x×]\s*(\d{1,9})", text):
        rows, columns = int(grid[1]), int(grid[2])
        if not 2 <= rows * columns <= MOST_STUDENTS + 1:
            raise ValueError(f"Use a grid of 2 to {MOST_STUDENTS + 1:,} seats")
        return f"grid {rows}x{columns}"
    if text not in ("circle", "line", "complete"):
        raise ValueError("Use circle, line, complete, grid 5x6, or pairs such as [[0, 1], [1, 2]]")
    return text
