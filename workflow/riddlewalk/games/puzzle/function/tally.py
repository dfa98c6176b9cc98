"""Turn outcomes into whole numbers that add, so that no table depends on how games were split.

Bools, whole numbers and text are counted one by one. Of floats, a shard keeps:

- their sum and the sum of their squares, exactly, as multiples of the smallest float;
- a count for each narrow bin. A bin is a power of ten wide, and at most a thousandth of its
  distance from the centre, which is the median of the run's first five games. So the bins are fine
  where the games are, be that near 1e9 or over a hundred powers of ten, and they nest in any
  histogram with round edges.
"""

import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import combinations_with_replacement
from math import log10
from numbers import Integral, Real
from operator import countOf
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np

from riddlewalk.chance.batches import Counts
from riddlewalk.games.puzzle.errors import too_many_outcomes
from riddlewalk.games.puzzle.function import errors
from riddlewalk.games.puzzle.outcomes import COUNTER, MOST_OUTCOMES, is_line, named_after

LARGEST = 1e300
OPENING_GAMES = range(5)
# These start the names of counters. The first games' outcomes follow, or a bin's power of ten.
OPENING, BINS = "opening:", "bins:"
REACH = 20_002  # bins of one width on either side of the centre, at most
POWERS_OF_TEN = np.array([float(f"1e{power}") for power in range(301)])
MOST_EXACT_POWER = 22  # of ten that a float holds without rounding
UNIT_BITS = 1126  # every float is a whole multiple of 2 ** -UNIT_BITS, with 53 bits to spare
LIMB_BITS, LIMBS = 16, 272  # a sum is stored as this many digits of this many bits
PART_BITS = 18  # so that a batch's products of two such parts add up without overflow


class Floats(NamedTuple):
    """The outcomes that were measured."""

    edges: np.ndarray = np.zeros(0)  # the low edge of each narrow bin
    games: np.ndarray = np.zeros(0, np.int64)  # in each
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)
    centre: float = 0


def plain(outcome: Any) -> bool | int | float | str | None:
    """Return an outcome as one of Python's own types, or None if it may not be an outcome."""
    if isinstance(outcome, bool | np.bool_):
        return bool(outcome)
    if isinstance(outcome, str):
        return str.__str__(outcome) if is_line(outcome) else None
    with suppress(OverflowError, ValueError):
        if isinstance(outcome, Real | Decimal) and abs(float(outcome)) <= LARGEST:
            return int(outcome) if isinstance(outcome, Integral) else float(outcome)
    return None


def checked(outcomes: Sequence[Any], games: range, name: Callable[[int], str]) -> list[Any]:
    """Return the outcomes in plain types, or refuse the first bad one. `name` names a game."""
    found = list(map(plain, outcomes))
    if None in found:
        raise errors.bad_outcome(outcomes[found.index(None)], name(games[found.index(None)]))
    return found


def tally(
    outcomes: list[Any], games: range, opening: list[Any], name: Callable[[int], str]
) -> Counts:
    """Count a batch's outcomes. `opening` has those of the run's first games, in plain types."""
    counts = {OPENING + json.dumps(opening): np.array([len(outcomes)])}
    is_uniform = countOf(map(type, outcomes), type(outcomes[0])) == len(outcomes)
    floats = []
    for kind in [type(outcomes[0])] if is_uniform else set(map(type, outcomes)):
        alike = outcomes if is_uniform else [each for each in outcomes if type(each) is kind]
        if issubclass(kind, float | np.floating):
            floats.append(np.fromiter(alike, float, len(alike)))
        elif isinstance(plain(alike[0]), bool | int | str):
            for outcome, count in Counter(alike).items():
                counter = COUNTER + json.dumps(plain(outcome))
                counts[counter] = counts.get(counter, 0) + np.array([count])
        else:  # a Fraction or a Decimal, or no outcome at all, which becomes NaN
            floats.append(np.array(list(map(plain, alike)), float))
    values = np.sort(np.concatenate([[], *floats]))
    if COUNTER + "null" in counts or not (np.abs(values) <= LARGEST).all():
        checked(outcomes, games, name)
    return counts | (_sums(values) | _bins(values, centre(opening)) if len(values) else {})


def check_counters(names: Collection[str]) -> None:
    """Refuse what shows only once the counters of many games are together."""
    counted = list(named_after(COUNTER, names).values())
    if len(named_after(OPENING, names)) > 1:
        raise errors.not_replayed()
    if len(counted) > MOST_OUTCOMES:
        raise too_many_outcomes(counted, MOST_OUTCOMES)
    if "sum" in names and (texts := [each for each in counted if isinstance(each, str)]):
        raise errors.text_with_floats(min(texts))


def centre(opening: Sequence[Any]) -> float:
    return float(median_low([each for each in opening if not isinstance(each, str)] or [0]))


def _sums(values: np.ndarray) -> Counts:
    """Split each of the sorted floats into three short parts, and add them by their exponents."""
    fractions, exponents = np.frexp(values)
    digits, mask = (fractions * 2**53).astype(np.int64), 2**PART_BITS - 1
    parts = [digits & mask, (digits >> PART_BITS) & mask, digits >> 2 * PART_BITS]
    starts = _run_starts(exponents)
    shifts = (exponents[starts] + UNIT_BITS - 53).tolist()

    def total(terms: np.ndarray, power: int) -> int:
        sums = np.add.reduceat(terms, starts).tolist()
        return sum(each << (power * shift) for each, shift in zip(sums, shifts, strict=True))

    first = sum(total(part, 1) << (PART_BITS * i) for i, part in enumerate(parts))
    second = sum(
        total(parts[i] * parts[j], 2) << (PART_BITS * (i + j) + (i != j))
        for i, j in combinations_with_replacement(range(3), 2)
    )
    return {"sum": _limbs(first), "squares": _limbs(second)}


def _run_starts(numbers: np.ndarray) -> np.ndarray:
    """Return where each run of equal numbers starts."""
    return np.append(0, 1 + np.flatnonzero(numbers[1:] != numbers[:-1]))


def _limbs(number: int) -> np.ndarray:
    digits = np.frombuffer(abs(number).to_bytes(LIMBS * LIMB_BITS // 8, "little"), "<u2")
    return digits.astype(np.int64) * (-1 if number < 0 else 1)


def bin_power(values: Any, middle: float) -> Any:
    """Return the power of ten that is the width of each value's bin. Floats set a least width."""
    distances = np.maximum(np.abs(values - middle), max(1e-11 * abs(middle), 1e-290))
    return np.floor((np.frexp(distances)[1] - 1) * log10(2)).astype(np.intp) - 3


def _bins(values: np.ndarray, middle: float) -> Counts:
    powers, counts = bin_power(values, middle), {}
    for power in set(powers[_run_starts(powers)].tolist()):
        alike = values[powers == power]
        up, down = POWERS_OF_TEN[max(0, power)], POWERS_OF_TEN[max(0, -power)]
        steps = np.rint(alike * down / up)
        steps -= alike < steps * up / down  # so the float 0.57 is in the bin that starts at 0.57
        indexes = steps.astype(np.int64) - _first_step(middle, power)
        counts[f"{BINS}{power}"] = np.bincount(indexes, minlength=2 * REACH + 1)
    return counts


def _first_step(middle: float, power: int) -> int:
    return round(Fraction(middle) / Fraction(10) ** power) - REACH


def read_floats(counts: Counts) -> Floats:
    """Return what the counters of a whole run hold of its floats."""
    (opening,) = named_after(OPENING, counts).values()
    middle, edges, games = centre(opening), [np.zeros(0)], [np.zeros(0, np.int64)]
    for name, power in sorted(named_after(BINS, counts).items()):
        steps = np.flatnonzero(counts[name]) + _first_step(middle, power)
        if abs(power) <= MOST_EXACT_POWER:
            edges.append(steps * POWERS_OF_TEN[max(0, power)] / POWERS_OF_TEN[max(0, -power)])
        else:
            edges.append(np.array([float(f"{step}e{power}") for step in steps]))
        games.append(counts[name][counts[name] > 0])
    total, squares = (
        sum(int(limb) << (LIMB_BITS * place) for place, limb in enumerate(counts.get(name, ())))
        for name in ("sum", "squares")
    )
    sums = Fraction(total, 2**UNIT_BITS), Fraction(squares, 4**UNIT_BITS)
    return Floats(np.concatenate(edges), np.concatenate(games), *sums, middle)
