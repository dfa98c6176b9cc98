"""The rules of the board game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from math import comb
from typing import Any, NamedTuple, Self

from riddlewalk.games.track.rules import Track

Placement = tuple[int, ...]

HORIZON = 1000  # on a plain board, landings are counted only this far. Walks still reach any coin
ALL = 0  # the value of `need` that stands for every coin of a placement


class Ranked(NamedTuple):
    """One row of a ranking."""

    objective: str
    min_gap: int
    rank: int
    placement: Placement


@dataclass(frozen=True)
class Board(Track):
    """A track, and which placements of coins on it are to be ranked and scored."""

    coins: int
    min_gaps: tuple[int, ...]
    top: int
    placements: tuple[Placement, ...]
    need: int

    @property
    def is_straight(self) -> bool:
        """Whether the board is plain: the token only goes forward by its roll, until it leaves."""
        return not self.jumps and self.overshoot == "leave"

    @property
    def has_bounds(self) -> bool:
        """Whether most placements can be ruled out without being scored."""
        return self.is_straight and self.needed(self.coins) == 1

    @property
    def horizon(self) -> int:
        """The last space whose landings are counted."""
        return min(self.length, HORIZON) if self.is_straight else self.length

    @property
    def listed(self) -> int:
        """The rows to find for each ranking: one more shows whether the last is tied."""
        return self.top + 1

    def needed(self, coins: int) -> int:
        """Return how many of a placement's coins the token must land on to survive."""
        return coins if self.need == ALL else self.need

    def shown(self, ranked: Sequence[Ranked]) -> list[Ranked]:
        """Return the first `top` rows of each ranking."""
        lists = groupby(ranked, lambda row: (row.objective, row.min_gap))
        return [row for _, rows in lists for row in islice(rows, self.top)]

    def scored(self, ranked: Sequence[Ranked]) -> list[Placement]:
        """Return the placements that every walk is scored against."""
        return sorted({*self.placements, *(row.placement for row in self.shown(ranked))})

    def stream_key(self) -> object:
        """Return what seeds the random stream. Any change here changes published counts."""
        if self.is_straight:
            return self.die.pairs
        return [self.die.pairs, self.length, self.jumps, self.overshoot]

    def choices(self, min_gap: int) -> int:
        """Count the placements whose coins are at least `min_gap` apart."""
        return comb(max(0, self.length - (self.coins - 1) * (min_gap - 1)), self.coins)

    def settings(self) -> dict[str, Any]:
        """Return the config keys that give this game, in one standard spelling."""
        settings = super().settings() | {
            "coins": self.coins,
            "min_gaps": self.min_gaps,
            "top": self.top,
            "placements": self.placements,
        }
        return settings if self.need == 1 else settings | {"need": self.need or "all"}

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        return cls(
            **vars(Track.from_settings(settings)),
            coins=settings["coins"],
            min_gaps=tuple(settings["min_gaps"]),
            top=settings["top"],
            placements=tuple(map(tuple, settings["placements"])),
            need=ALL if settings.get("need") == "all" else settings.get("need", 1),
        )
