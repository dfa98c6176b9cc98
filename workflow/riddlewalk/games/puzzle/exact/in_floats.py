"""Turn the mean visits to each state into chances and means, and keep those that are accurate."""

import sys
from typing import Any

import numpy as np

from riddlewalk.games.puzzle.chain.rules import are_numbers
from riddlewalk.games.puzzle.exact import wide
from riddlewalk.games.puzzle.exact.equations import Equations
from riddlewalk.games.puzzle.exact.result import Solution
from riddlewalk.games.puzzle.exact.transitions import Transitions

ACCURACY = 1e-10  # the greatest relative error of a value that is kept
ERROR_A_MOVE = 1e-15  # what rounding is allowed to add to that, so a small chain claims less
MOST_LEAVING = 1e-12  # the chance of a game that leaves the listed states
# Where the states are cut off and so many outcomes are so rare, those are left out.
MANY_OUTCOMES, RARE = 100, 1e-15


def ending_chances(
    chain: Transitions, visits: np.ndarray, factors: np.ndarray | float = 1.0
) -> np.ndarray:
    """Return the chance that a game ends by each ending, times a factor for its outcome."""
    sources, targets, chances = chain.endings
    each = visits[sources]
    each.real *= chances.real
    return wide.floats(each, np.broadcast_to(factors, chain.beyond + 1)[targets], chances.imag)


def leaving(chain: Transitions, visits: np.ndarray, factor: float = 1.0) -> float:
    """Return the chance that a game leaves the listed states, times `factor`."""
    with np.errstate(over="ignore"):
        return ending_chances(chain, visits, factor)[chain.endings.targets == chain.beyond].sum()


def in_floats(solution: Solution, equations: Equations, values: list[Any]) -> Solution:
    """Add the chances of these outcomes and the means to an unsolved `solution`, if it can be."""
    chain = equations.chain
    if not (solved := equations.visits()):
        return solution._replace(failure="accuracy")
    visits, errors = solved
    if leaving(chain, visits) >= MOST_LEAVING:
        return solution
    chances, doubts = (_by_outcome(chain, ending_chances(chain, each)) for each in solved)
    is_sure = doubts + chances[-1] + doubts[-1] <= ACCURACY * np.maximum(chances, 1e-310)
    is_rare = chances[:-1] < RARE
    kept = np.flatnonzero(~is_rare | solution.is_whole | (is_rare.sum() <= MANY_OUTCOMES))
    if not is_sure[kept].any():
        return solution._replace(failure="accuracy")

    missing = {}
    steps = wide.floats(visits[1:])
    longest = 0.0 if solution.is_whole else equations.most_steps_left()
    with np.errstate(over="ignore"):
        doubt = wide.floats(errors).sum()
        if why := _flaw(steps, doubt, _unlisted(chain, solution, visits, steps, longest)):
            missing["steps"] = why
    if are_numbers(values):
        prizes = np.array([*values, 0], float)
        terms = ending_chances(chain, visits, prizes)
        sizes = np.bincount(chain.endings.sources, np.abs(terms), chain.size)
        doubt = np.abs(ending_chances(chain, errors, prizes)).sum()
        largest = sys.float_info.max if solution.failure == "overflow" else np.abs(prizes).max()
        rest = _unlisted(chain, solution, visits, sizes, largest)
        if why := _flaw(sizes, doubt, rest):
            missing["outcome"] = why
        else:
            rounding = min(ACCURACY, ERROR_A_MOVE * (len(chain.moves.sources) + len(terms)))
            solution = solution.with_mean_outcome(
                terms.sum(), rounding * sizes.sum() + doubt + rest
            )
    return solution._replace(
        failure=None,
        outcomes=[values[row] for row in kept],
        chances=[min(1.0, chances[row]) if is_sure[row] else None for row in kept],
        fractions=[None] * len(kept),
        mean_steps=None if "steps" in missing else steps.sum(),
        missing=missing,
    )


def _by_outcome(chain: Transitions, terms: np.ndarray) -> np.ndarray:
    """Add up the endings' terms for each outcome. `bincount` would lose digits over millions."""
    outcomes = np.append(chain.endings.targets, np.arange(chain.beyond + 1))
    order, counts = np.argsort(outcomes, kind="stable"), np.bincount(outcomes)
    return np.add.reduceat(np.pad(terms, (0, len(counts)))[order], counts.cumsum() - counts)


def _unlisted(
    chain: Transitions, solution: Solution, visits: np.ndarray, terms: np.ndarray, largest: float
) -> float:
    """Estimate what the unlisted states would add to a mean, which has a term for each state.

    Each game that leaves is taken to add `largest`. And each further doubling of the states is
    taken to add less than the one before, by the same ratio as the last did.
    """
    if solution.is_whole:
        return 0
    half = len(terms) // 2
    before, last = terms[half // 2 : half].sum(), terms[half:].sum()
    if last and not last < before:
        return np.inf
    return leaving(chain, visits, largest) + (last and last / (before / last - 1))


def _flaw(terms: np.ndarray, doubt: float, unlisted: float) -> str | None:
    """Return the reason why the sum of these terms cannot be given as a mean, if there is one."""
    if (total := terms.sum()) == np.inf:
        return "size"
    if not unlisted <= ACCURACY * total:
        return "unsettled"
    return None if doubt + unlisted <= ACCURACY * total else "accuracy"
