"""What a teacher knows of a room beyond its links. None of it changes a game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from riddlewalk.games.hot_potato.rules import Pairs
from riddlewalk.wording import shortened


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Give namesakes a letter each, as in `Ash (A)`. A seat number would change with absences."""
    uses = Counter(name.casefold() for name in names)
    letters: dict[str, Iterator[str]] = defaultdict(
        lambda: ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
    )

    def lettered(name: str) -> str:
        stem = shortened(name, 54)  # so that it is still short enough for a name
        labels = (f"{stem} ({letter})" for letter in letters[stem.casefold()])
        return next(label for label in labels if label.casefold() not in uses)

    return tuple(lettered(name) if uses[name.casefold()] > 1 else name for name in names)


class Label(NamedTuple):
    """Something on a plan that is not a desk, such as the door."""

    text: str
    row: int
    column: int
    height: int
    width: int


@dataclass(frozen=True)
class Classroom:
    """A class's names, desks and tallies. Each is by seat, from the teacher's, or is empty."""

    names: tuple[str, ...] = ()
    desks: Pairs = ()  # the row and column in a plan
    tallies: tuple[int, ...] = ()  # games that the class really won
    merged: tuple[tuple[int, int, int], ...] = ()  # seat, height and width of each larger desk
    labels: tuple[Label, ...] = ()

    @cached_property
    def printed_names(self) -> tuple[str, ...]:
        return told_apart(self.names)

    def who(self, seat: int) -> str:
        return f"{self.printed_names[seat]} (seat {seat})" if self.names else f"seat {seat}"

    def settings(self, room: dict[str, Any]) -> dict[str, Any]:
        """Return the room's settings with the names, desks and tallies added."""
        settings = dict(room)
        if self.desks:
            settings["seating"] = {"pairs": room["seating"], "desks": self.desks}
        if self.merged:
            settings["seating"]["merged"] = self.merged
        if self.labels:
            settings["seating"]["labels"] = tuple(map(tuple, self.labels))
        if self.names:
            settings |= {"teacher": self.names[0], "names": self.names[1:]}
        if self.tallies:
            settings["tallies"] = {f"seat {seat}": n for seat, n in enumerate(self.tallies) if n}
        return settings

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> tuple[Self, dict[str, Any]]:
        """Split stored settings into a Classroom and the settings of its Room."""
        seating, tallies = settings["seating"], settings.get("tallies", {})
        plan = seating if isinstance(seating, dict) else {"pairs": seating}
        seats = range(settings["students"] + 1 if tallies else 0)
        classroom = cls(
            (settings["teacher"], *settings["names"]) if "names" in settings else (),
            tuple(map(tuple, plan.get("desks", ()))),
            tuple(tallies.get(f"seat {seat}", 0) for seat in seats),
            tuple(map(tuple, plan.get("merged", ()))),
            tuple(map(Label._make, plan.get("labels", ()))),
        )
        return classroom, settings | {"seating": plan["pairs"]}
