from dataclasses import dataclass

from riddlewalk.game import Cost, Game, Meaning, Piece

TABLES = {
    "heads": Meaning("Each number of heads, from 0.", {}),
    "summary": Meaning("The answer.", {}),
}


@dataclass(frozen=True)
class Pennies(Game):
    name, title, question = "pennies", "Pennies", "How many pennies come up heads?"
    meanings, figure_names = TABLES, ("heads",)
    cost = Cost(rows=65, steps=1, seconds=1e-8)

    pennies: int

    def settings(self):
        return {"pennies": self.pennies}

    @classmethod
    def from_settings(cls, settings):
        return cls(settings["pennies"])

    def pieces(self):
        return [Piece(self.settings(), 0.01)]


GAME = Pennies
