"""Gaussian elimination without subtraction, after Grassmann, Taksar and Heyman (1985).

To eliminate a state is to replace each path through it by a direct move. The usual pivot is 1 less
the chance of coming back to the state, which loses every digit if the ways out are rare. Here it is
the sum of the chances of going elsewhere. Nothing is subtracted, so every value keeps a small
relative error.

States are numbered in the order of their elimination. Two states are linked if a move joins them
in either direction. `links` is a CSR matrix's two index arrays, with each state's earlier links.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, eye_array, tril
from scipy.sparse.linalg import spilu

from riddlewalk.chance.compiling import called, kernel
from riddlewalk.games.puzzle.exact.transitions import Moves
from riddlewalk.games.puzzle.exact.wide import ZERO, over, plus, tidy, times

Links = tuple[np.ndarray, np.ndarray]
MOST_ORDERED = 2_200_000  # links. To order more would take over a gigabyte
OUT, IN = 0, 1


class Factors(NamedTuple):
    """For each state, its links to later states at the moment of its elimination."""

    starts: np.ndarray  # where each state's entries begin in the next two arrays
    others: np.ndarray  # the later state
    chances: np.ndarray  # of the move OUT to that state, and of the move IN from it
    pivots: np.ndarray  # by state


def ranks(moves: csr_array) -> np.ndarray:
    """Rank states by approximate minimum degree, an order in which elimination adds few links.

    scipy has that order (COLAMD) only as part of a factoring, and for the links of MᵀM. So M gets a
    row for each link, and a diagonal to make it regular, and the factoring drops every entry. Its
    other order, MMD, takes hours on a large and tangled chain.
    """
    states, links = moves.shape[0], tril(moves + moves.T)
    if links.nnz > MOST_ORDERED:
        return np.arange(states)
    rows, size = np.tile(states + np.arange(links.nnz, dtype=np.int32), 2), states + links.nnz
    matrix = csc_array((rows > 0, (rows, np.append(links.row, links.col))), shape=(size, size))
    matrix += 1000 * eye_array(size, dtype=np.float32)
    lean = {"drop_tol": 1, "fill_factor": 1, "panel_size": 1, "relax": 1}
    return spilu(matrix, options={"SymmetricMode": True}, **lean).perm_c[:states]


@called
def _earlier(state: int, links: Links, tree: np.ndarray) -> np.ndarray:
    """Return the states that are linked to this one when they are eliminated.

    They lie on the paths up the elimination tree from its own earlier links. Call this for each
    state in turn, with a `tree` of three rows that start as -1.
    """
    (starts, linked), parents, last_seen, found = links, tree[0], tree[1], tree[2]
    last_seen[state], count = state, 0
    for other in linked[starts[state] : starts[state + 1]]:
        while last_seen[other] != state:
            if parents[other] < 0:
                parents[other] = state
            last_seen[other], found[count], count = state, other, count + 1
            other = parents[other]
    return found[:count]


@kernel
def entry_counts(links: Links, groups: np.ndarray, most: int) -> np.ndarray:
    """Return each state's number of entries in the factors. A group's count stops past `most`."""
    counts, totals = np.zeros(len(groups), np.int64), np.zeros(len(groups), np.int64)
    tree = np.full((3, len(groups)), -1)
    for state in range(len(groups)):
        if totals[groups[state]] <= most:
            for other in _earlier(state, links, tree):
                counts[other] += 1
                totals[groups[state]] += 1
    return counts


@called
def _unreduced(links: Links, starts: np.ndarray, moves: Moves) -> tuple[np.ndarray, np.ndarray]:
    """Lay the factors' entries out, and put the chances of the moves into them."""
    others, chances = np.empty(starts[-1], np.int32), np.full((starts[-1], 2), ZERO)
    tree, cursors = np.full((3, len(starts) - 1), -1), starts.copy()
    for state in range(len(starts) - 1):
        for other in _earlier(state, links, tree):
            others[cursors[other]] = state
            cursors[other] += 1
    for move in range(len(moves.sources)):
        source, target = moves.sources[move], moves.targets[move]
        first, second = min(source, target), max(source, target)
        entry = starts[first] + np.searchsorted(others[starts[first] : starts[first + 1]], second)
        chances[entry, OUT if source < target else IN] = moves.chances[move]
    return others, chances


@kernel
def factor(links: Links, starts: np.ndarray, moves: Moves, leaving: Moves) -> Factors:
    """Eliminate states, given their `moves` to others of their group and those `leaving` it."""
    size = len(starts) - 1
    others, chances = _unreduced(links, starts, moves)
    exits, pivots = np.full(size, ZERO), np.full(size, ZERO)
    for move in range(len(leaving.sources)):
        exits[leaving.sources[move]] = plus(exits[leaving.sources[move]], leaving.chances[move])
    tree, cursors, entry_of = np.full((3, size), -1), starts.copy(), np.empty(size, np.uint64)
    for state in range(size):
        for entry in range(starts[state], starts[state + 1]):
            entry_of[others[entry]] = entry
        for gone in _earlier(state, links, tree):  # add the paths through each eliminated state
            there = over(chances[cursors[gone], IN], pivots[gone])
            back = over(chances[cursors[gone], OUT], pivots[gone])
            exits[state] = plus(exits[state], times(there, exits[gone]))
            cursors[gone] += 1
            for onward in range(np.uint64(cursors[gone]), np.uint64(starts[gone + 1])):
                own = entry_of[np.uint32(others[onward])]
                chances[own, OUT] = plus(chances[own, OUT], times(there, chances[onward, OUT]))
                chances[own, IN] = plus(chances[own, IN], times(chances[onward, IN], back))
        pivot = exits[state] = tidy(exits[state])
        for entry in range(starts[state], starts[state + 1]):
            chances[entry, OUT] = tidy(chances[entry, OUT])
            chances[entry, IN] = tidy(chances[entry, IN])
            pivot = plus(pivot, chances[entry, OUT])
        pivots[state] = tidy(pivot)
    return Factors(starts, others, chances, pivots)


@kernel
def substitute(
    factors: Factors, side: int, spans: np.ndarray, onward: Moves, values: np.ndarray
) -> None:
    """Solve each group's equations in place, and pass its values on to the groups after it.

    A row of `spans` has the range of a group's states, and then that of its moves in `onward`. With
    `side` OUT, arrivals become visits. With IN, and moves reversed, steps become steps to the end.
    """
    starts, others, chances, pivots = factors
    for first, stop, first_move, stop_move in spans:
        for state in range(first, stop):
            value = values[state] = over(values[state], pivots[state])
            for entry in range(starts[state], starts[state + 1]):
                other = others[entry]
                values[other] = plus(values[other], times(value, chances[entry, side]))
        for state in range(stop - 1, first - 1, -1):
            later = ZERO
            for entry in range(starts[state], starts[state + 1]):
                later = plus(later, times(values[others[entry]], chances[entry, 1 - side]))
            values[state] = tidy(plus(values[state], over(later, pivots[state])))
        for move in range(first_move, stop_move):
            passed = times(values[onward.sources[move]], onward.chances[move])
            values[onward.targets[move]] = plus(values[onward.targets[move]], passed)
