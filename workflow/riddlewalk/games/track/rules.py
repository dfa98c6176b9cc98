"""What is rolled, and where a roll takes a token."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import gcd
from typing import Any, Self

OVERSHOOTS = ("leave", "stay", "bounce")
STAYS = -1  # in place of a space, where a roll is too high to be used

Jumps = tuple[tuple[int, int], ...]  # (start, end), by rising start


@dataclass(frozen=True)
class Die:
    """Whatever is rolled in one go: its possible totals, rising, with weights in lowest terms."""

    faces: tuple[int, ...]
    weights: tuple[int, ...]

    @classmethod
    def of(cls, weights: dict[int, int]) -> Self:
        """Make a die from each face's weight."""
        faces, common = sorted(weights), gcd(*weights.values())
        return cls(tuple(faces), tuple(weights[face] // common for face in faces))

    @classmethod
    def sum_of(cls, dice: int, sides: int) -> Self:
        """Make the die that stands for the sum of some ordinary dice, such as 2d6."""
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

    @property
    def chance_of_moving(self) -> float:
        return sum(weight for face, weight in self.pairs if face) / self.total

    @cached_property
    def moving(self) -> "Die":
        """The same die, rolled until it shows something other than 0."""
        return Die.of({face: weight for face, weight in self.pairs if face})

    @cached_property
    def period(self) -> int:
        """The token only ever lands on multiples of this."""
        return gcd(*self.faces)

    @property
    def spelling(self) -> str | list[int] | dict[int, int]:
        """The simplest value of the key `die` for it: like `2d6`, a list of faces, or weights."""
        dice, (sides, rest) = self.faces[0], divmod(self.faces[-1], self.faces[0] or 1)
        if dice and not rest and sides > 1 and self == Die.sum_of(dice, sides):
            return f"{dice}d{sides}" if dice > 1 else f"d{sides}"
        if self.total <= 2 * len(self.faces):
            return [face for face, weight in self.pairs for _ in range(weight)]
        return dict(self.pairs)

    def __str__(self) -> str:
        return str(self.spelling)


@dataclass(frozen=True)
class Track:
    """Spaces from 0 to `length`. A token's target is its space plus its roll.

    The rules of the board game and of the race each extend it.
    """

    length: int
    die: Die
    jumps: Jumps
    overshoot: str

    @property
    def has_chutes(self) -> bool:
        return any(end < start for start, end in self.jumps)

    def landings(self) -> list[int]:
        """Return each target's landing, before any jump. To leave is to land on the last space."""
        last, beyond = self.length, range(1, self.die.faces[-1])
        overshoots = {
            "leave": [last for _ in beyond],
            "stay": [STAYS for _ in beyond],
            "bounce": [last - extra for extra in beyond],
        }
        return [*range(last + 1), *overshoots[self.overshoot]]

    def rests(self) -> list[int]:
        """Return the space on which each target comes to rest, after any jump."""
        ends = dict(self.jumps)
        return [ends.get(space, space) for space in self.landings()]

    def settings(self) -> dict[str, Any]:
        """Return the config keys that give this track, in one standard spelling."""
        settings: dict[str, Any] = {
            "board_length": self.length,
            "die": {str(face): weight for face, weight in self.die.pairs},
        }
        if self.jumps:
            settings["jumps"] = {str(start): end for start, end in self.jumps}
        if self.overshoot != "leave":
            settings["overshoot"] = self.overshoot
        return settings

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        die = Die.of({int(face): weight for face, weight in settings["die"].items()})
        jumps = sorted((int(start), end) for start, end in settings.get("jumps", {}).items())
        return cls(settings["board_length"], die, tuple(jumps), settings.get("overshoot", "leave"))
