"""Puzzles as a user would write them."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass
class Potato:
    """Who is the last to hold the potato?"""

    students: int = 30
    heads: Fraction = Fraction(1, 2)

    def start(self):
        return 0, 0, 0  # the holder, and the lowest and highest seat reached

    def moves(self, state):
        holder, low, high = state
        for seat, weight in ((holder - 1, self.heads), (holder + 1, 1 - self.heads)):
            yield (seat, min(low, seat), max(high, seat)), weight

    def outcome(self, state):
        _, low, high = state
        if high - low == self.students - 1:
            return high + 1


@dataclass
class Coins:
    placement: tuple[int, ...] = (4, 5, 6)

    def start(self):
        return 0

    def moves(self, space):
        return [(space + roll, 1) for roll in range(1, 7)]

    def outcome(self, space):
        if space in self.placement or space > max(self.placement):
            return space in self.placement


@dataclass
class Race:
    """Its steps are turns."""

    players: int = 2

    def start(self):
        return (0,) * self.players, 0

    def moves(self, state):
        spaces, player = state
        for roll in range(1, 5):
            space = min(12, spaces[player] + roll)
            moved = (*spaces[:player], {3: 9, 10: 2}.get(space, space), *spaces[player + 1 :])
            yield (moved, (player + 1) % self.players), 1

    def outcome(self, state):
        if 12 in state[0]:
            return 1 + state[0].index(12)


def puzzle(start=lambda: 0, moves=lambda n: [(n + 1, 1)], outcome=lambda n: n if n > 2 else None):
    methods = {"start": start, "moves": moves, "outcome": outcome}
    return type("Puzzle", (), {name: staticmethod(each) for name, each in methods.items()})


def until_six(outcome=lambda rolls: rolls, weights=(1, 5)):
    return puzzle(
        lambda: (0, False),
        lambda state: zip([(state[0] + 1, True), (state[0] + 1, False)], weights, strict=True),
        lambda state: outcome(state[0]) if state[1] else None,
    )


def pick(outcomes, weights=None):
    """One step, to any of these outcomes."""
    return puzzle(
        lambda: -1,
        lambda _: enumerate(weights or [1] * len(outcomes)),
        lambda n: None if n < 0 else outcomes[n],
    )


def duel(p):
    """A hits with chance p, then B with 2p, and so on in turn."""
    shots = {0: [("A", p), (1, 1 - p)], 1: [("B", 2 * p), (0, 1 - 2 * p)]}
    return puzzle(moves=shots.get, outcome=lambda state: None if state in shots else state)


def heads_in_a_row(count, p):
    return puzzle(moves=lambda n: [(n + 1, p), (0, 1 - p)], outcome=lambda n: n == count or None)


def two_runs(n):
    """Haddad and Monmege's chain: a game ends only by a run of n tosses to either side."""
    return puzzle(
        moves=lambda k: [(k + k // abs(k), 0.5), (0, 0.5)] if k else [(-1, 0.7), (1, 0.3)],
        outcome=lambda k: k if abs(k) == n else None,
    )


def ruin(start, low, high, weights=(0.5, 0.5)):
    return puzzle(
        lambda: start,
        lambda k: zip((k - 1, k + 1), weights, strict=True),
        lambda k: k if k in (low, high) else None,
    )


def box(side, dimensions, drift=1):
    """A walk from the middle to a wall. Steps down the first axis have the weight `drift`."""

    def moves(place):
        for axis, at in enumerate(place):
            yield (*place[:axis], at - 1, *place[axis + 1 :]), 1 if axis else drift
            yield (*place[:axis], at + 1, *place[axis + 1 :]), 1

    def outcome(place):
        if 0 in place:
            return -1 - place.index(0)
        return 1 + place.index(side + 1) if side + 1 in place else None

    return puzzle(lambda: (side // 2 + 1,) * dimensions, moves, outcome)


def exploding_die():
    return puzzle(
        lambda: (0, False),
        lambda state: [((state[0] + roll, roll < 6), 1) for roll in range(1, 7)],
        lambda state: state[0] if state[1] else None,
    )
