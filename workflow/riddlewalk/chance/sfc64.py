"""numpy's SFC64 generator inside kernels, where its state can stay in registers."""

import numpy as np
from numpy import int64, uint64

from riddlewalk.chance.compiling import inlined, kernel
from riddlewalk.chance.dealing import BLOCK, block_stream

State = tuple[uint64, uint64, uint64, uint64]


@inlined
def next_word(state: State) -> tuple[uint64, State]:
    """Return the next 64 random bits, and the state that follows."""
    a, b, c, counter = state
    word = a + b + counter
    rotated = (c << uint64(24)) | (c >> uint64(40))
    return word, (b ^ (b >> uint64(11)), c + (c << uint64(3)), rotated + word, counter + uint64(1))


@inlined
def opening(dealt: np.ndarray, game: int) -> State:
    """Return the first state of a game's own stream, given the words from `deal`."""
    return dealt[game, 0], dealt[game, 1], dealt[game, 2], uint64(1)


@inlined
def settle(byte: uint64, cuts: np.ndarray, low: int, high: int, state: State) -> tuple[int, State]:
    """Complete a byte with 56 more bits, and find that draw's outcome from `low` to `high`."""
    word, state = next_word(state)
    draw = (byte << uint64(56)) | (word >> uint64(8))
    while low < high and cuts[uint64(low)] <= draw:
        low += 1
    return low, state


def deal(seed: int, rules: object, first: int, stop: int) -> np.ndarray:
    """Return the three words that seed each game of a range, which must lie within one block."""
    block, skip = divmod(first, BLOCK)
    dealt = np.empty((stop - first, 3), uint64)
    _fill(block_stream(seed, rules, block).state["state"]["state"], 3 * skip, dealt.reshape(-1))
    return dealt


@kernel
def _fill(start: np.ndarray, skip: int, words: np.ndarray) -> None:
    """Skip some words of a stream and store the next, three times as fast as `random_raw`."""
    state = (start[0], start[1], start[2], start[3])
    for _ in range(skip):
        _, state = next_word(state)
    for index in range(len(words)):
        words[index], state = next_word(state)


@inlined
def load_lane(streams: np.ndarray, lane: int, lanes: int) -> State:
    """Return the state of one of the games that run side by side. Each of its words has a row."""
    at, row = uint64(lane), uint64(lanes)
    return streams[at], streams[at + row], streams[at + row + row], streams[at + row + row + row]


@inlined
def store_lane(streams: np.ndarray, lane: int, lanes: int, state: State) -> None:
    """Put back a state that `load_lane` returned."""
    for row in range(4):
        streams[uint64(row * lanes) + uint64(lane)] = state[row]


@inlined
def draw_in_lane(streams: np.ndarray, lane: int, lanes: int) -> uint64:
    """Return the next 64 random bits of one of those games."""
    word, state = next_word(load_lane(streams, lane, lanes))
    store_lane(streams, lane, lanes, state)
    return word


@inlined
def ones(word: uint64) -> int64:
    """Count the set bits, in the form that LLVM turns into one instruction."""
    word -= (word >> uint64(1)) & uint64(0x5555555555555555)
    word = (word & uint64(0x3333333333333333)) + ((word >> uint64(2)) & uint64(0x3333333333333333))
    word = (word + (word >> uint64(4))) & uint64(0x0F0F0F0F0F0F0F0F)
    return int64((word * uint64(0x0101010101010101)) >> uint64(56))
