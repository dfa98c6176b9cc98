"""Which exact method a room takes, and what that counts for. Planning imports no more than this."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import ceil, inf
from typing import Literal, NamedTuple

from riddlewalk.games.hot_potato.rules import Room

SMALL = 16  # seats, up to which every set of past holders is followed
LARGEST = 64  # seats: a set of them has to fit in a word
MOST_SECONDS = 100_000  # beyond this much work, rounding errors could add up to more than 1e-10
PIECE_SECONDS = 10


class Plain(NamedTuple):
    """A room that has a closed form, however it is spelt."""

    shape: Literal["circle", "line", "complete"]
    order: list[int]  # the seats, from the teacher round the circle, or from one end of the line
    heads: Fraction = Fraction(1, 2)  # on a circle, the chance that a move goes back in that order
    moving: Fraction = Fraction(1)  # the chance that a pass is not a pause


@lru_cache(maxsize=8)
def recognise(room: Room) -> Plain | None:
    if room.heads is not None:
        return Plain("circle", list(range(room.seats)), room.heads)
    if room.seating == "complete" or len(room.links) == room.seats * room.students // 2:
        return Plain("complete", list(range(room.seats)))
    return _by_offsets(room) if room.passes else _by_links(room)


def _by_offsets(room: Room) -> Plain | None:
    weights: Counter[int] = Counter()
    for offset, weight in room.passes:
        weights[offset % room.seats] += weight
    total, pauses = weights.total(), weights.pop(0, 0)
    moving, stride = Fraction(total - pauses, total), min(min(k, room.seats - k) for k in weights)
    if len(weights) == room.students and len(set(weights.values())) == 1:
        return Plain("complete", list(range(room.seats)), moving=moving)
    if weights.keys() <= {stride, room.seats - stride}:
        order = [place * stride % room.seats for place in range(room.seats)]
        return Plain(
            "circle", order, Fraction(weights[room.seats - stride], total - pauses), moving
        )
    return None


def _by_links(room: Room) -> Plain | None:
    if max(map(len, room.moves)) > 2:
        return None
    ends = [seat for seat, moves in enumerate(room.moves) if len(moves) == 1]
    order = [ends[0] if ends else 0]
    while len(order) < room.seats:
        beside = [order[-1] + offset for offset, _ in room.moves[order[-1]]]
        order.append(next(seat for seat in beside if seat not in order[-2:]))
    return Plain("line" if ends else "circle", order)


def is_large(room: Room) -> bool:
    return room.seats > SMALL and not recognise(room)


def counted_seconds(room: Room) -> float:
    """What a large room's exact answer counts for against `exact_seconds`."""
    if room.seats > LARGEST:
        return inf
    from riddlewalk.games.hot_potato.exact.subsets import tree_seconds

    return tree_seconds(room)


def piece_count(seconds: float) -> int:
    """An even number, once there is enough work for two cores."""
    return 2 * ceil(seconds / PIECE_SECONDS / 2) if seconds > 2 else 1
