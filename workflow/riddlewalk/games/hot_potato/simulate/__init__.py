"""Play a range of hot-potato games and count what happened."""

from functools import partial
from typing import Any

import numpy as np

from riddlewalk.chance.batches import Counts, Simulator
from riddlewalk.chance.bins import CHECKPOINTS, EDGES, SINGLE
from riddlewalk.chance.compiling import kernel
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.hot_potato.rules import DIGIT, Room
from riddlewalk.games.hot_potato.simulate import coin_kernel, room_kernel, small_room_kernel
from riddlewalk.games.hot_potato.simulate.sample import sample_path

LAST_DIGIT = 2**DIGIT - 1  # a mask for the lowest digit of a number in base 2**DIGIT
Tally = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


def simulator(settings: dict[str, Any], seed: int) -> Simulator:
    """Return a function that plays a range of games in this room."""
    return partial(count, Room.from_settings(settings), seed)


def play(room: Room, dealt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the winner and the length of each dealt game, by the fastest kernel that applies."""
    if room.heads is None:
        moves, spared = room_kernel.arrange(room), room.students - room.goal
        if small_room_kernel.suits(moves):
            return small_room_kernel.play(dealt, small_room_kernel.jumps(moves), moves, spared)
        return room_kernel.play(dealt, moves, spared)
    chance = coin_kernel.binary_chance(room.heads)
    winners, lengths = coin_kernel.play(dealt, room.students, chance)
    if room.everyone:
        # Reaching all n students takes the same tosses as reaching all but one of n + 1. So a
        # second play with one more student gives the lengths, and the winners stay.
        _, lengths = coin_kernel.play(dealt, room.students + 1, chance)
    return winners, lengths


def count(room: Room, seed: int, games: range) -> Counts:
    """Count the wins and passes by winning seat, and the games by length. Game 0 adds its path."""
    dealt = deal(seed, room.stream_key(), games.start, games.stop)
    winners, lengths = play(room, dealt)
    wins, passes, by_length, squares = _tally(games.start, winners, lengths, room.seats, EDGES)
    counts = {"passes": passes, "lengths": by_length, "long_squares": squares}
    counts |= {"wins": wins.sum(axis=0), "wins_by_stretch": wins.ravel()}
    if games.start == 0:
        counts["sample_steps"], counts["sample_seats"] = sample_path(room, dealt, lengths[0])
    return counts


@kernel
def _tally(
    first: int, winners: np.ndarray, lengths: np.ndarray, seats: int, edges: np.ndarray
) -> Tally:
    """Return the wins, the passes by seat, the games by length, and the long games' squares.

    The games are numbered from `first`. The wins have a row for each stretch between checkpoints.
    """
    wins, passes = np.zeros((len(CHECKPOINTS), seats), np.int64), np.zeros(seats, np.int64)
    by_length, squares = np.zeros(len(edges), np.int64), np.zeros(6, np.int64)
    stretch = 0
    for game in range(len(winners)):
        while first + game >= CHECKPOINTS[stretch]:
            stretch += 1
        seat, length = np.uint64(winners[game]), lengths[game]
        wins[stretch, seat] += 1
        passes[seat] += length
        if length < SINGLE:
            by_length[np.uint64(length)] += 1
            continue
        by_length[np.searchsorted(edges, length, side="right") - 1] += 1
        # A range of lengths does not give their squares, so they are summed by long multiplication.
        # A game adds under 5 × 2^20 to a place, so 10^12 games of any length fit without carrying.
        for i in range(3):
            for j in range(3):
                part = (length >> DIGIT * i & LAST_DIGIT) * (length >> DIGIT * j & LAST_DIGIT)
                squares[i + j] += part & LAST_DIGIT
                squares[i + j + 1] += part >> DIGIT
    return wins, passes, by_length, squares
