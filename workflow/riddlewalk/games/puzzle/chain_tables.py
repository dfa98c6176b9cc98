"""The parts of a puzzle's tables that only a Markov chain has: exact values, steps and checks."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from riddlewalk.chance import statistics
from riddlewalk.chance.batches import Counts
from riddlewalk.chance.length_table import length_table
from riddlewalk.errors import note
from riddlewalk.game import Table
from riddlewalk.games.puzzle import chain_answer
from riddlewalk.games.puzzle.exact.result import Solution


class ChainTables:
    """A chain's solution, beside the counts of its simulation if there was one."""

    def __init__(self, piece: Mapping[str, Any], counts: Counts | None) -> None:
        self.exact = exact = Solution(**piece)
        self.counts, self.outcomes = counts, exact.outcomes
        wanted = np.flatnonzero(exact.lengths).tolist()
        self.lengths = length_table("steps", counts, exact.lengths, exact.longer, wanted)

    def exact_columns(self, values: Sequence[Any]) -> dict[str, Any]:
        """Return `exact` and `exact_fraction` for these outcomes."""
        exact = self.exact
        known = zip(exact.chances, exact.fractions, strict=True)
        cells = dict(zip(map(json.dumps, exact.outcomes), known, strict=True))
        unlisted = 0.0 if exact.outcomes else None, None
        rows = [cells.get(json.dumps(value), unlisted) for value in values]
        return {
            "exact": np.array([chance for chance, _ in rows], float),
            "exact_fraction": pd.array([fraction for _, fraction in rows], "string"),
        }

    def first_steps(self) -> pd.DataFrame:
        states, chances, choices = zip(*self.exact.sample, strict=True)
        return pd.DataFrame(
            {"step": range(len(states)), "state": states, "choices": choices, "exact": chances}
        )

    def summary(self, outcomes: pd.DataFrame, mean_outcome: float) -> dict[str, Any]:
        """Return the summary's columns, with `answer` left empty. `mean_outcome` is simulated."""
        exact = self.exact
        trials = int(outcomes.wins.sum()) if self.counts else 0
        mean_steps = int(self.counts["steps"][0]) / trials if self.counts else np.nan
        row = {
            "trials": trials,
            "states": pd.array([exact.states if exact.is_whole else None], "Int64"),
            "mean_steps": mean_steps,
            "exact_mean_steps": np.float64(exact.mean_steps),  # None becomes NaN
            "mean_outcome": mean_outcome,
            "exact_mean_outcome": np.float64(exact.mean_outcome),
            **(statistics.verdict(self._checks(outcomes, mean_steps)) if trials else {}),
            "answer": "",
            "exact_mean_outcome_error": np.float64(exact.mean_outcome_error),
        }
        unplayed = () if trials else ("trials", "mean_steps", "mean_outcome")
        return {name: value for name, value in row.items() if name not in unplayed}

    def sentences(self, tables: Mapping[str, Table]) -> list[str]:
        """Return the end of the answer: a game's length, and why any exact value is missing."""
        caveats = chain_answer.caveats(self.exact)
        if self.exact.failure:
            note(caveats[0])
        return [chain_answer.length(tables, self.exact.mean_fraction), *caveats]

    def _checks(self, outcomes: pd.DataFrame, mean_steps: float) -> list[float]:
        """Return the p-values that test the simulation against the exact values."""
        exact, checks = self.exact, []
        known = outcomes.dropna(subset="exact")
        wins, chances = known.wins.to_numpy(), known.exact.to_numpy()
        if len(known) < len(outcomes):  # those without an exact chance are checked together
            wins = np.append(wins, outcomes.wins.sum() - wins.sum())
            chances = np.append(chances, max(0, 1 - chances.sum()) + 1e-10)
        if len(wins) > 1:
            checks += statistics.multinomial_checks(wins, chances)
        if exact.lengths:
            games, shares = self.lengths.games.to_numpy(), self.lengths.exact.to_numpy()
            checks += statistics.multinomial_checks(games, shares)
        elif exact.mean_steps and (longest := exact.most_steps_left):
            means, trials = (mean_steps, exact.mean_steps), outcomes.wins.sum()
            is_open = longest > 1e100  # no simulated mean could then be surprising
            checks.append(1 if is_open else statistics.loose_mean_check(*means, longest, trials))
        return checks
