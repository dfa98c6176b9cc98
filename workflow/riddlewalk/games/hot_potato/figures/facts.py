"""What hot potato's figures say about their settings and their sample game."""

import numpy as np

from riddlewalk.game import Table
from riddlewalk.games.hot_potato import best_seats
from riddlewalk.games.hot_potato.answer import LEAST
from riddlewalk.games.hot_potato.game import HotPotato
from riddlewalk.games.hot_potato.glossary import WORDS
from riddlewalk.games.hot_potato.rules import Room, grid_shape
from riddlewalk.runs import Result
from riddlewalk.wording import (
    capitalised,
    counted,
    digits_to_differ,
    listed,
    percent,
    shortened,
)

MOST_LISTED = 3  # seats in a finding
NOTHING_TO_DRAW = "No games were played and the exact answer was not computed: nothing to draw."


def potato(result: Result) -> HotPotato:
    assert isinstance(result.run.game, HotPotato)
    return result.run.game


def setting(result: Result, with_games: bool = False) -> str:
    room = potato(result).room
    text = counted(room.students, "student") + _seating(room)
    if room.everyone:
        text += ", until everyone has held it"
    if with_games and result.run.trials:
        text += f"; {counted(result.run.trials, 'game')}"
    return text


def _seating(room: Room) -> str:
    if room.heads == 0.5:
        return " in a circle, a fair coin"
    if room.heads is not None:
        return f" in a circle, heads (pass left) {WORDS.cell('heads', float(room.heads))}"
    if room.passes:
        return f" in a circle, {WORDS.phrase('passes', dict(room.passes))}"
    if grid_shape(room.seating):
        grid = WORDS.phrase("seating", str(room.seating))
        return f" in {grid}, with diagonals" if room.diagonals else f" in {grid}"
    if isinstance(room.seating, str):
        return " in a line" if room.seating == "line" else " who may each pass to anyone"
    return f", {counted(len(room.links), 'link')}"


def best_and_worst(result: Result) -> tuple[best_seats.Extreme, best_seats.Extreme]:
    """Each has no seats if all are alike, or if luck could explain the difference."""
    seats = result.tables["win_probability"]
    best, worst = best_seats.from_tables(potato(result).room, seats, result.tables["summary"])
    if len(best.seats) == len(seats):
        return best._replace(seats=[]), worst._replace(seats=[])
    return best, worst


def finding(result: Result) -> str:
    """Where to sit, in one line. It names students if the class has names."""
    room, (best, worst) = potato(result).room, best_and_worst(result)
    is_exact = not np.isnan(result.summary.exact_mean_passes)
    if not is_exact and not result.run.trials:
        return NOTHING_TO_DRAW
    if room.students == 1:
        return "The only student always wins."
    if not best.is_clear:
        games = counted(result.run.trials, "game")
        return f"After {games}, it is too close to tell which seat is best."
    if not best.seats:
        return f"Every seat wins 1 game in {room.students:,}."

    high, low = (share if is_exact else f"about {share}" for share in shares(result))
    text = _standing(result, best.seats, "best", f"winning {high} of games")
    if not _are_named(result, best.seats):
        text = capitalised(text)
    if is_exact and worst.chance == 0 and best_seats.zero_means_never(room):
        return f"{text}; {whom(result, worst.seats)} cannot win."
    if worst.seats and (is_exact or worst.chance >= 1e-6):
        return f"{text}; {_standing(result, worst.seats, 'worst', f'with {low}')}."
    return f"{text}."


def game_finding(result: Result) -> str:
    path = result.tables["sample_path"]
    _, winner = first_holds(path, potato(result).room.seats)
    passes = counted(path.step[-1], "pass", "passes")
    return f"In one simulated game of {passes}, {who(result, winner)} is the last, and wins."


def shares(result: Result) -> tuple[str, str]:
    """The best and the worst chance, to two digits or as many as it takes to tell them apart."""
    best, worst = best_and_worst(result)
    if worst.chance == 0 and best_seats.zero_means_never(potato(result).room):
        return percent(best.chance, 2), "0%"
    digits = digits_to_differ(best.chance, worst.chance or LEAST)
    return percent(best.chance, digits), percent(worst.chance or LEAST, digits)


def _standing(result: Result, seats: list[int], word: str, share: str) -> str:
    is_named = _are_named(result, seats)
    if len(seats) > 1:
        verb, share = f"have the {word} seats" if is_named else f"are {word}", f"{share} each"
    else:
        verb = f"has the {word} seat" if is_named else f"is {word}"
    return f"{whom(result, seats)} {verb}, {share}"


def _are_named(result: Result, seats: list[int]) -> bool:
    return bool(potato(result).classroom.names) and len(seats) <= MOST_LISTED


def whom(result: Result, seats: list[int]) -> str:
    """`Ash and Elm`, `seats 4 and 20`, or `12 seats`."""
    if _are_named(result, seats):
        names = seat_names(result)
        return listed([shortened(names[seat], 30) for seat in seats])
    if len(seats) > MOST_LISTED:
        return f"{len(seats):,} seats"
    return f"{'seats' if len(seats) > 1 else 'seat'} {listed(seats)}"


def seat_names(result: Result) -> list[str]:
    """From the teacher's: names as they are printed, or else numbers."""
    game = potato(result)
    return list(game.classroom.printed_names) or ["teacher", *map(str, range(1, game.room.seats))]


def seat_order(result: Result) -> str:
    """What follows `seat` under an axis, where the map may not show the numbers."""
    game = potato(result)
    return ", row by row" if game.classroom.desks or grid_shape(game.room.seating) else ""


def who(result: Result, seat: int) -> str:
    return seat_names(result)[seat] if potato(result).classroom.names else f"seat {seat}"


def first_holds(path: Table, seats: int) -> tuple[np.ndarray, int]:
    """The pass on which each seat first held the potato, or infinity; and the winner."""
    holders, firsts = np.unique(path.seat, return_index=True)
    reached = np.full(seats, np.inf)
    reached[holders] = path.step[firsts]
    return reached, int(reached.argmax())
