"""The true best and worst placements over the whole board, by branch and bound."""

from bisect import insort

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.board.exact.fronts import Walk, against, fronts
from riddlewalk.games.board.exact.plain import landings, rounded
from riddlewalk.games.board.rules import Board, Placement

SIGNS = {"best": 1, "worst": -1}
UNITS = 10**12

# Work is counted, in units of about a nanosecond, and not timed: a slow machine refuses no more.
BUDGET = 10e9
MOST_OPEN = 3_000_000  # candidate spaces held at once, over all coins


def leaders(board: Board, min_gap: int) -> dict[str, list[tuple[int, Placement]]]:
    """Return the best and the worst placements, each with a score that is equal for equal ranks."""
    return {objective: _Search(board, objective, min_gap).run() for objective in SIGNS}


class _Search:
    """The search for one ranking, which keeps the `listed` lowest pairs of score and placement.

    A score is the chance of missing every coin, in UNITS, and is negated for the worst placements.
    """

    def __init__(self, board: Board, objective: str, min_gap: int) -> None:
        self.board, self.objective, self.min_gap = board, objective, min_gap
        self.sign, die = SIGNS[objective], board.die.moving
        self.landings = landings(die, board.length)
        # A longer gap can be closed up `listed` times with no change in value, and each of those
        # placements sorts first.
        enough = max(self.landings.memory, min_gap) + board.listed * die.period
        self.max_gap = min(enough, board.length)
        self.walk = Walk(die, self.landings.floats(2 * self.max_gap + 1))
        # Each coin takes two sums of `width` non-negative terms, so errors stay relative.
        self.error = (board.coins + 1) * (2 * self.walk.width + 8) * 2.0**-53
        self.found: list[tuple[int, Placement]] = []
        self.work = 0.0

    def run(self) -> list[tuple[int, Placement]]:
        if self.board.coins * self.max_gap > MOST_OPEN:
            raise self._too_big()
        gaps = range(self.min_gap, self.max_gap + 1)
        self.fronts = fronts(self.walk, self.sign, self.board.coins, gaps)
        self._extend((), self.walk.start)
        return self.found

    def _extend(self, placed: Placement, head: np.ndarray) -> None:
        """Try each space for the next coin, most promising first, until none can enter the list."""
        m, left = self.walk.width, self.board.coins - len(placed)
        last, least = (placed[-1], self.min_gap) if placed else (0, 1)
        room = self.board.length - last
        gaps = slice(least, 1 + min(self.max_gap, room - (left - 1) * self.min_gap))
        spaces = min(room, 2 * self.max_gap)
        self._charge(60_000 + spaces * (40 + m / 4))
        onward, unhit = self.walk.onward(head, spaces)
        lowest, highest = self._scores(onward, unhit, left, gaps)
        for index in np.argsort(lowest, kind="stable"):
            gap, score = least + int(index), int(lowest[index])
            placement = (*placed, last + gap)
            if len(self.found) == self.board.listed and (score, placement) > self.found[-1]:
                break
            if left > 1:
                self._extend(placement, np.append(onward[gap : gap + m - 1], 0))
                continue
            self._charge(5_000)
            if highest[index] > score:  # floats cannot say how it rounds
                self._charge(20_000 * self.board.coins)
                score = self.sign * (UNITS - rounded(self.landings.survival(placement)))
            insort(self.found, (score, placement))
            del self.found[self.board.listed :]

    def _scores(
        self, onward: np.ndarray, unhit: float, left: int, gaps: slice
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return, for each gap to the next coin, a score that no way of placing the rest can beat.

        Floats leave its last unit in doubt, so both its lowest and its highest value are given.
        """
        m = self.walk.width
        landing = onward[m - 1 :]
        blur: float | np.ndarray = self.error * unhit
        if left == 1:
            bounds = self.sign * (unhit - landing[gaps])
        elif left == 2:
            bounds = self._best_of_last_two(landing, unhit, gaps)
        else:
            front = self.fronts[left - 1]
            self._charge((gaps.stop - gaps.start) * (len(front) + 8) * (1 + m / 8))
            bounds = against(front, onward[gaps.start : gaps.stop + m - 1])
            if self.sign > 0:  # no later coin adds more than the likeliest later space
                likeliest = np.maximum.accumulate(landing[::-1])[::-1][self.min_gap :][gaps]
                union = unhit - landing[gaps] - (left - 1) * likeliest
                bounds = np.maximum(bounds, union - left * blur)
            blur = self.error * np.abs(bounds)
        units, slack = bounds * UNITS, blur * UNITS + 1e-7
        return np.ceil(units - slack - 0.5), np.floor(units + slack + 0.5)

    def _best_of_last_two(self, landing: np.ndarray, unhit: float, gaps: slice) -> np.ndarray:
        """Return, for each space of the last coin but one, the best score with any last coin."""
        reach = min(self.max_gap, len(landing) - (gaps.start + gaps.stop) / 2)
        self._charge(2 * (gaps.stop - gaps.start) * reach)
        gain = self.sign * landing
        on_board = np.concatenate([gain, np.full(self.max_gap, -np.inf)])
        later = sliding_window_view(on_board, self.max_gap + 1)
        best = []
        rows = 1 + 30_000 // self.max_gap  # as many as stay in the processor's cache
        for first in range(gaps.start, gaps.stop, rows):
            here = slice(first, min(first + rows, gaps.stop))
            further = slice(self.min_gap, min(self.max_gap + 1, len(landing) - first))
            both = np.multiply.outer(gain[here], self.walk.u[further])
            best.append(np.subtract(later[here, further], both, out=both).max(axis=1))
        return self.sign * unhit - gain[gaps] - np.concatenate(best)

    def _charge(self, work: float) -> None:
        """Count some work, and refuse the board once the budget is spent."""
        self.work += work
        if self.work > BUDGET:
            raise self._too_big()

    def _too_big(self) -> RiddlewalkError:
        board = self.board
        return RiddlewalkError(
            f"The search for the {self.objective} placements of {board.coins} coins, with the die "
            f"{board.die} and a gap of {self.min_gap} on {board.length:,} spaces, is too big to "
            "prove.\nLower `coins` (it matters most), `board_length` or `top`, or use a smaller "
            "`die`. To score placements of your own, set `coins: 1` and `placements`."
        )
