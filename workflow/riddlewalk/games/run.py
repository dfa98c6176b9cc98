"""A game, with how often it is played and from which seed."""

from dataclasses import dataclass
from typing import Self

from riddlewalk.game import Game, Settings
from riddlewalk.games import game_class


@dataclass(frozen=True)
class Run:
    """Everything that a table depends on. A game without chance has no seed, and 0 trials."""

    game: Game
    seed: int | None = None
    trials: int = 0

    def settings(self) -> Settings:
        chance = {} if self.seed is None else {"seed": self.seed, "trials": self.trials}
        return {"game": self.game.name, **self.game.settings(), **chance}

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        game = game_class(settings["game"]).from_settings(settings)
        return cls(game, settings.get("seed"), settings.get("trials", 0))
