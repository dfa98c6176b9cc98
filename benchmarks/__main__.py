"""Print the figures of docs/performance.md. To pick parts: `make bench ONLY="board default"`."""

import os
import platform
import sys

from benchmarks import kernels, runs, solvers

PARTS = {
    part.__name__: part
    for part in (
        kernels.hot_potato,
        kernels.board,
        kernels.seating,
        solvers.ranking,
        solvers.boards,
        solvers.rooms,
        solvers.classes,
        solvers.storm,
        solvers.icepool,
        runs.default,
        runs.sweep,
        runs.billion,
        runs.growth,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
print("| what | measured | target |\n| --- | --- | --- |")
for name in sys.argv[1:] or PARTS:
    for line in PARTS[name]():
        print(
            f"| {line.what} | {line.measured} | {line.target}{'' if line.met else ' **missed**'} |",
            flush=True,
        )
