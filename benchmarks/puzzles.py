"""A puzzle of the user's own on one core, beside plain Python and icepool."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from benchmarks.kernels import CIRCLES, compared, seconds_a_game
from benchmarks.measure import Line, exact_afresh, process, side_by_side, speed, timed

Arc = tuple[int, int, int]
Held = tuple[int, frozenset[int]]


@dataclass
class Circle:
    students: int = 30

    def start(self) -> Arc:
        return 0, 0, 0

    def moves(self, state: Arc) -> Iterator[tuple[Arc, int]]:
        holder, low, high = state
        for seat in (holder - 1, holder + 1):
            yield (seat, min(low, seat), max(high, seat)), 1

    def outcome(self, state: Arc) -> int | None:
        return state[2] + 1 if state[2] - state[1] == self.students - 1 else None


@dataclass
class Grid:
    rows: int = 4
    columns: int = 5

    def start(self) -> Held:
        return 0, frozenset({0})

    def moves(self, state: Held) -> Iterator[tuple[Held, int]]:
        row, column = divmod(state[0], self.columns)
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= r < self.rows and 0 <= c < self.columns:
                yield (r * self.columns + c, state[1] | {r * self.columns + c}), 1

    def outcome(self, state: Held) -> int | None:
        seats = self.rows * self.columns
        return min(set(range(seats)) - state[1]) if len(state[1]) == seats - 1 else None


def puzzle() -> Iterator[Line]:
    from benchmarks.other_tools import icepool_circle

    others = {"plain Python": CIRCLES["plain Python"]}
    ours, theirs = times = seconds_a_game("puzzle", {"puzzle": Circle}, 1_000_000, others)
    own, against = compared("puzzle: hot potato", times, others, np.full(30, 1 / 30))
    yield own
    yield against._replace(target="15×", met=theirs / ours >= 15)

    found: list[float] = []
    theirs = timed(lambda: found.extend(icepool_circle(12)))
    twelve = partial(exact_afresh, "puzzle", puzzle=Circle, students=12)
    assert np.allclose(found, twelve()["win_probability"].exact)
    (ours,) = side_by_side(twelve)
    what = f"puzzle, exact: 12 students ({ours * 1e3:.0f} ms) against icepool ({theirs:.1f} s)"
    yield Line(what, speed(ours, theirs))

    for what, call, most_seconds, most in (
        ("exact: the 4x5 room's 685,988 states", "exact(Grid)", 20, 1500),
        (
            "a 6x6 room, past the limit, 1,000 games",
            "simulate(Grid, rows=6, columns=6, trials=1e3)",
            None,
            2000,
        ),
    ):
        script = f"import riddlewalk; from benchmarks.puzzles import Grid; riddlewalk.{call}"
        seconds, _, peak = process([sys.executable, "-c", script])
        target = f"{most_seconds} s, {most:,} MB" if most_seconds else f"{most:,} MB"
        met = seconds <= (most_seconds or seconds) and peak <= most
        yield Line(f"puzzle, {what}", f"{seconds:.1f} s, {peak:,.0f} MB", target, met)
