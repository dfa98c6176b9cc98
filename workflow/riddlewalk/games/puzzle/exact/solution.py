"""A puzzle's exact answer, from the Markov chain of its listed states."""

import random
import sys
from itertools import islice
from math import log2
from typing import Any

import numpy as np

from riddlewalk.games.puzzle.chain.listing import Listing
from riddlewalk.games.puzzle.chain.rules import Rules, spelt
from riddlewalk.games.puzzle.exact.equations import Equations
from riddlewalk.games.puzzle.exact.in_floats import MOST_LEAVING, in_floats, leaving
from riddlewalk.games.puzzle.exact.in_fractions import in_fractions
from riddlewalk.games.puzzle.exact.result import Solution
from riddlewalk.games.puzzle.exact.transitions import Transitions
from riddlewalk.games.puzzle.outcomes import check_few

FIRST_LISTED, GROWTH = 16_384, 4  # states, before each test of whether the rest can matter
NEGLIGIBLE = 1e-20  # what the rest may add to a mean, even if its outcome is the largest float
SAMPLE_STEPS, LONGEST_SHOWN = 12, 200


@np.errstate(over="ignore")  # a mean that overflows is reported as such
def solve(problem: dict[str, Any], part: int, parts: int) -> dict[str, Any]:
    """Return the fields of a `Solution`."""
    listing = Listing(rules := Rules(problem))
    listing.extend(FIRST_LISTED)
    while not (listing.is_whole or listing.limit or _is_enough(Transitions(listing))):
        listing.extend(GROWTH * listing.listed)
    listing.check_against(Rules(problem))
    game = islice(rules.wander(random.Random(0), rules.moves), 1 + SAMPLE_STEPS)
    sample = [(spelt(state)[:LONGEST_SHOWN], *choice) for state, *choice in game]
    unsolved = Solution(sample, listing.listed - 1, listing.is_whole, listing.limit)  # type: ignore[arg-type]
    values = listing.values()
    if listing.is_whole:
        check_few(values)
    chain = Transitions(listing)
    solution, equations = in_fractions(unsolved, listing) or unsolved, None
    del listing  # its states take far more memory than the chain

    is_hopeless = not unsolved.is_whole and chain.likeliest_escape() >= log2(MOST_LEAVING)
    if not (solution.outcomes or is_hopeless):
        solution = in_floats(unsolved, chain, equations := Equations(chain), values)
    check_few(solution.outcomes)
    return _with_lengths(solution, chain, equations)._asdict()


def _is_enough(chain: Transitions) -> bool:
    """Whether a game is so unlikely to leave the listed states that no float could show it."""
    largest = sys.float_info.max
    if chain.likeliest_escape() + log2(largest) > log2(NEGLIGIBLE):  # which saves solving
        return False
    solved = Equations(chain).visits()
    return bool(solved and sum(leaving(chain, each, largest) for each in solved) < NEGLIGIBLE)


def _with_lengths(solution: Solution, chain: Transitions, equations: Equations | None) -> Solution:
    """Add what simulated lengths are checked against: their chances, or a bound on their spread."""
    if solution.mean_steps is None:
        return solution
    if found := chain.lengths(solution.mean_steps):
        return solution._replace(lengths=found[0], longer=found[1])
    longest = (equations or Equations(chain)).most_steps_left()
    return solution._replace(most_steps_left=min(longest, sys.float_info.max))
