"""Turn the mean visits to each state into chances and means, and keep those that are accurate."""

import sys
from math import ceil, log10
from typing import Any

import numpy as np

from riddlewalk.games.puzzle.exact import wide
from riddlewalk.games.puzzle.exact.equations import Equations
from riddlewalk.games.puzzle.exact.result import Solution
from riddlewalk.games.puzzle.exact.transitions import Transitions
from riddlewalk.games.puzzle.outcomes import are_numbers

FINE, COARSE = 1e-10, 1e-8  # relative errors: the one aimed for, and the most that is kept
ERROR_A_MOVE = 1e-15  # allowed for rounding, up to FINE in all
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
    return ending_chances(chain, visits, factor)[chain.endings.targets == chain.beyond].sum()


def in_floats(
    solution: Solution, chain: Transitions, equations: Equations, values: list[Any]
) -> Solution:
    """Add the chances of these outcomes and the means to an unsolved `solution`, if it can be."""
    solved = equations.visits()
    if (equations.fits & equations.iterated).any() and not (solved and _is_fine(chain, *solved)):
        equations.eliminate(equations.fits)
        solved = equations.visits()
    if not solved:
        return solution._replace(failure="accuracy")
    visits, errors = solved
    if leaving(chain, visits) >= MOST_LEAVING:
        return solution
    totals, doubts = (_by_outcome(chain, each) for each in solved)
    doubts += totals[-1] + doubts[-1]  # a game that leaves could end in any way
    is_rare = totals[:-1] < RARE
    kept = np.flatnonzero(~is_rare | solution.is_whole | (is_rare.sum() <= MANY_OUTCOMES))
    chances = [_supported(min(1.0, totals[row]), doubts[row]) for row in kept]
    if not any(chances):
        return solution._replace(failure="accuracy")

    missing = {"chances": "accuracy"} if None in chances else {}
    steps = wide.floats(visits[1:])
    rest = 0 if solution.is_whole else _unlisted(chain, visits, steps, equations.most_steps_left())
    if why := _flaw(steps.sum(), doubt := wide.floats(errors).sum(), rest):
        missing["steps"] = why
    else:
        solution = solution._replace(mean_steps=_supported(steps.sum(), doubt))
    if are_numbers(values):
        prizes = np.array([*values, 0], float)
        terms = ending_chances(chain, visits, prizes)
        sizes = np.bincount(chain.endings.sources, np.abs(terms), chain.size)
        doubt = np.abs(ending_chances(chain, errors, prizes)).sum()
        largest = sys.float_info.max if solution.failure == "overflow" else np.abs(prizes).max()
        rest = 0 if solution.is_whole else _unlisted(chain, visits, sizes, largest)
        if why := _flaw(sizes.sum(), doubt, rest):
            missing["outcome"] = why
        else:
            rounding = min(FINE, ERROR_A_MOVE * (len(chain.moves.sources) + len(terms)))
            error = rounding * sizes.sum() + doubt + rest
            solution = solution.with_mean_outcome(terms.sum(), error)
    outcomes = [values[row] for row in kept]
    return solution._replace(failure=None, outcomes=outcomes, chances=chances, missing=missing)


def _is_fine(chain: Transitions, visits: np.ndarray, errors: np.ndarray) -> bool:
    """Whether each chance and the mean steps are as accurate as elimination would make them."""
    values, doubts = (
        np.append(_by_outcome(chain, v), wide.floats(v).sum()) for v in (visits, errors)
    )
    return bool((doubts <= FINE * values).all())


def _supported(value: float, doubt: float) -> float | None:
    """Return a value without the digits that its error leaves in doubt, or None if few are left."""
    if doubt <= FINE * value:
        return value
    return round(float(value), -ceil(log10(doubt))) if doubt <= COARSE * value else None


def _by_outcome(chain: Transitions, visits: np.ndarray) -> np.ndarray:
    """Return each outcome's chance, and last that of leaving. `bincount` would lose digits."""
    terms = ending_chances(chain, visits)
    outcomes = np.append(chain.endings.targets, np.arange(chain.beyond + 1))
    order, counts = np.argsort(outcomes, kind="stable"), np.bincount(outcomes)
    return np.add.reduceat(np.pad(terms, (0, len(counts)))[order], counts.cumsum() - counts)


def _unlisted(chain: Transitions, visits: np.ndarray, terms: np.ndarray, largest: float) -> float:
    """Estimate what the unlisted states would add to a mean, which has a term for each state.

    Each game that leaves is taken to add `largest`. And each further doubling of the states is
    taken to add less than the one before, by the same ratio as the last did.
    """
    half = len(terms) // 2
    before, last = terms[half // 2 : half].sum(), terms[half:].sum()
    if last and not last < before:
        return np.inf
    return leaving(chain, visits, largest) + (last and last / (before / last - 1))


def _flaw(total: float, doubt: float, unlisted: float) -> str | None:
    """Return the reason why a mean cannot be given, if there is one."""
    if not unlisted <= FINE * total:
        return "unsettled"
    if not doubt <= COARSE * total:
        return "accuracy"
    return "size" if total == np.inf else None
