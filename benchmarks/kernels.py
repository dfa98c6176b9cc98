"""The simulators on one core: seeding, random numbers and counting included."""

from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks import baselines
from benchmarks.measure import Line, side_by_side
from riddlewalk.chance.batches import play
from riddlewalk.config.scenarios import single_scenario
from riddlewalk.games.hot_potato.simulate import small_room_kernel

GAMES = 2**20
SAMPLE = 500  # games in plain Python
START = np.random.SFC64(1).random_raw((1, 3))


def rules(name: str, **keys: Any) -> Any:
    return single_scenario(name, keys).points[0].run.game


def player(name: str, games: int, **keys: Any) -> Callable[[], dict[str, np.ndarray]]:
    game = rules(name, **keys)
    pieces = game.pieces() if game.counts_need_pieces else []
    counter = game.counter(2017, list(map(game.solve, pieces)))
    return lambda: play(counter, range(games), game.cost.seconds)


def python_sample() -> None:
    for _ in range(SAMPLE):
        baselines.python_circle(30)


def hot_potato() -> Iterator[Line]:
    fair, biased = player("hot_potato", GAMES), player("hot_potato", GAMES, heads=0.51)
    times = side_by_side(
        fair,
        biased,
        python_sample,
        lambda: baselines.bit_per_toss(START, 30, GAMES // 8),
        lambda: baselines.only_bits(START, 435 * GAMES),
        rounds=41,
    )
    ours, tilted, python, compiled, bits = (
        np.divide(times, [GAMES, GAMES, SAMPLE, GAMES // 8, GAMES]) * 1e9
    )
    yield Line("hot potato, 30 students, fair", f"{ours:.0f} ns a game")
    for name, baseline, target in (
        ("plain Python", python, 3000),
        ("compiled, a bit a toss", compiled, 10),
    ):
        ratio = baseline / ours
        yield Line(
            f"against {name} ({baseline:,.0f} ns)",
            f"{ratio:,.0f}× faster",
            f"{target:,}×",
            ratio >= target,
        )
    yield Line(f"against only drawing 435 bits ({bits:.1f} ns)", f"{ours / bits:.1f}× slower")
    slower = tilted / biased()["passes"].sum() / (ours / fair()["passes"].sum())
    yield Line(
        "`heads: 0.51` against fair, per toss", f"{slower:.1f}× slower", "at most 4×", slower <= 4
    )


def board() -> Iterator[Line]:
    generator, walks = np.random.default_rng(1), 2**17
    ours, baseline = side_by_side(
        player("board", walks), lambda: baselines.integers_per_roll(generator, 1000, walks // 32)
    )
    rolls = baselines.integers_per_roll(generator, 1000, 1000).sum() / 1000 * walks
    ratio = 32 * baseline / ours
    what = f"board ({ours / rolls * 1e9:.1f} ns a roll) against compiled `Generator.integers`"
    yield Line(what, f"{ratio:.0f}× faster", "10×", ratio >= 10)


def seating() -> Iterator[Line]:
    game, games = rules("hot_potato", seating="grid 5x6").room, 2**17
    neighbours = [[seat + offset for offset, _ in moves] for seat, moves in enumerate(game.moves)]
    fast = player("hot_potato", games, seating="grid 5x6")

    def one_at_a_time() -> dict[str, np.ndarray]:
        with patch.object(small_room_kernel, "suits", return_value=False):
            return fast()

    assert all(map(np.array_equal, fast().values(), one_at_a_time().values()))
    ours, general, python = side_by_side(
        fast,
        one_at_a_time,
        lambda: [baselines.python_room(neighbours) for _ in range(SAMPLE)],
        rounds=41,
    )
    ratio = python / SAMPLE / (ours / games)
    what = f"`grid 5x6` ({ours / games * 1e9:.0f} ns a game) against plain Python"
    yield Line(what, f"{ratio:.0f}× faster", "100×", ratio >= 100)
    what = f"against the general room kernel ({general / games * 1e9:.0f} ns), with the same counts"
    yield Line(what, f"{general / ours:.1f}× faster", "2×", general / ours >= 2)
