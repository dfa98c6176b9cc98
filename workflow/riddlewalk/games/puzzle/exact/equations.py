"""Solve a chain's equations, one strongly connected group of states after another.

A game never comes back to a group that it has left, so each group can be solved alone: by
elimination if its factors fit, and otherwise by iteration.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import connected_components

from riddlewalk.games.puzzle.exact import elimination, wide
from riddlewalk.games.puzzle.exact.iteration import iterate
from riddlewalk.games.puzzle.exact.transitions import Moves, Transitions

MOST_ENTRIES = 28_000_000  # in all groups' factors, at 36 bytes each
QUICK_WORK = 10_000  # updates for each move of a group. With more, iteration is tried first
SMALL_GROUP = 16  # states, for which any order of elimination will do


class Equations:
    """Inside, states are renumbered: by their groups, and in each in the order of elimination."""

    def __init__(self, chain: Transitions) -> None:
        self.chain = chain
        sources, targets, _ = chain.moves
        _, labels = connected_components(chain.matrix(targets >= 0), connection="strong")
        groups = labels.max() - labels  # scipy numbers the last groups first
        assert (groups[sources] <= groups[targets]).all()
        self.is_inner = (groups[sources] == groups[targets]) & (sources != targets)
        large = np.flatnonzero(np.bincount(groups)[groups] > SMALL_GROUP)
        ranks = np.zeros(chain.size)
        ranks[large] = elimination.ranks(chain.matrix(self.is_inner)[large][:, large])
        self.order = np.lexsort((ranks, groups))
        self.numbers, self.groups = np.argsort(self.order).astype(np.int32), groups[self.order]
        self.bounds = np.append(0, np.bincount(groups).cumsum())

        links = self._links(self._moves(self.is_inner))
        self.counts = elimination.entry_counts(links, self.groups, MOST_ENTRIES)
        entries = np.bincount(self.groups, self.counts)
        smallest_first = np.argsort(entries, kind="stable")
        self.fits = np.empty(len(entries), bool)
        self.fits[smallest_first] = entries[smallest_first].cumsum() <= MOST_ENTRIES
        budgets = QUICK_WORK * np.bincount(groups[sources], minlength=len(entries))
        self.is_quick = self.fits & (np.bincount(self.groups, self.counts**2) <= budgets)
        self.eliminate(self.is_quick)

    def eliminate(self, chosen: np.ndarray) -> None:
        """Factor the groups for which `chosen` is true. The others are left to iteration."""
        self.iterated, is_chosen = ~chosen, chosen[self.groups]
        sources, targets, _ = self.chain.moves
        is_factored = is_chosen[self.numbers[sources]]
        inner = self._moves(self.is_inner & is_factored)
        crossing = self._moves(~self.is_inner & is_factored & (sources != targets))
        endings = self.chain.endings._replace(sources=self.numbers[self.chain.endings.sources])
        is_ours = is_chosen[endings.sources]
        leaving = Moves(*(np.append(a, b[is_ours]) for a, b in zip(crossing, endings, strict=True)))
        starts = np.append(0, (self.counts * is_chosen).cumsum())
        self.factors = elimination.factor(self._links(inner), starts, inner, leaving)

    def visits(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Return the mean visits to each state, and bounds on iteration's errors, as wide numbers.

        None means that iteration has failed.
        """
        return self._solved(np.where(self.order == 0, wide.ONE, wide.ZERO), elimination.OUT)

    def most_steps_left(self) -> float:
        """Return the greatest mean number of steps from any state to the end, or more."""
        found = self._solved(np.full(self.chain.size, wide.ONE), elimination.IN)
        return float(sum(wide.floats(each).max() for each in found)) if found else np.inf

    def _solved(self, values: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray] | None:
        onward = self._moves(~self.is_inner & np.not_equal(*self.chain.moves[:2]))
        groups = np.arange(len(self.iterated))
        if side == elimination.IN:
            onward, groups = Moves(onward.targets, onward.sources, onward.chances), groups[::-1]
        by_source = np.argsort(onward.sources, kind="stable")
        onward = Moves(*(part[by_source] for part in onward))
        firsts = np.searchsorted(onward.sources, self.bounds)
        spans = np.c_[self.bounds[:-1], self.bounds[1:], firsts[:-1], firsts[1:]]
        errors = np.full(len(values), wide.ZERO)
        for run in filter(len, np.split(groups, np.flatnonzero(self.iterated[groups]))):
            if self.iterated[run[0]]:
                states = slice(*spans[run[0], :2])
                matrix, widths = self._matrix(self.order[states])
                matrix = csr_array(matrix.T if side == elimination.OUT else matrix)
                if not (found := iterate(matrix, widths, values[states], errors[states])):
                    return None
                values[states], errors[states] = found
            for each in (values, errors):
                elimination.substitute(self.factors, side, spans[run], onward, each)
        return values[self.numbers], errors[self.numbers]

    def _matrix(self, states: np.ndarray) -> tuple[csr_array, np.ndarray]:
        """Return D − Q for one group, and the number of moves that add up to each entry of D."""
        moves, endings, size = self.chain.moves, self.chain.endings, self.chain.size
        chances = wide.floats(moves.chances) * (moves.sources != moves.targets)
        sources = np.append(moves.sources, endings.sources)
        onward = np.bincount(sources, np.append(chances, wide.floats(endings.chances)), size)
        matrix = diags_array(onward[states]) - self.chain.matrix(chances)[states][:, states]
        return matrix, np.bincount(sources)[states]

    def _moves(self, chosen: np.ndarray) -> Moves:
        sources, targets, chances = (part[chosen] for part in self.chain.moves)
        return Moves(self.numbers[sources], self.numbers[targets], chances)

    def _links(self, moves: Moves) -> elimination.Links:
        pairs = np.maximum(moves.sources, moves.targets), np.minimum(moves.sources, moves.targets)
        links = csr_array((pairs[0] >= 0, pairs), shape=(self.chain.size, self.chain.size))
        return links.indptr.astype(np.int64), links.indices.astype(np.int64)
