"""Parse the board's own kinds of setting. A ValueError says what is allowed."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from riddlewalk.config.values import is_list, items, weights, whole, word
from riddlewalk.errors import note
from riddlewalk.games.board import notation
from riddlewalk.games.board.rules.board import ALL, Placement
from riddlewalk.games.board.rules.die import Die
from riddlewalk.wording import as_typed

MOST_SPACES = 1_000_000
MOST_PLACED = 10_000  # coins, over all of a scenario's own placements


class Written(NamedTuple):
    die: Die
    text: str | None = None  # where the die cannot say for itself how it was written

    def __str__(self) -> str:
        return self.text or str(self.die)


def die(value: Any) -> Written:
    face = whole(0, notation.HIGHEST_FACE, "faces that are whole numbers")
    if isinstance(value, Mapping):
        found = Written(Die.of(weights("die", value, face)))
    elif is_list(value) or (isinstance(value, str) and "," in value):
        if not (faces := Counter(map(face, items(value)))):
            raise ValueError(notation.EXAMPLES)
        found = Written(Die.of(faces))
    else:
        text = as_typed(value, 200)
        found = Written(
            notation.parse(text), None if re.fullmatch(r"\d* ?d\d+", text.lower()) else text
        )
        if re.search(r"[dw] ?66(?!\d)", text.lower()):
            note(
                "die: d66 is one die with 66 sides here. It is not two dice read as digits, 11"
                " to 66."
            )
    if found.die.faces == (0,):
        raise ValueError("It always totals 0, so the token would never move")
    return found


def placements(value: Any) -> tuple[Placement, ...]:
    listed = items(value)
    if listed and not any(map(is_list, listed)):
        listed = [listed]
    space, found, placed = whole(1, MOST_SPACES, "spaces that are whole numbers"), [], 0
    for coins in map(items, listed):
        if (placed := placed + len(coins)) > MOST_PLACED:
            raise ValueError(f"Use at most {MOST_PLACED:,} coins in all")
        found.append(tuple(sorted(map(space, coins))))
    if any(not p or len(set(p)) < len(p) for p in found):
        raise ValueError("Put each placement's coins on different spaces: [[5, 6, 11], [10, 20]]")
    return tuple(dict.fromkeys(found))


def need(value: Any) -> int:
    return ALL if word(value) == "all" else whole(1, 100, "`all`, or a whole number")(value)


def jumps(value: Any) -> tuple[tuple[int, int], ...]:
    if value is None:
        return ()
    if not isinstance(value, Mapping):
        raise ValueError("Use the end of each jump by its start, such as {4: 14, 16: 6}")
    start, end = whole(1, MOST_SPACES, "starts"), whole(0, MOST_SPACES, "ends")
    found = {start(first): end(last) for first, last in value.items()}
    if len(found) < len(value):
        raise ValueError("Two jumps start on the same space. Remove one")
    for first, last in found.items():
        if first == last:
            raise ValueError(f"The jump from {first} goes nowhere. Remove it")
        if last in found:
            raise ValueError(
                f"The jump from {first} ends on {last}, where another starts. Send it straight to "
                "where the token should end up"
            )
    return tuple(sorted(found.items()))
