"""Estimate the size of hot potato's work, for planning jobs and for limits. No result uses it."""

from fractions import Fraction

from riddlewalk.game import Cost
from riddlewalk.games.hot_potato.exact.methods import recognise
from riddlewalk.games.hot_potato.rules import Room

# Seconds for a pass on one core of a recent server: by a fair coin, another coin, or a table.
FAIR_TOSS, OTHER_TOSS, LOOK_UP = 1e-10, 2e-10, 3e-9
# The coin kernel ends each batch with its lanes running empty, which costs about so many games.
IDLE_LANES = 300
MOST_LETTERED = 1200  # about so many desks fit on a map with their names, which are slow to draw


def of_games(room: Room, has_worksheet: bool) -> Cost:
    """Return the cost of simulating and drawing this room."""
    steps, lettered = _steps(room), 0 if room.passes else min(room.seats, MOST_LETTERED)
    if room.heads is None:
        choices = len(room.shared_moves) or 2 * len(room.links) // room.seats
        per_pass = LOOK_UP + 4e-11 * min(choices, 256) + 2e-9 * choices / 256
        lead_in = steps * per_pass + 2e-5 * room.seats  # the sample game, and the table of moves
    else:
        per_pass = FAIR_TOSS if room.heads == Fraction(1, 2) else OTHER_TOSS
        per_pass *= 2 if room.everyone else 1
        lead_in = IDLE_LANES * steps * per_pass
    return Cost(
        rows=min(30_000, 10 * int(steps) + room.seats),
        steps=steps,
        seconds=1e-8 + steps * per_pass,
        lead_in=lead_in,
        megabytes=room.seats // 100,
        drawing=(0.45 + 4e-5 * room.seats + 2e-3 * lettered) * (1.6 if has_worksheet else 1),
        animating=min(1, 0.1 + steps / 170) * (2.2 + 5e-4 * room.seats),  # at most 170 frames
    )


def of_solving_whole(room: Room) -> float:
    """Return the seconds to solve a plain or a small room, or 0 if that is not worth a job."""
    if not recognise(room):
        return 0.02 + 2**room.seats * 4e-5
    # The distribution of lengths takes a dozen mean lengths to die away.
    seconds = min(5, 12e-9 * _steps(room) * (room.students**2 + 10_000))
    return seconds if room.students <= 150 and seconds > 0.3 else 0


def _steps(room: Room) -> float:
    """Estimate the mean number of passes in a game."""
    if room.heads is not None:  # worked out here, so that the default run starts without numpy
        return room.students / max(abs(1 - 2 * float(room.heads)), 2 / room.students)
    if room.seating == "line":
        return room.students**2
    from riddlewalk.games.hot_potato.passes_estimate import mean_passes

    return mean_passes(room)
