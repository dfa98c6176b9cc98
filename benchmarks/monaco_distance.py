"""Print monaco's seconds for one game of the distance between two random points of a square.

This runs in an environment of its own, which `make bench` makes.
"""

import math
import time
from statistics import median

import monaco  # type: ignore[import-not-found]
from scipy.stats import uniform

GAMES = 20_000
NAMES = ("x1", "y1", "x2", "y2")


def seconds_a_game(seed: int) -> float:
    steps = {
        "preprocess": lambda case: [case.invals[name].val for name in NAMES],
        "run": lambda x1, y1, x2, y2: (math.hypot(x1 - x2, y1 - y2),),
        "postprocess": lambda case, distance: case.addOutVal("distance", distance),
    }
    began = time.perf_counter()
    simulation = monaco.Sim(
        "distance", GAMES, steps, samplemethod="random", seed=seed, verbose=False
    )
    for name in NAMES:
        simulation.addInVar(name, uniform, {})
    simulation.runSim()
    seconds = time.perf_counter() - began
    assert abs(simulation.outvars["distance"].stats().mean - 0.5214) < 0.01
    return seconds / GAMES


print(median(map(seconds_a_game, range(3))))
