"""How a run splits into shards, and what each shard is known by."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from riddlewalk.locations import source_digest
from riddlewalk.runs import Run

SHARD_SECONDS = 15
EARLY_CUTS = (1_000_000, 2_000_000)  # so that a run of the usual size still has two shards
GROWTH = 32  # a shard may be this fraction of all the games before it, which bounds their number

# Any edit to these files retires the shards that they made.
SHARED_SOURCES = ("seeds.py", "streams.py", "simulation.py")
SOURCES = {
    "hot_potato": [f"hot_potato/{n}.py" for n in ("game", "coin", "*kernel", "bins", "simulate")],
    "board": [f"board/{n}.py" for n in ("game", "exact", "fronts", "search", "kernel", "simulate")],
}


def split(run: Run, shard_size: int | None) -> Iterator[range]:
    """The games of each shard. The cuts do not depend on `trials`, so raising it keeps them."""
    first = 0
    while first < run.trials:
        stop = first + shard_size if shard_size else _next_cut(run, first)
        yield range(first, min(stop, run.trials))
        first = stop


def _next_cut(run: Run, first: int) -> int:
    fitting = max(1, int(SHARD_SECONDS / run.game.seconds))
    decade = 10 ** (len(str(fitting)) - 1)
    size = max(int(decade * factor) for factor in (1, 2.5, 5) if decade * factor <= fitting)
    cut = (first // size + max(1, ceil(first / GROWTH / size))) * size
    return min([cut, *(early for early in EARLY_CUTS if early > first)])


def simulation(run: Run) -> dict[str, Any]:
    """Everything that decides how game number i plays out and what is counted."""
    settings = {key: value for key, value in run.settings().items() if key != "trials"}
    return {"settings": settings, "code": source_digest(*SHARED_SOURCES, *SOURCES[run.game.name])}


def identity(run: Run, games: range) -> dict[str, Any]:
    return {**simulation(run), "first": games.start, "stop": games.stop}
