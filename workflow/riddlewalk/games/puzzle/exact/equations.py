"""Solve a chain's equations, one strongly connected group of states after another.

A game never comes back to a group that it has left, so each group can be solved alone: by
elimination if its factors fit, and otherwise by iteration.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

from riddlewalk.games.puzzle.exact import elimination, wide
from riddlewalk.games.puzzle.exact.iteration import iterate
from riddlewalk.games.puzzle.exact.transitions import Moves, Transitions

MOST_ENTRIES = 28_000_000  # in all groups' factors, at 36 bytes each
QUICK_WORK = 10_000  # updates for each move of a group. With more, iteration is tried first
SMALL_GROUP = 16  # states, for which any order of elimination will do


class Equations:
    """Inside, states are renumbered: by their groups, and in each in the order of elimination."""

    def __init__(self, chain: Transitions) -> None:
        self.size, (sources, targets, chances) = chain.size, chain.moves
        groups, is_crossing = chain.groups, chain.is_crossing
        assert (groups[sources] <= groups[targets]).all()
        is_inner = ~is_crossing & (sources != targets)  # a move that stays put needs no entry
        ranks = np.zeros(self.size)
        if (large := np.flatnonzero(np.bincount(groups)[groups] > SMALL_GROUP)).size:
            ranks[large] = elimination.ranks(chain.matrix(is_inner)[large][:, large])
        order = np.lexsort((ranks, groups))
        self.numbers, self.groups = np.argsort(order).astype(np.int32), groups[order]
        self.bounds = np.append(0, np.bincount(groups).cumsum())
        moves = Moves(self.numbers[sources], self.numbers[targets], chances)
        self.inner, self.crossing = moves.at(is_inner), moves.at(is_crossing)
        endings = chain.endings._replace(sources=self.numbers[chain.endings.sources])
        self.leaving = Moves(*map(np.append, self.crossing, endings))

        self.counts = elimination.entry_counts(self._links(self.inner), self.groups, MOST_ENTRIES)
        entries = np.bincount(self.groups, self.counts)
        smallest_first = np.argsort(entries, kind="stable")
        self.fits = (entries[smallest_first].cumsum() <= MOST_ENTRIES)[np.argsort(smallest_first)]
        budgets = QUICK_WORK * np.bincount(groups[sources], minlength=len(entries))
        self.eliminate(self.fits & (np.bincount(self.groups, self.counts**2) <= budgets))

    def eliminate(self, chosen: np.ndarray) -> None:
        """Factor the groups for which `chosen` is true. The others are left to iteration."""
        self.iterated, is_chosen = ~chosen, chosen[self.groups]
        inner = self.inner if chosen.all() else self.inner.at(is_chosen[self.inner.sources])
        starts = np.append(0, (self.counts * is_chosen).cumsum())
        self.factors = elimination.factor(self._links(inner), starts, inner, self.leaving)
        self.factors.pivots[~is_chosen] = wide.ONE  # so that substitution only passes values on

    def visits(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Return the mean visits to each state, and bounds on iteration's errors, as wide numbers.

        None means that iteration has failed.
        """
        arrivals = np.append(wide.ONE, np.full(self.size - 1, wide.ZERO))  # state 0 is still first
        return self._solved(arrivals, elimination.OUT)

    def most_steps_left(self) -> float:
        """Return the greatest mean number of steps from any state to the end, or more."""
        found = self._solved(np.full(self.size, wide.ONE), elimination.IN)
        return sum(float(wide.floats(each).max()) for each in found) if found else np.inf

    def _solved(self, values: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray] | None:
        """Solve for visits, from the first group on, or for steps left, from the last one back."""
        onward, groups = self.crossing, np.arange(len(self.iterated))
        if side == elimination.IN:
            onward, groups = Moves(onward.targets, onward.sources, onward.chances), groups[::-1]
        onward = onward.at(np.argsort(onward.sources, kind="stable"))
        firsts = np.searchsorted(onward.sources, self.bounds)
        spans = np.c_[self.bounds[:-1], self.bounds[1:], firsts[:-1], firsts[1:]]
        errors = np.full(self.size, wide.ZERO)
        for run in filter(len, np.split(groups, np.flatnonzero(self.iterated[groups]))):
            if self.iterated[run[0]]:
                states = slice(*spans[run[0], :2])
                if not (
                    found := iterate(*self._matrix(states, side), values[states], errors[states])
                ):
                    return None
                values[states], errors[states] = found
            for each in (values, errors):
                elimination.substitute(self.factors, side, spans[run], onward, each)
        return values[self.numbers], errors[self.numbers]

    def _matrix(self, states: slice, side: int) -> tuple[csr_array, np.ndarray]:
        """Return D − Q for one group, and the number of moves that add up to each entry of D."""
        sources, _, chances = map(np.append, self.inner, self.leaving)
        moves = csr_array((wide.floats(self.inner.chances), self.inner[:2]), (self.size, self.size))
        onward, widths = np.bincount(sources, wide.floats(chances)), np.bincount(sources)
        matrix = diags_array(onward[states]) - moves[states, states]
        return csr_array(matrix.T if side == elimination.OUT else matrix), widths[states]

    def _links(self, moves: Moves) -> elimination.Links:
        pairs = np.maximum(moves.sources, moves.targets), np.minimum(moves.sources, moves.targets)
        links = csr_array((pairs[0] >= 0, pairs), (self.size, self.size))
        return links.indptr.astype(np.int64), links.indices.astype(np.int64)
