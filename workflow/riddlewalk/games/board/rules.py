"""The rules of the board game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from math import comb
from typing import Any, NamedTuple, Self

from riddlewalk.games.track.rules import Die, Jumps, Track

Placement = tuple[int, ...]

HORIZON = 1000  # landings are simulated this far; coins further on are still walked to
ALL = 0  # as `need`: every coin of a placement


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
    need: int = 1
    jumps: Jumps = ()
    overshoot: str = "leave"

    @property
    def track(self) -> Track:
        return Track(self.length, self.die, self.jumps, self.overshoot)

    @property
    def is_straight(self) -> bool:
        """Whether the token only ever goes forward by its roll, so that all stretches are alike."""
        return not self.jumps and self.overshoot == "leave"

    @property
    def has_bounds(self) -> bool:
        """Whether most placements can be ruled out without being scored."""
        return self.is_straight and self.needed(self.coins) == 1

    @property
    def horizon(self) -> int:
        return min(self.length, HORIZON) if self.is_straight else self.length

    @property
    def listed(self) -> int:
        """The rows to find for each ranking: one more shows whether the last is tied."""
        return self.top + 1

    def needed(self, coins: int) -> int:
        return coins if self.need == ALL else self.need

    def shown(self, ranked: Sequence[Ranked]) -> list[Ranked]:
        """The first `top` rows of each ranking."""
        lists = groupby(ranked, lambda row: (row.objective, row.min_gap))
        return [row for _, rows in lists for row in islice(rows, self.top)]

    def scored(self, ranked: Sequence[Ranked]) -> list[Placement]:
        """The placements that every walk is scored against."""
        return sorted({*self.placements, *(row.placement for row in self.shown(ranked))})

    def stream_key(self) -> object:
        """What picks the random stream. To respell it would change published counts."""
        if self.is_straight:
            return self.die.pairs
        return [self.die.pairs, self.length, self.jumps, self.overshoot]

    def choices(self, min_gap: int) -> int:
        """How many placements keep the gap."""
        return comb(max(0, self.length - (self.coins - 1) * (min_gap - 1)), self.coins)

    def settings(self) -> dict[str, Any]:
        """The config keys that give this game, in one standard spelling."""
        track = self.track.settings()
        settings: dict[str, Any] = {
            "board_length": track["board_length"],
            "coins": self.coins,
            "die": track["die"],
            "min_gaps": self.min_gaps,
            "top": self.top,
            "placements": self.placements,
        }
        if self.need != 1:
            settings["need"] = self.need or "all"
        return settings | track

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        track = Track.from_settings(settings)
        return cls(
            track.length,
            settings["coins"],
            track.die,
            tuple(settings["min_gaps"]),
            settings["top"],
            tuple(map(tuple, settings["placements"])),
            ALL if settings.get("need") == "all" else settings.get("need", 1),
            track.jumps,
            track.overshoot,
        )
