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
from fractions import Fraction
from itertools import combinations_with_replacement
from math import log10
from operator import countOf
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np

from riddlewalk.chance.batches import Counts
from riddlewalk.games.puzzle.errors import mistake, not_replayed, shown
from riddlewalk.games.puzzle.outcomes import LARGEST, check_few, counted_in, counter_of, plain

OPENING_GAMES = range(5)
# These start the names of counters. The first games' outcomes follow, or a bin's power of ten.
OPENING, BINS = "opening:", "bins:"
REACH = 20_002  # bins of one width on either side of the centre, at most
POWERS_OF_TEN = np.array([float(f"1e{power}") for power in range(301)])
UNIT_BITS = 1126  # every float is a whole multiple of 2 ** -UNIT_BITS, with 53 bits to spare
LIMB_BITS, LIMBS = 16, 272  # a sum is stored as this many digits of this many bits
PART_BITS = 18  # so that a batch's products of two such parts add up without overflow


class Floats(NamedTuple):
    """The outcomes that were measured."""

    edges: Sequence[float] = ()  # the low edge of each narrow bin
    games: Sequence[int] = ()  # in each
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)
    centre: float = 0


def checked(outcomes: Sequence[Any], games: range, name: Callable[[int], str]) -> list[Any]:
    """Return the outcomes in plain types, or refuse the first bad one. `name` names a game."""
    found = list(map(plain, outcomes))
    if None in found:
        outcome, game = outcomes[found.index(None)], games[found.index(None)]
        hint = " Is a `return` missing?" if outcome is None else ""
        raise mistake(
            f"play returned {shown(outcome)} in {name(game)}. Return one bool, one finite number"
            f" below 1e300, or a line of up to 200 characters.{hint}"
        )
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
                counter = counter_of(plain(outcome))
                counts[counter] = counts.get(counter, 0) + np.array([count])
        else:  # a Fraction or a Decimal, or no outcome at all, which becomes NaN
            floats.append(np.array(list(map(plain, alike)), float))
    values = np.sort(np.concatenate([[], *floats]))
    if counter_of(None) in counts or not (np.abs(values) <= LARGEST).all():
        checked(outcomes, games, name)
    return counts | (_sums(values) | _bins(values, centre(opening)) if len(values) else {})


def check_counters(names: Collection[str]) -> None:
    """Refuse what shows only once the counters of many games are together."""
    counted = list(counted_in(names).values())
    if len(counted_in(names, OPENING)) > 1:
        raise not_replayed()
    check_few(counted)
    if "sum" in names and (texts := [each for each in counted if isinstance(each, str)]):
        raise mistake(
            f"play returns a float in some games, and text such as {shown(min(texts))} in others."
            " Return a number in every game, or turn the floats into text or whole numbers."
        )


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
    (opening,) = counted_in(counts, OPENING).values()
    middle, edges, games = centre(opening), [], []
    for name, power in counted_in(counts, BINS).items():
        steps = np.flatnonzero(counts[name]) + _first_step(middle, power)
        edges += [float(f"{step}e{power}") for step in steps.tolist()]
        games += counts[name][counts[name] > 0].tolist()
    total, squares = (
        sum(int(limb) << (LIMB_BITS * place) for place, limb in enumerate(counts.get(name, ())))
        for name in ("sum", "squares")
    )
    sums = Fraction(total, 2**UNIT_BITS), Fraction(squares, 4**UNIT_BITS)
    return Floats(edges, games, *sums, middle)
