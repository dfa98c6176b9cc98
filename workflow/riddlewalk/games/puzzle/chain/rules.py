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

from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.puzzle.errors import Overflow, TooLarge, failure, mistake, shown
from riddlewalk.games.puzzle.generators import global_generators, states_of
from riddlewalk.games.puzzle.loading import instance
from riddlewalk.games.puzzle.outcomes import plain

MOST_MOVES = 1_000_000  # from one state
MOST_STATE_BYTES, MOST_WEIGHT_BITS = 100_000, 10_000
# Chances may miss a total of 1 by the error of floats, and by rounding such as 0.17 six times.
SLACK, MOST_ROUNDING = 1e-6, 0.02

Moves = tuple[tuple[Hashable, ...], tuple[Any, ...]]  # the next states, and their weights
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
            raise mistake(
                f"the game is over before it begins: outcome({shown(starts[0])}) is"
                f" {shown(ends[0] and ends[0][1])}. Return None while the game goes on; False and 0"
                " are outcomes."
            )

    def moves(self, state: Any) -> Moves:
        """Return the different next states in sorted order, and their weights."""
        found: dict[Hashable, Any] = {}
        typed, has_floats = [], False
        for pair in self._pairs(state):
            try:
                onward, weight = pair
            except (TypeError, ValueError):
                raise mistake(
                    f"{_call(state)} yields {shown(pair)}, which is not a state and its weight."
                    " Write `yield state, 1`."
                ) from None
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
                raise mistake(
                    f"{_call(state)} gives the state {shown(onward)}, which cannot be hashed. Use"
                    " tuples for lists, frozensets for sets, and frozen dataclasses."
                ) from None
        if not found:
            raise mistake(
                f"{_call(state)} yields no move with a weight above 0, and `outcome` does not end"
                " the game there. Yield a move, or return an outcome."
            )
        if has_floats:
            self.has_floats = True
            _check_total(typed, state)
        states = tuple(_in_order(found))
        return states, tuple(map(found.__getitem__, states))

    def _pairs(self, state: Any) -> Iterator[Any]:
        try:
            given = self.puzzle.start() if state is BEFORE else self.puzzle.moves(state)
            if state is BEFORE and not isinstance(given, Iterator):
                given = [(given, 1)]
            pairs = iter(() if given is None else given)
            yield from islice(pairs, MOST_MOVES)
            for _ in pairs:
                raise _too_large(state, "has over a million moves. Split the step into several")
        except (Exception, SystemExit) as error:
            raise self._failure(error, _call(state), state) from None

    def outcome(self, state: Any) -> Outcome | None:
        try:
            value = self.puzzle.outcome(state)
        except (Exception, SystemExit) as error:
            raise self._failure(error, f"outcome({shown(state)})", state) from None
        return None if value is None else _checked_outcome(value, state)

    def _failure(self, error: BaseException, call: str, state: Any) -> Exception:
        """Return the error to show for an exception in one of the user's methods."""
        found, start = failure(error, call), self._start
        if isinstance(error, OverflowError):
            return Overflow(found)
        # `yield a, b` passes for a state and its weight, and then the state is only half of one.
        if isinstance(start, tuple) and len(start) == 2 and type(state) is type(start[0]):
            return RiddlewalkError(f"{found}\n  Is a weight missing? Write `yield (a, b), 1`.")
        return found

    def check_same(self, state: Any, outcome: Outcome | None, moves: int | None = None) -> None:
        """Refuse methods that do not give a state this outcome, and moves of this hash, again."""
        if state is not BEFORE and self.outcome(state) != outcome:
            raise _unsteady(f"outcome({shown(state)})")
        if moves is not None and hash(self.moves(state)) != moves:
            raise _unsteady(_call(state))

    def check_unrandom(self, before: object, states: Sequence[Any]) -> None:
        """Refuse methods that have drawn random numbers since `randomness()` gave `before`."""
        if (now := randomness()) == before:
            return
        for state in states:
            for onward in self.moves(state)[0]:
                self.outcome(onward)
            if randomness() != now:
                raise _unsteady(f"{_call(state)}, or `outcome` after it,")
        raise _unsteady("one of its methods")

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
    return states_of(global_generators())


def _unsteady(call: str) -> RiddlewalkError:
    return mistake(
        f"{call} can give something else each time. Leave out `random`, also in setting the puzzle"
        " up, and yield every possibility with its weight. Keep nothing on `self` but a cache: all"
        " that changes belongs in the state. A state of your own class must be a frozen dataclass."
    )


def _too_large(state: Any, problem: str) -> RiddlewalkError:
    return mistake(f"the state {shown(state)} {problem}.", TooLarge)


def _call(state: Any) -> str:
    return "start()" if state is BEFORE else f"moves({shown(state)})"


def _exact(weight: Any) -> Any:
    return Fraction(weight) if type(weight) is float else weight


def _checked_weight(weight: Any, state: Any) -> int | Fraction | float:
    if type(weight) is float and 0 <= weight < inf:
        return weight
    if not isinstance(weight, Real | np.bool_) or not 0 <= weight < inf:  # type: ignore[operator]
        raise mistake(
            f"{_call(state)} yields the weight {shown(weight)}. Write `yield state, weight`, with"
            " an int, a Fraction or a finite float of 0 or more."
        )
    if isinstance(weight, Integral | np.bool_):
        return int(weight)
    if not isinstance(weight, Rational):
        return float(weight)
    if int(weight.denominator).bit_length() > MOST_WEIGHT_BITS:
        raise _too_large(state, "has a weight of thousands of digits. Use simpler weights")
    return Fraction(weight)


def _check_total(weights: list[Any], state: Any) -> None:
    """Refuse weights that look like chances and do not add up to 1, unless by rounding."""
    if max(weights) >= 1 or (gap := abs(fsum(weights) - 1)) < SLACK:
        return
    places = next((n for n in range(2, 7) if all(round(w, n) == w for w in weights)), 7)
    if gap > SLACK + min(MOST_ROUNDING, len(weights) * 10**-places / 2):
        raise mistake(
            f"the weights that {_call(state)} yields are all below 1, and add up to"
            f" {fsum(weights):.7g}. If they are chances, make them add up to 1. For relative"
            " weights, use ints or Fractions, or scale them so that one is 1 or more."
        )


def _checked_outcome(value: Any, state: Any) -> Outcome:
    """Return an outcome in its plain type, so that equal numbers are one outcome."""
    if type(value) is int and abs(value) < 2**53:
        return False, value
    if (outcome := plain(value, sys.float_info.max)) is None:
        raise mistake(
            f"outcome({shown(state)}) is {shown(value)}. Return a number below 10^308, a bool or"
            " one line of up to 200 characters; or None while the game goes on.",
            Overflow if isinstance(value, Real) and value == value else RiddlewalkError,
        )
    is_whole = isinstance(outcome, float) and abs(outcome) < 2**53 and value % 1 == 0
    return type(outcome) is bool, int(outcome) if is_whole else outcome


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
        twin = next(state for state in states if by_text[spelt(state)] is not state)
        raise mistake(
            f"the state {shown(twin)} cannot be sorted or told from another by its text, so the"
            " counts could change from run to run. Make its class a `@dataclass(frozen=True)`, or"
            " give it a `__repr__` that shows its values."
        )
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
            raise _too_large(state, "takes over 100 kB. Keep in it only what the game depends on")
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
