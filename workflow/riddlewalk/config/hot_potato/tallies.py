"""The games that a class really played, as wins by seat."""

import re
from collections import defaultdict
from collections.abc import Sequence

from riddlewalk.config.values import number, suggestion, whole
from riddlewalk.errors import RiddlewalkError
from riddlewalk.wording import as_typed, listed

MOST_GAMES = 10**9


def by_seat(
    entries: Sequence[tuple[str, object, str]], names: Sequence[str], students: int
) -> tuple[int, ...]:
    """Each entry is who won, how often, and where that was written."""
    seats_of = defaultdict(list)
    for seat, name in enumerate(names):
        seats_of[name.casefold()].append(seat)
    wins: dict[int, int] = {}
    for who, count, where in entries:
        if (
            who.casefold() == "total"
            and "total" not in seats_of
            and number(count) == sum(wins.values())
        ):
            continue
        try:
            games = whole(0, MOST_GAMES, "a number of wins")(0 if count is None else count)
            seat = _seat(who, seats_of, students)
            if seat in wins:
                raise ValueError("It is given twice. Add them up")
            if seat == 0 and games:
                raise ValueError("The teacher starts with the potato, and cannot win")
        except ValueError as error:
            raise RiddlewalkError(
                f"{where}: {as_typed(who)}: {as_typed(count)} is not allowed. {error}."
            ) from None
        wins[seat] = games
    if not 1 <= sum(wins.values()) <= MOST_GAMES:
        raise RiddlewalkError(
            f"tallies: add up to {sum(wins.values()):,} games. Give 1 to {MOST_GAMES:,}."
        )
    return tuple(wins.get(seat, 0) for seat in range(students + 1))


def _seat(who: str, seats_of: dict[str, list[int]], students: int) -> int:
    """A name comes before a number, but `seat 3` is always that seat."""
    numbered = re.fullmatch(r"(seat )?(\d{1,9})", who.casefold())
    seats = [] if numbered and numbered[1] else seats_of.get(who.casefold(), [])
    if seats[1:]:
        raise ValueError(
            f"Seats {listed(seats)} have that name. Write `seat {seats[0]}` or the like"
        )
    if seats:
        return seats[0]
    if numbered and int(numbered[2]) <= students:
        return int(numbered[2])
    names = "a student's name or " if seats_of else ""
    raise ValueError(
        f"{suggestion(who, list(seats_of)[:1000])}Use {names}a seat from 1 to {students:,}"
    )
