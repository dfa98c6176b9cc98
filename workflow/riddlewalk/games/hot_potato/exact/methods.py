"""Choose the exact method for a room, and say how much work it is.

A plain room has a closed form, a small one is solved by small_room.py, and a large one by
large_room.py. Planning a run imports this module, so it loads numpy only for a large room.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import ceil, inf
from typing import Literal, NamedTuple

from riddlewalk.games.hot_potato.rules import Room

SMALL = 16  # the most seats in a small room
LARGEST = 64  # the most seats in a large room, since a set of them has to fit in a word
MOST_SECONDS = 100_000  # beyond this much work, rounding errors could add up to more than 1e-10
PIECE_SECONDS = 10  # the work in one job


class Plain(NamedTuple):
    """A room that has a closed form, in whatever way its settings describe it."""

    shape: Literal["circle", "line", "complete"]
    order: list[int]  # the seats, from the teacher round the circle, or from one end of the line
    heads: Fraction = Fraction(1, 2)  # on a circle, the chance that a move goes back in that order
    moving: Fraction = Fraction(1)  # the chance that a pass is not a pause


@lru_cache(maxsize=8)
def recognise(room: Room) -> Plain | None:
    """Return the circle, line or complete graph that this room amounts to, if there is one."""
    if room.heads is not None:
        return Plain("circle", list(range(room.seats)), room.heads)
    if room.seating == "complete" or len(room.links) == room.seats * room.students // 2:
        return Plain("complete", list(range(room.seats)))
    return _by_offsets(room) if room.passes else _by_links(room)


def _by_offsets(room: Room) -> Plain | None:
    """Recognise passes that, pauses aside, go evenly to anyone or by one stride either way."""
    weights: Counter[int] = Counter()
    for offset, weight in room.passes:
        weights[offset % room.seats] += weight
    total, pauses = weights.total(), weights.pop(0, 0)
    moving, stride = Fraction(total - pauses, total), min(min(k, room.seats - k) for k in weights)
    if len(weights) == room.students and len(set(weights.values())) == 1:
        return Plain("complete", list(range(room.seats)), moving=moving)
    if weights.keys() <= {stride, room.seats - stride}:
        order = [place * stride % room.seats for place in range(room.seats)]
        heads = Fraction(weights[room.seats - stride], total - pauses)
        return Plain("circle", order, heads, moving)
    return None


def _by_links(room: Room) -> Plain | None:
    """Recognise links that form a line or a ring, because no seat has more than two."""
    if max(map(len, room.moves)) > 2:
        return None
    ends = [seat for seat, moves in enumerate(room.moves) if len(moves) == 1]
    order = [ends[0] if ends else 0]
    while len(order) < room.seats:
        beside = [order[-1] + offset for offset, _ in room.moves[order[-1]]]
        order.append(next(seat for seat in beside if seat not in order[-2:]))
    return Plain("line" if ends else "circle", order)


def is_large(room: Room) -> bool:
    """Tell whether a room needs the method whose cost `exact_seconds` limits."""
    return room.seats > SMALL and not recognise(room)


def counted_seconds(room: Room) -> float:
    """Return the work of a large room's exact answer, as `exact_seconds` measures it."""
    if room.seats > LARGEST:
        return inf
    from riddlewalk.games.hot_potato.exact.subsets import tree_seconds

    return tree_seconds(room)


def piece_count(seconds: float) -> int:
    """Return how many jobs to cut that work into: an even number, if two cores would help."""
    return 2 * ceil(seconds / PIECE_SECONDS / 2) if seconds > 2 else 1
