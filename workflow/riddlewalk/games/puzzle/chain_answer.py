"""The sentences that only a Markov chain has: how long a game lasts, and what was not solved."""

from collections.abc import Mapping

import numpy as np

from riddlewalk.game import Table
from riddlewalk.games.puzzle.answer import means, steps_text
from riddlewalk.wording import with_fraction, with_noun


def length(tables: Mapping[str, Table], fraction: str | None = None) -> str:
    """Say how many steps a game takes on average: exactly if that is known, or as simulated."""
    exact, mean = means(tables["summary"], "steps")
    if not np.isnan(exact):
        steps = with_fraction(with_noun(steps_text(exact), "step"), fraction)
        return f"A game lasts {steps} on average."
    if np.isnan(mean):
        return ""
    return f"The simulated games last {with_noun(steps_text(mean), 'step')} on average."


def limit_sentence(limit: str | None, states: int, is_solved: bool) -> str:
    if limit is None:
        return ""
    if limit == "accuracy":
        return (
            f"There is no exact answer: the equations of its {states:,} states could not be solved"
            " to 9 decimals."
        )
    if is_solved:
        return (
            f"The exact answer was cut off after {states:,} states; a game has under a 1 in a"
            " trillion chance of going beyond them."
        )
    why = (
        "it has more than a million states"
        if limit == "states"
        else "its states take too much memory"
    )
    return f"There is no exact answer: {why}, and games go beyond the {states:,} that were listed."
