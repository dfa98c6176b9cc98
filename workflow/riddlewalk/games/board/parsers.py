"""Parse the board's own kinds of setting. A ValueError says what is allowed."""

from typing import Any

from riddlewalk.config.values import is_list, items, whole, word
from riddlewalk.games.board.rules import ALL, Placement
from riddlewalk.games.track.parsers import MOST_SPACES

MOST_PLACED = 10_000  # coins, over all of a scenario's own placements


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
