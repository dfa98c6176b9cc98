"""Play hot potato in any room and with any passes, by one table look-up a pass."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy import uint64

from riddlewalk.chance.compiling import inlined, kernel
from riddlewalk.chance.dealing import cut_points, outcome_table
from riddlewalk.chance.sfc64 import State, next_word, opening, settle
from riddlewalk.games.hot_potato.rules import Room


class Moves(NamedTuple):
    """Who passes to whom in a room, as arrays for the kernels."""

    target: np.ndarray  # by random byte and seat: the next holder, or ~move if more bits are needed
    span: np.ndarray  # by seat: its first and last entry in the two arrays below
    offsets: np.ndarray  # how many seats along each move goes
    cuts: np.ndarray  # the cut point between each move and the next


@lru_cache(maxsize=1)
def arrange(room: Room) -> Moves:
    """Return the room's moves. Where all seats pass alike, they share one list of moves."""
    by_byte = cache(lambda weights: outcome_table(cut_points(weights)))
    offsets: list[int] = []
    cuts: list[int] = []
    spans, steps, outcomes = [], [], []
    for moves in [room.shared_moves] if room.shared_moves else room.moves:
        own_offsets, weights = zip(*moves, strict=True)
        spans.append((len(offsets), len(offsets) + len(moves) - 1))
        offsets += own_offsets
        cuts += [*cut_points(weights), 0]
        steps.append(np.array(own_offsets)[by_byte(weights)])
        outcomes.append(by_byte(weights))
    target = (np.arange(room.seats)[:, None] + np.array(steps)) % room.seats
    return Moves(
        np.where(np.less(outcomes, 0), outcomes, target).T.astype(np.int16, order="C"),
        np.broadcast_to(spans, (room.seats, 2)).copy(),
        np.array(offsets),
        np.array(cuts, uint64),
    )


@kernel
def play(dealt: np.ndarray, moves: Moves, spared: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each dealt game's winner and length. It ends with `spared` waiting, 1 or 0."""
    winners, lengths = np.empty(len(dealt), np.int64), np.empty(len(dealt), np.int64)
    target, seats = moves.target, len(moves.span)
    waiting = np.empty(seats, np.uint8)
    for game in range(len(dealt)):
        state = opening(dealt, game)
        waiting[:] = 1
        waiting[0] = holder = passes = 0
        left = seats - 1
        while left > spared:
            # Each byte of a random word chooses one pass.
            word, state = next_word(state)
            for _ in range(8):
                byte, word = word & uint64(255), word >> uint64(8)
                receiver = target[byte, uint64(holder)]
                if receiver < 0:
                    receiver, state = settle_pass(holder, byte, ~receiver, state, moves)
                holder = receiver
                passes += 1
                left -= waiting[uint64(holder)]
                waiting[uint64(holder)] = 0
                if left == spared:
                    break
        winners[game], lengths[game] = waiting.argmax() if spared else holder, passes
    return winners, lengths


@inlined
def settle_pass(
    holder: int, byte: uint64, lowest: int, state: State, moves: Moves
) -> tuple[int, State]:
    """Draw more bits and return the next holder, where one byte is not enough to choose.

    The usual look-up stays in each caller, or numba would count array references on every pass.
    """
    _, span, offsets, cuts = moves
    move, state = settle(byte, cuts, span[holder, 0] + lowest, span[holder, 1], state)
    return (holder + offsets[move]) % len(span), state
