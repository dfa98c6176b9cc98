"""Print the figures of docs/performance.md. To pick parts: `make bench ONLY="board default"`."""

import os
import platform
import sys
import time
import warnings

from benchmarks import functions, kernels, puzzles, race, runs, solvers, stages

PARTS = {
    part.__name__: part
    for part in (
        runs.release,
        stages.stages,
        runs.release_kernels,
        runs.default,
        runs.sweep,
        runs.large,
        kernels.hot_potato,
        kernels.seating,
        kernels.board,
        race.race,
        puzzles.puzzle,
        functions.function,
        solvers.rooms,
        solvers.rankings,
        solvers.chains,
        solvers.storm,
        solvers.icepool,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
print("| what | measured | target |\n| --- | --- | --- |")
warnings.simplefilter("ignore", UserWarning)  # riddlewalk's notes would break up the table
began = time.perf_counter()
for name in sys.argv[1:] or PARTS:
    for line in PARTS[name]():
        print(
            f"| {line.what} | {line.measured} | {line.target}{'' if line.met else ' **missed**'} |",
            flush=True,
        )
print(f"\nThe benchmark took {time.perf_counter() - began:.0f} s.")
