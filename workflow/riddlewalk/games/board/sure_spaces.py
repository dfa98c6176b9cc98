"""Spaces that every game lands on, as it does on the last with `stay` or `bounce`.

A coin on one cannot be missed, so it is no news that the best placements use it.
"""

from collections.abc import Sequence

import numpy as np

from riddlewalk.game import Table
from riddlewalk.games.board.rules import Board
from riddlewalk.wording import listed, percent

DECIMALS = 12  # chances that agree this far are equal, as they are in the rankings
USE_RACE = "To see how long a game lasts and who wins it, run this board as a race (game: race)."


class SureSpaces:
    def __init__(self, board: Board, landings: Table) -> None:
        """`landings` is the table `landing_probability`."""
        self.board, self.landings = board, landings
        self.chances = landings.exact.round(DECIMALS)
        self.spaces: list[int] = landings.space[self.chances == 1].tolist()

    def decide(self, placement: Sequence[int]) -> bool:
        """Whether the placement survives by its coins on sure spaces alone."""
        on_sure = np.count_nonzero(self.chances[np.asarray(placement) - 1] == 1)
        return bool(on_sure >= self.board.needed(len(placement)))

    def likeliest_others(self, most: int) -> Table:
        """The rows of the spaces that some games land on and some miss, the likeliest first."""
        others = np.flatnonzero((self.chances > 0) & (self.chances < 1))
        return self.landings[others[np.argsort(-self.chances[others], kind="stable")[:most]]]

    def where(self) -> str:
        """`Every game lands on 100, the last space`. There must be a sure space."""
        if self.spaces == [self.board.length]:
            return f"Every game lands on {self.board.length}, the last space"
        if len(self.spaces) == self.board.length:
            return "Every game lands on every space"
        return f"Every game lands on {listed(self.spaces, 5)}"

    def sentence(self) -> str:
        """What that means for the coins. Empty if there is no sure space."""
        if not self.spaces:
            return ""
        if len(self.spaces) == self.board.length:
            return f"{self.where()}, so every placement survives."
        there = "there" if len(self.spaces) == 1 else "on any of them"
        if self.board.needed(self.board.coins) == 1:
            return f"{self.where()}, so a coin {there} always survives."
        return f"{self.where()}, so a coin {there} is never missed."

    def likeliest_sentence(self, digits: int) -> str:
        """Of the spaces that are not sure. Empty if no game lands on any."""
        rows = self.likeliest_others(2)
        if not len(rows):
            return ""
        is_tied = len(rows) == 2 and len(set(rows.exact.round(DECIMALS))) == 1
        lead = "Space"
        if self.spaces:
            apart = self.spaces[0] if len(self.spaces) == 1 else "those that no game misses"
            lead = f"Apart from {apart}, space"
        return (
            f"{lead} {rows.space[0]} is the likeliest{' (tied with others)' if is_tied else ''}:"
            f" {percent(rows.exact[0], digits)} of games land on it."
        )
