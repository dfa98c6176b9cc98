"""The sample game: game 0 of the simulation, played again with a record of its holders."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

import numpy as np

from riddlewalk.hot_potato.coin import binary_chance, toss_64
from riddlewalk.hot_potato.game import HotPotato, Pairs
from riddlewalk.seeds import block_stream, cut_points, game_stream, outcome_by_byte

MOST_STEPS = 20_000


def sample_path(game: HotPotato, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Steps and their holders. A long game keeps evenly spaced steps, and every first hold."""
    words = _words(game_stream(block_stream(seed, game.settings(), 0).random_raw(3)))
    stretches = _in_room(game, words) if game.heads is None else _with_coin(game, words)
    waiting = np.arange(game.seats) > 0
    kept = np.array([[0, 0, True]])  # step, seat, and whether it is a first hold
    passes, stride = 0, 1
    while (left := waiting.sum()) > 1:
        holders = next(stretches)
        fresh = np.flatnonzero(waiting[holders])
        firsts = np.sort(fresh[np.unique(holders[fresh], return_index=True)[1]])[: left - 1]
        waiting[holders[firsts]] = False
        played = firsts[-1] + 1 if len(firsts) == left - 1 else len(holders)
        while (passes + played) // stride > MOST_STEPS:
            stride *= 2
            kept = kept[(kept[:, 0] % stride == 0) | (kept[:, 2] == 1)]
        at = np.union1d(firsts, np.arange(-(passes + 1) % stride, played, stride))
        kept = np.vstack([kept, np.c_[passes + 1 + at, holders[at], np.isin(at, firsts)]])
        passes += played
    return kept[:, 0], kept[:, 1]


def _words(stream: np.random.SFC64) -> Iterator[int]:
    while True:
        yield from stream.random_raw(1024).tolist()


def _with_coin(game: HotPotato, words: Iterator[int]) -> Iterator[np.ndarray]:
    assert game.heads is not None
    chance, holder = binary_chance(game.heads), 0
    while True:
        tosses = np.array([toss_64(chance, words) for _ in range(1024)], "<u8")
        heads = np.unpackbits(tosses.view(np.uint8), bitorder="little").astype(np.int64)
        holders = (holder + np.cumsum(1 - 2 * heads)) % game.seats
        holder = holders[-1]
        yield holders


def _in_room(game: HotPotato, words: Iterator[int]) -> Iterator[np.ndarray]:
    @cache
    def chooser(seat: int) -> tuple[Pairs, list[int], list[int]]:
        if seat and game.shared_moves:
            return chooser(0)
        cuts = cut_points([weight for _, weight in game.moves[seat]])
        return game.moves[seat], cuts, outcome_by_byte(cuts).tolist()

    holder, seats = 0, game.seats
    while True:
        holders = []
        for _ in range(game.seats + 1024):
            for byte in next(words).to_bytes(8, "little"):
                moves, cuts, by_byte = chooser(holder)
                if (move := by_byte[byte]) < 0:
                    move = bisect_right(cuts, byte << 56 | next(words) >> 8)
                holder = (holder + moves[move][0]) % seats
                holders.append(holder)
        yield np.array(holders)
