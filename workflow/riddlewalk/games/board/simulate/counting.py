"""Walk the board many times and count the landings and survivals."""

from collections.abc import Sequence

import numpy as np

from riddlewalk.chance.dealing import cut_points, outcome_by_byte
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.board.rules.board import Board, Placement
from riddlewalk.games.board.simulate import kernel


def count(
    board: Board, placements: Sequence[Placement], seed: int, games: range
) -> dict[str, np.ndarray]:
    """Landings and lowest rolls by space, and survivals by placement, for walks in one block."""
    faces, cuts = np.array(board.die.faces), cut_points(board.die.weights)
    outcomes = outcome_by_byte(cuts)
    counts = {
        "landings": np.zeros(board.horizon + 1, np.int64),
        "lowest_rolls": np.zeros(board.horizon + 1, np.int64),
        "survivals": np.zeros(len(placements), np.int64),
    }
    kernel.walk(
        deal(seed, board.die.pairs, games.start, games.stop),
        np.where(outcomes < 0, outcomes, faces[outcomes]),
        faces,
        np.array(cuts, np.uint64),
        np.array([coin for placement in placements for coin in placement]),
        np.cumsum([0, *map(len, placements)]),
        *counts.values(),
    )
    return counts
