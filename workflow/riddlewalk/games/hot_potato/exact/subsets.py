"""Which sets of students the sums for a large room run over, and how they are cut into pieces.

docs/methods.md has the argument. A node of the tree has decided, for some seats, whether they are
in the set B at which the walk stops, or are eliminated from the chain. Nodes with BLOCK seats
still undecided are blocks, which the kernel sums in full. Sets of seats are bit masks.
"""

from functools import lru_cache
from math import ceil

import numpy as np
from numpy import uint64

from riddlewalk.games.hot_potato.rules import Room

BLOCK = 12
# The work of one block, as `exact_seconds` measures it. It is fixed, so all machines choose alike.
BLOCK_SECONDS = 45e-6
SAMPLE = 2048  # nodes followed to estimate the size of the tree
NODES_A_PIECE = 512  # subtrees differ in size, so a piece is dealt many


class Tree:
    """The tree of sets for one room.

    Seats are renumbered by their distance from the teacher, and the nearest is decided next.
    """

    def __init__(self, room: Room) -> None:
        self.seats = room.seats
        leads = [{(seat + k) % room.seats for k, _ in row} for seat, row in enumerate(room.moves)]
        self.order = [0]
        for seat in self.order:
            self.order += sorted(leads[seat] - set(self.order))
        masks = np.zeros(64, uint64)
        for place, seat in enumerate(self.order):
            masks[place] = sum(1 << self.order.index(receiver) for receiver in leads[seat])
        # By byte of a mask and its value: all the seats that those seats pass to.
        bits = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(uint64)
        self._leads = np.bitwise_or.reduce(masks.reshape(8, 1, 8) * bits, axis=2)
        self.depth = max(0, room.students - BLOCK)
        # Nodes are rows of (eliminated, in B). The teacher is never in B.
        self.root = np.array([[1, 0]], uint64)

    def _passes_to(self, masks: np.ndarray) -> np.ndarray:
        """Return, for each set of seats, all the seats that it passes to."""
        found = np.zeros_like(masks)
        for byte in range(ceil(self.seats / 8)):
            found |= self._leads[byte][(masks >> uint64(8 * byte)).astype(np.uint8)]
        return found

    def children(self, nodes: np.ndarray) -> np.ndarray:
        """Decide one more seat of each node, both ways.

        A child in which two undecided seats cannot be reached is left out, since its terms cancel.
        """
        eliminated, stops = nodes.T
        open_seats = self._passes_to(eliminated) & ~eliminated & ~stops
        seat = open_seats & (~open_seats + uint64(1))
        more_stops = stops | seat
        reached, growing = eliminated.copy(), np.arange(len(nodes))
        while len(growing):
            before = reached[growing]
            reached[growing] = (before | self._passes_to(before)) & ~more_stops[growing]
            growing = growing[reached[growing] != before]
        alive = np.bitwise_count(reached | more_stops) >= self.seats - 1
        return np.vstack([np.c_[eliminated | seat, stops], np.c_[eliminated, more_stops][alive]])

    def blocks(self, part: int, parts: int) -> np.ndarray:
        """Return the blocks of one piece, always in the same order."""
        nodes, depth = self.root, 0
        while depth < self.depth and len(nodes) < NODES_A_PIECE * parts:
            nodes, depth = self.children(nodes), depth + 1
        nodes = _shuffled(nodes)[part - 1 :: parts]
        for _ in range(depth, self.depth):
            nodes = self.children(nodes)
        return nodes


@lru_cache(maxsize=1024)
def tree_seconds(room: Room) -> float:
    """Estimate the work of all blocks, by counting on a fixed sample of each level of the tree."""
    tree = Tree(room)
    nodes, weight = tree.root, 1.0
    for _ in range(tree.depth):
        nodes = tree.children(nodes)
        if len(nodes) > SAMPLE:
            nodes, weight = _shuffled(nodes)[:SAMPLE], weight * len(nodes) / SAMPLE
    return weight * len(nodes) * BLOCK_SECONDS


def _shuffled(nodes: np.ndarray) -> np.ndarray:
    # numpy promises that RandomState's stream never changes.
    return nodes[np.random.RandomState(len(nodes)).permutation(len(nodes))]
