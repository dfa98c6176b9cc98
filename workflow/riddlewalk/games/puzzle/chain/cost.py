"""A first look at a puzzle, which finds most mistakes and sizes its work. No result depends on it.

Work is counted and not timed, so that a simulation is cut into the same shards on any computer.
"""

import random
from collections.abc import Hashable
from functools import cache
from typing import Any, NamedTuple

from riddlewalk.about import __version__, cached
from riddlewalk.digests import digest
from riddlewalk.game import Cost
from riddlewalk.games.puzzle.chain.listing import MOST_STATES, Listing
from riddlewalk.games.puzzle.chain.rules import Rules, size_of

FIRST_LISTED = 10_000  # states
PILOT_GAMES, PILOT_STEPS, PILOT_STATES = 50, 50_000, 5000
# Seconds for a step in the kernel, and for a move that the user's method yields.
KERNEL_STEP, PYTHON_MOVE = 6e-9, 2.5e-6
WORTH_LISTING = 60  # seconds of steps beyond the listed states


class Survey(NamedTuple):
    cost: Cost  # as if no more states could be listed than were
    solving: float  # seconds


def survey(settings: dict[str, Any], states: int = FIRST_LISTED) -> Survey:
    """List the first states and play a few games, to check the rules and estimate their cost."""
    listing = Listing(Rules(settings))
    listing.extend(states)
    listing.check_against(Rules(settings))
    left, games = _pilot(listing.rules)
    steps, beyond = len(left) / games, sum(not listing.has(state) for state in left) / games
    per_state = PYTHON_MOVE * (1 + len(listing.targets) / listing.listed)
    cost = Cost(
        rows=min(15_000, 100 + int(20 * steps)),
        steps=steps,
        seconds=3e-8 + steps * KERNEL_STEP + beyond * per_state,
        lead_in=0.2 + listing.listed * per_state,
        megabytes=0 if listing.is_whole and listing.listed < 3000 else 1400,
    )
    guess = listing.listed if listing.is_whole else MOST_STATES / 2
    return Survey(cost, 0.3 + 1.5 * guess * per_state)


def of_games(settings: dict[str, Any], first_look: Cost, trials: int) -> Cost:
    """Return the cost of a game in a run of so many trials.

    Steps among listed states are a thousand times faster, and only trying tells whether all can be
    listed. That takes some seconds, so it is done only for a long run, and the result is cached.
    """
    if trials * (first_look.seconds - first_look.steps * KERNEL_STEP) < WORTH_LISTING:
        return first_look
    key = digest(settings, __version__)
    return cached("puzzles", key, Cost, lambda: survey(settings, 2 * MOST_STATES).cost)


def _pilot(rules: Rules) -> tuple[list[Hashable], int]:
    """Return the state before each step of a few games, and their number. One may be unfinished."""
    stream, moves = random.Random(0), cache(rules.moves)
    left: list[Hashable] = []
    for games in range(1, PILOT_GAMES + 1):
        for state, *_ in rules.wander(stream, moves):
            left.append(state)
            if len(left) % 16 == 0:
                size_of(state)
                if len(left) > PILOT_STEPS or moves.cache_info().currsize > PILOT_STATES:
                    return left, games
        left.pop()
    return left, PILOT_GAMES
