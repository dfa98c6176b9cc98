"""The rules of the board game."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Any, NamedTuple, Self

from riddlewalk.games.board.rules.die import Die

Placement = tuple[int, ...]

HORIZON = 1000  # landings are simulated this far; coins further on are still walked to


class Ranked(NamedTuple):
    objective: str
    min_gap: int
    rank: int
    placement: Placement


@dataclass(frozen=True)
class Board:
    length: int
    coins: int
    die: Die
    min_gaps: tuple[int, ...]
    top: int
    placements: tuple[Placement, ...] = ()

    @property
    def horizon(self) -> int:
        return min(self.length, HORIZON)

    def scored(self, ranked: Sequence[Ranked]) -> list[Placement]:
        """The placements that every walk is scored against."""
        return sorted({*self.placements, *(row.placement for row in ranked)})

    def choices(self, min_gap: int) -> int:
        """How many placements keep the gap."""
        return comb(max(0, self.length - (self.coins - 1) * (min_gap - 1)), self.coins)

    def settings(self) -> dict[str, Any]:
        """The config keys that give this game, in one standard spelling."""
        return {
            "board_length": self.length,
            "coins": self.coins,
            "die": {str(face): weight for face, weight in self.die.pairs},
            "min_gaps": self.min_gaps,
            "top": self.top,
            "placements": self.placements,
        }

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        return cls(
            settings["board_length"],
            settings["coins"],
            Die.of({int(face): weight for face, weight in settings["die"].items()}),
            tuple(settings["min_gaps"]),
            settings["top"],
            tuple(map(tuple, settings["placements"])),
        )
