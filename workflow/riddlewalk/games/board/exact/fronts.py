"""Bounds on what the coins still to be placed can do. docs/methods.md has the argument.

Cut a placement at one of its coins. With m the highest face, the head is summed up by m numbers:
the chance of standing on each of the m spaces that end at that coin, with no coin hit. The tail
is summed up by m more: the chance, from each of those spaces, of jumping the coin and missing
all later ones. The chance of missing every coin is the dot product of the two.

Tails are kept multiplied by `sign`, 1 for the best placements and −1 for the worst, so that
lower is always better. A front is a set of vectors such that every tail is at or above one of them.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from riddlewalk.games.track.rules import Die

CANDIDATES = 3_000_000  # numbers held while one front is built
MOST = 400  # vectors in a front
LOOSENESS = 0.25  # see `_thin`


class Walk:
    """Carries a head forward, to the spaces where the next coin could go."""

    def __init__(self, die: Die, u: np.ndarray) -> None:
        self.width = m = die.faces[-1]
        self.u = u
        chance = np.zeros(2 * m + 1)
        chance[list(die.faces)] = [weight / die.total for weight in die.weights]
        # jump[i, j]: from the head's space i to the space j + 1 past the coin
        self.jump = chance[np.arange(m, 0, -1)[:, None] + np.arange(m)]
        self.start = np.eye(1, m, m - 1)[0]

    def onward(self, head: np.ndarray, spaces: int) -> tuple[np.ndarray, float]:
        """Return the head continued over more spaces, and the chance that no coin has been hit."""
        entry = head @ self.jump
        return np.concatenate([head, np.convolve(entry, self.u[:spaces])[:spaces]]), entry.sum()


def against(front: np.ndarray, onward: np.ndarray) -> np.ndarray:
    """Return, for each head along `onward`, its lowest dot product with the front."""
    if len(front) == 1:
        return np.correlate(onward, front[0])
    heads = np.ascontiguousarray(sliding_window_view(onward, front.shape[1]))
    return (heads @ front.T).min(axis=1)


def fronts(walk: Walk, sign: int, coins: int, gaps: range) -> list[np.ndarray]:
    """Return a front for the tails of one coin, for those of two, and so on up to `coins`."""
    m = walk.width
    front = sign * walk.jump.sum(axis=1)[None, :]
    front[:, -1] = 0  # nobody stands on the coin without hitting it
    found = [front]
    most = min(MOST, CANDIDATES // (m * len(gaps))) if gaps and coins > 2 else 0
    if most < 4:  # more coins miss less often than one, and never less often than 0
        return found + [np.minimum(front, 0)] * (coins - 1)
    onward = np.array([walk.onward(head, gaps[-1])[0] for head in np.eye(m)])
    # The effort is about the nanoseconds for a front. The more coins, the more a tight bound saves.
    effort = min(1.5e8 * (coins - 2) ** 2, 6e9 / coins)
    for _ in range(coins - 1):
        tails = np.concatenate([found[-1] @ onward[:, gap : gap + m].T for gap in gaps])
        tails[:, -1] = 0
        found.append(_thin(tails, most, effort))
    return found


def _thin(tails: np.ndarray, most: int, effort: float) -> np.ndarray:
    """Return at most `most` vectors, with every tail at or above one of them.

    The most promising tail that is left absorbs each one that it beats in every place. It also
    absorbs those that it nearly beats, and is lowered to match. The further it is behind the
    leader, the more counts as nearly: bounds stay tight where the winners are. When room or
    effort runs out, one last vector absorbs all the rest.
    """
    scores = tails.mean(axis=1)
    tails, leader = tails[np.argsort(scores, kind="stable")], scores.min()
    front: list[np.ndarray] = []
    places, left = tails.T.copy(), np.ones(len(tails), bool)  # numpy is quickest along long rows
    while (count := np.count_nonzero(left)) and len(front) < most - 1 and effort > 0:
        effort -= 20_000 + count * (40 + 2 * len(places))
        if count < 0.7 * len(left):
            tails = tails[left]
            places, left = tails.T.copy(), np.ones(count, bool)
        first = tails[left.argmax()]
        allowance = LOOSENESS * max(0, first.mean() - leader) + 1e-15 * abs(leader)
        absorbed = np.flatnonzero(left & (places >= (first - allowance)[:, None]).all(axis=0))
        front.append(tails[absorbed].min(axis=0))
        left[absorbed] = False
    return np.array([*front, tails[left].min(axis=0)] if count else front)
