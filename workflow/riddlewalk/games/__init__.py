"""The games: their rules, exact answers, simulators and tables. They know nothing of files."""

from importlib import import_module
from types import ModuleType

from riddlewalk.game import Game

PUZZLES = ("hot_potato", "board", "coin_flips")  # the games of the default run

# Each name is also that of the game's own module in games/, config/, figures/ and report/.
NAMES = (*PUZZLES, "race")


def own_module(name: str, part: str) -> ModuleType:
    """Imported only when asked for, since start-up is most of a small job."""
    return import_module(f"riddlewalk.games.{name}.{part}")


def game_class(name: str) -> type[Game]:
    return own_module(name, "game").GAME
