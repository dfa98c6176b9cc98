"""A circle with a coin: many games side by side, a byte each, in loops that LLVM vectorises.

Unroll the circle into a line with the teacher at 0. The seats that have held the potato are the
range low..high, the game ends when high − low = students − 1, and seat high + 1 wins.

Every round, each lane plays 64 tosses of its game. A lane whose game has ended takes the next
game, and play goes on until every game has ended: stopping earlier would favour short games.

numba widens all integer arithmetic to 64 bits. The casts let LLVM narrow it again, and the flat
arrays with fixed offsets let it see that rows do not overlap.
"""

from fractions import Fraction

import numpy as np
from numpy import int8, int16, int64, uint8, uint16, uint64

from riddlewalk.chance.compiling import inlined, kernel
from riddlewalk.chance.sfc64 import State, draw_in_lane, load_lane, next_word, opening, store_lane

FAIR = 1 << 63
# A tilted coin always compares this many binary digits, which settles 98% of sets of 64 tosses.
DIGITS_AT_ONCE = 12

LANES = 160  # a multiple of 32; with a power of two, rows fight over the same cache sets
# The rows of two arrays. `line` has the first three, as places on the whole line. `near` has all
# six, for one round, as places near the holder that fit in a byte.
HOLDER, LOW, HIGH, GOAL, PLAYED, OVER = range(0, 6 * LANES, LANES)
# A round's holder starts here, so that high − goal, as low as MIDDLE − 129, fits a signed byte.
MIDDLE = 1


def binary_chance(heads: Fraction) -> uint64:
    """Return the first 64 binary digits of the chance of heads."""
    return uint64(min(int(heads * 2**64), 2**64 - 1))


@kernel
def play(dealt: np.ndarray, students: int, chance: uint64) -> tuple[np.ndarray, np.ndarray]:
    """Return each dealt game's winner and length, with heads `chance` times in 2**64."""
    winners, lengths = np.empty(len(dealt), int64), np.empty(len(dealt), int64)
    streams = np.zeros(4 * LANES, uint64)
    tosses, spare = np.zeros(LANES, uint64), np.zeros(LANES, uint64)
    line, near = np.zeros(3 * LANES, int16), np.zeros(6 * LANES, int8)
    game_in, free = np.full(LANES, -1), np.arange(LANES)
    started = ended = clock = 0
    freed = LANES
    while True:
        # Record the game of each free lane, and start the next game there.
        for index in range(freed):
            lane = uint64(free[index])
            if game_in[lane] >= 0:
                game = uint64(game_in[lane])
                winners[game] = line[uint64(HIGH) + lane] + 1
                lengths[game] += clock - 64 + near[uint64(PLAYED) + lane]
                ended += 1
            game_in[lane] = -1
            line[lane] = line[uint64(LOW) + lane] = line[uint64(HIGH) + lane] = 0
            if started < len(dealt):
                store_lane(streams, lane, LANES, opening(dealt, uint64(started)))
                game_in[lane] = started
                lengths[uint64(started)] = -clock
                started += 1
        if ended == len(dealt):
            return winners, lengths
        # Play a round in every lane.
        _toss(streams, chance, tosses, spare)
        _split_bytes(tosses, spare)
        _split_bytes(spare, tosses)
        _split_bytes(tosses, spare)
        _pass_64_times(spare.view(uint8), students, line, near)
        clock += 64
        # List the lanes whose games are over, without a branch.
        freed = 0
        for index in range(LANES):
            free[uint64(freed)] = index
            freed += near[OVER + index]


@inlined
def _toss(streams: np.ndarray, chance: uint64, heads: np.ndarray, tied: np.ndarray) -> None:
    """Fill `heads` with 64 tosses for each lane: the very ones that `toss_64` would make."""
    if chance == FAIR:
        for lane in range(LANES):
            heads[lane] = draw_in_lane(streams, lane, LANES)
        return
    # Compare the first digits in all lanes at once, and then finish the few that are still tied.
    for lane in range(LANES):
        state, won, level = load_lane(streams, lane, LANES), uint64(0), ~uint64(0)
        for place in range(DIGITS_AT_ONCE):
            won, level, state = _compare(chance << uint64(place), won, level, state)
        heads[lane], tied[lane] = won, level
        store_lane(streams, lane, LANES, state)
    for lane in range(LANES):
        digits = chance << uint64(DIGITS_AT_ONCE)
        while tied[lane] and digits:
            state = load_lane(streams, lane, LANES)
            heads[lane], tied[lane], state = _compare(digits, heads[lane], tied[lane], state)
            store_lane(streams, lane, LANES, state)
            digits <<= uint64(1)


@inlined
def toss_64(chance: uint64, state: State) -> tuple[uint64, State]:
    """Return 64 tosses of one game as a word, lowest bit first, with a 1 for heads.

    Each toss is a uniform number, drawn one binary digit (inverted) per word. It is heads if it
    is below the chance, which is settled at the first digit where the two differ.
    """
    if chance == FAIR:
        return next_word(state)
    heads, tied, compared = uint64(0), ~uint64(0), 0
    while compared < DIGITS_AT_ONCE or (tied and chance):
        heads, tied, state = _compare(chance, heads, tied, state)
        chance, compared = chance << uint64(1), compared + 1
    return heads, state


@inlined
def _compare(
    digits: uint64, heads: uint64, tied: uint64, state: State
) -> tuple[uint64, uint64, State]:
    """Draw one more digit of 64 tosses, and settle those where it differs from the chance's."""
    word, state = next_word(state)
    digit = uint64(int64(digits) >> 63)  # the leading digit, 64 times over
    return heads | (tied & word & digit), tied & (word ^ digit), state


@inlined
def _split_bytes(source: np.ndarray, target: np.ndarray) -> None:
    """Copy the even bytes, then the odd. After three rounds, row k has every lane's byte k."""
    pairs, singles = source.view(uint16), target.view(uint8)
    for index in range(4 * LANES):
        singles[index] = uint8(pairs[index])
        singles[4 * LANES + index] = uint8(pairs[index] >> 8)


@inlined
def _pass_64_times(tosses: np.ndarray, students: int, line: np.ndarray, near: np.ndarray) -> None:
    """Move the potato by one round of tosses in every lane, and mark the games that end."""
    # Only the 64 seats on either side matter in this round, so any class fits in bytes.
    for lane in range(LANES):
        holder, low, high = line[HOLDER + lane], line[LOW + lane], line[HIGH + lane]
        left, right = min(int16(holder - low), int16(64)), min(int16(high - holder), int16(64))
        wanted = min(int16(students - 1 - high + low), int16(65))
        near[HOLDER + lane], near[PLAYED + lane] = MIDDLE, 0
        near[LOW + lane], near[HIGH + lane] = MIDDLE - left, MIDDLE + right
        near[GOAL + lane] = left + right + wanted
    # Make the passes, eight for each byte of tosses.
    for row in range(8):
        for lane in range(LANES):
            holder, low, high = near[HOLDER + lane], near[LOW + lane], near[HIGH + lane]
            goal, played, byte = near[GOAL + lane], near[PLAYED + lane], tosses[row * LANES + lane]
            for bit in range(8):
                playing = int8(high - goal) < low
                holder = int8(holder + 1 - 2 * ((byte >> bit) & 1))
                played = int8(played + playing)
                low = min(low, holder)
                high = max(high, holder if playing else int8(0))  # high + 1 stays the winner
            near[HOLDER + lane], near[LOW + lane], near[HIGH + lane] = holder, low, high
            near[PLAYED + lane] = played
    # Carry the round's moves back to the whole line.
    for lane in range(LANES):
        origin = int16(line[HOLDER + lane] - MIDDLE)
        line[HOLDER + lane] = origin + near[HOLDER + lane]
        line[LOW + lane] = min(line[LOW + lane], int16(origin + near[LOW + lane]))
        line[HIGH + lane] = max(line[HIGH + lane], int16(origin + near[HIGH + lane]))
        near[OVER + lane] = int16(line[HIGH + lane] - line[LOW + lane]) >= int16(students - 1)
