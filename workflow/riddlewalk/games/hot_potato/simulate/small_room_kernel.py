"""Play the same games as room_kernel.py, but faster, in a room whose seats fit in a bit mask.

Many games run side by side. In each round, every game takes one random word and makes its eight
passes without a branch. Only if the game ended there, or a byte was not enough to choose a pass,
is that word played again, pass by pass.
"""

import numpy as np
from numpy import uint8, uint16, uint64

from riddlewalk.chance.compiling import kernel
from riddlewalk.chance.sfc64 import draw_in_lane, load_lane, ones, opening, store_lane
from riddlewalk.games.hot_potato.simulate.room_kernel import Moves, settle_pass

LANES = 64
# The potato goes to this made-up seat, and stays there, if a byte is not enough to choose a pass.
UNSETTLED = 63


def suits(moves: Moves) -> bool:
    """Tell whether the seats fit in a word, and few words will have to be played again."""
    return 2 < len(moves.span) <= UNSETTLED and (moves.target < 0).mean() < 0.03


def jumps(moves: Moves) -> np.ndarray:
    """Return a flat table that has the next holder at 64 × byte + holder."""
    table = np.full((256, 64), UNSETTLED, uint8)
    table[:, : len(moves.span)] = np.where(moves.target < 0, UNSETTLED, moves.target)
    return table.ravel()


@kernel
def play(
    dealt: np.ndarray, jump: np.ndarray, moves: Moves, spared: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return each dealt game's winner and length. It ends with `spared` waiting, 1 or 0."""
    winners, lengths = np.empty(len(dealt), np.int64), np.empty(len(dealt), np.int64)
    # A game is over just when its mask of waiting seats has mask & (mask − less) == 0.
    one, less = uint64(1), uint64(spared)
    target, everyone = moves.target, (one << uint64(len(moves.span))) - uint64(2)
    streams, words = np.zeros(4 * LANES, uint64), np.zeros(LANES, uint64)
    rows, draws = np.zeros(8 * LANES, uint16), words.view(uint8)
    # Nobody is waiting at first, so the first round ends by starting a game in each lane.
    holders, waiting = np.zeros(LANES, uint64), np.zeros(LANES, uint64)
    game_in, before = np.full(LANES, -1), np.zeros(2 * LANES, uint64)
    seen = np.zeros(LANES, uint64)
    started = ended = clock = 0
    while ended < len(dealt):
        # Draw a word for each lane, and note where each game stands in case it is played again.
        for lane in range(LANES):
            words[lane] = draw_in_lane(streams, lane, LANES)
        for index in range(8 * LANES):
            rows[index] = uint16(draws[index]) << uint16(6)
        for lane in range(LANES):
            before[lane], before[LANES + lane] = holders[lane], waiting[lane]
        # Make eight passes a lane. Each look-up waits for the one before, so four games take turns.
        for lane in range(0, LANES, 4):
            a, b, c, d = holders[lane], holders[lane + 1], holders[lane + 2], holders[lane + 3]
            by_a = by_b = by_c = by_d = uint64(0)
            for index in range(8 * lane, 8 * lane + 8):
                a = uint64(jump[rows[uint64(index)] + a])
                b = uint64(jump[rows[uint64(index + 8)] + b])
                c = uint64(jump[rows[uint64(index + 16)] + c])
                d = uint64(jump[rows[uint64(index + 24)] + d])
                by_a, by_b = by_a | one << a, by_b | one << b
                by_c, by_d = by_c | one << c, by_d | one << d
            holders[lane], holders[lane + 1], holders[lane + 2], holders[lane + 3] = a, b, c, d
            seen[lane], seen[lane + 1], seen[lane + 2], seen[lane + 3] = by_a, by_b, by_c, by_d
        # Set a bit for each lane whose game ended, or met a byte that was not enough.
        replays = uint64(0)
        for lane in range(LANES):
            waiting[lane] = rest = waiting[lane] & ~seen[lane]
            is_due = uint64(rest & (rest - less) == 0) | seen[lane] >> uint64(UNSETTLED)
            replays |= is_due << uint64(lane)
        clock += 8
        # Play those lanes' words again, pass by pass, from the lowest lane up.
        while replays:
            slot = uint64(ones(~replays & (replays - one)))
            replays &= replays - one
            holder, rest = before[slot], before[uint64(LANES) + slot]
            game, word, state = game_in[slot], words[slot], load_lane(streams, slot, LANES)
            passes, winner = 0, uint64(0)
            for _ in range(8):
                byte, word = word & uint64(255), word >> uint64(8)
                receiver = target[byte, holder]
                if receiver < 0:
                    receiver, state = settle_pass(np.int64(holder), byte, ~receiver, state, moves)
                holder = uint64(receiver)
                playing = rest & (rest - less) != 0
                passes += playing
                winner = holder if playing else winner
                rest &= ~(uint64(playing) << holder)
            # If the game is over, record it and start the next one in its lane.
            if rest & (rest - less) == 0:
                if game >= 0:
                    winners[game] = ones(rest - one) if spared else np.int64(winner)
                    lengths[game] += clock - 8 + passes
                    ended += 1
                holder, rest, game_in[slot] = uint64(0), everyone, -1
                if started < len(dealt):
                    state = opening(dealt, started)
                    game_in[slot], lengths[started] = started, -clock
                    started += 1
            holders[slot], waiting[slot] = holder, rest
            store_lane(streams, slot, LANES, state)
    return winners, lengths
