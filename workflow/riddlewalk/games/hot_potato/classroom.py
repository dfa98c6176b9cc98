"""What a teacher knows of a room beyond its links. None of it changes a game."""

from dataclasses import dataclass
from typing import Any, Self

from riddlewalk.games.hot_potato.rules.room import Pairs


@dataclass(frozen=True)
class Classroom:
    """Each is by seat, from the teacher's seat 0, or is empty."""

    names: tuple[str, ...] = ()
    desks: Pairs = ()  # the row and column in a plan
    tallies: tuple[int, ...] = ()  # games that the class really won

    def who(self, seat: int) -> str:
        return f"{self.names[seat]} (seat {seat})" if self.names else f"seat {seat}"

    def settings(self, room: dict[str, Any]) -> dict[str, Any]:
        """A room's settings, with these added."""
        settings = dict(room)
        if self.desks:
            settings["seating"] = {"pairs": room["seating"], "desks": self.desks}
        if self.names:
            settings |= {"teacher": self.names[0], "names": self.names[1:]}
        if self.tallies:
            settings["tallies"] = {f"seat {seat}": n for seat, n in enumerate(self.tallies) if n}
        return settings

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> tuple[Self, dict[str, Any]]:
        """And the room's own settings."""
        seating, desks, tallies = settings["seating"], [], settings.get("tallies", {})
        if isinstance(seating, dict):
            seating, desks = seating["pairs"], seating["desks"]
        seats = range(settings["students"] + 1 if tallies else 0)
        classroom = cls(
            (settings["teacher"], *settings["names"]) if "names" in settings else (),
            tuple((row, column) for row, column in desks),
            tuple(tallies.get(f"seat {seat}", 0) for seat in seats),
        )
        return classroom, settings | {"seating": seating}
