"""The sentences that only a Markov chain has: how long a game lasts, and what was not solved."""

from collections.abc import Mapping

import numpy as np

from riddlewalk.game import Table
from riddlewalk.games.puzzle.answer import means, steps_text
from riddlewalk.games.puzzle.exact.result import Solution
from riddlewalk.wording import counted, with_fraction, with_noun

FAILURES = {
    "states": "it has more than a million states, and games go beyond the {} listed",
    "memory": "its states take too much memory, and games go beyond the {} listed",
    "overflow": "a state has numbers beyond 10^308, and games go beyond the {} listed before it",
    "accuracy": "its chances could not be proven to eight digits from the {} listed",
}
MISSING = {
    "unsettled": "The exact mean {} has not settled, and may be infinite.",
    "accuracy": "The exact mean {} is left out, since it could not be proven to eight digits.",
    "size": "The exact mean {} is above 10^308, which no table can hold.",
}


def length(tables: Mapping[str, Table], fraction: str | None = None) -> str:
    """Say how many steps a game takes on average: exactly if that is known, or as simulated."""
    exact, mean = means(tables["summary"], "steps")
    if not np.isnan(exact):
        steps = with_fraction(with_noun(steps_text(exact), "step"), fraction)
        return f"A game lasts {steps} on average."
    if np.isnan(mean):
        return ""
    return f"The simulated games last {with_noun(steps_text(mean), 'step')} on average."


def caveats(exact: Solution) -> list[str]:
    """Say why each missing exact value is missing, and whether the states were cut off."""
    states = counted(exact.states, "state")
    if exact.failure:
        return [f"There is no exact answer: {FAILURES[exact.failure].format(states)}."]
    found = [
        MISSING[why].format("number of steps" if noun == "steps" else noun)
        for noun, why in exact.missing.items()
    ]
    if nulls := exact.chances.count(None):
        found.append(
            f"The exact chance is left out for {counted(nulls, 'outcome')}, since it could not be"
            " proven to eight digits."
        )
    if not exact.is_whole:
        found.append(
            f"The exact answer was cut off after {states}; a game has under a 1 in a trillion"
            " chance of going beyond them."
        )
    return found
