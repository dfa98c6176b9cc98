"""Rankings by scoring every placement, for the rules under which no bound applies."""

from math import comb

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from riddlewalk.games.board.exact.chain import chain, miss_weights
from riddlewalk.games.board.exact.plain import landings
from riddlewalk.games.board.rules import Board, Placement

MOST_SPAN = 4000  # spaces in the matrix of landings


def reach(board: Board, min_gap: int) -> tuple[int, int]:
    """Return the longest gap that a listed placement can have, and so its furthest space."""
    if not board.is_straight:
        return board.length, board.length
    # As in the search: a longer gap can be closed up, with no change in value, to fill the list.
    memory = landings(board.die.moving, min(board.length, MOST_SPAN + 1)).memory
    gap = max(memory, min_gap) + board.listed * board.die.period
    return gap, min(board.length, board.coins * gap)


def counted_seconds(board: Board) -> float:
    """Return the work of a board's rankings. It is counted and not timed, so all machines agree."""
    coins, nanoseconds = board.coins, 0
    for min_gap in board.min_gaps:
        gap, span = reach(board, min_gap)
        spare = span - (coins - 1) * (min_gap - 1) - coins
        ways = [
            min(comb(spare + n, n), gap * (gap - min_gap + 1) ** max(0, n - 1))
            for n in range(coins + 1)
        ]
        for n in range(1, coins):
            sets = sum(comb(n - 1, left_out) for left_out in range(board.needed(coins)))
            spaces = ways[n + 1] * min(coins - n, 3) + ways[n] * (coins - n) * min_gap
            nanoseconds += sets * (n + 4) * (25 * ways[n] + spaces // 3)
        nanoseconds += ways[coins]
    return min(nanoseconds, 10**200) / 1e9


def leaders(board: Board, min_gap: int) -> dict[str, list[tuple[int, Placement]]]:
    """Return the best and the worst placements, each with a score that is equal for equal ranks."""
    from riddlewalk.games.board.exact.scoring_kernel import score_all

    gap, span = reach(board, min_gap)
    if board.is_straight:
        u = landings(board.die.moving, span).floats(span + 1)
        forward = sliding_window_view(np.append(np.zeros(span), u), span + 1)[::-1]
    else:
        forward = chain(board).landings
    need = board.needed(board.coins)
    # Each set of the first coins that leaves out fewer than `need`: its last coin, its size, and
    # the set without that coin. Set 0 is empty.
    sets = [(-1, 0, 0)]
    for coin in range(board.coins - 1):
        sets += [(coin, size + 1, at) for at, (_, size, _) in enumerate(sets) if coin - size < need]
    weights = np.array(miss_weights(board.coins, need), float)
    forward = np.ascontiguousarray(forward)
    scores, placements = score_all(forward, np.array(sets), weights, (min_gap, gap), board.listed)
    found: dict[str, list[tuple[int, Placement]]] = {"best": [], "worst": []}
    for side, row in np.argwhere(scores < np.inf):
        entry = int(scores[side, row]), tuple(placements[side, row].tolist())
        found["worst" if side else "best"].append(entry)
    return found
