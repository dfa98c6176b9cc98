"""The user's three methods, with all that they give checked, and in an order of our own.

A set comes in another order in each process. So moves are sorted by their states, and neither a
count nor a digit depends on the order in which they were yielded.
"""

import dataclasses
import random
import re
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import fsum, inf, lcm
from numbers import Integral, Rational, Real
from operator import lt
from typing import Any

import numpy as np

from riddlewalk.games.puzzle.chain import errors
from riddlewalk.games.puzzle.errors import failure, shown
from riddlewalk.games.puzzle.loading import instance
from riddlewalk.games.puzzle.outcomes import is_line

MOST_MOVES = 1_000_000  # from one state
MOST_STATE_BYTES, MOST_WEIGHT_BITS = 100_000, 10_000
# Chances may miss a total of 1 by the error of floats, and by rounding such as 0.17 six times.
SLACK, MOST_ROUNDING = 1e-6, 0.02

Moves = tuple[Sequence[Hashable], tuple[Any, ...]]  # the next states, and their weights
Outcome = tuple[bool, bool | int | float | str]  # with whether it is a bool, since True == 1


class BeforeStart:
    """Stands for a state whose moves are the starts. They count as no step."""

    def __repr__(self) -> str:
        return "start()"


BEFORE = BeforeStart()


class Rules:
    """A new instance of the user's class, behind methods that check what it gives."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.puzzle = instance(settings)
        self.has_floats = False
        self._start: Any = None
        starts, _ = self.moves(BEFORE)
        self._start = starts[0]
        if all(ends := [self.outcome(state) for state in starts]):
            raise errors.over_at_start(starts[0], ends[0] and ends[0][1])

    def moves(self, state: Any) -> Moves:
        """Return the different next states in sorted order, and their weights."""
        found: dict[Hashable, Any] = {}
        typed, has_floats = [], False
        for pair in self._pairs(state):
            try:
                onward, weight = pair
            except (TypeError, ValueError):
                raise errors.not_a_pair(_call(state), pair) from None
            if type(weight) is not int or weight <= 0:
                if not (weight := _checked_weight(weight, state)):
                    continue
                has_floats |= type(weight) is float
            typed.append(weight)
            try:
                # Floats are added as fractions, since their sum would depend on their order.
                is_new = onward not in found
                found[onward] = weight if is_new else _exact(found[onward]) + _exact(weight)
            except TypeError:
                raise errors.unhashable(_call(state), onward) from None
        if not found:
            raise errors.no_moves(_call(state))
        if has_floats:
            self.has_floats = True
            _check_total(typed, state)
        states = _in_order(found)
        return states, tuple(map(found.__getitem__, states))

    def _pairs(self, state: Any) -> Iterator[Any]:
        try:
            given = self.puzzle.start() if state is BEFORE else self.puzzle.moves(state)
            if state is BEFORE and not isinstance(given, Iterator):
                given = [(given, 1)]
            pairs = iter(() if given is None else given)
            yield from islice(pairs, MOST_MOVES)
            for _ in pairs:
                raise errors.too_large("moves", state)
        except (Exception, SystemExit) as error:
            raise self._failure(error, _call(state), state) from None

    def outcome(self, state: Any) -> Outcome | None:
        try:
            value = self.puzzle.outcome(state)
        except (Exception, SystemExit) as error:
            raise self._failure(error, f"outcome({shown(state)})", state) from None
        return None if value is None else _checked_outcome(value, state)

    def _failure(self, error: BaseException, call: str, state: Any) -> Exception:
        if isinstance(error, OverflowError):
            return errors.Overflow(failure(error, call))
        return errors.weight_left_out(failure(error, call), state, self._start)

    def check_steady(self, state: Any, calls: int = 2) -> Moves:
        """Return a state's moves, and refuse methods that do not give the same each time."""
        first, *others = (self.moves(state) for _ in range(calls))
        if any(other != first for other in others):
            raise errors.unsteady(_call(state))
        for onward in first[0][:20]:
            if len({self.outcome(onward) for _ in range(calls)}) > 1:
                raise errors.unsteady(f"outcome({shown(onward)})")
        return first

    def check_unrandom(self, before: object, states: Sequence[Any]) -> None:
        """Refuse methods that have drawn random numbers since `randomness()` gave `before`."""
        if (now := randomness()) == before:
            return
        for state in states:
            self.check_steady(state, calls=1)
            if randomness() != now:
                raise errors.unsteady(f"{_call(state)}, or `outcome` after it,")
        raise errors.unsteady("one of its methods")

    def wander(
        self, stream: random.Random, moves: Callable[[Any], Moves]
    ) -> Iterator[tuple[Hashable, float, int]]:
        """Play a game that no table counts. Yield each state, its chance, and how many could be."""
        state: Hashable = BEFORE
        while state is BEFORE or self.outcome(state) is None:
            states, weights = moves(state)
            shares, draw, choice = chances(weights), stream.random(), 0
            while choice < len(states) - 1 and (draw := draw - shares[choice]) >= 0:
                choice += 1
            yield (state := states[choice]), shares[choice], len(states)


def randomness() -> object:
    """Return a value that changes whenever anyone draws from `random` or `numpy.random`."""
    _, words, place, *_ = np.random.get_state()
    return random.getstate(), np.asarray(words).tobytes(), place


def _call(state: Any) -> str:
    return "start()" if state is BEFORE else f"moves({shown(state)})"


def _exact(weight: Any) -> Any:
    return Fraction(weight) if type(weight) is float else weight


def _checked_weight(weight: Any, state: Any) -> int | Fraction | float:
    if type(weight) is float and 0 <= weight < inf:
        return weight
    if not isinstance(weight, Real | np.bool_) or not 0 <= weight < inf:  # type: ignore[operator]
        raise errors.bad_weight(_call(state), weight)
    if isinstance(weight, Integral | np.bool_):
        return int(weight)
    if not isinstance(weight, Rational):
        return float(weight)
    if int(weight.denominator).bit_length() > MOST_WEIGHT_BITS:
        raise errors.too_large("weight", state)
    return Fraction(weight)


def _check_total(weights: list[Any], state: Any) -> None:
    """Refuse weights that look like chances and do not add up to 1, unless by rounding."""
    if max(weights) >= 1 or (gap := abs(fsum(weights) - 1)) < SLACK:
        return
    places = next((n for n in range(2, 7) if all(round(w, n) == w for w in weights)), 7)
    if gap > SLACK + min(MOST_ROUNDING, len(weights) * 10**-places / 2):
        raise errors.not_chances(_call(state), fsum(weights))


def _checked_outcome(value: Any, state: Any) -> Outcome:
    """Return an outcome in its plain type, so that equal numbers are one outcome."""
    if type(value) is int and abs(value) < 2**53:
        return False, value
    if isinstance(value, bool | np.bool_):
        return True, bool(value)
    if isinstance(value, str) and is_line(value):
        return False, str.__str__(value)
    if not isinstance(value, Real) or value != value:
        raise errors.bad_outcome(state, value)
    number: Any = value
    if abs(number) > sys.float_info.max:
        raise errors.huge_outcome(state, value)
    is_whole = isinstance(value, Integral) or (number % 1 == 0 and abs(number) < 2**53)
    return False, int(number) if is_whole else float(number)


def _in_order(states: Any) -> list[Hashable]:
    """Sort states by their own order if they have one, and otherwise by their text."""
    try:
        ordered = sorted(states)
        # Sets are sorted without complaint, but not in order.
        if all(map(lt, ordered, ordered[1:])):
            return ordered
    except TypeError:
        pass
    by_text = {spelt(state): state for state in states}
    if len(by_text) < len(states):
        raise errors.unordered(next(s for s in states if by_text[spelt(s)] is not s))
    return [by_text[text] for text in sorted(by_text)]


def spelt(state: Any) -> str:
    """Return a state's `repr`, without the addresses and orders that vary between processes."""
    if isinstance(state, frozenset):
        items = sorted(map(spelt, state), key=lambda text: (len(text), text))
        return f"{{{', '.join(items)}}}"
    if parts := _parts(state):
        if names := getattr(state, "_fields", None) or getattr(state, "__dataclass_fields__", None):
            named = (f"{name}={spelt(getattr(state, name, None))}" for name in names)
            return f"{type(state).__name__}({', '.join(named)})"
        return f"({', '.join(map(spelt, parts))}{',' * (len(parts) == 1)})"
    try:
        text = repr(state)
    except Exception:  # the user's own __repr__, or a number of thousands of digits
        return hex(state) if isinstance(state, int) else shown(state)
    for part in getattr(state, "__dict__", {}).values():
        if isinstance(part, set | frozenset):
            text = text.replace(repr(part), spelt(frozenset(part)))
    return text if isinstance(state, str | int) else re.sub(r"\sat\s0x\w+", "", text)


def _parts(state: Any) -> Any:
    if isinstance(state, tuple | frozenset):
        return state
    if dataclasses.is_dataclass(state) and not isinstance(state, type):
        return [getattr(state, field.name) for field in dataclasses.fields(state)]
    return ()


def size_of(state: Any) -> int:
    """Estimate a state's bytes, and refuse a huge one. Python's small ints take none."""
    size, waiting = 0, [state]
    while waiting:
        part = waiting.pop()
        if not (type(part) is int and -5 <= part <= 256):
            size += sys.getsizeof(part) + 200 * hasattr(part, "__dict__")
            waiting += _parts(part)
        if size > MOST_STATE_BYTES:
            raise errors.too_large("state", state)
    return size


def whole(weights: Sequence[Any]) -> list[int]:
    """Return whole numbers in exactly the proportions of these weights."""
    ratios = [weight.as_integer_ratio() for weight in weights]
    common = lcm(*(denominator for _, denominator in ratios))
    return [numerator * (common // denominator) for numerator, denominator in ratios]


@lru_cache(maxsize=1024)
def chances(weights: tuple[Any, ...]) -> list[float]:
    total = sum(numbers := whole(weights))
    return [number / total for number in numbers]
