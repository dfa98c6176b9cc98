"""What the board game and the race have in common, as the pipeline sees them."""

from dataclasses import dataclass
from typing import ClassVar, Self

from riddlewalk.game import Game, Settings
from riddlewalk.games.track.glossary import die_words
from riddlewalk.games.track.notation import parse
from riddlewalk.games.track.rules import Track


@dataclass(frozen=True)
class TrackGame(Game):
    """A game on a track. Its counts depend on the die's weights, and not on how it was written."""

    rules_class: ClassVar[type[Track]]

    rules: Track
    written: str | None = None  # the die as it was written, if that was in a notation like 4d6kh3

    def settings(self) -> Settings:
        return self.rules.settings() | ({"die": self.written} if self.written else {})

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        written = settings["die"] if isinstance(settings["die"], str) else None
        weights = dict(parse(written).pairs) if written else settings["die"]
        return cls(cls.rules_class.from_settings(settings | {"die": weights}), written)

    def readable(self) -> Settings:
        return {"die": self.written or die_words(self.rules.die)}

    def shard_settings(self) -> Settings:
        return self.rules.settings()
