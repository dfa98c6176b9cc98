"""What an outcome may be, and how shards name its counter, in both forms of a puzzle."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import Any

from riddlewalk.games.puzzle.errors import mistake, shown

MOST_OUTCOMES = 100_000
LONGEST_OUTCOME = 200
LARGEST = 1e300  # of a function's outcomes, which leaves room for a histogram's edges
# Control codes, line breaks, overrides of the text's direction, and what no file can hold.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
COUNTER = "outcome:"  # starts the name of each outcome's counter. The outcome follows, as JSON


def plain(outcome: Any, largest: float = LARGEST) -> bool | int | float | str | None:
    """Return an outcome as one of Python's own types, or None if it may not be an outcome."""
    # numpy's bool is known by its name, since every run loads this module, and most without numpy.
    if type(outcome).__name__ in ("bool", "bool_"):
        return bool(outcome)
    if isinstance(outcome, str):
        is_line = 0 < len(outcome) <= LONGEST_OUTCOME and not CONTROLS.search(outcome)
        return str.__str__(outcome) if is_line else None
    with suppress(OverflowError, ValueError):
        if isinstance(outcome, Real | Decimal) and abs(float(outcome)) <= largest:
            return int(outcome) if isinstance(outcome, Integral) else float(outcome)
    return None


def check_few(outcomes: Collection[Any]) -> None:
    """Refuse more different outcomes than a table should have rows."""
    if len(outcomes) > MOST_OUTCOMES:
        raise mistake(
            f"there are more than {MOST_OUTCOMES:,} different outcomes, such as"
            f" {', '.join(map(shown, islice(outcomes, 3)))}. Round them, or group them. A function"
            " `play` may also return floats, which make a histogram."
        )


def are_numbers(outcomes: Sequence[Any]) -> bool:
    return all(type(outcome) in (int, float) for outcome in outcomes)


def counter_of(outcome: Any) -> str:
    """Return the name of an outcome's counter, which tells True from 1."""
    return COUNTER + json.dumps(outcome)


def counted_in(counters: Iterable[str], prefix: str = COUNTER) -> dict[str, Any]:
    """Return what each of some counters counts, if its name is the prefix and then that as JSON."""
    return {n: json.loads(n.removeprefix(prefix)) for n in counters if n.startswith(prefix)}
