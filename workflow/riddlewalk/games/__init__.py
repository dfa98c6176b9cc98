"""The list of games. Each has a folder here, and this is the only shared code that names one."""

from importlib import import_module

from riddlewalk.game import Game

PUBLISHED = ("hot_potato", "board", "coin_flips")  # the games of the default run
OWN = "puzzle"  # the game that a user's own file defines, and the key that names the file
NAMES = (*PUBLISHED, "race", OWN)


def game_class(name: str) -> type[Game]:
    return import_module(f"riddlewalk.games.{name}.game").GAME
