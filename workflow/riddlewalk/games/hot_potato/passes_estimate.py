"""Estimate how many passes a game takes, to within a small factor, before any has been played.

The estimate is Matthews' bound. If the potato needs at least s passes on average to get from any
of k seats to any other, then visiting them all takes at least s × (1 + 1/2 + … + 1/k). It is
taken over ever larger sets of seats, each time adding the one furthest from those already in.

A pilot cannot replace the bound: a game that is refused as too long is also too long to play, and
loading the simulator would slow the start of every run.
"""

from collections.abc import Callable
from functools import lru_cache
from math import log

import numpy as np

from riddlewalk.games.hot_potato.rules import Room

MOST_PICKS = 300  # the largest set of seats over which the bound is taken
MOST_INVERTED = 1200  # with more seats, the matrix of a room of links is too large to invert
PILOT_GAMES, PILOT_PASSES = 20, 3e8  # a pilot stops at whichever of these comes first
SHORTFALL = 1.4  # the true mean is typically so many times the bound

# Given a seat, it returns the mean passes from there to each seat, and from each seat to there.
Hitting = Callable[[int], tuple[np.ndarray, np.ndarray]]


@lru_cache(maxsize=64)
def mean_passes(room: Room) -> float:
    """Estimate the mean passes in a game, in any room but a line or a circle with a coin."""
    if room.seating == "complete":
        return room.students * log(room.students) + 1
    if room.shared_moves:
        return _matthews(room, _on_a_circle(room))
    return _matthews(room, _along_links(room)) if room.seats <= MOST_INVERTED else _pilot(room)


def _matthews(room: Room, hitting: Hitting) -> float:
    """Return the best of Matthews' bounds over the growing sets, scaled up by SHORTFALL."""
    apart = hitting(0)[0].copy()  # each seat's distance, in mean passes, from the set so far
    if not room.everyone:
        apart[apart.argmax()] = 0  # the game need not reach the hardest seat
    harmonic, bound = 0.0, 1.0
    for picked in range(1, min(MOST_PICKS, len(apart))):
        seat = int(apart.argmax())
        harmonic += 1 / picked
        bound = max(bound, apart[seat] * harmonic)
        apart = np.minimum(apart, np.minimum(*hitting(seat)))
    return float(SHORTFALL * bound)


def _on_a_circle(room: Room) -> Hitting:
    """Find the hitting times by a Fourier transform, which works because all seats pass alike."""
    total = sum(weight for _, weight in room.shared_moves)
    chances = np.zeros(room.seats)
    for offset, weight in room.shared_moves:
        chances[offset % room.seats] += weight / total
    moving, chances[0] = chances[1:].sum(), 0
    visits = np.append(0, 1 / (moving - room.seats * np.fft.ifft(chances)[1:]))
    onward = (visits.sum() - np.fft.fft(visits)).real
    return lambda seat: (np.roll(onward, seat), np.roll(onward[::-1], seat + 1))


def _along_links(room: Room) -> Hitting:
    """Find the hitting times from the inverse of the graph's Laplacian."""
    linked = np.zeros((room.seats, room.seats))
    linked[tuple(np.transpose(room.links))] = 1
    linked += linked.T
    degrees = linked.sum(axis=1)
    inverse = np.linalg.inv(np.diag(degrees) - linked + 1 / room.seats)
    pull = inverse @ degrees
    times = degrees.sum() * (inverse.diagonal() - inverse) + pull[:, None] - pull
    return lambda seat: (times[seat], times[:, seat])


def _pilot(room: Room) -> float:
    """Play a few seeded games, and return their mean length."""
    from riddlewalk.chance.sfc64 import deal
    from riddlewalk.games.hot_potato.simulate import play

    lengths: list[int] = []
    while len(lengths) < PILOT_GAMES and sum(lengths) < PILOT_PASSES:
        lengths += play(room, deal(0, "pilot", len(lengths), len(lengths) + 1))[1].tolist()
    return sum(lengths) / len(lengths)
