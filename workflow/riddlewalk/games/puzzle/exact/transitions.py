"""The moves of the listed states as arrays, and what follows from them without a solve."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from riddlewalk.chance.bins import bin_of
from riddlewalk.games.puzzle.chain.listing import Listing
from riddlewalk.games.puzzle.chain.rules import whole
from riddlewalk.games.puzzle.errors import mistake, shown
from riddlewalk.games.puzzle.exact import wide

LENGTHS_BUDGET = 1e9  # moves applied, over all steps
STILL_PLAYING = 1e-13  # the chance of a game that is longer than all the lengths worked out


class Moves(NamedTuple):
    sources: np.ndarray
    targets: np.ndarray
    chances: np.ndarray  # wide numbers

    def at(self, places: np.ndarray) -> "Moves":
        return Moves(self.sources[places], self.targets[places], self.chances[places])


class Transitions:
    """A chain that is sure to end, or to leave its listed states. Any other is refused."""

    def __init__(self, listing: Listing) -> None:
        self.size, targets = listing.listed, np.array(listing.targets)
        shared = np.fromiter((c for each in listing.weights for c in _chances(each)), complex)
        counts, places = listing.spread([len(weights) for weights in listing.weights])
        sources = np.repeat(np.arange(self.size, dtype=np.int32), counts)
        stays = (targets >= 0) & (targets < self.size)
        self.moves = Moves(sources[stays], targets[stays], shared[places[stays]])
        # An ending's target is its outcome's number. Those to unlisted states have one more.
        self.beyond = len(listing.outcomes)
        ends = np.where(targets[~stays] < 0, ~targets[~stays], self.beyond)
        self.endings = Moves(sources[~stays], ends, shared[places[~stays]])
        # A group is strongly connected. scipy numbers the last groups first.
        _, labels = connected_components(self.matrix(self.moves.targets >= 0), connection="strong")
        self.groups = groups = labels.max() - labels
        self.is_crossing = groups[self.moves.sources] != groups[self.moves.targets]
        exits = np.append(self.moves.sources[self.is_crossing], self.endings.sources)
        if (trapped := np.flatnonzero(~np.isin(groups, groups[exits]))).size:
            raise mistake(
                f"no ending can be reached from the state {shown(listing.states[trapped[0]])}, so a"
                " game might never end. Add a move that leads on, or an outcome."
            )

    def matrix(self, values: np.ndarray) -> csr_array:
        """Return the matrix that has these values in the places of the moves."""
        return csr_array((values, self.moves[:2]), shape=(self.size, self.size))

    def likeliest_escape(self) -> float:
        """Return log2 of the chance of the likeliest path out of the listed states."""
        bits = dijkstra(self.matrix(np.abs(_log2(self.moves.chances))), indices=0)
        sources, targets, chances = self.endings
        leaves = targets == self.beyond
        return np.max(_log2(chances[leaves]) - bits[sources[leaves]], initial=-np.inf)

    def lengths(self, mean: float) -> tuple[list[float], float] | None:
        """Return the chance of each bin of lengths and of all longer ones, if the budget allows."""
        most = int(LENGTHS_BUDGET / (len(self.moves.sources) + self.size + 10_000))
        if most < 10 * mean:
            return None
        step = csr_array(self.matrix(wide.floats(self.moves.chances)).T)
        away = np.bincount(self.endings.sources, wide.floats(self.endings.chances), self.size)
        state, exits, ended = np.eye(1, self.size)[0], np.flatnonzero(away), []
        for _ in range(most):
            ended.append(np.sum(state[exits] * away[exits]))
            state = step @ state
            if ended[-1] < 10 * STILL_PLAYING and (playing := state.sum()) < STILL_PLAYING:
                by_length = np.trim_zeros(np.array(ended), "b")
                return np.bincount(bin_of(np.arange(len(by_length))), by_length).tolist(), playing
        return None


def _chances(weights: tuple[float, ...]) -> list[complex]:
    total = sum(numbers := whole(weights))
    return [wide.ratio(number, total) for number in numbers]


def _log2(numbers: np.ndarray) -> np.ndarray:
    return np.log2(numbers.real) + wide.BITS * numbers.imag
