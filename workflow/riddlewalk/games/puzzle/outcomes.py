"""What an outcome may be, and how shards name its counter, in both forms of a puzzle."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

MOST_OUTCOMES = 100_000
LONGEST_OUTCOME = 200
# Control codes, line breaks, overrides of the text's direction, and what no file can hold.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
COUNTER = "outcome:"  # starts the name of each outcome's counter. The outcome follows, as JSON


def is_line(text: str) -> bool:
    """Whether text can label an outcome. Joiners and other spaces are part of many scripts."""
    return 0 < len(text) <= LONGEST_OUTCOME and not CONTROLS.search(text)


def are_numbers(outcomes: Sequence[Any]) -> bool:
    return all(type(outcome) in (int, float) for outcome in outcomes)


def named_after(prefix: str, counters: Iterable[str]) -> dict[str, Any]:
    """Return the counters whose names are the prefix and some JSON, each with that JSON's value."""
    return {n: json.loads(n.removeprefix(prefix)) for n in counters if n.startswith(prefix)}
