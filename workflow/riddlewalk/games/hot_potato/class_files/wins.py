"""The games that a class really played, as wins by seat."""

import re
from collections.abc import Sequence

from riddlewalk.config.values import suggestion, whole
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.class_files.seating import Seating
from riddlewalk.games.hot_potato.class_files.tallies import Tally
from riddlewalk.wording import as_typed, listed

MOST_GAMES = 10**9
TOTAL = re.compile(r"((grand )?totals?|sum)( games| wins)?:?", re.IGNORECASE)


def by_seat(tallies: Sequence[Tally], seating: Seating) -> tuple[int, ...]:
    students, absent = seating.students, {name.casefold() for name in seating.absent}
    seats_of = seating.seats_by_name()
    wins: dict[int, int] = {}
    for who, count, where in tallies:
        try:
            games = whole(0, MOST_GAMES, "a number of wins")(0 if count is None else count)
            if TOTAL.fullmatch(who) and who.casefold() not in seats_of:
                if games not in (0, sum(wins.values())):
                    raise ValueError(f"The wins above it add up to {sum(wins.values()):,}")
                continue
            if who.casefold() in absent:
                if games:
                    raise ValueError("That student is in `absent`, and so cannot have won")
                continue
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
    if len(seats) > 1:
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
