"""Whole runs through Snakemake on two cores, and this checkout beside a released commit.

Bytecode and kernels are compiled before anything is timed.
"""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from shutil import rmtree
from statistics import median
from typing import Any

from benchmarks.kernels import CIRCLES
from benchmarks.measure import (
    ROOT,
    ROUNDS,
    Line,
    Usage,
    environment,
    medians,
    pipeline,
    run_in,
    speed,
    timed,
)
from benchmarks.solvers import CHUTES_AND_LADDERS, JUMPS

RELEASE = os.environ.get("RELEASE", "fff1e7f")

CLASS_SIZES = "scenarios=[{name: a, game: hot_potato, sweep: {students: 11..30}}]"
# One after another in the same folder: the arguments, and the most of the release's time to take.
STEPS = {
    "the default run": ([], 1.05),
    "a run with nothing to do": ([], 1.05),
    "a new title": (["--config", "title=Which seat?"], None),
    "a new class size": (["--config", "title=Which seat?", "students=24"], None),
    "20 class sizes in a sweep": (["--config", "games=[]", "trials=1e5", CLASS_SIZES], None),
}

# A call that is mostly one kernel, and what to change so that it does all but that kernel's work.
ONE_GAME = {"trials": 1}
ROOM = {"game": "hot_potato", "exact_seconds": 0}
KERNELS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "a fair coin": ({"game": "hot_potato", "trials": 4e6}, ONE_GAME),
    "a tilted coin": ({"game": "hot_potato", "heads": 0.51, "trials": 2e6}, ONE_GAME),
    "`grid 5x6`": ({**ROOM, "seating": "grid 5x6", "trials": 1e6}, ONE_GAME),
    "`grid 9x9`": ({**ROOM, "seating": "grid 9x9", "trials": 1e5}, ONE_GAME),
    "the plain board": ({"game": "board", "trials": 5e5}, ONE_GAME),
    "Chutes and Ladders": ({"game": "board", **CHUTES_AND_LADDERS, "trials": 5e5}, ONE_GAME),
    "solving `grid 4x7`": ({"game": "hot_potato", "seating": "grid 4x7", "trials": 0}, ROOM),
    "ranking 600 spaces with jumps": (
        {"game": "board", "jumps": JUMPS, "board_length": 600, "trials": 0},
        {"coins": 1},
    ),
}
NOISE = 1.05  # two timings of the same kernel can differ by this much


@cache
def warm_up(checkout: Path) -> None:
    subprocess.run([sys.executable, "-m", "compileall", "-q", checkout / "workflow"], check=True)
    pipeline(checkout=checkout)


@cache
def _released() -> Path:
    folder = tempfile.mkdtemp()
    atexit.register(rmtree, folder)
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return Path(folder)


def _in_turns(round_number: int) -> list[Path]:
    """The two checkouts, which take turns to go first."""
    return [ROOT, _released()] if round_number % 2 else [_released(), ROOT]


def _times(usage: Usage) -> str:
    return f"{usage.seconds:.1f} s, {usage.processor_seconds:.1f} processor s"


def release() -> Iterator[Line]:
    usages: dict[tuple[Path, str], list[Usage]] = {}
    for round_number in range(ROUNDS):
        for checkout in _in_turns(round_number):
            warm_up(checkout)
            with tempfile.TemporaryDirectory() as folder:
                for step, (arguments, _) in STEPS.items():
                    used = run_in(folder, *arguments, checkout=checkout)
                    usages.setdefault((checkout, step), []).append(used)
    for step, (_, most) in STEPS.items():
        ours, old = medians(usages[ROOT, step]), medians(usages[_released(), step])
        share = ours.seconds / old.seconds
        what = f"{step} ({_times(ours)}) against {RELEASE} ({_times(old)})"
        yield Line(
            what, f"{share:.2f}× the time", f"{most}×" if most else "", share <= (most or share)
        )


def _timer(checkout: Path) -> subprocess.Popen[str]:
    # -P keeps the benchmark's own folder off the path.
    command = [sys.executable, "-P", str(ROOT / "benchmarks/timer.py")]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment(checkout))


def _ask(timer: subprocess.Popen[str], call: dict[str, Any]) -> tuple[float, str]:
    assert timer.stdin and timer.stdout
    print(json.dumps(call), file=timer.stdin, flush=True)
    seconds, checksum = timer.stdout.readline().split()
    return float(seconds), checksum


def release_kernels() -> Iterator[Line]:
    with _timer(ROOT) as new, _timer(_released()) as old:
        timers = {ROOT: new, _released(): old}
        for name, (call, idle) in KERNELS.items():
            assert _ask(new, call)[1] == _ask(old, call)[1], f"The counts of {name} have changed."
            times: dict[Path, list[float]] = {checkout: [] for checkout in timers}
            for round_number in range(ROUNDS + 2):
                for checkout in _in_turns(round_number):
                    whole, rest = (_ask(timers[checkout], each)[0] for each in (call, call | idle))
                    times[checkout].append(whole - rest)
            ours, theirs = map(median, times.values())
            what = f"kernel: {name} ({ours * 1e3:.0f} ms) against {RELEASE} ({theirs * 1e3:.0f} ms)"
            yield Line(what, f"{ours / theirs:.2f}× the time", f"{NOISE}×", ours / theirs <= NOISE)


def default() -> Iterator[Line]:
    warm_up(ROOT)
    ours, games = pipeline().seconds, 2_000_000
    what = f"the default run ({ours:.1f} s) against its {games:,} games of hot potato alone"
    play, sample = CIRCLES["plain Python"]
    theirs = timed(partial(play, sample)) * games / sample
    scaled = f"{theirs:.0f} s, scaled up from {sample:,} games"
    yield Line(f"{what} in plain Python ({scaled})", speed(ours, theirs))
    for name in ("numpy", "tuned numpy"):
        play, sample = CIRCLES[name]
        theirs = sum(timed(partial(play, sample)) for _ in range(games // sample))
        yield Line(f"{what} in {name} ({theirs:.1f} s)", speed(ours, theirs))


def sweep() -> Iterator[Line]:
    def seconds(game: str, keys: str) -> float:
        scenarios = f"scenarios=[{{name: a, game: {game}{keys}}}]"
        return pipeline("--config", "games=[]", "trials=1e5", scenarios).seconds

    warm_up(ROOT)
    dice = [f"d{sides}" for sides in range(2, 22)]
    for game, key, values in (("hot_potato", "students", range(11, 31)), ("board", "die", dice)):
        swept = f", sweep: {{{key}: {list(values)}}}"
        pairs = [(seconds(game, ""), seconds(game, swept)) for _ in range(ROUNDS)]
        one, twenty = map(median, zip(*pairs, strict=True))
        what = f"{game}: a sweep of 20 values of `{key}` ({twenty:.1f} s) against one point"
        yield Line(what, f"{twenty / one:.2f}× the time", "1.3×", twenty / one <= 1.3)


def large() -> Iterator[Line]:
    warm_up(ROOT)
    room = ["tables", "--config", "games=hot_potato", "trials=0"]
    pipeline(*room, "seating=grid 4x5")  # fills the compile cache
    cases = {
        "the exact answer for `grid 6x6`": ([*room, "seating=grid 6x6"], 60),
        "1e9 games of hot potato": (["--config", "games=hot_potato", "trials=1e9"], 60),
        "a dry run of 1,000 shards": (["-n", "--config", "shard_size=4000"], 10),
    }
    for what, (arguments, most) in cases.items():
        seconds, _, peak = pipeline(*arguments)
        met = seconds < most and peak < 500
        yield Line(what, f"{seconds:.1f} s, {peak:.0f} MB", f"{most} s, 500 MB", met)
