"""What hot potato's figures say about their settings and their sample game."""

from collections import Counter

import numpy as np

from riddlewalk.figures.style import as_percent
from riddlewalk.games.hot_potato.game import HotPotato
from riddlewalk.games.hot_potato.rules.room import grid_shape
from riddlewalk.games.protocol import Table
from riddlewalk.runs import Result
from riddlewalk.wording import as_typed, counted

NOTHING_TO_DRAW = (
    "There is nothing to draw: no games were played, and the exact answer was not computed."
)


def potato(result: Result) -> HotPotato:
    assert isinstance(result.run.game, HotPotato)
    return result.run.game


def setting(result: Result, with_games: bool = False) -> str:
    room, students = potato(result).room, counted(potato(result).room.students, "student")
    if room.heads is not None:
        coin = (
            "a fair coin"
            if room.heads == 0.5
            else f"heads (pass left) {as_percent(float(room.heads))}"
        )
        text = f"{students} in a circle, {coin}"
    elif room.passes:
        text = f"{students} in a circle, passes {as_typed(dict(room.passes))}"
    elif shape := grid_shape(room.seating):
        text = f"{students} in a {shape[0]}x{shape[1]} grid" + (
            ", with diagonals" if room.diagonals else ""
        )
    elif isinstance(room.seating, str):
        text = (
            f"{students} {'in a line' if room.seating == 'line' else 'who may each pass to anyone'}"
        )
    else:
        text = f"{students}, {counted(len(room.links), 'link')}"
    if room.everyone:
        text += ", until everyone has held it"
    return (
        f"{text}; {counted(result.run.trials, 'game')}"
        if with_games and result.run.trials
        else text
    )


def seat_names(result: Result) -> list[str]:
    """From the teacher's: a name, with its seat if someone else has it too; or else a number."""
    game = potato(result)
    if not (names := game.classroom.names):
        return ["teacher", *map(str, range(1, game.room.seats))]
    uses = Counter(names)
    return [f"{name} ({seat})" if uses[name] > 1 else name for seat, name in enumerate(names)]


def who(result: Result, seat: int) -> str:
    return seat_names(result)[seat] if potato(result).classroom.names else f"seat {seat}"


def first_holds(path: Table, seats: int) -> tuple[np.ndarray, int]:
    """The pass on which each seat first held the potato, or infinity; and the winner."""
    holders, firsts = np.unique(path.seat, return_index=True)
    reached = np.full(seats, np.inf)
    reached[holders] = path.step[firsts]
    return reached, int(reached.argmax())
