from dataclasses import dataclass

import pandas as pd
from riddlewalk.games.pennies import exact, figures, simulate

from riddlewalk.chance import statistics
from riddlewalk.game import Cost, Game, Meaning, Piece
from riddlewalk.report.listing import listing
from riddlewalk.wording import percents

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

    @staticmethod
    def keys():
        from riddlewalk.games.pennies.keys import PenniesKeys

        return PenniesKeys

    def settings(self):
        return {"pennies": self.pennies}

    @classmethod
    def from_settings(cls, settings):
        return cls(settings["pennies"])

    def pieces(self):
        return [Piece(self.settings(), 0.01)]

    @staticmethod
    def solver():
        return exact.solve

    @staticmethod
    def simulator():
        return simulate.counter

    @staticmethod
    def drawings():
        return figures.DRAWINGS

    @staticmethod
    def listings(result):
        return [listing("Heads", {"Exact chance": percents(result.tables["heads"].exact, 2)})]

    def tables(self, solved, counts):
        table, summary = (
            pd.DataFrame({"exact": solved[0]}),
            {"answer": f"All heads: {solved[0][-1]}."},
        )
        if counts:
            table = table.assign(**statistics.estimate(counts["heads"], counts["heads"].sum()))
            summary |= statistics.verdict(
                statistics.multinomial_checks(counts["heads"], table.exact.to_numpy())
            )
        return {"heads": table, "summary": pd.DataFrame([summary])}

    def headline(self, tables):
        return {"all heads": str(tables["heads"].exact[-1])}


GAME = Pennies
