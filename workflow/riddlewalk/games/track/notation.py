"""Dice as players write them: d6+d8, 2d6+1, d%, 4d6kh3, 2W6. A ValueError says what is allowed."""

import re
from collections import Counter
from functools import lru_cache
from itertools import product
from math import comb

from riddlewalk.games.track.rules import Die

HIGHEST_FACE = 1000
MOST_DICE = 20

TERM = re.compile(r"([+-])(?:(\d{0,9})[dw](\d{1,9}|%)(?:(kh|kl|k|dh|dl|d)(\d{0,9}))?|(\d{1,9}))")
EXAMPLES = (
    "Use dice such as d6, 2d6+1, d6+d8 or 4d6kh3, faces such as [1, 1, 2, 5], or weights such as"
    " {1: 3, 6: 1}"
)
LIMITS = f"Use 1 to {MOST_DICE} dice whose highest total is 1 to {HIGHEST_FACE:,}"

Ways = Counter[int]  # of rolling each total


@lru_cache(maxsize=32)
def parse(text: str) -> Die:
    ways, dice = Counter({0: 1}), 0
    for sign, count, sides, choice, chosen, constant in _terms(text):
        term = Counter({int(constant or 0): 1})
        if sides:
            pool, faces = int(count or 1), 100 if sides == "%" else int(sides)
            if not (pool and (dice := dice + pool) <= MOST_DICE and 0 < faces <= HIGHEST_FACE):
                raise ValueError(LIMITS)
            term = _pool(pool, faces, choice, int(chosen or 1))
        if max(ways) - min(ways) + max(term) - min(term) > HIGHEST_FACE:
            raise ValueError(LIMITS)
        before, ways = ways, Counter()
        for total, other in product(before, term):
            ways[total + int(f"{sign}{other}")] += before[total] * term[other]
    if not dice:
        raise ValueError(EXAMPLES)
    if min(ways) < 0:
        raise ValueError(f"It can total {min(ways)}, and no token moves back. Add {-min(ways)}")
    if max(ways) > HIGHEST_FACE:
        raise ValueError(LIMITS)
    return Die.of(ways)


def _terms(text: str) -> list[tuple[str, ...]]:
    spelt = re.sub(r"[−–]", "-", text.lower())
    if re.search(r"[dw] ?[\d%]+ ?(!|x$|e|ex|explod)", spelt):
        raise ValueError("An exploding die has no highest total. Give weights for its totals")
    squeezed = re.sub(r"^(?![+-])", "+", spelt.replace(" ", ""))
    is_split = re.search(r"\d \d|[dw] ?\d+ d ?\d", spelt)  # `d6 8` must not become `d68`
    if is_split or TERM.sub("", squeezed):
        raise ValueError(EXAMPLES)
    return TERM.findall(squeezed)


def _pool(dice: int, sides: int, choice: str, chosen: int) -> Ways:
    """Count the ways of each total of several like dice, of which some may be dropped."""
    kept = dice if not choice else chosen if choice.startswith("k") else dice - chosen
    if not 1 <= kept <= dice:
        raise ValueError(f"Keep from 1 to all {dice} of the dice")
    if kept * sides > HIGHEST_FACE + kept:
        raise ValueError(LIMITS)
    highest = _highest(dice, sides, kept)
    if choice in ("kl", "dh"):  # turn every die over
        return Counter({kept * (sides + 1) - total: count for total, count in highest.items()})
    return highest


def _highest(dice: int, sides: int, kept: int) -> Ways:
    """Count the ways of each total of the highest `kept` dice.

    It goes down the faces, and chooses how many dice show each, until enough are kept.
    """
    totals: Ways = Counter()
    above = [Counter({0: 1}), *(Counter() for _ in range(kept - 1))]  # by the number of dice so far
    for face in range(sides, 0, -1):
        for used in reversed(range(kept)):
            left, wanted = dice - used, kept - used
            enough = sum(comb(left, n) * (face - 1) ** (left - n) for n in range(wanted, left + 1))
            for total, count in above[used].items():
                totals[total + wanted * face] += count * enough
                for n in range(1, wanted):
                    above[used + n][total + n * face] += count * comb(left, n)
    return totals
