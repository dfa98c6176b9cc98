"""Play a puzzle that is a plain function, and check as it goes that its games can be replayed."""

from math import ceil
from typing import Any

from riddlewalk.chance.batches import Counts
from riddlewalk.chance.dealing import seed_block
from riddlewalk.games.puzzle.errors import not_replayed
from riddlewalk.games.puzzle.function.player import new_player
from riddlewalk.games.puzzle.function.set_order import check_set_order
from riddlewalk.games.puzzle.function.tally import OPENING_GAMES, check_counters, checked, tally

REPLAYED = 1 / 128  # of each batch


class FunctionSimulator:
    def __init__(self, settings: dict[str, Any], seed: int) -> None:
        self.player = player = new_player(settings, seed)
        check_set_order(player, settings)
        self.opening = checked(player(OPENING_GAMES).outcomes, OPENING_GAMES, player.name)
        self.counters: set[str] = set()

    def __call__(self, games: range) -> Counts:
        outcomes = self.player(games).outcomes
        counts = tally(outcomes, games, self.opening, self.player.name)
        replayed = games[: ceil(REPLAYED * len(games))]
        starts_a_block = seed_block(games.start).start == games.start  # or replaying would be slow
        if starts_a_block and self.player(replayed).outcomes != outcomes[: len(replayed)]:
            raise not_replayed()
        if not self.counters.issuperset(counts):
            self.counters.update(counts)
            check_counters(self.counters)
        return counts
