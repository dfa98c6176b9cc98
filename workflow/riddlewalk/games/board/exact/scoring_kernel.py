"""Score every placement, in order, from the chain's fundamental matrix.

For each set of the coins placed so far, it keeps that matrix as it would be if those coins ended
the game: only its diagonal, its row from the start, and the rows and columns that it was reduced
by. One more coin is a Schur complement of these. The last coin then costs a few operations a space.
"""

import numpy as np
from numpy import uint64

from riddlewalk.chance.compiling import inlined, kernel

UNITS = 1e12
# Each set has six vectors, by space. ARRIVALS is the mean landings there from the start, and
# RETURNS those from the space itself. MISSES is the chance from there of missing the set, and GAIN
# is what a coin there takes off that chance from the start. ROW and COLUMN are its last coin's.
ARRIVALS, RETURNS, MISSES, GAIN, ROW, COLUMN = range(6)


@kernel
def score_all(
    forward: np.ndarray, sets: np.ndarray, weights: np.ndarray, gaps: tuple[int, int], listed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the scores and the placements of the best list and the worst, lowest score first.

    A score is the chance of failing in UNITS, and is negated in the worst list. `forward` is the
    fundamental matrix, and `gaps` the least and the most between two coins. scoring.py describes
    `sets` and `weights`.
    """
    coins, span, (min_gap, max_gap) = len(weights) - 1, len(forward) - 1, gaps
    scores, placements = np.full((2, listed), np.inf), np.zeros((2, listed, coins), np.int64)
    backward = forward.T.copy()  # so that a column is as quick to read as a row
    vectors, missing = np.zeros((len(sets), 6, span + 1)), np.ones(len(sets))
    for space in range(span + 1):  # Set 0 has no coins.
        vectors[0, ARRIVALS, space] = forward[0, space]
        vectors[0, RETURNS, space] = forward[space, space]
        vectors[0, MISSES, space] = 1
        vectors[0, GAIN, space] = forward[0, space] / forward[space, space]
    firsts = np.searchsorted(sets[:, 0].copy(), np.arange(coins + 1))
    placed, failing = np.zeros(coins, np.int64), np.zeros(span + 1)
    coin = 0
    while coin >= 0:
        before = placed[coin - 1] if coin else 0
        first = max(placed[coin] + 1, before + (min_gap if coin else 1))
        last = min(before + max_gap, span - (coins - 1 - coin) * min_gap)
        # Score every space for the last coin at once.
        if coin == coins - 1:
            spaces = range(uint64(first), uint64(last + 1))
            for space in spaces:
                failing[space] = 0
            for index in range(len(sets)):
                with_it, without = weights[sets[index, 1] + 1], weights[sets[index, 1]]
                if with_it:
                    either = (with_it + without) * missing[index]
                    for space in spaces:
                        failing[space] += either - with_it * vectors[index, GAIN, space]
            # Only a value that rounds past the last of a list can enter it.
            low, high, entering = (scores[0, -1] - 0.49) / UNITS, (0.49 - scores[1, -1]) / UNITS, 0
            for space in spaces:
                entering += (failing[space] < low) | (failing[space] > high)
            if entering:
                for space in spaces:
                    placed[coin] = space
                    _enter(failing[space], placed, scores, placements)
        # If this coin has no space left to try, go back to the one before.
        if coin == coins - 1 or first > last:
            placed[coin] = 0
            coin -= 1
            continue
        # Move this coin on, and work out each set of which it is the last.
        placed[coin] = first
        spaces = range(
            uint64(first + min_gap), uint64(min(span, first + (coins - 1 - coin) * max_gap) + 1)
        )
        for index in range(firsts[coin], firsts[coin + 1]):
            # Find its row and column, as the set's earlier coins have left them.
            parent = earlier = sets[index, 2]
            for space in spaces:
                vectors[index, ROW, space] = forward[first, space]
                vectors[index, COLUMN, space] = backward[first, space]
            while earlier:
                down, across = vectors[earlier, COLUMN, first], vectors[earlier, ROW, first]
                for space in spaces:
                    vectors[index, ROW, space] -= down * vectors[earlier, ROW, space]
                for space in spaces:
                    vectors[index, COLUMN, space] -= across * vectors[earlier, COLUMN, space]
                earlier = sets[earlier, 2]
            # Make it end the game.
            share, arrivals = 1 / vectors[parent, RETURNS, first], vectors[parent, ARRIVALS, first]
            misses = vectors[parent, MISSES, first] * share
            missing[index] = missing[parent] - vectors[parent, GAIN, first]
            for space in spaces:
                row, column = vectors[index, ROW, space] * share, vectors[index, COLUMN, space]
                arriving = vectors[parent, ARRIVALS, space] - arrivals * row
                returning = vectors[parent, RETURNS, space] - column * row
                escaping = vectors[parent, MISSES, space] - column * misses
                vectors[index, ARRIVALS, space] = arriving
                vectors[index, RETURNS, space] = returning
                vectors[index, MISSES, space], vectors[index, ROW, space] = escaping, row
                vectors[index, GAIN, space] = arriving * escaping / returning
        coin += 1
    return scores, placements


@inlined
def _enter(failing: float, placed: np.ndarray, scores: np.ndarray, placements: np.ndarray) -> None:
    """Insert a placement in each list where it belongs. Of equal scores, the first stays ahead."""
    # Rounding twice makes a value that is truly halfway exactly so, whatever its noise.
    units = np.rint(np.rint(failing * UNITS * 100) / 100)
    for side in range(2):
        score, row = (-units if side else units), scores.shape[1] - 1
        if score < scores[side, row]:
            while row and scores[side, row - 1] > score:
                scores[side, row] = scores[side, row - 1]
                for coin in range(len(placed)):
                    placements[side, row, coin] = placements[side, row - 1, coin]
                row -= 1
            scores[side, row] = score
            for coin in range(len(placed)):
                placements[side, row, coin] = placed[coin]
