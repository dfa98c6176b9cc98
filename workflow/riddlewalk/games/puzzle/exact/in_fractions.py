"""Solve a small chain with no float weights in fractions, by FLINT's solver for whole numbers."""

import sys
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpz_mat

from riddlewalk.chance.fraction_text import fraction_text
from riddlewalk.games.puzzle.chain.listing import Listing
from riddlewalk.games.puzzle.chain.rules import whole
from riddlewalk.games.puzzle.exact.result import Solution
from riddlewalk.games.puzzle.outcomes import are_numbers

MOST_STATES, MOST_BITS = 600, 100_000  # the bits are those of all states' total weights


def in_fractions(solution: Solution, listing: Listing) -> Solution | None:
    """Add the chances and the means to `solution`, or return None if the chain is not suitable."""
    size = listing.listed
    if not listing.is_whole or listing.rules.has_floats or size > 1 + MOST_STATES:
        return None
    patterns = list(map(whole, listing.weights))
    rows = [patterns[row] for row in listing.weights_of]
    if sum(sum(weights).bit_length() for weights in rows) > MOST_BITS:
        return None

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
    steps = _fraction(sum(sum(row) * x for row, x in zip(rows, unknowns, strict=True)) - 1)

    values, chances = listing.values(), list(map(_fraction, found))
    if are_numbers(values):
        terms = [fmpq(*v.as_integer_ratio()) * p for v, p in zip(values, found, strict=True)]
        # An outcome such as 0.1 was rounded before it came here.
        rounded = sum(abs(t) for v, t in zip(values, terms, strict=True) if type(v) is float)
        error = sys.float_info.epsilon * float(_fraction(fmpq(rounded)))
        solution = solution.with_mean_outcome(float(_fraction(sum(terms))), error)
    is_huge = steps > sys.float_info.max
    return solution._replace(
        outcomes=values,
        chances=list(map(float, chances)),
        fractions=list(map(fraction_text, chances)),
        mean_steps=None if is_huge else float(steps),
        mean_fraction=fraction_text(steps),
        missing={"steps": "size"} if is_huge else {},
    )


def _fraction(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))
