"""A puzzle's exact answer, from the Markov chain of its listed states."""

import random
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from math import fsum
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import breadth_first_order

from riddlewalk.chance.bins import bin_of
from riddlewalk.chance.fraction_text import fraction_text
from riddlewalk.games.puzzle.chain import errors
from riddlewalk.games.puzzle.chain.listing import Listing
from riddlewalk.games.puzzle.chain.rules import (
    MOST_OUTCOMES,
    Rules,
    are_numbers,
    chances,
    spelt,
    whole,
)
from riddlewalk.games.puzzle.exact.equations import Equations

MOST_LEAVING = 1e-12  # the chance of a game that leaves the listed states
MOST_ERROR = 1e-9
LEAST_KEPT = 1e-15  # the chance of an outcome, where there is no end of them
FRACTION_STATES, FRACTION_BITS = 600, 100_000  # the bits are those of all states' total weights
LENGTHS_BUDGET = 1e9  # moves applied, over all steps
SAMPLE_STEPS, LONGEST_SHOWN = 12, 200


class Solution(NamedTuple):
    sample: list[tuple[str, float, int]]  # the first states of one game, as `Rules.wander` gives
    scaled: tuple[str, float] | None
    limit: str | None  # `states`, `memory` or `accuracy`: what cut it off, or left it unsolved
    states: int  # that were listed
    outcomes: Sequence[Any] = ()  # none, if it is unsolved
    chances: Sequence[float | None] = ()
    fractions: Sequence[str | None] = ()
    mean: float | None = None  # steps
    mean_fraction: str | None = None
    mean_outcome: float | None = None
    mean_outcome_error: float | None = None
    lengths: Sequence[float] = ()  # the chance of each bin, if they were within the budget
    longer: float = 0  # and of all longer games
    most_steps_left: float | None = None  # where they were not


def solve(problem: dict[str, Any], part: int, parts: int) -> Solution:
    listing = Listing(rules := Rules(problem))
    listing.extend()
    game = islice(rules.wander(random.Random(0), rules.moves), 1 + SAMPLE_STEPS)
    sample = [(spelt(state)[:LONGEST_SHOWN], *choice) for state, *choice in game]
    solution = Solution(sample, rules.scaled, listing.limit, listing.listed - 1)  # type: ignore[arg-type]
    values = [value for _, value in listing.outcomes]
    if listing.is_whole and len(values) > MOST_OUTCOMES:
        raise errors.too_many_outcomes(values, MOST_OUTCOMES)
    moves, endings, leaving = _chain(listing)
    away = endings.sum(axis=1) + leaving
    _refuse_traps(listing, moves, away)
    in_fractions = _in_fractions(listing)
    del listing  # its states take far more memory than the chain

    # The chance of leaving a state is summed from its moves, since 1 − Q would lose its digits.
    others = moves - diags_array(moves.diagonal())
    equations = Equations(csr_array(diags_array(others.sum(axis=1) + away) - others))
    if in_fractions:
        solution = _from_fractions(solution, values, *in_fractions)
    else:
        visits, error = equations.visits()
        if not error <= MOST_ERROR:
            return solution._replace(limit=solution.limit or "accuracy")
        if leaving @ visits >= MOST_LEAVING:
            return solution
        solution = _from_floats(solution, values, np.maximum(0, visits @ endings), visits)
    if solution.mean is None:
        return solution
    if found := _lengths(moves, away, solution.mean):
        return solution._replace(lengths=found[0], longer=found[1])
    return solution._replace(most_steps_left=equations.most_steps_left())


def _chain(listing: Listing) -> tuple[csr_array, csr_array, np.ndarray]:
    """From each listed state: the chances of listed states, of outcomes, and of all others."""
    size, counts, targets = listing.listed, listing.move_counts(), np.asarray(listing.targets)
    lengths = np.array([len(weights) for weights in listing.weights])
    shares = np.fromiter((share for each in listing.weights for share in chances(each)), float)
    shifts = (lengths.cumsum() - lengths)[np.asarray(listing.weights_of)] - counts.cumsum() + counts
    shares = shares[np.arange(len(targets)) + np.repeat(shifts, counts)]
    sources = np.repeat(np.arange(size, dtype=np.int32), counts)
    ends, leaves = targets < 0, targets >= size
    stays = ~ends & ~leaves
    shape = (size, len(listing.outcomes))
    return (
        csr_array((shares[stays], (sources[stays], targets[stays])), shape=(size, size)),
        csr_array((shares[ends], (sources[ends], ~targets[ends])), shape=shape),
        np.bincount(sources[leaves], shares[leaves], size),
    )


def _refuse_traps(listing: Listing, moves: csr_array, away: np.ndarray) -> None:
    """Search back from the ways out. No move leads to state 0, so the search can start there."""
    exits = np.flatnonzero(away)
    first = csr_array((np.ones(len(exits)), (0 * exits, exits)), shape=moves.shape)
    is_trapped = np.ones(len(away), bool)
    is_trapped[breadth_first_order(moves.T + first, 0, return_predecessors=False)] = False
    if is_trapped.any():
        raise errors.trapped(listing.states[is_trapped.argmax()], int(is_trapped.sum()))


def _in_fractions(listing: Listing) -> tuple[list[Fraction], Fraction] | None:
    """Each outcome's chance and the mean steps, for a small chain without floats."""
    size = listing.listed
    if not listing.is_whole or listing.rules.has_floats or size > 1 + FRACTION_STATES:
        return None
    patterns = list(map(whole, listing.weights))
    rows = [patterns[row] for row in listing.weights_of]
    if sum(sum(weights).bit_length() for weights in rows) > FRACTION_BITS:
        return None
    from flint import fmpq, fmpz_mat

    # The unknowns are each state's visits over its total weight, so that all else is whole.
    matrix, targets, endings = fmpz_mat(size, size), iter(listing.targets), []
    for state, weights in enumerate(rows):
        matrix[state, state] += sum(weights)
        for weight, target in zip(weights, targets, strict=False):
            if target >= 0:
                matrix[target, state] -= weight
            else:
                endings.append((state, weight, ~target))
    unknowns = matrix.solve(fmpz_mat(size, 1, [1] + [0] * (size - 1))).entries()
    found = [fmpq()] * len(listing.outcomes)
    for state, weight, outcome in endings:
        found[outcome] = found[outcome] + weight * unknowns[state]
    mean = sum(
        (sum(weights) * each for weights, each in zip(rows, unknowns, strict=True)), fmpq(-1)
    )
    *exact, steps = (Fraction(int(each.p), int(each.q)) for each in (*found, mean))
    return exact, steps


def _from_fractions(
    solution: Solution, values: list[Any], exact: list[Fraction], steps: Fraction
) -> Solution:
    mean_outcome = None
    if are_numbers(values):
        mean_outcome = fsum(float(Fraction(v) * p) for v, p in zip(values, exact, strict=True))
    return solution._replace(
        outcomes=values,
        chances=list(map(float, exact)),
        fractions=list(map(fraction_text, exact)),
        mean=float(steps) if steps < 1e300 else None,
        mean_fraction=fraction_text(steps),
        mean_outcome=mean_outcome,
    )


def _from_floats(
    solution: Solution, values: list[Any], exact: np.ndarray, visits: np.ndarray
) -> Solution:
    """If the listing was cut off, a mean has settled only if its far end adds next to nothing."""
    is_cut = solution.limit is not None
    kept = np.flatnonzero(exact >= (LEAST_KEPT if is_cut else 0))
    if len(kept) > MOST_OUTCOMES:
        raise errors.too_many_outcomes(values, MOST_OUTCOMES)
    mean: float | None = fsum(visits[1:])
    if is_cut and visits[len(visits) // 2 :].sum() > MOST_ERROR * visits.sum():
        mean = None
    mean_outcome = None
    if are_numbers(values):
        terms = exact * np.array(values, float)
        far = (exact < LEAST_KEPT**2) | (np.arange(len(terms)) > len(terms) // 2 + 100)
        lost = max(0, 1 - fsum(exact) - 1e-14) * np.abs(np.array(values, float)[kept]).max()
        if not is_cut or np.abs(terms[far]).sum() + lost <= MOST_ERROR * np.abs(terms).sum():
            mean_outcome = fsum(terms)
    return solution._replace(
        outcomes=[values[row] for row in kept],
        chances=np.minimum(1, exact[kept]).tolist(),
        fractions=[None] * len(kept),
        mean=mean,
        mean_outcome=mean_outcome,
    )


def _lengths(moves: csr_array, away: np.ndarray, mean: float) -> tuple[list[float], float] | None:
    """The chance of each bin of lengths and of all longer ones, unless that is too much work."""
    most = int(LENGTHS_BUDGET / (moves.nnz + len(away) + 10_000))
    if most < 10 * mean:
        return None
    step, exits = csr_array(moves.T), np.flatnonzero(away)
    state, ended = np.eye(1, len(away))[0], []
    for _ in range(most):
        ended.append(np.sum(state[exits] * away[exits]))
        state = step @ state
        if ended[-1] < MOST_LEAVING and (playing := state.sum()) < MOST_LEAVING / 10:
            by_length = np.trim_zeros(np.array(ended), "b")
            return np.bincount(bin_of(np.arange(len(by_length))), by_length).tolist(), playing
    return None
