"""A first look at a puzzle, which finds most mistakes and sizes its work. No result depends on it.

Work is counted and not timed, so that a simulation is cut into the same shards on any computer.
"""

import random
from collections import Counter
from collections.abc import Hashable
from functools import cache
from math import comb
from typing import Any, NamedTuple

from riddlewalk.game import Cost
from riddlewalk.games.puzzle import errors
from riddlewalk.games.puzzle.listing import MOST_STATES, Listing
from riddlewalk.games.puzzle.rules import Rules, size_of

FIRST_STATES = 500
PILOT_GAMES, PILOT_STEPS, PILOT_STATES = 200, 50_000, 8000
# Seconds for a step in the kernel, and for a move that the user's method yields.
KERNEL_STEP, PYTHON_MOVE = 6e-9, 2.5e-6


class Survey(NamedTuple):
    cost: Cost
    solving: float  # seconds
    scaled: tuple[str, float] | None  # as `Rules` has it


def survey(settings: dict[str, Any]) -> Survey:
    listing, twin = (Listing(Rules(settings)) for _ in range(2))
    listing.extend(FIRST_STATES)
    twin.extend(FIRST_STATES)
    if any(vars(listing)[part] != vars(twin)[part] for part in ("targets", "weights", "outcomes")):
        raise errors.unsteady("setting the puzzle up")
    games = _pilot(listing.rules)
    steps = sum(map(len, games)) / len(games)
    states = listing.listed if listing.is_whole else _states(games)
    per_state = PYTHON_MOVE * (1 + len(listing.targets) / listing.listed)
    listing_seconds = min(states, MOST_STATES) * per_state
    cost = Cost(
        rows=min(15_000, 100 + int(20 * steps)),
        steps=steps,
        seconds=3e-8 + steps * (KERNEL_STEP if states <= MOST_STATES else per_state),
        lead_in=0.2 + listing_seconds,
        megabytes=0 if listing.is_whole else 1200,
        drawing=0.4,
    )
    return Survey(cost, 0.3 + 1.5 * listing_seconds, listing.rules.scaled)


def _pilot(rules: Rules) -> list[list[Hashable]]:
    """The states of a few games. The last may be unfinished."""
    stream, moves, steps = random.Random(0), cache(rules.moves), 0
    games: list[list[Hashable]] = []
    while len(games) < PILOT_GAMES:
        games.append([])
        for state, *_ in rules.wander(stream, moves):
            games[-1].append(state)
            if (steps := steps + 1) % 16 == 0:
                size_of(state)
                if steps > PILOT_STEPS or moves.cache_info().currsize > PILOT_STATES:
                    return games
    return games


def _states(games: list[list[Hashable]]) -> float:
    """A guess at how many there are, from how often two games meet late in the same one."""
    seen = len({state for game in games for state in game})
    late = Counter(state for game in games for state in set(game[len(game) // 2 : -1]))
    if len(games) == 1 and seen < PILOT_STATES:
        return 2 * seen
    meetings = sum(comb(count, 2) for count in late.values())
    return seen + 3 * comb(late.total(), 2) / (meetings + 0.5)
