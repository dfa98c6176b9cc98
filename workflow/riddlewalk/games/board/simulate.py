"""Walk the board roll by roll. Each space keeps one bit for each of 64 walks, set on landing.

Both loops spell out the look-up of a roll. With a shared helper, walks take ten times as long.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64

from riddlewalk.chance.batches import Counts, Simulator
from riddlewalk.chance.compiling import called, inlined, kernel
from riddlewalk.chance.dealing import cut_points, outcome_table
from riddlewalk.chance.sfc64 import deal, next_word, ones, opening, settle
from riddlewalk.games.board.rules import Board, Placement
from riddlewalk.games.track.rules import STAYS


class Rolls(NamedTuple):
    """A die, as arrays for the kernels."""

    by_byte: np.ndarray  # the roll for each random byte, or ~outcome if more bits are needed
    faces: np.ndarray
    cuts: np.ndarray


class Scoring(NamedTuple):
    """The placements that every walk is scored against, and the counts that the kernels add to."""

    coins: np.ndarray  # placement i is coins[starts[i]:starts[i + 1]]
    starts: np.ndarray
    needs: np.ndarray  # how many of its coins each placement needs
    survivals: np.ndarray  # by placement
    landings: np.ndarray  # by space


def simulator(settings: dict[str, Any], seed: int) -> Simulator:
    """Return a function that plays a range of games on this board."""
    return partial(count, Board.from_settings(settings), settings["scored"], seed)


def count(board: Board, placements: Sequence[Placement], seed: int, games: range) -> Counts:
    """Count the landings by space, the survivals by placement, and the rolls for the verdict."""
    faces, cuts = np.array(board.die.faces), cut_points(board.die.weights)
    outcomes = outcome_table(cuts)
    dealt = deal(seed, board.stream_key(), games.start, games.stop)
    die = Rolls(np.where(outcomes < 0, outcomes, faces[outcomes]), faces, np.array(cuts, np.uint64))
    coins = np.array([coin for placement in placements for coin in placement])
    needs = np.array([board.needed(len(placement)) for placement in placements])
    landings, survivals = np.zeros(board.horizon + 1, np.int64), np.zeros(len(placements), np.int64)
    scoring = Scoring(coins, np.cumsum([0, *map(len, placements)]), needs, survivals, landings)
    counts = {"landings": landings, "survivals": survivals}
    if board.is_straight and faces[0]:
        return counts | {"lowest_rolls": walk(dealt, die, scoring)}
    stop, ends = min(board.length, max(board.horizon, int(coins.max()))), dict(board.jumps)
    # A token that leaves the board does not land on its last space, as it does in a race.
    lands = range(stop + faces[-1]) if board.overshoot == "leave" else board.landings()
    rests = np.array([ends.get(space, space) for space in lands])
    return counts | {"rolls": np.array([wander(dealt, die, scoring, np.array(lands), rests, stop)])}


@kernel
def walk(dealt: np.ndarray, die: Rolls, scoring: Scoring) -> np.ndarray:
    """Score a walk for each row of `dealt`, where every roll moves the token on.

    Return how often the lowest face was rolled from each space.
    """
    faces, lowest_rolls = die.faces, np.zeros_like(scoring.landings)
    reach = uint64(max(len(lowest_rolls), scoring.coins.max()))
    landed = np.empty(int64(reach) + 8 * faces[-1], uint64)
    for first in range(0, len(dealt), 64):
        _walk_64(dealt, first, reach, die, landed)
        for index in range(len(lowest_rolls)):
            # A walk that lands on both of these spaces rolled the lowest face between them.
            lowest_rolls[index] += ones(landed[index] & landed[uint64(index + faces[0])])
        _score(landed, scoring)
    return lowest_rolls


@called
def _walk_64(dealt: np.ndarray, first: int, reach: uint64, die: Rolls, landed: np.ndarray) -> None:
    """Set the bits of 64 walks in `landed`. Compiled into its caller, this is some 7% slower."""
    roll_by_byte, faces, cuts = die
    landed[:] = 0
    for game in range(first, min(first + 64, len(dealt))):
        state, bit, space = opening(dealt, game), uint64(1) << uint64(game - first), uint64(0)
        landed[0] |= bit
        while space < reach:
            word, state = next_word(state)
            for _ in range(8):
                byte, word = word & uint64(255), word >> uint64(8)
                roll = roll_by_byte[byte]
                if roll < 0:
                    outcome, state = settle(byte, cuts, ~roll, len(cuts), state)
                    roll = faces[outcome]
                space += uint64(roll)
                landed[space] |= bit


@kernel
def wander(
    dealt: np.ndarray, die: Rolls, scoring: Scoring, lands: np.ndarray, rests: np.ndarray, stop: int
) -> int:
    """Do as `walk` does for a token that may stay put or go back, and return the total rolls.

    A walk ends at the space `stop`. By target, `lands` and `rests` are as in track/rules.py.
    """
    roll_by_byte, faces, cuts = die
    landed, rolls = np.empty(len(lands), uint64), 0
    for first in range(0, len(dealt), 64):
        landed[:] = 0
        for game in range(first, min(first + 64, len(dealt))):
            state, bit, space = opening(dealt, game), uint64(1) << uint64(game - first), 0
            landed[0] |= bit
            while space < stop:
                word, state = next_word(state)
                for _ in range(8):
                    byte, word = word & uint64(255), word >> uint64(8)
                    roll = roll_by_byte[byte]
                    if roll < 0:
                        outcome, state = settle(byte, cuts, ~roll, len(cuts), state)
                        roll = faces[outcome]
                    target = uint64(space + roll)
                    if rests[target] != STAYS:
                        space = rests[target]
                        landed[uint64(lands[target])] |= bit
                        landed[uint64(space)] |= bit
                    rolls += 1
                    if space >= stop:
                        break
        _score(landed, scoring)
    return rolls


@inlined
def _score(landed: np.ndarray, scoring: Scoring) -> None:
    """Count the landings of 64 walks, and those that hit enough of each placement's coins."""
    coins, starts, needs, survivals, landings = scoring
    for index in range(len(landings)):
        landings[index] += ones(landed[index])
    enough = np.empty(needs.max(), uint64)  # item n: the walks that have hit more than n coins
    for index in range(len(survivals)):
        any_hit, every_hit, need = uint64(0), ~uint64(0), needs[index]
        for coin in range(starts[index], starts[index + 1]):
            any_hit |= landed[uint64(coins[uint64(coin)])]
            every_hit &= landed[uint64(coins[uint64(coin)])]
        if need == 1 or need == starts[index + 1] - starts[index]:
            survivals[index] += ones(any_hit if need == 1 else every_hit)
            continue
        for hits in range(need):
            enough[hits] = 0
        for coin in range(starts[index], starts[index + 1]):
            for hits in range(need - 1, 0, -1):
                enough[hits] |= enough[hits - 1] & landed[coins[coin]]
            enough[0] |= landed[coins[coin]]
        survivals[index] += ones(enough[need - 1])
