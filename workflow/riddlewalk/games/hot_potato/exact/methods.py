"""Which exact method a room takes, and what that counts for. Planning imports no more than this."""

from math import ceil, inf

from riddlewalk.games.hot_potato.exact.plain import recognise
from riddlewalk.games.hot_potato.rules import Room

SMALL = 16  # seats, up to which every set of past holders is followed
LARGEST = 64  # seats: a set of them has to fit in a word
MOST_SECONDS = 100_000  # beyond this much work, rounding errors could add up to more than 1e-10
PIECE_SECONDS = 10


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
