"""The rules of the race."""

from dataclasses import dataclass, replace
from typing import Any, Self

from riddlewalk.games.track.rules import Track


@dataclass(frozen=True)
class Race:
    """Everything that decides how a race goes."""

    track: Track
    players: int = 2
    start: int = 0
    roll_again: tuple[int, ...] = ()  # the totals that give another roll
    miss_turns: tuple[tuple[int, int], ...] = ()  # (space, turns), short of the last space

    @property
    def alone(self) -> Self:
        """The same race with one token."""
        return replace(self, players=1)

    def misses(self) -> list[int]:
        """Return the turns that are missed by coming to rest on each space."""
        turns = dict(self.miss_turns)
        return [turns.get(space, 0) for space in range(self.track.length + 1)]

    def halts(self) -> list[bool]:
        """Tell whether resting on each space ends the turn, even after a `roll_again` total."""
        return [turns > 0 for turns in self.misses()[:-1]] + [True]

    def settings(self) -> dict[str, Any]:
        """Return the config keys that give this game, in one standard spelling.

        They also seed the random stream, so any change here changes published counts.
        """
        settings = self.track.settings() | {"players": self.players}
        if self.start:
            settings["start"] = self.start
        if self.roll_again:
            settings["roll_again"] = self.roll_again
        if self.miss_turns:
            settings["miss_turns"] = {str(space): turns for space, turns in self.miss_turns}
        return settings

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        missed = settings.get("miss_turns", {})
        return cls(
            Track.from_settings(settings),
            settings["players"],
            settings.get("start", 0),
            tuple(settings.get("roll_again", ())),
            tuple(sorted((int(space), turns) for space, turns in missed.items())),
        )
