"""Whole runs through Snakemake, on two cores, with the compile cache warm."""

from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from benchmarks.kernels import GAMES, SAMPLE, player, python_sample
from benchmarks.measure import Line, pipeline, side_by_side
from riddlewalk.config.scenarios import single_scenario

DICE = [f"d{sides}" for sides in range(2, 22)]


def default() -> Iterator[Line]:
    pipeline()
    pairs = [(pipeline()[0], side_by_side(python_sample, rounds=25)[0]) for _ in range(5)]
    ours, sample = map(median, zip(*pairs, strict=True))
    python = sample / SAMPLE * 2e6
    what = f"the default run ({ours:.1f} s) against plain Python's 2,000,000 games ({python:.0f} s)"
    yield Line(what, f"{python / ours:.0f}× faster", "40×", python / ours >= 40)


def sweep() -> Iterator[Line]:
    def run(game: str, keys: str) -> Callable[[], object]:
        scenarios = f"scenarios=[{{name: a, game: {game}{keys}}}]"
        return lambda: pipeline("--config", "games=[]", "trials=1e5", scenarios)

    for game, key, values in (("hot_potato", "students", range(11, 31)), ("board", "die", DICE)):
        one, all_points = side_by_side(
            run(game, ""), run(game, f", sweep: {{{key}: {list(values)}}}"), rounds=5
        )
        what = f"{game}: a sweep of 20 values of `{key}` ({all_points:.1f} s) against one point"
        yield Line(what, f"{all_points / one:.2f}× the time", "1.3×", all_points / one <= 1.3)


def billion() -> Iterator[Line]:
    kernel, shares, times = player("hot_potato", GAMES), [], []
    for _ in range(3):
        (before,) = side_by_side(kernel, rounds=41)
        times.append(pipeline("--config", "games=hot_potato", "trials=1e9")[0])
        (after,) = side_by_side(kernel, rounds=41)
        shares.append((before + after) / 2 / GAMES * 1e9 / 2 / times[-1])
    share = median(shares)
    what = f"1e9 hot-potato games ({median(times):.0f} s) against twice the kernel's rate"
    yield Line(what, f"{share:.0%}", "70%", share >= 0.7)


def growth() -> Iterator[Line]:
    def measure(game: str, keys: dict[str, Any]) -> tuple[float, float, float]:
        run = single_scenario(game, keys).points[0].run
        words = [f"{key}={value}" for key, value in keys.items()]
        return *pipeline("--config", f"games={game}", *words), run.trials * run.game.cost.steps

    usual = {game: measure(game, {}) for game in ("hot_potato", "board")}
    larger: list[tuple[str, dict[str, Any]]] = [
        ("hot_potato", {"trials": "2e7"}),
        ("hot_potato", {"students": 300}),
        ("board", {"trials": "2e7"}),
        ("board", {"board_length": 10_000, "placements": [[10_000]]}),  # or walks stop at 1,000
    ]
    for game, keys in larger:
        seconds, peak, steps = measure(game, keys)
        slower, work = seconds / usual[game][0], steps / usual[game][2]
        what = f"{game}, " + ", ".join(f"`{key}: {value}`" for key, value in keys.items())
        measured = f"{slower:.1f}× the time for {work:.0f}× the steps, {peak:.0f} MB"
        yield Line(what, measured, "time ≤ steps, 500 MB", slower <= work and peak < 500)
    seconds, _ = pipeline("-n", "--config", "shard_size=4000")
    yield Line("a dry run of 1,000 shards", f"{seconds:.1f} s", "10 s", seconds < 10)
