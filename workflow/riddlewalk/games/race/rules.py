"""The rules of the race."""

from dataclasses import dataclass, replace
from typing import Any, Self

from riddlewalk.games.track.rules import Track


@dataclass(frozen=True)
class Race(Track):
    """Everything that decides how a race goes."""

    players: int
    start: int
    roll_again: tuple[int, ...]  # the totals that give another roll
    miss_turns: tuple[tuple[int, int], ...]  # (space, turns), short of the last space

    @property
    def alone(self) -> Self:
        """The same race with one token."""
        return replace(self, players=1)

    @property
    def junctions(self) -> int:
        """The most junctions that the race can have. exact/means.py says what those are."""
        return len(self.jumps) + (self.die.faces[-1] if self.overshoot == "bounce" else 0)

    def misses(self) -> list[int]:
        """Return the turns that are missed by coming to rest on each space."""
        turns = dict(self.miss_turns)
        return [turns.get(space, 0) for space in range(self.length + 1)]

    def halts(self) -> list[bool]:
        """Tell whether resting on each space ends the turn, even after a `roll_again` total."""
        return [turns > 0 for turns in self.misses()[:-1]] + [True]

    def settings(self) -> dict[str, Any]:
        """Return the config keys that give this game, in one standard spelling.

        They also seed the random stream, so any change here changes published counts.
        """
        settings = super().settings() | {"players": self.players}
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
            **vars(Track.from_settings(settings)),
            players=settings["players"],
            start=settings.get("start", 0),
            roll_again=tuple(settings.get("roll_again", ())),
            miss_turns=tuple(sorted((int(space), turns) for space, turns in missed.items())),
        )
