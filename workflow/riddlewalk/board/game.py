"""The rules of the board game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb, gcd
from typing import Any, ClassVar, NamedTuple, Self

Placement = tuple[int, ...]

HORIZON = 1000  # landings are simulated this far; coins further on are still walked to


@dataclass(frozen=True)
class Die:
    """Rising faces, and their weights in lowest terms."""

    faces: tuple[int, ...]
    weights: tuple[int, ...]

    @classmethod
    def of(cls, weights: dict[int, int]) -> Self:
        faces, common = sorted(weights), gcd(*weights.values())
        return cls(tuple(faces), tuple(weights[face] // common for face in faces))

    @classmethod
    def sum_of(cls, dice: int, sides: int) -> Self:
        ways = Counter({0: 1})
        for _ in range(dice):
            before, ways = ways, Counter()
            for total, count in before.items():
                for face in range(1, sides + 1):
                    ways[total + face] += count
        return cls.of(ways)

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(zip(self.faces, self.weights, strict=True))

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    @property
    def mean(self) -> float:
        return sum(face * weight for face, weight in self.pairs) / self.total

    @cached_property
    def period(self) -> int:
        """The token only ever lands on multiples of this."""
        return gcd(*self.faces)

    def __str__(self) -> str:
        dice, (sides, rest) = self.faces[0], divmod(self.faces[-1], self.faces[0])
        if not rest and sides > 1 and self == Die.sum_of(dice, sides):
            return f"{dice}d{sides}" if dice > 1 else f"d{sides}"
        if self.total <= 2 * len(self.faces):
            return str([face for face, weight in self.pairs for _ in range(weight)])
        return str(dict(self.pairs))


class Ranked(NamedTuple):
    objective: str
    min_gap: int
    rank: int
    placement: Placement


@dataclass(frozen=True)
class Board:
    name: ClassVar[str] = "board"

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

    @cached_property
    def steps(self) -> float:
        """A walk's rolls, roughly: only for sizing jobs."""
        ranked = min(self.length, self.coins * max(*self.min_gaps, self.die.faces[-1]))
        return 1 + max(self.horizon, ranked, *(p[-1] for p in self.placements)) / self.die.mean

    @property
    def seconds(self) -> float:
        """Rough processor time for one walk."""
        scoring = 2 * len(self.min_gaps) * self.top * self.coins + sum(map(len, self.placements))
        return 3e-8 + self.steps * (1e-9 + 1e-10 * min(len(self.die.faces), 300)) + scoring * 2e-11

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
