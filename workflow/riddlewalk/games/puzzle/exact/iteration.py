"""Solve a group of states by iteration (BiCGSTAB), and prove a bound on each value's error.

The matrix A is D − Q, where D has each state's chance of moving on. Its inverse has no negative
entry. So if A w is at least the residual of a solution in every row, w bounds the solution's error
in every row. The residual here includes all that rounding could hide, in A itself as well.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import bicgstab

from riddlewalk.games.puzzle.exact import wide

MOST_WORK, ROUNDS = 1.5e9, 4  # entries multiplied in a round
UNIT = 2.0**-53  # the relative error of one rounding
MOST_ROUNDINGS = 40  # of a term in one of numpy's sums, which add in pairs
FLOOR = 1e-3  # of the mean residual, added to each so that w is easier to find


def iterate(
    matrix: csr_array, widths: np.ndarray, given: np.ndarray, given_errors: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """Return x for which `matrix` x = `given`, and bounds on its errors; or None if it has none.

    The vectors are of wide numbers. `widths` has the number of terms in each entry of D.
    """
    steps = max(given.imag.max(), given_errors.imag.max())
    wanted, doubts = (wide.floats(each, steps=-steps) for each in (given, given_errors))
    roundings = UNIT * (widths + np.minimum(np.diff(matrix.indptr), MOST_ROUNDINGS) + 2)
    with np.errstate(all="ignore"):  # an iteration that breaks down fails the test at the end
        found = _refined(matrix, wanted, roundings, 0)
        doubts += np.abs(wanted - _product(matrix, found)) + roundings * (abs(matrix) @ found)
        doubts += FLOOR * doubts.mean()
        errors = _refined(matrix, doubts, roundings, doubts / 4)
        covered = (_product(matrix, errors) - roundings * (abs(matrix) @ errors)) / doubts
        errors /= covered.min()
    if not (covered.min() > 0 and np.isfinite(errors).all()):
        return None
    return wide.from_floats(found, steps), wide.from_floats(errors, steps)


def _refined(
    matrix: csr_array, wanted: np.ndarray, roundings: np.ndarray, slack: np.ndarray | float
) -> np.ndarray:
    """Solve, and correct the solution until each row's residual is within rounding and `slack`."""
    found, residual, noise = np.zeros(len(wanted)), wanted, np.zeros(1)
    most, scaling = int(MOST_WORK / (matrix.nnz + 10_000)), diags_array(1 / matrix.diagonal())
    for _ in range(ROUNDS):
        scale = np.abs(residual).max()
        guess = np.full(len(wanted), 1 / len(wanted))  # a start from 0 can break down
        enough = (np.min(slack) + FLOOR * noise.sum() / len(noise) ** 0.5) / scale
        change, _ = bicgstab(
            matrix, residual / scale, guess, rtol=1e-10, atol=enough, maxiter=most, M=scaling
        )
        found = np.maximum(0, found + scale * change)
        residual = wanted - _product(matrix, found)
        noise = roundings * (abs(matrix) @ found)
        if not (np.abs(residual) > slack + noise + FLOOR * noise.mean()).any():
            break
    return found


def _product(matrix: csr_array, values: np.ndarray) -> np.ndarray:
    """Return matrix @ values, with each row added in pairs. No row is empty."""
    return np.add.reduceat(matrix.data * values[matrix.indices], matrix.indptr[:-1])
