from dataclasses import dataclass
from math import comb

import numpy as np
import pandas as pd

from riddlewalk.chance import statistics
from riddlewalk.chance.dealing import BLOCK, block_stream
from riddlewalk.game import Cost, Piece


@dataclass(frozen=True)
class Pennies:
    pennies: int

    name, title, animation, counts_need_pieces = "pennies", "Pennies", None, False
    table_names, sampled_tables, figure_names = ("heads", "summary"), (), ("heads",)
    cost = Cost(rows=65, steps=1, seconds=1e-8)

    def settings(self):
        return {"pennies": self.pennies}

    counted = settings

    @classmethod
    def from_settings(cls, settings):
        return cls(settings["pennies"])

    def figures(self, simulated):
        return self.figure_names

    def pieces(self):
        return [Piece(self.settings(), 0.01)]

    @staticmethod
    def solve(piece):
        pennies = piece.problem["pennies"]
        return [comb(pennies, heads) / 2**pennies for heads in range(pennies + 1)]

    def legend(self, solved):
        return {}

    def counter(self, seed, solved):
        def count(games):
            block, skip = divmod(games.start, BLOCK)
            words = block_stream(seed, self.settings(), block).random_raw(skip + len(games))[skip:]
            heads = np.bitwise_count(words >> np.uint64(64 - self.pennies))
            return {"heads": np.bincount(heads, minlength=self.pennies + 1)}

        return count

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
