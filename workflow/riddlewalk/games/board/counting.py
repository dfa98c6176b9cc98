"""Walk the board many times and count the landings and survivals."""

from collections.abc import Sequence

import numpy as np

from riddlewalk.chance.batches import Counts
from riddlewalk.chance.dealing import cut_points, outcome_by_byte
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.board import simulate as kernel
from riddlewalk.games.board.rules import Board, Placement
from riddlewalk.games.track.rules import OVERSHOOTS


def count(board: Board, placements: Sequence[Placement], seed: int, games: range) -> Counts:
    """Landings by space and survivals by placement; and the lowest rolls by space, or all rolls."""
    faces, cuts = np.array(board.die.faces), cut_points(board.die.weights)
    outcomes = outcome_by_byte(cuts)
    dealt = deal(seed, board.stream_key(), games.start, games.stop)
    die = np.where(outcomes < 0, outcomes, faces[outcomes]), faces, np.array(cuts, np.uint64)
    coins = np.array([coin for placement in placements for coin in placement])
    starts = np.cumsum([0, *map(len, placements)])
    scoring = coins, starts, np.array([board.needed(len(placement)) for placement in placements])
    landings, survivals = np.zeros(board.horizon + 1, np.int64), np.zeros(len(placements), np.int64)
    if board.is_straight and faces[0]:
        lowest_rolls = np.zeros_like(landings)
        kernel.walk(dealt, *die, *scoring, landings, lowest_rolls, survivals)
        return {"landings": landings, "lowest_rolls": lowest_rolls, "survivals": survivals}
    stop = min(board.length, max(board.horizon, int(coins.max())))
    onward = np.arange(stop + faces[-1])
    for start, end in board.jumps:
        onward[start] = end
    track = onward, stop, OVERSHOOTS.index(board.overshoot)
    rolls = kernel.wander(dealt, *die, *scoring, *track, landings, survivals)
    return {"landings": landings, "rolls": np.array([rolls]), "survivals": survivals}
