"""Play a range of hot-potato games and count what happened."""

import numpy as np

from riddlewalk.compiled import kernel
from riddlewalk.hot_potato import coin_kernel, room_kernel
from riddlewalk.hot_potato.bins import EDGES, SINGLE
from riddlewalk.hot_potato.coin import binary_chance
from riddlewalk.hot_potato.game import HotPotato
from riddlewalk.streams import deal


def play(game: HotPotato, dealt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The winner and the length of each dealt game."""
    winners, lengths = np.empty((2, len(dealt)), np.int64)
    if game.heads is None:
        room_kernel.play(dealt, *room_kernel.arrange(game), winners, lengths)
    else:
        chance = np.uint64(binary_chance(game.heads))
        coin_kernel.play(dealt, game.students, chance, winners, lengths)
    return winners, lengths


def count(game: HotPotato, seed: int, first: int, stop: int) -> dict[str, np.ndarray]:
    """Wins and total passes by winning seat, and games by length, for games in one block."""
    winners, lengths = play(game, deal(seed, game.settings(), first, stop))
    wins, passes = np.zeros((2, game.seats), np.int64)
    by_length = np.zeros(len(EDGES), np.int64)
    _tally(winners, lengths, EDGES, wins, passes, by_length)
    return {"wins": wins, "passes": passes, "lengths": by_length}


@kernel
def _tally(
    winners: np.ndarray,
    lengths: np.ndarray,
    edges: np.ndarray,
    wins: np.ndarray,
    passes: np.ndarray,
    by_length: np.ndarray,
) -> None:
    for game in range(len(winners)):
        seat, length = np.uint64(winners[game]), lengths[game]
        wins[seat] += 1
        passes[seat] += length
        row = length if length < SINGLE else np.searchsorted(edges, length, side="right") - 1
        by_length[np.uint64(row)] += 1
