"""The exact answers on one core."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import yaml

from benchmarks import baselines
from benchmarks.kernels import grid
from benchmarks.measure import ROOT, Line, exact_afresh, process, side_by_side, speed, timed

Place = tuple[int, ...]

EXAMPLE = yaml.safe_load((ROOT / "config/examples/chutes_and_ladders.yaml").read_text())
JUMPS = EXAMPLE["scenarios"][0]["jumps"]
CHUTES_AND_LADDERS = {"board_length": 100, "jumps": JUMPS, "overshoot": "stay"}


def in_new_process(what: str, most_seconds: int, game: str, **keys: Any) -> Line:
    """Time one call of `riddlewalk.exact` in a new process, imports included."""
    code = f"import riddlewalk; riddlewalk.exact({game!r}, **{keys})"
    seconds, _, peak = process([sys.executable, "-c", code])
    met = seconds < most_seconds and peak < 500
    return Line(what, f"{seconds:.1f} s, {peak:.0f} MB", f"{most_seconds} s, 500 MB", met)


def rooms() -> Iterator[Line]:
    exact_afresh("hot_potato", seating="grid 4x5")  # fills the compile cache
    cases: list[tuple[str, int, dict[str, Any]]] = [
        ("`grid 5x6`", 8, {"seating": "grid 5x6"}),
        ("`grid 5x6` with `neighbours: 8`", 60, {"seating": "grid 5x6", "neighbours": 8}),
        ("16 seats, every link but one", 30, {"seating": list(combinations(range(16), 2))[1:]}),
    ]
    for what, most_seconds, keys in cases:
        yield in_new_process(f"exact: {what}", most_seconds, "hot_potato", **keys)


def rankings() -> Iterator[Line]:
    exact_afresh("board", **CHUTES_AND_LADDERS)  # fills the compile cache
    cases: list[tuple[str, int, dict[str, Any]]] = [
        ("1,000,000 spaces", 5, {"board_length": 1_000_000}),
        ("a d100", 5, {"die": "d100"}),
        ("10 coins", 60, {"coins": 10}),
        ("Chutes and Ladders", 2, CHUTES_AND_LADDERS),
        ("1,000 spaces with its jumps and `need: 2`", 60, {"jumps": JUMPS, "need": 2}),
    ]
    for what, most_seconds, keys in cases:
        yield in_new_process(f"four rankings: {what}", most_seconds, "board", **keys)

    found: list[int] = []
    theirs = timed(lambda: found.extend(baselines.numpy_best_triple(1000)))
    assert found == exact_afresh("board")["rankings"].placement[0]
    (ours,) = side_by_side(lambda: exact_afresh("board"))
    what = f"the default board ({ours * 1e3:.0f} ms) against numpy on all triples ({theirs:.1f} s)"
    yield Line(what, speed(ours, theirs))


@dataclass
class Box:
    """A fair walk from the middle to a wall. In one dimension it is a gambler's ruin."""

    side: int = 3
    dimensions: int = 1

    def start(self) -> Place:
        return (self.side // 2 + 1,) * self.dimensions

    def moves(self, place: Place) -> Iterator[tuple[Place, int]]:
        for axis, at in enumerate(place):
            for to in (at - 1, at + 1):
                yield (*place[:axis], to, *place[axis + 1 :]), 1

    def outcome(self, place: Place) -> int | None:
        if 0 in place:
            return -1 - place.index(0)
        return 1 + place.index(self.side + 1) if self.side + 1 in place else None


def chains() -> Iterator[Line]:
    """Solve the largest puzzles that the manual names. Each wall is equally likely."""
    exact_afresh("puzzle", puzzle=Box, side=25, dimensions=2)  # fills the compile cache
    for side, dimensions in ((999_999, 1), (701, 2), (99, 3)):
        code = (
            "import riddlewalk; from benchmarks.solvers import Box;"
            f"tables = riddlewalk.exact(Box, side={side}, dimensions={dimensions});"
            f"assert (abs(tables['win_probability'].exact * {2 * dimensions} - 1) < 1e-10).all()"
        )
        seconds, _, peak = process([sys.executable, "-c", code])
        what = f"puzzle, exact: a box of {' by '.join([f'{side:,}'] * dimensions)}"
        yield Line(what, f"{seconds:.1f} s, {peak:,.0f} MB", "1,500 MB", peak <= 1500)


def storm() -> Iterator[Line]:
    from benchmarks.other_tools import storm_room

    def solve() -> np.ndarray:
        return exact_afresh("hot_potato", seating="grid 4x5")["win_probability"].exact.to_numpy()

    found: list[float] = []
    theirs = timed(lambda: found.extend(storm_room(grid(4, 5))))
    (ours,), apart = side_by_side(solve), np.abs(solve() - found).max()
    assert apart < 1e-5
    what = f"exact: `grid 4x5` ({ours * 1e3:.0f} ms) against Storm ({theirs:.1f} s)"
    yield Line(what, f"{speed(ours, theirs)}; the answers agree to {apart:.0e}")


def icepool() -> Iterator[Line]:
    from benchmarks.other_tools import icepool_circle, icepool_survival

    found: list[float] = []
    theirs = timed(lambda: found.extend(icepool_circle(12)))
    assert np.allclose(found, exact_afresh("hot_potato", students=12)["win_probability"].exact)
    (ours,) = side_by_side(lambda: exact_afresh("hot_potato", students=12))
    what = f"exact: 12 students in a circle ({ours * 1e3:.0f} ms) against icepool ({theirs:.1f} s)"
    yield Line(what, speed(ours, theirs))

    best: list[int] = []
    theirs = timed(lambda: best.extend(max(combinations(range(1, 16), 3), key=icepool_survival)))
    assert best == exact_afresh("board", board_length=15)["rankings"].placement[0]
    (ours,) = side_by_side(lambda: exact_afresh("board", board_length=15))
    what = f"3 coins on 15 spaces ({ours * 1e3:.0f} ms) against icepool ({theirs:.1f} s)"
    yield Line(what, speed(ours, theirs))
