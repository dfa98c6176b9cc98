"""Puzzles as plain functions on one core, beside a bare loop, the same under numba, and monaco."""

import math
import random
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numba

from benchmarks.kernels import seconds_a_game
from benchmarks.measure import ROOT, Line, speed

MONACO = ROOT / ".venv/monaco/bin/python"  # its psutil is older than constraints.txt allows


def greatest(count: int = 7) -> float:
    return max(random.random() for _ in range(count))


def stick(pieces: int = 3) -> bool:
    cuts = sorted(random.random() for _ in range(pieces - 1))
    return max(b - a for a, b in zip([0, *cuts], [*cuts, 1], strict=True)) < 0.5


def distance() -> float:
    return math.hypot(random.random() - random.random(), random.random() - random.random())


def potato(students: int = 30) -> int:
    holder = low = high = 0
    while high - low < students - 1:
        holder += 1 if random.random() < 0.5 else -1
        low, high = min(low, holder), max(high, holder)
    return high + 1


GAMES: dict[Callable[[], float], int] = {
    greatest: 2_000_000,
    stick: 1_000_000,
    potato: 10_000,
    distance: 2_000_000,
}


def bare_loop(play: Callable[[], float], games: int) -> float:
    total = 0.0
    for _ in range(games):
        total += play()
    return total / games


def _beside_a_bare_loop(play: Callable[[], float], games: int) -> tuple[float, Line]:
    """Return our seconds for a game, and how they compare. Games of 1 µs or more have a target."""
    others = {"a bare loop": (partial(bare_loop, play), games)}
    ours, bare = seconds_a_game("puzzle", {"puzzle": play}, games, others)
    what = f"play: {play.__name__} ({ours * 1e6:,.2f} µs a game) against a bare loop"
    line = Line(what, f"{ours / bare:.2f} times its time")
    return ours, line._replace(target="1.3", met=ours <= 1.3 * bare) if bare >= 1e-6 else line


def function() -> Iterator[Line]:
    seconds = {}
    for play, games in GAMES.items():
        seconds[play.__name__], line = _beside_a_bare_loop(play, games)
        yield line

    (ours,) = seconds_a_game("puzzle", {"puzzle": numba.njit(potato)}, 300_000, {})
    what = f"play: potato under numba.njit ({ours * 1e6:.2f} µs a game) against it without"
    yield Line(what, speed(ours, seconds["potato"]), "30×", seconds["potato"] >= 30 * ours)

    script = Path(__file__).with_name("monaco_distance.py")
    theirs = float(subprocess.check_output([MONACO, "-P", script]))
    what = f"play: distance against monaco ({theirs * 1e6:.0f} µs a game)"
    yield Line(what, speed(seconds["distance"], theirs))
