"""The rules of hot potato: who sits where, and who may pass to whom."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import Any, Self

Pairs = tuple[tuple[int, int], ...]
DIGIT = 20  # the sum `long_squares` is too large for 64 bits, so it is kept in digits of 20 bits


def coin_passes(heads: Fraction) -> Pairs:
    """Return the (offset, weight) pairs of a coin. Heads passes left, to seat − 1."""
    weights = ((-1, heads.numerator), (1, heads.denominator - heads.numerator))
    return tuple((offset, weight) for offset, weight in weights if weight)


def grid_shape(seating: str | Pairs) -> tuple[int, int] | None:
    """Return the rows and columns of a seating such as `grid 5x6`, or None for any other."""
    if isinstance(seating, str) and seating.startswith("grid "):
        rows, columns = seating.removeprefix("grid ").split("x")
        return int(rows), int(columns)
    return None


@dataclass(frozen=True)
class Room:
    """Everything that decides how a game goes. The teacher has seat 0."""

    students: int
    seating: str | Pairs = "circle"  # or "line", "complete", "grid 5x6", or pairs of linked seats
    passes: Pairs = ()  # on a circle only: each offset with its weight, in lowest terms
    diagonals: bool = False  # whether a grid's diagonal neighbours are linked
    everyone: bool = False  # play on until the winner has held it too

    @property
    def seats(self) -> int:
        return self.students + 1

    @property
    def goal(self) -> int:
        """How many students have held the potato when the game ends."""
        return self.students if self.everyone else self.students - 1

    @cached_property
    def heads(self) -> Fraction | None:
        """The chance of passing left, if this is a circle where a coin decides."""
        weights = dict(self.passes)
        if weights and weights.keys() <= {-1, 1}:
            return Fraction(weights.get(-1, 0), sum(weights.values()))
        return None

    @cached_property
    def shared_moves(self) -> Pairs:
        """The (offset, weight) pairs of every seat, if all pass alike. Otherwise it is empty."""
        if self.seating == "complete":
            return tuple((offset, 1) for offset in range(1, self.seats))
        return self.passes

    @cached_property
    def links(self) -> Pairs:
        """The pairs of neighbours in a line, a grid or a list."""
        if not isinstance(self.seating, str):
            return self.seating
        if self.shared_moves:
            return ()
        _, columns = grid_shape(self.seating) or (1, self.seats)
        across = [(seat - 1, seat) for seat in range(self.seats) if seat % columns]
        links = across + [(seat - columns, seat) for seat in range(columns, self.seats)]
        for left, right in across if self.diagonals else ():
            links += [(left - columns, right), (right - columns, left)] if left >= columns else []
        return tuple(links)

    @cached_property
    def moves(self) -> list[Pairs]:
        """For each seat, its (offset, weight) pairs. Offsets count modulo the number of seats."""
        if self.shared_moves:
            return [self.shared_moves] * self.seats
        moves: list[list[tuple[int, int]]] = [[] for _ in range(self.seats)]
        for a, b in self.links:
            moves[a].append((b - a, 1))
            moves[b].append((a - b, 1))
        return [tuple(sorted(pairs)) for pairs in moves]

    @cached_property
    def distances(self) -> dict[int, int]:
        """The fewest passes from the teacher to each seat that links lead to."""
        distances, queue = {0: 0}, [0]
        for seat in queue:
            for offset, _ in self.moves[seat]:
                if seat + offset not in distances:
                    distances[seat + offset] = distances[seat] + 1
                    queue.append(seat + offset)
        return distances

    def unreachable(self) -> list[int]:
        """Return the seats that the potato can never reach."""
        if self.shared_moves:
            stride = gcd(self.seats, *(offset for offset, _ in self.shared_moves))
            return [seat for seat in range(self.seats) if seat % stride]
        return [seat for seat in range(self.seats) if seat not in self.distances]

    def stream_key(self) -> dict[str, Any]:
        """Return what seeds the random stream. Any change here changes published counts."""
        settings: dict[str, Any] = {"students": self.students, "seating": self.seating}
        if self.heads is not None:
            settings["heads"] = str(self.heads)
        elif self.passes:
            settings["passes"] = {str(offset): weight for offset, weight in self.passes}
        return settings | {"neighbours": 8} if self.diagonals else settings

    def settings(self) -> dict[str, Any]:
        """Return the config keys that give this room, in one standard spelling."""
        return self.stream_key() | ({"until": "everyone"} if self.everyone else {})

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        seating = settings["seating"]
        if not isinstance(seating, str):
            seating = tuple((a, b) for a, b in seating)
        passes = tuple(sorted((int(k), weight) for k, weight in settings.get("passes", {}).items()))
        if "heads" in settings:
            passes = coin_passes(Fraction(settings["heads"]))
        diagonals, everyone = settings.get("neighbours") == 8, settings.get("until") == "everyone"
        return cls(settings["students"], seating, passes, diagonals, everyone)
