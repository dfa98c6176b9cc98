"""What a teacher knows of a room beyond its links. None of it changes a game."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from riddlewalk.games.hot_potato.rules import Pairs


class Label(NamedTuple):
    """Something on a plan that is not a desk, such as the door."""

    text: str
    row: int
    column: int
    height: int
    width: int


@dataclass(frozen=True)
class Classroom:
    """Names, desks and tallies are by seat, from the teacher's seat 0, or are empty."""

    names: tuple[str, ...] = ()
    desks: Pairs = ()  # the row and column in a plan
    tallies: tuple[int, ...] = ()  # games that the class really won
    merged: tuple[tuple[int, int, int], ...] = ()  # seat, height and width of each larger desk
    labels: tuple[Label, ...] = ()

    def who(self, seat: int) -> str:
        return f"{self.names[seat]} (seat {seat})" if self.names else f"seat {seat}"

    def settings(self, room: dict[str, Any]) -> dict[str, Any]:
        """A room's settings, with these added."""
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
        """And the room's own settings."""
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
