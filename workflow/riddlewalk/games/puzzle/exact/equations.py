"""Solve the equations of a large chain, one block of its states after another.

One factoring of a whole chain can fill in without limit. But a game never comes back to a group of
states that it has left for good. So with those groups in order, the matrix is triangular in blocks,
and only each block has to be factored.
"""

from contextlib import suppress
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee
from scipy.sparse.linalg import bicgstab, splu

BLOCK = 1000  # states. Smaller groups are factored together
# A larger block is factored only if its states can be ordered so that moves stay near the diagonal.
MOST_WIDTH, MOST_CELLS = 1100, 1.3e8
MOST_WORK = 1e10  # entries multiplied, for a block that is solved by iteration


class Equations:
    """Those of I − Q, where Q has the chances of moves between the states."""

    def __init__(self, matrix: csr_array) -> None:
        _, groups = connected_components(matrix, connection="strong")
        rows, columns = matrix.nonzero()
        assert (groups[rows] >= groups[columns]).all()  # scipy numbers the last groups first
        self.order = np.argsort(groups, kind="stable")
        self.matrix = csr_array(matrix[self.order][:, self.order])
        bounds = np.append(0, np.bincount(groups).cumsum())
        holders = np.searchsorted(bounds, np.arange(0, len(groups), BLOCK), side="right")
        cuts = np.unique([*bounds[holders - 1], *bounds[holders], len(groups)])
        self.blocks = list(pairwise(cuts.tolist()))

    def visits(self) -> tuple[np.ndarray, float]:
        """The mean visits to each state from state 0, and a bound on the error in any chance."""
        start, transposed = 1.0 * (self.order == 0), csr_array(self.matrix.T)
        found = _solved(transposed, start, self.blocks[::-1])
        # Whatever is left over is chance that was put in the wrong place, and it can only be lost.
        return found[np.argsort(self.order)], float(np.abs(start - transposed @ found).sum())

    def most_steps_left(self) -> float:
        """The greatest mean number of steps from any state to the end."""
        return float(_solved(self.matrix, np.ones(len(self.order)), self.blocks).max())


def _solved(matrix: csr_array, given: np.ndarray, blocks: list[tuple[int, int]]) -> np.ndarray:
    found = np.zeros(len(given))
    for first, stop in blocks:
        rows = matrix[first:stop]
        if (known := given[first:stop] - rows @ found).any():
            found[first:stop] = _block(csr_array(rows[:, first:stop]), known)
    return found


def _block(matrix: csr_array, given: np.ndarray) -> np.ndarray:
    if len(given) <= 3 * BLOCK or _is_narrow(matrix):
        with suppress(RuntimeError):  # singular, once its chances have been rounded
            return splu(matrix.tocsc(), diag_pivot_thresh=0).solve(given)
    found, scale = np.zeros(len(given)), np.abs(given).sum()
    for _ in range(4):  # a start from nothing can break down, and a new start mends that
        guess = found if found.any() else np.full(len(given), 1 / len(given))
        most = int(MOST_WORK / 8 / (matrix.nnz + 10_000))
        found, _ = bicgstab(matrix, given / scale, guess, rtol=1e-15, maxiter=most)
        if not np.abs(given / scale - matrix @ found).sum() > 1e-12:
            break
    return scale * found


def _is_narrow(matrix: csr_array) -> bool:
    """A few states that are linked to very many others, such as the start, do no harm."""
    links = csr_array(matrix + matrix.T)
    usual = np.flatnonzero(np.diff(links.indptr) <= MOST_WIDTH)
    if len(usual) < links.shape[0] - 100:
        return False
    links = csr_array(links[usual][:, usual])
    places = np.argsort(reverse_cuthill_mckee(links, symmetric_mode=True))
    rows, columns = links.nonzero()
    width = int(np.abs(places[rows] - places[columns]).max())
    return width <= MOST_WIDTH and width * len(usual) <= MOST_CELLS
