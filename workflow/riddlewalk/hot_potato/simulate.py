"""Play a range of hot-potato games and count what happened."""

import numpy as np

from riddlewalk.hot_potato import coin_kernel, room_kernel
from riddlewalk.hot_potato.bins import count_lengths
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
    passes = np.zeros(game.seats, np.int64)
    np.add.at(passes, winners, lengths)
    wins = np.bincount(winners, minlength=game.seats)
    return {"wins": wins, "passes": passes, "lengths": count_lengths(lengths)}
