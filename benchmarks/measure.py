"""Timing, and the lines of the results table."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[1]


class Line(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(*works: Callable[[], object], rounds: int = 15) -> list[float]:
    """Median seconds of each, warmed up and then taken in turn, so that all share the noise."""
    for work in works:
        work()
    times = [[timed(work) for work in works] for _ in range(rounds)]
    return [median(each) for each in zip(*times, strict=True)]


def process(command: Sequence[str | Path]) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest single process that the command started."""
    env = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    # A child starts out as large as its parent, so a small process does the measuring.
    meter = (
        "import resource, subprocess, sys, time; began = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr);"
        "print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    done = subprocess.run(
        [sys.executable, "-c", meter, *command], capture_output=True, text=True, env=env
    )
    if done.returncode:
        sys.exit(done.stderr)
    seconds, peak = map(float, done.stdout.split())
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def pipeline(*arguments: str) -> tuple[float, float]:
    """One run on two cores, from empty results."""
    snakemake = Path(sys.executable).with_name("snakemake")
    with tempfile.TemporaryDirectory() as folder:
        return process([snakemake, "-s", ROOT / "Snakefile", "-d", folder, "-c", "2", *arguments])
